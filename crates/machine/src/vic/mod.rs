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
mod catch_up;
mod forecast;
mod graphics;
mod interrupts;
mod late_ba;
mod light_pen;
mod matrix;
mod memory;
mod picture;
mod plain_lines;
mod registers;
mod repaint;
mod saved;
mod screen;
mod sprites;
mod stalls;
#[cfg(test)]
mod tests;
mod timeline;
mod timing;

use crate::cache::Cache;
use crate::{Cycle, Model, Standard};
use border::Border;
pub use forecast::{LaterFetches, UPPER_HALF_OF_BANK};
use graphics::Graphics;
use interrupts::Interrupts;
use light_pen::LightPen;
use matrix::Matrix;
use memory::VideoMemory;
use registers::Registers;
use screen::Screen;
use sprites::{CollisionRegisters, Shape, SpriteDma, Sprites};
pub use stalls::is_bad_line;
use timing::Timing;

#[derive(Clone, Default, PartialEq)]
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
    screen: Cache<Screen>,
    /// Kept only for its allocation.
    shapes: Cache<Vec<Shape>>,
}

/// What the units that fetch find around them during a span.
#[derive(Clone, Copy)]
struct Surroundings<'a> {
    line: u16,
    registers: &'a Registers,
    memory: &'a VideoMemory<'a>,
    model: Model,
}

impl Vic {
    /// The chip in the first cycle of line 0, not drawing.
    pub fn new(model: Model, standard: Standard) -> Self {
        Self {
            model,
            standard,
            cycle: 1,
            sprites: Sprites::new(model),
            graphics: Graphics::new(model),
            ..Self::default()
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
        self.timing().split((moment - self.line_start) as usize)
    }

    /// The line and cycle of a moment. The chip is never left behind for longer than the next frame lasts.
    #[inline]
    fn position_at(&self, moment: Cycle) -> (u16, usize) {
        let (lines_ahead, cycle) = self.distance_to(moment);
        let line = self.line + lines_ahead as u16;
        (line.checked_sub(self.timing().lines).unwrap_or(line), cycle)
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
        self.screen.0.frame(self.timing())
    }

    /// How many frames have passed, drawn or not.
    pub fn frame_count(&self) -> u64 {
        self.frame_count
    }

    pub fn raster_compare(&self) -> u16 {
        self.registers.raster_compare()
    }

    /// The line, and the cycle within it counted from 1.
    pub fn raster(&self) -> (u16, u8) {
        (self.line, self.cycle as u8)
    }
}
