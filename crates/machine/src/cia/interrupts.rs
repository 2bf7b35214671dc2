//! A CIA's interrupt control register.

use breadbin_state::Fields;

use crate::{Cycle, Model};

/// An event that can interrupt the CPU, valued as its bit in the register.
#[derive(Clone, Copy)]
pub enum Event {
    TimerA = 0x01,
    TimerB = 0x02,
    Alarm = 0x04,
    Serial = 0x08,
    Flag = 0x10,
}

const EVENTS: u8 = 0x1f;
/// On a read, whether the chip interrupts; on a write, whether to enable or disable.
const TOP_BIT: u8 = 0x80;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Interrupts {
    /// The 6526 takes one cycle longer than the 8521 to interrupt.
    slow: bool,
    latched: u8,
    enabled: u8,
    /// An enabled event is latched, and the line falls on the next tick.
    armed: bool,
    asserted: bool,
    /// The cycle after the last read, in which the register is still being cleared.
    clearing: Cycle,
    /// The bits that another read would still find in that cycle.
    lingering: u8,
}

impl Interrupts {
    pub fn new(model: Model) -> Self {
        Self {
            slow: model == Model::C64,
            ..Self::default()
        }
    }

    pub fn irq(&self) -> bool {
        self.asserted
    }

    /// Whether an event takes one more cycle to reach the line.
    pub fn is_slow(&self) -> bool {
        self.slow
    }

    pub fn is_enabled(&self, event: Event) -> bool {
        self.enabled & event as u8 != 0
    }

    pub fn is_latched(&self, event: Event) -> bool {
        self.latched & event as u8 != 0
    }

    /// An event from outside the chip, which the next tick acts on.
    pub fn latch(&mut self, event: Event) {
        self.latched |= event as u8;
    }

    /// Whether a tick with no event changes nothing.
    pub fn is_settled(&self) -> bool {
        !self.armed && (self.asserted || self.latched & self.enabled == 0)
    }

    pub fn peek(&self, now: Cycle) -> u8 {
        let interrupting = self.asserted || (self.armed && !self.slow);
        let lingering = if now == self.clearing {
            self.lingering
        } else {
            0
        };
        self.latched | lingering | if interrupting { TOP_BIT } else { 0 }
    }

    /// Reading the register clears it.
    pub fn acknowledge(&mut self, now: Cycle) {
        let top = if self.asserted || self.armed {
            TOP_BIT
        } else {
            0
        };
        self.lingering = if self.slow { top } else { top | self.latched };
        self.clearing = now + 1;
        self.latched = 0;
        self.armed = false;
        self.asserted = false;
    }

    pub fn write(&mut self, now: Cycle, value: u8) {
        if value & TOP_BIT != 0 {
            self.enabled |= value & EVENTS;
        } else {
            self.enabled &= !value;
            // Only on the heels of a read, as in `INC $DD0D,X`, is this in time to stop an interrupt.
            if now == self.clearing + 1 {
                self.armed &= self.latched & self.enabled != 0;
            }
        }
    }

    /// Cycle `now`, in which `events` happened.
    pub fn tick(&mut self, now: Cycle, events: u8) {
        let just_read = self.clearing == now + 1;
        self.latched |= events;
        let wanted = self.latched & self.enabled != 0;
        // A read holds the 8521 back for a cycle, which makes it as slow as the 6526.
        self.asserted |= self.armed || (wanted && !self.slow && !just_read);
        self.armed = wanted && !self.asserted;
        if self.slow && just_read {
            // The 6526 is still clearing timer B's latch.
            self.latched &= !(Event::TimerB as u8);
        }
    }
}

impl Interrupts {
    pub fn fields(&mut self, fields: &mut Fields, now: Cycle) {
        fields.bits("latched", &mut self.latched, EVENTS);
        fields.bits("enabled", &mut self.enabled, EVENTS);
        fields.any("armed", &mut self.armed);
        fields.any("asserted", &mut self.asserted);
        fields.within("clearing", &mut self.clearing, ..=now + 1);
        fields.bits("lingering", &mut self.lingering, TOP_BIT | EVENTS);
    }
}
