//! Decimal mode: the NMOS chip's corrections to a binary result, invalid digits included.

/// What the corrected adder gives.
pub(crate) struct Sum {
    pub value: u8,
    /// The sum with only its low digit corrected. N and V come from this.
    pub half_corrected: u8,
    pub carry: bool,
}

/// The gap between a digit's ten values and a nibble's sixteen.
const LOW_GAP: u8 = 0x06;
const HIGH_GAP: u8 = 0x60;

#[inline(always)]
pub(crate) fn add(a: u8, b: u8, carry: bool) -> Sum {
    let mut low = (a & 0x0F) + (b & 0x0F) + u8::from(carry);
    if low > 9 {
        low = (low + LOW_GAP) & 0x0F | 0x10;
    }
    let sum = u16::from(a & 0xF0) + u16::from(b & 0xF0) + u16::from(low);
    let carry = sum >= 0xA0;
    let half_corrected = sum as u8;
    Sum {
        value: half_corrected.wrapping_add(if carry { HIGH_GAP } else { 0 }),
        half_corrected,
        carry,
    }
}

/// The difference only: subtraction sets its flags as in binary mode.
#[inline(always)]
pub(crate) fn subtract(a: u8, b: u8, carry: bool) -> u8 {
    let (binary, high_borrowed) = a.borrowing_sub(b, !carry);
    let low_borrowed = a & 0x0F < (b & 0x0F) + u8::from(!carry);
    let low = binary.wrapping_sub(if low_borrowed { LOW_GAP } else { 0 });
    let high = binary.wrapping_sub(if high_borrowed { HIGH_GAP } else { 0 });
    high & 0xF0 | low & 0x0F
}

/// ARR's result and carry: each digit of the rotated value is corrected if the digit that it came
/// from was 5 or more.
#[inline(always)]
pub(crate) fn correct_rotation(before: u8, rotated: u8) -> (u8, bool) {
    let carry = before >> 4 >= 5;
    let low = rotated.wrapping_add(if before & 0x0F >= 5 { LOW_GAP } else { 0 });
    let high = rotated.wrapping_add(if carry { HIGH_GAP } else { 0 });
    (high & 0xF0 | low & 0x0F, carry)
}
