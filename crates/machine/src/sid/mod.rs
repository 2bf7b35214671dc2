//! The SID sound chip.

use serde::{Deserialize, Serialize};

use crate::{Cycle, Model, Standard};

/// The SID's register file. It has no voices yet.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Sid {
    clock: Cycle,
    bus: u8,
}

impl Sid {
    /// A chip just powered on.
    pub fn new(_model: Model, _standard: Standard) -> Sid {
        Sid { clock: 0, bus: 0 }
    }

    /// Pulls the reset line.
    pub fn reset(&mut self) {
        self.bus = 0;
    }

    /// Does all that precedes the CPU's access in cycle `now`.
    pub fn catch_up(&mut self, now: Cycle) {
        self.clock = now;
    }

    /// A read by the CPU. The 32 registers repeat through all of `register`'s range.
    pub fn read(&mut self, register: u8) -> u8 {
        self.peek(register)
    }

    /// What `read` would return, with no side effect.
    pub fn peek(&self, _register: u8) -> u8 {
        self.bus
    }

    /// A write by the CPU.
    pub fn write(&mut self, _register: u8, value: u8) {
        self.bus = value;
    }

    /// Starts rendering sound at this rate, or with `None` stops.
    pub fn set_sample_rate(&mut self, _hertz: Option<u32>) {}

    /// Appends the mono samples rendered since the last call.
    pub fn take_samples(&mut self, _into: &mut Vec<i16>) {}
}
