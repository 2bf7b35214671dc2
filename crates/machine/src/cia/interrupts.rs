//! A CIA's interrupt control register.

use serde::{Deserialize, Serialize};

use crate::Model;

/// An event that can interrupt the CPU, valued as its bit in the register.
#[derive(Clone, Copy)]
pub enum Source {
    TimerA = 0x01,
    TimerB = 0x02,
    Alarm = 0x04,
    Serial = 0x08,
}

const SOURCES: u8 = 0x1f;
/// On a read, whether the chip interrupts; on a write, whether to enable or disable.
const TOP_BIT: u8 = 0x80;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Interrupts {
    /// The 6526 takes one cycle longer than the 8521 to interrupt.
    slow: bool,
    latched: u8,
    enabled: u8,
    /// An enabled source is latched, and the line falls on the next tick.
    armed: bool,
    asserted: bool,
    /// After a read in this cycle or the last, the bits that a read in the next would still find.
    lingering: u8,
    just_read: bool,
}

impl Interrupts {
    pub fn new(model: Model) -> Self {
        Self {
            slow: model == Model::C64,
            latched: 0,
            enabled: 0,
            armed: false,
            asserted: false,
            lingering: 0,
            just_read: false,
        }
    }

    pub fn irq(&self) -> bool {
        self.asserted
    }

    pub fn is_enabled(&self, source: Source) -> bool {
        self.enabled & source as u8 != 0
    }

    /// Whether the line is high, and will stay so.
    pub fn is_silenced(&self) -> bool {
        self.enabled == 0 && !self.asserted
    }

    pub fn is_latched(&self, source: Source) -> bool {
        self.latched & source as u8 != 0
    }

    /// Whether a tick with no event changes nothing.
    pub fn is_settled(&self) -> bool {
        !self.just_read
            && self.lingering == 0
            && !self.armed
            && (self.asserted || self.latched & self.enabled == 0)
    }

    pub fn peek(&self) -> u8 {
        let interrupting = self.asserted || (self.armed && !self.slow);
        self.latched | self.lingering | if interrupting { TOP_BIT } else { 0 }
    }

    /// Reading the register clears it.
    pub fn acknowledge(&mut self) {
        let top = if self.asserted || self.armed {
            TOP_BIT
        } else {
            0
        };
        self.lingering = if self.slow { top } else { top | self.latched };
        self.latched = 0;
        self.armed = false;
        self.asserted = false;
        self.just_read = true;
    }

    pub fn write(&mut self, value: u8) {
        if value & TOP_BIT != 0 {
            self.enabled |= value & SOURCES;
        } else {
            self.enabled &= !value;
        }
    }

    /// One cycle, in which the sources in `events` fired.
    pub fn tick(&mut self, events: u8) {
        self.latched |= events;
        let wanted = self.latched & self.enabled != 0;
        // A read holds the 8521 back for a cycle, which makes it as slow as the 6526.
        self.asserted |= wanted && (self.armed || (!self.slow && !self.just_read));
        self.armed = wanted && !self.asserted;
        if self.slow && self.just_read {
            // The 6526 is still clearing timer B's latch.
            self.latched &= !(Source::TimerB as u8);
        }
        if !std::mem::take(&mut self.just_read) {
            self.lingering = 0;
        }
    }
}
