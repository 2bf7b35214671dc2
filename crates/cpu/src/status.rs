//! The status register, kept in the form that is cheapest to update.

const CARRY: u8 = 0x01;
const ZERO: u8 = 0x02;
const INTERRUPT_DISABLE: u8 = 0x04;
const DECIMAL: u8 = 0x08;
/// Not a flag: set in the byte that BRK and PHP push, clear in the one that an interrupt pushes.
pub(crate) const BREAK: u8 = 0x10;
const ALWAYS_SET: u8 = 0x20;
const OVERFLOW: u8 = 0x40;
const NEGATIVE: u8 = 0x80;

/// The flags.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "u8", into = "u8"))]
pub(crate) struct Status {
    /// The last result, from which N and Z are worked out only when wanted. Z is the low byte being
    /// zero. N is the sign, which is apart from that byte since BIT and PLP can set N and Z together.
    pub result: i16,
    /// C in its place. Bytes cost less than `bool`s, which the compiler keeps converting.
    pub carry: u8,
    /// V in its place.
    pub overflow: u8,
    /// I and D, in their places.
    pub modes: u8,
}

impl Status {
    #[inline(always)]
    pub fn zero(&self) -> bool {
        self.result as u8 == 0
    }

    #[inline(always)]
    pub fn negative(&self) -> bool {
        self.result < 0
    }

    #[inline(always)]
    pub fn carry(&self) -> bool {
        self.carry != 0
    }

    #[inline(always)]
    pub fn overflow(&self) -> bool {
        self.overflow != 0
    }

    #[inline(always)]
    pub fn decimal(&self) -> bool {
        self.modes & DECIMAL != 0
    }

    #[inline(always)]
    pub fn interrupt_disable(&self) -> bool {
        self.modes & INTERRUPT_DISABLE != 0
    }

    /// Sets N and Z from a result, and passes it on.
    #[inline(always)]
    pub fn note(&mut self, result: u8) -> u8 {
        self.result = result.cast_signed().into();
        result
    }

    /// Sets N from the top bit of one value, and Z from another being zero.
    #[inline(always)]
    pub fn note_apart(&mut self, sign: u8, zero_test: u8) {
        self.result = i16::from_le_bytes([u8::from(zero_test != 0), sign]);
    }

    #[inline(always)]
    pub fn set_carry(&mut self, on: bool) {
        self.carry = bit(CARRY, on);
    }

    /// Sets V if two numbers of one sign gave a sum of the other.
    #[inline(always)]
    pub fn note_overflow(&mut self, a: u8, b: u8, sum: u8) {
        self.copy_overflow(((a ^ sum) & (b ^ sum)) >> 1);
    }

    /// Sets V from the bit that it occupies in the register.
    #[inline(always)]
    pub fn copy_overflow(&mut self, bits: u8) {
        self.overflow = bits & OVERFLOW;
    }

    #[inline(always)]
    pub fn set_decimal(&mut self, on: bool) {
        self.modes = self.modes & !DECIMAL | bit(DECIMAL, on);
    }

    #[inline(always)]
    pub fn set_interrupt_disable(&mut self, on: bool) {
        self.modes = self.modes & !INTERRUPT_DISABLE | bit(INTERRUPT_DISABLE, on);
    }
}

#[inline(always)]
fn bit(mask: u8, on: bool) -> u8 {
    u8::from(on) * mask
}

impl From<u8> for Status {
    #[inline(always)]
    fn from(bits: u8) -> Self {
        Self {
            result: i16::from_le_bytes([!bits & ZERO, bits]),
            carry: bits & CARRY,
            overflow: bits & OVERFLOW,
            modes: bits & (INTERRUPT_DISABLE | DECIMAL),
        }
    }
}

impl From<Status> for u8 {
    #[inline(always)]
    fn from(status: Status) -> Self {
        bit(NEGATIVE, status.negative())
            | status.overflow
            | ALWAYS_SET
            | status.modes
            | bit(ZERO, status.zero())
            | status.carry
    }
}

/// Different results can stand for the same flags.
impl PartialEq for Status {
    fn eq(&self, other: &Self) -> bool {
        u8::from(*self) == u8::from(*other)
    }
}

impl Eq for Status {}
