//! A CIA's serial register. Nothing is plugged into the user port, so it only ever sends.

use serde::{Deserialize, Serialize};

const EDGES_PER_BYTE: u8 = 16;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shifter {
    data: u8,
    sending: bool,
    queued: bool,
    edges_left: u8,
    finishing: u8,
}

impl Shifter {
    pub fn data(&self) -> u8 {
        self.data
    }

    pub fn write(&mut self, value: u8) {
        self.data = value;
        self.queued = self.sending;
    }

    pub fn set_sending(&mut self, sending: bool) {
        if sending != self.sending {
            *self = Self {
                data: self.data,
                sending,
                ..Self::default()
            };
        }
    }

    /// Whether timer A's underflows matter to it.
    pub fn is_busy(&self) -> bool {
        self.queued || self.edges_left > 0
    }

    /// Whether a tick with no underflow changes nothing.
    pub fn is_settled(&self) -> bool {
        self.finishing == 0
    }

    /// The level of the CNT pin.
    pub fn clock_pin(&self) -> bool {
        self.edges_left.is_multiple_of(2)
    }

    /// One cycle. Returns whether a byte is done.
    pub fn tick(&mut self, underflow: bool) -> bool {
        let done = self.finishing & 1 != 0;
        self.finishing >>= 1;
        if underflow {
            if self.edges_left == 0 && std::mem::take(&mut self.queued) {
                self.edges_left = EDGES_PER_BYTE;
            }
            if self.edges_left > 0 {
                self.edges_left -= 1;
                if self.edges_left == 1 {
                    self.finishing |= 8;
                }
            }
        }
        done
    }
}
