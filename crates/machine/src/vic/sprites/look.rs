//! A sprite's registers as they reach its sequencer.

use std::ops::Range;

use breadbin_state::{Fields, Record};

use super::strip::Strip;
use crate::vic::bits::{doubled, split_pairs};
use crate::vic::registers::are_colours;
use crate::vic::timing::{Dot, X_ORIGIN};

const WIDTH: Dot = 24;
/// No sprite is halted for its fetch, or has its display switched, from X = 0 up to here.
const FIRST_HALTED_X: usize = 0x163;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Look {
    pub x: u16,
    pub wide: bool,
    pub multicolour: bool,
    pub behind: bool,
    /// For the pairs 01, 10 and 11. Single bits use the middle one.
    pub inks: [u8; 3],
}

impl Look {
    #[inline]
    pub fn width(&self) -> Dot {
        WIDTH << u8::from(self.wide)
    }

    #[inline]
    pub fn is_clear_of_fetches(&self) -> bool {
        usize::from(self.x) + self.width() < FIRST_HALTED_X
    }

    /// Whether the same data would cover the same dots.
    #[inline]
    pub fn has_shape_of(&self, other: &Self) -> bool {
        (self.x, self.wide, self.multicolour) == (other.x, other.wide, other.multicolour)
    }

    /// The dots that it covers, if it is clear of the fetches.
    #[inline]
    pub fn dots(&self) -> Range<Dot> {
        let start = X_ORIGIN + usize::from(self.x);
        start..start + self.width()
    }

    /// A whole line of the sprite, undisturbed.
    #[inline(always)]
    pub fn strip(&self, sprite: usize, start: Dot, data: u32) -> Strip {
        let data = u64::from(data) << 32;
        let (high, low) = if self.multicolour {
            split_pairs(data)
        } else {
            (data, 0)
        };
        let (high, low) = if self.wide {
            (doubled(high), doubled(low))
        } else {
            (high, low)
        };
        Strip {
            start,
            high,
            low,
            sprite: 1 << sprite,
            behind: self.behind,
            inks: self.inks,
        }
    }
}

impl Record for Look {
    fn fields(&mut self, fields: &mut Fields) {
        const X_VALUES: u16 = 0x200;
        fields.within("x", &mut self.x, ..X_VALUES);
        fields.any("wide", &mut self.wide);
        fields.any("multicolour", &mut self.multicolour);
        fields.any("behind", &mut self.behind);
        fields.such_that("colours", &mut self.inks, are_colours);
    }
}
