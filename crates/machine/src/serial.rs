//! The serial bus: three open-collector lines on port A of the second CIA.

use serde::{Deserialize, Serialize};

use crate::Cycle;

const CLOCK_OUT: u8 = 0x10;
const DATA_OUT: u8 = 0x20;
/// Each input pin lies two bits above the output that pulls its line low.
const OUT_TO_IN: u8 = 2;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SerialBus {
    port: u8,
}

impl SerialBus {
    /// Lets the devices do all that precedes the CPU's access in cycle `now`.
    pub fn catch_up(&mut self, _now: Cycle) {}

    /// Takes the levels that the CIA drives on port A.
    pub fn drive(&mut self, port: u8) {
        self.port = port;
    }

    /// The levels that the bus allows on port A: 1 on every pin that it does not pull low.
    pub fn levels(&self) -> u8 {
        !((self.port & (CLOCK_OUT | DATA_OUT)) << OUT_TO_IN)
    }
}
