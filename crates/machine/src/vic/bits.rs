//! Eight pixels or eight sprites at a time, as the bits of a byte or the byte lanes of a word.

use std::array;
use std::iter;
use std::ops::{BitAnd, BitXor, Range};

use super::timing::Dot;

const LANE_ONES: u64 = u64::from_le_bytes([1; 8]);

/// For each pattern, a word with `value` in the lanes of its set pixels, leftmost first.
pub const fn pixel_table(value: u8) -> [u64; 256] {
    let mut table = [0; 256];
    let mut at = 0;
    while at < 256 * 8 {
        let (pattern, pixel) = (at / 8, at % 8);
        table[pattern] |= ((pattern << pixel >> 7 & 1) as u64 * value as u64) << (8 * pixel);
        at += 1;
    }
    table
}

/// $FF in the lanes of the pattern's set pixels.
#[inline]
pub fn pixel_lanes(pattern: u8) -> u64 {
    static MASKS: [u64; 256] = pixel_table(0xff);
    MASKS[usize::from(pattern)]
}

/// $FF in the lanes of the given sprites.
#[inline]
pub fn sprite_lanes(sprites: u8) -> u64 {
    pixel_lanes(sprites).swap_bytes()
}

/// The byte in every lane.
#[inline]
pub const fn splat(byte: u8) -> u64 {
    byte as u64 * LANE_ONES
}

/// One bit for each lane that holds the byte.
#[inline]
pub fn lanes_equal(lanes: [u8; 8], byte: u8) -> u8 {
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let difference = u64::from_le_bytes(lanes) ^ splat(byte);
    let unequal = ((difference & splat(0x7f)) + splat(0x7f)) | difference;
    ((!unequal >> 7 & LANE_ONES).wrapping_mul(GATHER) >> 56) as u8
}

/// `set` where the mask has ones and `clear` elsewhere.
#[inline]
pub fn blend<T: Copy + BitAnd<Output = T> + BitXor<Output = T>>(mask: T, set: T, clear: T) -> T {
    clear ^ ((set ^ clear) & mask)
}

/// Replaces the given sprites' lanes.
#[inline]
pub fn set_lanes(lanes: &mut [u8; 8], sprites: u8, values: u64) {
    *lanes = blend(sprite_lanes(sprites), values, u64::from_le_bytes(*lanes)).to_le_bytes();
}

/// The numbers of the set bits, lowest first.
#[inline]
pub fn each_bit(mut bits: u8) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// The high and the low bit of each pair, each stretched over both of the pair's pixels.
#[inline]
pub const fn split_pairs(pairs: u64) -> (u64, u64) {
    let (high, low) = (pairs & splat(0xaa), pairs & splat(0x55));
    (high | high >> 1, low | low << 1)
}

/// The leftmost 32 pixels at twice the width.
#[inline]
pub fn doubled(pixels: u64) -> u64 {
    const STEPS: [(u32, u64); 5] = [
        (16, 0x0000_ffff_0000_ffff),
        (8, 0x00ff_00ff_00ff_00ff),
        (4, splat(0x0f)),
        (2, splat(0x33)),
        (1, splat(0x55)),
    ];
    3 * STEPS.iter().fold(pixels >> 32, |bits, (shift, mask)| {
        (bits | bits << shift) & mask
    })
}

/// Of the 64 pixels from `start`, those among the dots.
#[inline]
pub fn pixels_within(start: Dot, dots: &Range<Dot>) -> u64 {
    let from = |dot: Dot| u64::MAX.unbounded_shr(dot.saturating_sub(start) as u32);
    from(dots.start) & !from(dots.end)
}

/// One bit for each dot of a line, handled 64 at a time with the leftmost on top.
#[derive(Default)]
pub struct Plane([u64; 10]);

impl Plane {
    #[inline]
    pub fn get(&self, start: Dot) -> u64 {
        let [left, right] = array::from_fn(|next| u128::from(self.0[start / 64 + next]));
        ((left << 64 | right) << (start % 64) >> 64) as u64
    }

    /// True if any of the pixels was set already.
    #[inline]
    pub fn add(&mut self, start: Dot, pixels: u64) -> bool {
        let parts = [pixels >> (start % 64), pixels << 1 << (63 - start % 64)];
        let words = &mut self.0[start / 64..][..2];
        let overlap = words[0] & parts[0] | words[1] & parts[1];
        words[0] |= parts[0];
        words[1] |= parts[1];
        overlap != 0
    }
}
