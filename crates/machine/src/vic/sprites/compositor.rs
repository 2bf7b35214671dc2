//! Lays a line's sprites over its graphics, and finds what collides.

use super::CollisionRegisters;
use super::strip::{Shape, Strip};
use crate::vic::bits::Plane;
use crate::vic::interrupts::Source;
use crate::vic::screen::Row;

pub struct Compositor<'a> {
    pub row: Option<Row<'a>>,
    pub collisions: CollisionRegisters,
    foreground: Option<&'a Plane>,
    /// The strips so far, one by one and all together.
    shapes: &'a mut Vec<Shape>,
    taken: Plane,
}

impl<'a> Compositor<'a> {
    /// The foreground may be left out if no sprite is behind it and no collision with it would be news.
    #[inline]
    pub fn new(
        row: Option<Row<'a>>,
        foreground: Option<&'a Plane>,
        collisions: CollisionRegisters,
        shapes: &'a mut Vec<Shape>,
    ) -> Self {
        shapes.clear();
        Self {
            row,
            collisions,
            foreground,
            shapes,
            taken: Plane::default(),
        }
    }

    /// Strips come in order of priority. One that is behind the foreground still hides those after it.
    #[inline(always)]
    pub fn add(&mut self, strip: Strip) {
        let shape = strip.shape();
        let mut pixels = shape.pixels;
        if self.taken.add(shape.start, pixels) {
            pixels &= !self.meet_earlier_shapes(&shape);
        }
        self.shapes.push(shape);
        if let Some(foreground) = self.foreground {
            let met = shape.pixels & foreground.get(shape.start);
            self.collisions[Source::SpriteBackground].note(shape.sprite, shape.start, met);
            pixels &= if strip.behind { !met } else { u64::MAX };
        }
        if let Some(row) = &mut self.row {
            strip.paint(pixels, row);
        }
    }

    /// Returns the pixels that they hide.
    #[inline(always)]
    fn meet_earlier_shapes(&mut self, shape: &Shape) -> u64 {
        let mut hidden = 0;
        for earlier in self
            .shapes
            .iter()
            .filter(|earlier| earlier.start.abs_diff(shape.start) < 64)
        {
            let met = shape.overlap(earlier);
            self.collisions[Source::SpriteSprite].note(
                shape.sprite | earlier.sprite,
                shape.start,
                met,
            );
            hidden |= met;
        }
        hidden
    }
}
