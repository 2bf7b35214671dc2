//! When each chip next affects the CPU.

use std::ops::Range;

use crate::Cycle;

/// Each moment may be early, but never late. The default has everything due at once.
#[derive(Clone, Default)]
pub struct Schedule {
    /// The current or next run of cycles for which the VIC-II takes the bus.
    pub stall: Range<Cycle>,
    /// The VIC-II's next interrupt, or the end of `stall` if that is sooner.
    pub vic: Cycle,
    pub cia1: Cycle,
    pub cia2: Cycle,
    /// A port pin fading, or the RESTORE pulse ending.
    pub decay: Cycle,
}

impl Schedule {
    #[inline]
    pub fn next_event(&self) -> Cycle {
        self.vic.min(self.cia1).min(self.cia2).min(self.decay)
    }
}
