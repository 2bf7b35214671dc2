//! The values that variables hold.

use std::fmt;

use crate::listing::string_text;

/// A number in BASIC's five-byte form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Float(pub [u8; 5]);

/// An exponent of this value scales a mantissa of 32 bits to a whole number.
const EXPONENT_BIAS: i32 = 128 + 32;
/// The mantissa's top bit is always set, so the sign is stored in its place.
const SIGN: u32 = 1 << 31;
/// How many digits PRINT shows.
const DIGITS: usize = 9;

impl Float {
    /// A whole number below 2^31.
    pub(super) fn whole(number: u32) -> Self {
        let shift = number.leading_zeros();
        let [a, b, c, d] = (number.unbounded_shl(shift) & !SIGN).to_be_bytes();
        let exponent = if number == 0 {
            0
        } else {
            EXPONENT_BIAS as u32 - shift
        };
        Self([exponent as u8, a, b, c, d])
    }
}

impl From<Float> for f64 {
    fn from(Float([exponent, mantissa @ ..]): Float) -> Self {
        if exponent == 0 {
            return 0.0;
        }
        let mantissa = u32::from_be_bytes(mantissa);
        let magnitude = f64::from(mantissa | SIGN) * 2f64.powi(i32::from(exponent) - EXPONENT_BIAS);
        if mantissa & SIGN == 0 {
            magnitude
        } else {
            -magnitude
        }
    }
}

impl fmt::Display for Float {
    /// To BASIC's nine digits, in a form that spreadsheets read too.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let rounded: f64 = format!("{:.*e}", DIGITS - 1, f64::from(*self))
            .parse()
            .map_err(|_| fmt::Error)?;
        if rounded == 0.0 || (1e-5..1e10).contains(&rounded.abs()) {
            write!(formatter, "{rounded}")
        } else {
            write!(formatter, "{rounded:E}")
        }
    }
}

/// What a variable or an array's element holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// Of a name with no suffix.
    Float(Float),
    /// Of a name that ends in `%`.
    Integer(i16),
    /// Of a name that ends in `$`: PETSCII.
    String(Vec<u8>),
}

impl Value {
    /// The value, unless it is a string.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Float(float) => Some(float.into()),
            Self::Integer(integer) => Some(integer.into()),
            Self::String(_) => None,
        }
    }
}

impl fmt::Display for Value {
    /// A string is shown as in a listing, with its quotes.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Float(float) => float.fmt(formatter),
            Self::Integer(integer) => integer.fmt(formatter),
            Self::String(bytes) => write!(formatter, "\"{}\"", string_text(bytes)),
        }
    }
}
