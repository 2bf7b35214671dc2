//! Sprite pixels, and their priority over each other and the graphics.

use crate::vic::bits::{Plane, blend, pixel_lanes, pixels_within, splat};
use crate::vic::screen::Row;
use crate::vic::timing::{Dot, VISIBLE_DOTS};

/// Up to 64 dots of one sprite, with the leftmost in the top bit.
#[derive(Clone, Copy)]
pub struct Strip {
    pub start: Dot,
    /// The two bits of each pixel.
    pub high: u64,
    pub low: u64,
    /// The sprite's bit in the registers.
    pub sprite: u8,
    pub behind: bool,
    pub inks: [u8; 3],
}

impl Strip {
    #[inline]
    pub fn opaque(&self) -> u64 {
        self.high | self.low
    }

    #[inline(always)]
    fn paint(&self, pixels: u64, row: &mut Row) {
        let inks = self.inks.map(splat);
        if self.low == 0 {
            row.overlay(self.start, pixels, || inks[1]);
        } else {
            let (mut high, mut low) = (self.high, self.low);
            row.overlay(self.start, pixels, || {
                (high, low) = (high.rotate_left(8), low.rotate_left(8));
                blend(
                    pixel_lanes(high as u8),
                    blend(pixel_lanes(low as u8), inks[2], inks[1]),
                    inks[0],
                )
            });
        }
    }
}

/// Paints strips that come in order of priority. One that is behind the foreground still hides those after it.
/// Returns whether any overlap.
#[inline]
pub fn paint(strips: &[Strip], foreground: &Plane, row: &mut Row) -> bool {
    let mut taken = Plane::default();
    let mut overlap = 0;
    for strip in strips {
        let mut pixels = strip.opaque();
        let hidden = pixels & taken.get(strip.start);
        taken.add(strip.start, pixels);
        overlap |= hidden;
        pixels ^= hidden;
        if strip.behind {
            pixels &= !foreground.get(strip.start);
        }
        if !(VISIBLE_DOTS.start..VISIBLE_DOTS.end - 64).contains(&strip.start) {
            pixels &= pixels_within(strip.start, &VISIBLE_DOTS);
        }
        strip.paint(pixels, row);
    }
    overlap != 0
}

/// The dots at which two sprites or more are opaque.
pub fn overlaps(strips: &[Strip]) -> Plane {
    let (mut taken, mut shared) = (Plane::default(), Plane::default());
    for strip in strips {
        shared.add(strip.start, strip.opaque() & taken.get(strip.start));
        taken.add(strip.start, strip.opaque());
    }
    shared
}
