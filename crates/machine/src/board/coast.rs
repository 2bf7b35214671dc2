//! Coasting: one run of the CPU through many bad lines, whose stalls are added up afterwards.
//!
//! Stopping the CPU costs the host as much as a few hundred cycles of running it. While it uses only
//! memory that no chip looks at, a stall does nothing to it but make it late. How late depends on
//! the writes that it finishes as the stall begins, so a coast notes which of its cycles write.

use super::Board;
use crate::Cycle;
use crate::vic::BadLines;

/// The most cycles that the CPU runs in one coast.
const LONGEST: usize = 0x2000;
/// The most bad lines for which to wait before another try.
const LONGEST_WAIT: Cycle = 31;

#[derive(Clone)]
pub struct Coasting {
    is_under_way: bool,
    not_before: Cycle,
    /// Bad lines to wait. It doubles with each coast that is cut short before its first stall.
    wait: Cycle,
    /// Whether the CPU wrote when this much of its budget was left.
    wrote: [bool; LONGEST],
}

impl Default for Coasting {
    fn default() -> Self {
        Self {
            is_under_way: false,
            not_before: 0,
            wait: 0,
            wrote: [false; LONGEST],
        }
    }
}

impl Coasting {
    /// If so, the bus does not know the time, and must decline whatever a chip could notice.
    #[inline]
    pub fn is_under_way(&self) -> bool {
        self.is_under_way
    }

    /// Every run does this, since it is cheaper than asking whether to.
    #[inline(always)]
    pub fn note_write(&mut self, left: u32) {
        self.wrote[left as usize % LONGEST] = true;
    }
}

/// A coast that has been started.
pub struct Coast {
    /// The cycles that the CPU may run.
    pub budget: u32,
    bad_lines: BadLines,
}

impl Board {
    /// Starts a coast that ends by `end`, if one would pass a stall. The CPU's pins must be at rest.
    #[inline]
    pub fn start_coast(&mut self, end: Cycle) -> Option<Coast> {
        let stall = &self.schedule.stall;
        if self.now < self.coasting.not_before || end < stall.end {
            return None;
        }
        let bad_lines = self.chips.vic.bad_lines_from(stall)?;
        let limit = [
            end,
            self.chips.vic.next_irq(),
            self.schedule.next_event_beyond_vic(),
            bad_lines.until,
        ]
        .into_iter()
        .fold(self.now + LONGEST as Cycle - 1, Cycle::min);
        if limit < stall.end {
            return None;
        }

        // The least that the CPU can get, which is if no stall finds it writing.
        let stolen: Cycle = bad_lines
            .stalls()
            .take_while(|stall| stall.start < limit)
            .map(|stall| stall.end.min(limit) - stall.start)
            .sum();
        let budget = (limit - self.now - stolen) as u32;
        self.coasting.wrote[..=budget as usize].fill(false);
        self.coasting.is_under_way = true;
        self.shortcut
            .guard_graphics(&self.memory, self.chips.vic.memory_on_show());
        Some(Coast { budget, bad_lines })
    }

    /// Works out what the time is, now that the CPU has run `spent` cycles.
    pub fn end_coast(&mut self, Coast { budget, bad_lines }: Coast, spent: u32) {
        let (mut left, unspent) = (budget as usize, (budget - spent) as usize);
        for stall in bad_lines.stalls() {
            let mut cycles = (stall.start - self.now) as usize;
            while left > unspent + cycles && self.coasting.wrote[left - cycles] {
                cycles += 1;
            }
            if left <= unspent + cycles {
                break;
            }
            left -= cycles;
            self.now = stall.end;
        }
        self.now += (left - unspent) as Cycle;

        let coasting = &mut self.coasting;
        let was_futile = self.now <= self.schedule.stall.start;
        coasting.wait = if was_futile {
            LONGEST_WAIT.min(2 * coasting.wait + 1)
        } else {
            0
        };
        // A cycle that was declined must be stepped.
        coasting.not_before =
            self.now + Cycle::from(spent < budget) + coasting.wait * bad_lines.period;
        coasting.is_under_way = false;
        self.catch_up_vic();
        self.plan_vic();
    }
}
