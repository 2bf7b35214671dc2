//! Instructions as text.

use core::fmt;

use crate::instruction::{Mnemonic, Mode, decode};

/// One instruction in memory. It displays as assembly: `LDA ($12),Y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    /// The operation.
    pub mnemonic: Mnemonic,
    /// The addressing mode.
    pub mode: Mode,
    /// The value or address as written in assembly, so a branch's target. Zero if there is none.
    pub operand: u16,
}

impl Instruction {
    /// Decodes the instruction at `address`, asking `peek` for its bytes only.
    pub fn read(address: u16, mut peek: impl FnMut(u16) -> u8) -> Self {
        let mut byte = |offset| peek(address.wrapping_add(offset));
        let (mnemonic, mode) = decode(byte(0));
        let operand = match (mode, mode.length()) {
            (Mode::Relative, length) => address
                .wrapping_add(length)
                .wrapping_add_signed(byte(1).cast_signed().into()),
            (_, 1) => 0,
            (_, 2) => byte(1).into(),
            _ => u16::from_le_bytes([byte(1), byte(2)]),
        };
        Self {
            mnemonic,
            mode,
            operand,
        }
    }

    /// The instruction's size in bytes.
    pub const fn length(self) -> u16 {
        self.mode.length()
    }

    /// The address that the operand names, before any indexing or indirection.
    pub const fn address(self) -> Option<u16> {
        match self.mode {
            Mode::Implied | Mode::Accumulator | Mode::Immediate => None,
            _ => Some(self.operand),
        }
    }

    /// The instruction with `name` written in place of its operand's number: `LDA (name),Y`.
    pub fn with_operand(self, name: impl fmt::Display) -> impl fmt::Display {
        let mnemonic = self.mnemonic;
        fmt::from_fn(move |out| match self.mode {
            Mode::Implied => write!(out, "{mnemonic}"),
            Mode::Accumulator => write!(out, "{mnemonic} A"),
            Mode::Immediate => write!(out, "{mnemonic} #{name}"),
            Mode::ZeroPage | Mode::Absolute | Mode::Relative => write!(out, "{mnemonic} {name}"),
            Mode::ZeroPageX | Mode::AbsoluteX => write!(out, "{mnemonic} {name},X"),
            Mode::ZeroPageY | Mode::AbsoluteY => write!(out, "{mnemonic} {name},Y"),
            Mode::Indirect => write!(out, "{mnemonic} ({name})"),
            Mode::IndirectX => write!(out, "{mnemonic} ({name},X)"),
            Mode::IndirectY => write!(out, "{mnemonic} ({name}),Y"),
        })
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let is_word = self.length() == 3 || self.mode == Mode::Relative;
        let digits = if is_word { 4 } else { 2 };
        self.with_operand(format_args!("${:01$X}", self.operand, digits))
            .fmt(formatter)
    }
}
