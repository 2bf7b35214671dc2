//! The steps in which a byte crosses the serial bus.
//!
//! The talker releases CLOCK when it has a byte, and the listener releases DATA when it is ready.
//! Eight bits follow on DATA, lowest first, each valid while CLOCK is released, and the listener
//! pulls DATA to accept them. Before its last byte the talker hesitates, until the listener pulses DATA.

use breadbin_media::dos::Byte;
use serde::{Deserialize, Serialize};

use crate::serial::Pulls;

/// What the drive is doing on the bus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Phase {
    #[default]
    Idle,

    /// Showing that it is there, until the computer takes CLOCK.
    Present,
    /// Accepting one byte, until the computer offers the next.
    NotReady,
    Ready,
    /// The pulse that answers the computer's hesitation.
    AnsweringHesitation,
    ReadyForLast,
    /// With the bits so far, while the computer sets up the next.
    AwaitingBit {
        value: u8,
        count: u8,
    },
    /// With the bits so far, while the last of them is valid.
    TookBit {
        value: u8,
        count: u8,
    },
    /// Accepting a command that was meant for another device.
    Leaving,

    /// Told to talk, until the computer gives up CLOCK.
    AwaitingTurn,
    /// Showing that it has taken over.
    TakingTurn,
    Offering(Byte),
    Hesitating(Byte),
    /// Until the end of the computer's pulse.
    HearingAnswer(Byte),
    SettingUpBit(Byte, u8),
    ShowingBit(Byte, u8),
    AwaitingAcceptance(Byte),
}

impl Phase {
    #[inline]
    pub fn pulls(self) -> Pulls {
        let is_zero = |byte: Byte, bit: u8| byte.value.wrapping_shr(bit.into()) & 1 == 0;
        let (clock, data) = match self {
            Self::Present
            | Self::NotReady
            | Self::AnsweringHesitation
            | Self::Leaving
            | Self::AwaitingTurn => (false, true),
            Self::TakingTurn | Self::AwaitingAcceptance(_) => (true, false),
            Self::SettingUpBit(byte, bit) => (true, is_zero(byte, bit)),
            Self::ShowingBit(byte, bit) => (false, is_zero(byte, bit)),
            _ => (false, false),
        };
        Pulls {
            attention: false,
            clock,
            data,
        }
    }
}
