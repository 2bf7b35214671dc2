//! Turning the record of a line into pixels and collisions.

use super::Vic;
use super::bits::Plane;

use super::graphics::Output;
use super::interrupts::Source;
use super::sprites::{Collisions, strip};
use super::timing::{COLUMN_DOTS, Dot, Timing, first_dot};

const DEAF_DOTS: Dot = 12;

impl Vic {
    /// Whether this line's graphics can have any effect.
    #[inline]
    pub(super) fn wants_graphics(&self) -> bool {
        self.screen.0.is_drawing() || self.dma.feed.was_shown != 0
    }

    /// Draws the line that is just over, and starts the record of the next.
    #[inline(always)]
    pub(super) fn finish_line(&mut self, timing: &Timing) {
        if self.sprites.present(&self.dma.feed) != 0 {
            self.draw_with_sprites(timing);
        } else if self.screen.0.is_drawing() {
            self.draw_without_sprites(timing);
        }
        if self.wants_graphics() {
            self.graphics.keep_leftover();
        }
        self.dma.feed.was_shown = self.dma.feed.shown;
        if self.line_is_marked {
            self.graphics.rewind();
            self.border.rewind();
            self.sprites.rewind();
            self.line_is_marked =
                self.sprite_collisions.rewind(timing) | self.background_collisions.rewind(timing);
        }
    }

    #[inline(never)]
    fn draw_without_sprites(&mut self, timing: &Timing) {
        let Some(mut row) = self.screen.0.row(self.line, timing) else {
            return;
        };
        let window = self.border.window();
        if !window.is_empty() {
            self.graphics.shift_out(
                window,
                &mut Output {
                    row: Some(&mut row),
                    foreground: None,
                },
            );
        }
        self.border.paint(&mut row);
    }

    #[inline(never)]
    fn draw_with_sprites(&mut self, timing: &Timing) {
        let present = self.sprites.present(&self.dma.feed);
        let strips = &mut self.strips.0;
        strips.clear();
        self.sprites
            .shift_out(&self.dma.feed, timing, self.model, strips);

        let mut row = self.screen.0.row(self.line, timing);
        let mut foreground = Plane::default();
        let may_collide = self.background_collisions.lacks(present);
        let is_hiding = row.is_some() && strips.iter().any(|strip| strip.behind);
        let window = self.border.window();
        if row.is_some() && !window.is_empty() || may_collide {
            let foreground = (may_collide || is_hiding).then_some(&mut foreground);
            self.graphics.shift_out(
                window,
                &mut Output {
                    row: row.as_mut(),
                    foreground,
                },
            );
        }
        let mut may_overlap = strips.len() > 1;
        if let Some(row) = &mut row {
            may_overlap = strip::paint(strips, &foreground, row);
            self.border.paint(row);
        }

        if may_collide
            && self
                .background_collisions
                .detect(strips, &foreground, timing.dots())
        {
            self.interrupts.raise(Source::SpriteBackground);
        }
        if may_overlap
            && self.sprite_collisions.lacks(present)
            && self
                .sprite_collisions
                .detect(strips, &strip::overlaps(strips), timing.dots())
        {
            self.interrupts.raise(Source::SpriteSprite);
        }
    }

    /// A collision register as it stands in mid-line, and whether it has interrupted since it was last settled.
    pub(super) fn collisions_so_far(&self, source: Source) -> (Collisions, bool) {
        let mut collisions = *self.collisions(source);
        if !collisions.lacks(self.sprites.present(&self.dma.feed)) {
            return (collisions, false);
        }
        let until = first_dot(self.cycle);
        let strips = self
            .sprites
            .preview(&self.dma.feed, until, self.timing(), self.model);
        let mut obstacles = Plane::default();
        match source {
            Source::SpriteSprite => obstacles = strip::overlaps(&strips),
            _ => self.graphics.shift_out(
                &COLUMN_DOTS,
                &mut Output {
                    row: None,
                    foreground: Some(&mut obstacles),
                },
            ),
        }
        let interrupts = collisions.detect(&strips, &obstacles, until);
        (collisions, interrupts)
    }

    /// Brings a collision register and its interrupt up to the present cycle.
    pub(super) fn settle_collisions(&mut self, source: Source) {
        let (collisions, interrupts) = self.collisions_so_far(source);
        *self.collisions_mut(source) = collisions;
        if interrupts {
            self.interrupts.raise(source);
        }
    }

    /// Reading a collision register clears it, and it stays deaf for a moment.
    pub(super) fn take_collisions(&mut self, source: Source) -> u8 {
        self.settle_collisions(source);
        self.line_is_marked = true;
        let dot = first_dot(self.cycle) + DEAF_DOTS;
        self.collisions_mut(source).take(dot)
    }

    pub(super) fn collisions(&self, source: Source) -> &Collisions {
        if source == Source::SpriteSprite {
            &self.sprite_collisions
        } else {
            &self.background_collisions
        }
    }

    fn collisions_mut(&mut self, source: Source) -> &mut Collisions {
        if source == Source::SpriteSprite {
            &mut self.sprite_collisions
        } else {
            &mut self.background_collisions
        }
    }
}
