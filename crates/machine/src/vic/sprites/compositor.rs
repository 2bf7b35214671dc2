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
        lay_over_graphics(
            strip,
            pixels,
            self.row.as_mut(),
            self.foreground,
            &mut self.collisions,
        );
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

/// Notes whether a strip meets the foreground, and paints those of its `pixels` that the foreground does not hide.
#[inline(always)]
pub fn lay_over_graphics(
    strip: Strip,
    mut pixels: u64,
    row: Option<&mut Row>,
    foreground: Option<&Plane>,
    collisions: &mut CollisionRegisters,
) {
    if let Some(foreground) = foreground {
        let met = strip.shape().pixels & foreground.get(strip.start);
        collisions[Source::SpriteBackground].note(strip.sprite, strip.start, met);
        pixels &= if strip.behind { !met } else { u64::MAX };
    }
    if let Some(row) = row {
        strip.paint(pixels, row);
    }
}
