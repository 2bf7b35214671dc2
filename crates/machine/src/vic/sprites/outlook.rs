//! Which sprites can be drawn whole in this line, and which are near enough to meet. It is derived from their looks.

use std::array;
use std::ops::Range;

use super::look::Look;
use crate::vic::bits::{lanes_equal, splat};
use crate::vic::timeline::Timeline;
use crate::vic::timing::{Dot, SPRITES};

const ANYWHERE: Range<Dot> = 0..Dot::MAX;

#[derive(Clone)]
pub struct Outlook {
    /// The sprites that a write or a fetch may catch as they are shown.
    pub disturbed: u8,
    /// How each of the others looks as it is shown.
    pub looks: [Look; SPRITES],
    /// The dots that each sprite may cover.
    reaches: [Range<Dot>; SPRITES],
    /// For each sprite, the others whose reach overlaps its own.
    neighbours: [u8; SPRITES],
}

impl Default for Outlook {
    fn default() -> Self {
        Self {
            disturbed: 0,
            looks: [Look::default(); _],
            reaches: [ANYWHERE; _],
            neighbours: array::from_fn(|sprite| !(1 << sprite)),
        }
    }
}

impl Outlook {
    /// Follows a change in a sprite's looks.
    pub fn review(&mut self, sprite: usize, looks: &Timeline<Look>) {
        let first = looks.initial();
        let stays =
            first.is_clear_of_fetches() && looks.values().all(|look| look.has_shape_of(first));
        let reach = if stays { first.dots() } else { ANYWHERE };
        let shown = looks.throughout(&reach).filter(|_| stays);
        self.looks[sprite] = *shown.unwrap_or(first);
        self.disturbed = with_bit(self.disturbed, sprite, shown.is_none());
        if reach != self.reaches[sprite] {
            self.find_neighbours(sprite, reach);
        }
    }

    fn find_neighbours(&mut self, sprite: usize, reach: Range<Dot>) {
        for (other, theirs) in self.reaches.iter().enumerate() {
            let is_near = other != sprite && reach.start < theirs.end && theirs.start < reach.end;
            self.neighbours[sprite] = with_bit(self.neighbours[sprite], other, is_near);
            self.neighbours[other] = with_bit(self.neighbours[other], sprite, is_near);
        }
        self.reaches[sprite] = reach;
    }

    /// The sprites that are clear of all the others that are `present`.
    #[inline]
    pub fn alone_among(&self, present: u8) -> u8 {
        let near = u64::from_le_bytes(self.neighbours) & splat(present);
        lanes_equal(near.to_le_bytes(), 0)
    }
}

#[inline]
fn with_bit(sprites: u8, sprite: usize, is_set: bool) -> u8 {
    sprites & !(1 << sprite) | u8::from(is_set) << sprite
}
