//! Turning the record of a line into pixels and collisions.

use super::Vic;
use super::bits::{Plane, each_bit};
use super::interrupts::{COLLISION_SOURCES, Source};
use super::sprites::{Collisions, Compositor, lay_over_graphics};
use super::timing::{COLUMN_DOTS, Dot, Timing, first_dot};

/// How long a collision register stays clear after it is read.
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
            self.line_is_marked = self.collisions.rewind(timing);
        }
    }

    #[inline(always)]
    fn draw_without_sprites(&mut self, timing: &Timing) {
        if let Some((mut row, painted)) = self.screen.0.row(self.line, timing) {
            painted.repaint(&mut row, &self.graphics, &self.border);
        }
    }

    #[inline(never)]
    fn draw_with_sprites(&mut self, timing: &Timing) {
        let mut row = self.screen.0.row(self.line, timing).map(|(row, painted)| {
            painted.forget();
            row
        });
        let window = self.border.window();
        let may_collide =
            self.collisions[Source::SpriteBackground].lacks(self.sprites.present(&self.dma.feed));
        let may_hide = row.is_some() && self.sprites.may_hide(&self.registers);
        let mut foreground = (may_collide || may_hide).then(Plane::default);
        if may_collide || row.is_some() && !window.is_empty() {
            self.graphics
                .shift_out(window, row.as_mut(), foreground.as_mut());
        }

        let (feed, foreground, mut found) = (&self.dma.feed, foreground.as_ref(), self.collisions);
        let (present, alone) = (self.sprites.present(feed), self.sprites.alone(feed));
        for sprite in each_bit(alone) {
            let strip = self.sprites.shift_out_plain(sprite, feed);
            lay_over_graphics(
                strip,
                strip.shape().pixels,
                row.as_mut(),
                foreground,
                &mut found,
            );
        }
        if present != alone {
            let mut compositor = Compositor::new(row, foreground, found, &mut self.shapes.0);
            self.sprites
                .shift_out(present & !alone, feed, timing, &mut compositor);
            (row, found) = (compositor.row, compositor.collisions);
        }
        if let Some(row) = &mut row {
            self.border.paint(row);
        }
        for source in COLLISION_SOURCES {
            self.latch_collisions(source, found[source]);
        }
    }

    /// A collision register as it stands in mid-line.
    pub(super) fn collisions_so_far(&self, source: Source) -> Collisions {
        if !self.collisions[source].lacks(self.sprites.present(&self.dma.feed)) {
            return self.collisions[source];
        }
        let foreground = (source == Source::SpriteBackground).then(|| {
            let mut plane = Plane::default();
            self.graphics
                .shift_out(&COLUMN_DOTS, None, Some(&mut plane));
            plane
        });
        let (feed, shapes) = (&self.dma.feed, &mut Vec::new());
        let mut compositor = Compositor::new(None, foreground.as_ref(), self.collisions, shapes);
        let (until, output) = (first_dot(self.cycle), &mut |strip| compositor.add(strip));
        self.sprites.preview(feed, until, self.timing(), output);
        compositor.collisions[source]
    }

    /// Only the first collision since the register was read interrupts.
    #[inline]
    fn latch_collisions(&mut self, source: Source, found: Collisions) {
        if self.collisions[source].is_clear() && !found.is_clear() {
            self.interrupts.raise(source);
        }
        self.collisions[source] = found;
    }

    /// Brings a collision register and its interrupt up to the present cycle.
    pub(super) fn settle_collisions(&mut self, source: Source) {
        self.latch_collisions(source, self.collisions_so_far(source));
    }

    /// Reading a collision register clears it.
    pub(super) fn take_collisions(&mut self, source: Source) -> u8 {
        self.settle_collisions(source);
        self.line_is_marked = true;
        let dot = first_dot(self.cycle) + DEAF_DOTS;
        self.collisions[source].take(dot)
    }
}
