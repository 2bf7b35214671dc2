//! The VIC-II video chip: 6569 and 8565 for PAL, 6567R8 and 8562 for NTSC.
//!
//! Catching up runs the counters and makes the fetches, a span of cycles at a time, and leaves a record of the line:
//! its cells, its sprite data and the dots at which register writes take effect. When the line is over it is drawn from
//! that record, eight pixels at a time. A program that asks about collisions in mid-line gets a preview.
//!
//! Not emulated: the memory corruption that a delayed bad line causes in some machines, the mixing of two buffer entries
//! after a very late one, and effects that vary with a chip's temperature.

mod access;
mod bits;
mod border;
mod forecast;
mod graphics;
mod interrupts;
mod light_pen;
mod matrix;
mod memory;
mod picture;
mod plain_lines;
mod registers;
mod screen;
mod sprites;
#[cfg(test)]
mod tests;
mod timeline;
mod timing;

use serde::{Deserialize, Serialize};

use crate::cache::Cache;
use crate::{Cycle, Model, Standard};
use border::Border;
use graphics::Graphics;
use interrupts::{COLLISION_SOURCES, Interrupts, Source};
use light_pen::LightPen;
use matrix::{AFTER_GRAPHICS, BAD_CYCLES, FIRST_GRAPHICS_FETCH, Matrix};
pub use memory::VideoMemory;
use registers::Registers;
use screen::Screen;

use sprites::{CollisionRegisters, Shape, SpriteDma, Sprites};
use timing::{NTSC, PAL, Span, Timing};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Vic {
    model: Model,
    standard: Standard,
    /// The line, the moment of its first cycle, and the last of its cycles whose first half is done.
    line: u16,
    line_start: Cycle,
    cycle: usize,
    frame_count: u64,
    registers: Registers,
    interrupts: Interrupts,
    light_pen: LightPen,
    matrix: Matrix,
    dma: SpriteDma,
    border: Border,
    graphics: Graphics,
    sprites: Sprites,
    collisions: CollisionRegisters,
    /// Whether the CPU has left anything in the record of this line.
    line_is_marked: bool,
    #[serde(skip)]
    screen: Cache<Screen>,
    /// Kept only for its allocation.
    #[serde(skip)]
    shapes: Cache<Vec<Shape>>,
}

impl Vic {
    /// The chip in the first cycle of line 0, not drawing.
    pub fn new(model: Model, standard: Standard) -> Self {
        let mut vic = Self {
            model,
            standard,
            cycle: 1,
            ..Self::default()
        };
        vic.set_drawing(false);
        vic
    }

    /// Does all that precedes the CPU's access in cycle `now`.
    #[inline]
    pub fn catch_up(&mut self, now: Cycle, memory: &VideoMemory) {
        if now > self.now() {
            // Each standard gets its own copy of the code, with its numbers built in.
            match self.standard {
                Standard::Pal => self.run::<false>(now, memory),
                Standard::Ntsc => self.run::<true>(now, memory),
            }
        }
    }

    fn run<const IS_NTSC: bool>(&mut self, now: Cycle, memory: &VideoMemory) {
        let timing = if IS_NTSC { &NTSC } else { &PAL };
        let mut left = now - self.now();
        if self.light_pen.is_falling() {
            self.notice_light_pen();
        }
        while left > 0 {
            if self.cycle == timing.cycles {
                self.finish_line(timing);
                self.start_line(timing);
            }
            let (first, rest) = (self.cycle + 1, (timing.cycles - self.cycle) as Cycle);
            let last = self.cycle + left.min(rest) as usize;
            let repeats = if first == 1 && left >= 2 * rest {
                self.plain_lines().saturating_sub(1)
            } else {
                0
            };
            left = left.saturating_sub(rest);
            // The usual kinds of span get their own copies of `advance`, with most of its questions answered.

            if last == timing.cycles && first <= BAD_CYCLES.start {
                self.advance(
                    Span {
                        first: first.min(BAD_CYCLES.start),
                        last: timing.cycles,
                    },
                    memory,
                    timing,
                );
            } else if first == 1 && last < BAD_CYCLES.start {
                self.advance(Span { first: 1, last }, memory, timing);
            } else if last == timing.cycles && first >= AFTER_GRAPHICS {
                self.advance(
                    Span {
                        first,
                        last: timing.cycles,
                    },
                    memory,
                    timing,
                );
            } else if first == 1 && last == BAD_CYCLES.end {
                self.advance(
                    Span {
                        first: 1,
                        last: BAD_CYCLES.end,
                    },
                    memory,
                    timing,
                );
            } else {
                self.advance(Span { first, last }, memory, timing);
            }
            if repeats > 0 {
                let repeats = Cycle::from(repeats).min(left / timing.cycles as Cycle);
                self.repeat_line(repeats as u16, memory, timing);
                left -= repeats * timing.cycles as Cycle;
            }
        }
        if self.watches_collisions() {
            self.settle_watched_collisions();
        }
    }

    #[inline(always)]
    fn start_line(&mut self, timing: &Timing) {
        (self.line, self.cycle) = (timing.line_after(self.line), 0);
        self.line_start += timing.cycles as Cycle;
        self.matrix.start_line(self.line, &self.registers);
        if self.line == timing.first_visible_line {
            self.screen.0.start_frame();
        } else if self.line == timing.first_hidden_line() {
            self.screen.0.finish_frame();
            self.frame_count += 1;
        }
    }

    /// Everything that the chip does in some cycles of one line.
    #[inline(always)]
    fn advance(&mut self, span: Span, memory: &VideoMemory, timing: &Timing) {
        self.cycle = span.last;
        if self.line == 0 {
            self.start_frame(span, timing);
        } else {
            self.interrupts
                .compare_raster(self.line == self.registers.raster_compare());
        }
        let blank_from = self.border.advance(span, self.line, &self.registers);
        let wants_graphics = self.wants_graphics();
        let cells = (wants_graphics && blank_from > span.first).then_some(&mut self.graphics.cells);
        self.matrix
            .advance(span, self.line, &self.registers, memory, self.model, cells);
        if wants_graphics && blank_from <= span.last {
            self.graphics.blank(
                Span {
                    first: blank_from,
                    ..span
                }
                .columns(FIRST_GRAPHICS_FETCH),
            );
        }
        self.dma.advance(
            span,
            self.line,
            self.line_start,
            &self.registers,
            memory,
            timing,
        );
    }

    /// The raster counter returns to 0 a cycle late.
    #[cold]
    fn start_frame(&mut self, span: Span, timing: &Timing) {
        let compare = self.registers.raster_compare();
        if span.has(1) {
            self.interrupts.compare_raster(compare == timing.lines - 1);
        }
        if span.last > 1 {
            self.interrupts.compare_raster(compare == 0);
        }
        if span.has(2) && self.light_pen.start_frame(timing) {
            self.interrupts.raise(Source::LightPen);
        }
    }

    #[cold]
    fn notice_light_pen(&mut self) {
        let timing = self.timing();
        let (line, cycle) = self.position_at(self.now() + 1);
        let raster = raster_counter(line, cycle, timing);
        if self
            .light_pen
            .notice_fall(raster, cycle, timing, self.model)
        {
            self.interrupts.raise(Source::LightPen);
        }
    }

    #[cold]
    fn settle_watched_collisions(&mut self) {
        for source in COLLISION_SOURCES {
            if self.interrupts.is_enabled(source) {
                self.settle_collisions(source);
            }
        }
    }

    #[inline]
    fn timing(&self) -> &'static Timing {
        Timing::of(self.standard)
    }

    #[inline]
    fn now(&self) -> Cycle {
        self.line_start + self.cycle as Cycle - 1
    }

    /// How many lines on a moment is, and its cycle there.
    #[inline]
    fn distance_to(&self, moment: Cycle) -> (usize, usize) {
        let split = |length: usize| {
            (
                (moment - self.line_start) as usize / length,
                (moment - self.line_start) as usize % length + 1,
            )
        };
        // Dividing by a constant is the quicker.
        match self.standard {
            Standard::Pal => split(PAL.cycles),
            Standard::Ntsc => split(NTSC.cycles),
        }
    }

    /// The line and cycle of a moment. The chip is never left to fall a whole frame behind.
    #[inline]
    fn position_at(&self, moment: Cycle) -> (u16, usize) {
        let (lines_ahead, cycle) = self.distance_to(moment);
        let line = self.line + lines_ahead as u16;
        (line.checked_sub(self.timing().lines).unwrap_or(line), cycle)
    }

    #[inline]
    fn raster_counter(&self) -> u16 {
        raster_counter(self.line, self.cycle, self.timing())
    }

    /// Whether the chip is pulling the IRQ line low.
    #[inline]
    pub fn irq(&self) -> bool {
        self.interrupts.irq()
    }

    pub fn set_light_pen(&mut self, low: bool) {
        self.light_pen.set_line(low);
    }

    /// Drawing begins with the next frame. All that a program can read is exact either way.
    pub fn set_drawing(&mut self, on: bool) {
        self.screen.0.set_drawing(on, self.timing());
    }

    /// The last frame that was drawn completely, as colour numbers.
    pub fn frame(&self) -> &[u8] {
        self.screen.0.frame()
    }

    /// How many frames have passed, drawn or not.
    pub fn frame_count(&self) -> u64 {
        self.frame_count
    }

    /// The line, and the cycle within it counted from 1.
    pub fn raster(&self) -> (u16, u8) {
        (self.line, self.cycle as u8)
    }
}

#[inline]
fn raster_counter(line: u16, cycle: usize, timing: &Timing) -> u16 {
    if (line, cycle) == (0, 1) {
        timing.lines - 1
    } else {
        line
    }
}
