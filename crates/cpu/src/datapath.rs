//! The registers: those that a program sees, and those that last for one instruction.

use crate::status::Status;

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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Latches {
    /// The operand's address, a pointer, a vector or a branch's target.
    pub address: u16,
    /// A value being modified, the low half of an address, or the page from before indexing.
    pub data: u8,
    /// RDY held up a cycle on which an unstable opcode depends.
    pub disturbed: bool,
}

/// Everything that a cycle works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Datapath {
    pub a: u8,
    pub x: u8,
    pub y: u8,
    pub s: u8,
    pub p: Status,
    pub pc: u16,
    pub latches: Latches,
}

impl Datapath {
    #[inline]
    pub fn new(Registers { a, x, y, s, p, pc }: Registers, latches: Latches) -> Self {
        Self {
            a,
            x,
            y,
            s,
            p: p.into(),
            pc,
            latches,
        }
    }

    #[inline]
    pub fn registers(&self) -> Registers {
        let Self {
            a, x, y, s, p, pc, ..
        } = *self;
        Registers {
            a,
            x,
            y,
            s,
            p: p.into(),
            pc,
        }
    }
}
