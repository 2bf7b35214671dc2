//! Sprite pixels, and their priority over each other and the graphics.

use std::ops::Range;

use super::bits::{Plane, blend, pixel_lanes, pixels_within, splat};
use super::screen::Row;
use super::timing::Dot;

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

    #[inline]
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
pub fn paint(strips: &[Strip], foreground: &Plane, window: &Range<Dot>, row: &mut Row) {
    let mut taken = Plane::default();
    for strip in strips {
        let hidden = taken.get(strip.start)
            | if strip.behind {
                foreground.get(strip.start)
            } else {
                0
            };
        strip.paint(
            strip.opaque() & !hidden & pixels_within(strip.start, window),
            row,
        );
        taken.add(strip.start, strip.opaque());
    }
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
