//! The registers: those that a program sees, and those that last for one instruction.

use core::fmt;

use crate::status::Status;
use crate::values::Byte;

/// The registers that a program sees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Registers {
    /// The accumulator.
    pub a: u8,
    /// The X index.
    pub x: u8,
    /// The Y index.
    pub y: u8,
    /// The stack pointer, within page 1.
    pub s: u8,
    /// The flags, `NV1-DIZC`. Bit 5 reads as 1 and bit 4 as 0: the chip stores neither.
    pub p: u8,
    /// The program counter.
    pub pc: u16,
}

/// What one cycle of an instruction leaves for a later one. All zero between instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(bound(
        serialize = "B: Byte<Word = u16, Bit = bool> + serde::Serialize",
        deserialize = "B: Byte<Word = u16, Bit = bool> + serde::Deserialize<'de>"
    ))
)]
pub struct Latches<B: Byte = u8> {
    /// The operand's address, a pointer, a vector or a branch's target.
    pub address: B::Word,
    /// A value being modified, the low half of an address, or the page from before indexing.
    pub data: B,
    /// RDY held up a cycle on which an unstable opcode depends.
    pub disturbed: B::Bit,
}

impl<B: Byte> Default for Latches<B> {
    #[inline(always)]
    fn default() -> Self {
        Self {
            address: 0.into(),
            data: 0.into(),
            disturbed: false.into(),
        }
    }
}

/// Everything that a cycle works on.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(bound(
        serialize = "B: serde::Serialize, B::Word: serde::Serialize, Status<B>: serde::Serialize, Latches<B>: serde::Serialize",
        deserialize = "B: serde::Deserialize<'de>, B::Word: serde::Deserialize<'de>, Status<B>: serde::Deserialize<'de>, Latches<B>: serde::Deserialize<'de>"
    ))
)]
pub struct Datapath<B: Byte = u8> {
    /// The accumulator.
    pub a: B,
    /// The X index.
    pub x: B,
    /// The Y index.
    pub y: B,
    /// The stack pointer, within page 1.
    pub s: B,
    /// The flags.
    pub p: Status<B>,
    /// The program counter.
    pub pc: B::Word,
    /// What lasts for one instruction.
    pub latches: Latches<B>,
}

impl fmt::Debug for Datapath {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        (self.registers(), self.latches).fmt(formatter)
    }
}

impl PartialEq for Datapath {
    fn eq(&self, other: &Self) -> bool {
        (self.registers(), self.latches) == (other.registers(), other.latches)
    }
}

impl Eq for Datapath {}

impl Datapath {
    #[inline(always)]
    pub(crate) fn new(Registers { a, x, y, s, p, pc }: Registers, latches: Latches) -> Self {
        Self {
            a,
            x,
            y,
            s,
            p: Status::from_byte(p),
            pc,
            latches,
        }
    }

    #[inline(always)]
    pub(crate) fn registers(&self) -> Registers {
        let Self {
            a, x, y, s, p, pc, ..
        } = *self;
        Registers {
            a,
            x,
            y,
            s,
            p: p.to_byte(),
            pc,
        }
    }
}
