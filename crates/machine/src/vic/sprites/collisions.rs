//! A collision register.

use serde::{Deserialize, Serialize};

use super::strip::Strip;
use crate::vic::bits::{Plane, pixels_within};
use crate::vic::timing::{Dot, Timing};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Collisions {
    sprites: u8,
    /// The dot of this line until which the register was last held clear.
    cleared_at: Dot,
}

impl Collisions {
    #[inline]
    pub fn sprites(&self) -> u8 {
        self.sprites
    }

    /// Whether a collision of one of these sprites would be news.
    #[inline]
    pub fn lacks(&self, sprites: u8) -> bool {
        sprites & !self.sprites != 0
    }

    /// Adds the sprites that meet an obstacle before the dot. True if they are the first, which interrupts.
    #[inline]
    pub fn detect(&mut self, strips: &[Strip], obstacles: &Plane, until: Dot) -> bool {
        let before = self.sprites;
        for strip in strips {
            let met = strip.opaque() & obstacles.get(strip.start);
            if met != 0 && met & pixels_within(strip.start, &(self.cleared_at..until)) != 0 {
                self.sprites |= strip.sprite;
            }
        }
        before == 0 && self.sprites != 0
    }

    pub fn take(&mut self, dot: Dot) -> u8 {
        std::mem::replace(
            self,
            Self {
                sprites: 0,
                cleared_at: dot,
            },
        )
        .sprites
    }

    /// Starts a new line. True if the clearing reaches into it.
    #[inline]
    pub fn rewind(&mut self, timing: &Timing) -> bool {
        self.cleared_at = self.cleared_at.saturating_sub(timing.dots());
        self.cleared_at > 0
    }
}
