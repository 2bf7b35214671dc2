//! Stretches of a sprite's pixels.

use crate::vic::bits::{blend, pixel_lanes, pixels_within, splat};
use crate::vic::screen::Row;
use crate::vic::timing::{Dot, VISIBLE_DOTS};

/// Up to 64 dots of one sprite, with the leftmost in the top bit.
#[derive(Clone, Copy)]
pub struct Strip {
    pub start: Dot,
    /// The sprite's bit in the registers.
    pub sprite: u8,
    /// The two bits of each pixel.
    pub high: u64,
    pub low: u64,
    pub behind: bool,
    pub inks: [u8; 3],
}

impl Strip {
    #[inline]
    pub fn shape(&self) -> Shape {
        Shape {
            start: self.start,
            pixels: self.high | self.low,
            sprite: self.sprite,
        }
    }

    /// Paints some of its pixels.
    #[inline(always)]
    pub fn paint(&self, mut pixels: u64, row: &mut Row) {
        let start = self.start;
        if !(VISIBLE_DOTS.start..VISIBLE_DOTS.end - 64).contains(&start) {
            pixels &= pixels_within(start, &VISIBLE_DOTS);
        }
        if self.low == 0 {
            row.overlay(start, pixels, || splat(self.inks[1]));
        } else {
            let [first_ink, own_ink, second_ink] = self.inks.map(splat);
            let (mut low, mut high) = (self.low, self.high);
            row.overlay(start, pixels, || {
                (low, high) = (low.rotate_left(8), high.rotate_left(8));
                blend(
                    pixel_lanes(low as u8),
                    blend(pixel_lanes(high as u8), second_ink, first_ink),
                    own_ink,
                )
            });
        }
    }
}

/// Where a strip is opaque.
#[derive(Clone, Copy)]
pub struct Shape {
    pub start: Dot,
    pub pixels: u64,
    pub sprite: u8,
}

impl Shape {
    /// Those of its pixels at which the other is opaque too.
    #[inline]
    pub fn overlap(&self, other: &Shape) -> u64 {
        let distance = self.start.abs_diff(other.start) as u32;
        let aligned = if other.start < self.start {
            other.pixels.unbounded_shl(distance)
        } else {
            other.pixels.unbounded_shr(distance)
        };
        self.pixels & aligned
    }
}
