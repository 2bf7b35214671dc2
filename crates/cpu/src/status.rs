//! The status register, kept in the form that is cheapest to update.

use crate::values::{Bit, Byte, Number, Word};

const CARRY: u8 = 0x01;
const ZERO: u8 = 0x02;
const INTERRUPT_DISABLE: u8 = 0x04;
const DECIMAL: u8 = 0x08;
/// Not a flag: set in the byte that BRK and PHP push, clear in the one that an interrupt pushes.
pub(crate) const BREAK: u8 = 0x10;
const ALWAYS_SET: u8 = 0x20;
const OVERFLOW: u8 = 0x40;
const NEGATIVE: u8 = 0x80;
/// The top bit of either half of a result.
const SIGNS: u16 = 0x8080;

/// The flags.
#[derive(Clone, Copy, Debug)]
pub struct Status<B: Byte = u8> {
    /// The last result, from which N and Z are worked out only when wanted. Z is the low byte being
    /// zero. N is the top bit of either byte: BIT and PLP use the high one to set N and Z together.
    pub result: B::Word,
    /// C in its place. Bytes cost less than `bool`s, which the compiler keeps converting.
    pub carry: B,
    /// V in its place.
    pub overflow: B,
    /// I and D, in their places.
    pub modes: B,
}

impl<B: Byte> Status<B> {
    #[inline(always)]
    pub(crate) fn from_byte(bits: B) -> Self {
        let mut flags = Self {
            result: 0.into(),
            carry: bits,
            overflow: bits,
            modes: bits,
        };
        flags.load(bits);
        flags
    }

    /// Field by field. Given a whole value, the compiler would pack the flags into one host register for good.
    #[inline(always)]
    pub(crate) fn load(&mut self, bits: B) {
        self.result = Word::join(!bits & ZERO, bits);
        self.carry = bits & CARRY;
        self.overflow = bits & OVERFLOW;
        self.modes = bits & (INTERRUPT_DISABLE | DECIMAL);
    }

    #[inline(always)]
    #[expect(
        clippy::wrong_self_convention,
        reason = "passed by value, the flags would be packed too, which slows `step`"
    )]
    pub(crate) fn to_byte(&self) -> B {
        let [low, high] = self.result.split();
        (low | high) & NEGATIVE
            | self.overflow
            | ALWAYS_SET
            | self.modes
            | self.zero().to_byte() << ZERO.ilog2() as u8
            | self.carry
    }

    #[inline(always)]
    pub(crate) fn zero(&self) -> B::Bit {
        (self.result & 0xFF).equals(0)
    }

    #[inline(always)]
    pub(crate) fn negative(&self) -> B::Bit {
        !(self.result & SIGNS).equals(0)
    }

    #[inline(always)]
    pub(crate) fn carry(&self) -> B::Bit {
        !self.carry.equals(0)
    }

    #[inline(always)]
    pub(crate) fn overflow(&self) -> B::Bit {
        !self.overflow.equals(0)
    }

    /// The D flag.
    #[inline(always)]
    pub fn decimal(&self) -> B::Bit {
        !(self.modes & DECIMAL).equals(0)
    }

    #[inline(always)]
    pub(crate) fn interrupt_disable(&self) -> B::Bit {
        !(self.modes & INTERRUPT_DISABLE).equals(0)
    }

    /// Sets N and Z from a result, and passes it on.
    #[inline(always)]
    pub(crate) fn note(&mut self, result: B) -> B {
        self.result = result.widen();
        result
    }

    /// Sets N from the top bit of one value, and Z from another being zero.
    #[inline(always)]
    pub(crate) fn note_apart(&mut self, sign: B, zero_test: B) {
        self.result = Word::join((!zero_test.equals(0)).to_byte(), sign);
    }

    #[inline(always)]
    pub(crate) fn set_carry(&mut self, on: impl Into<B::Bit>) {
        self.carry = on.into().to_byte();
    }

    /// Sets V if two numbers of one sign gave a sum of the other.
    #[inline(always)]
    pub(crate) fn note_overflow(&mut self, a: B, b: B, sum: B) {
        self.copy_overflow(((a ^ sum) & (b ^ sum)) >> 1);
    }

    /// Sets V from the bit that it occupies in the register.
    #[inline(always)]
    pub(crate) fn copy_overflow(&mut self, bits: B) {
        self.overflow = bits & OVERFLOW;
    }

    /// Sets the D flag.
    #[inline(always)]
    pub fn set_decimal(&mut self, on: bool) {
        self.modes = self.modes & INTERRUPT_DISABLE | (u8::from(on) * DECIMAL);
    }

    #[inline(always)]
    pub(crate) fn set_interrupt_disable(&mut self, on: bool) {
        self.modes = self.modes & DECIMAL | (u8::from(on) * INTERRUPT_DISABLE);
    }
}

/// Different results can stand for the same flags.
impl PartialEq for Status {
    fn eq(&self, other: &Self) -> bool {
        self.to_byte() == other.to_byte()
    }
}

impl Eq for Status {}

#[cfg(feature = "serde")]
impl serde::Serialize for Status {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_byte().serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Status {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u8::deserialize(deserializer).map(Self::from_byte)
    }
}
