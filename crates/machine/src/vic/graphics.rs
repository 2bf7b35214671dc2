//! The graphics sequencer: it shifts a line's cells out as pixels.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::bits::{Plane, blend, pixel_lanes, pixels_within, splat, split_pairs};
use super::cells::{Cell, Cells, MULTICOLOUR_BITMAP, TEXT};
use super::registers::{BITMAP, EXTENDED, MULTICOLOUR, Mode};
use super::screen::Row;
use super::timeline::{Recolouring, Timeline};
use super::timing::{COLUMN_DOTS, COLUMNS, DOTS_PER_CYCLE, Dot};
use crate::Model;

/// The registers as they reach the sequencer.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Look {
    backgrounds: [u8; 4],
    mode: Mode,
    /// Multicolour mode reaches the shift register later than it does the choice of colours.
    pairs: bool,
    scroll: u8,
}

impl Look {
    /// The dot at which a column is loaded into the shift register.
    #[inline]
    fn load_dot(&self, column: usize) -> Dot {
        COLUMN_DOTS.start + usize::from(self.scroll) + column * DOTS_PER_CYCLE
    }

    /// The first column to be loaded at the dot or after it.
    #[inline]
    fn next_column(&self, dot: Dot) -> usize {
        dot.saturating_sub(self.load_dot(0))
            .div_ceil(DOTS_PER_CYCLE)
    }
}

/// Where pixels go. With no one to want them they are only counted off.
pub struct Output<'a, 'b> {
    pub row: Option<&'a mut Row<'b>>,
    pub foreground: Option<&'a mut Plane>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Graphics {
    pub cells: Cells,
    /// The last cell of the line before, whose background lasts until the first of this line.
    leftover: Cell,
    look: Timeline<Look>,
}

/// Register writes. `dot` is the first of the cycle in which the CPU writes.
impl Graphics {
    pub fn set_fetch_mode(&mut self, old: Mode, mode: Mode, dot: Dot, model: Model) {
        const BITS: Mode = EXTENDED | BITMAP;
        // NMOS lines rise faster than they fall, and two fall faster than one.
        let (rise, fall) = match model {
            Model::C64 if old & !mode == BITS => (4, 5),
            Model::C64 => (4, 6),
            Model::C64c => (8, 8),
        };
        self.look.change(dot + rise, |look| look.mode |= mode);
        self.look
            .change(dot + fall, |look| look.mode = blend(BITS, mode, look.mode));
    }

    pub fn set_multicolour(&mut self, mode: Mode, dot: Dot) {
        self.look.change(dot + 4, |look| {
            look.mode = blend(MULTICOLOUR, mode, look.mode)
        });
        self.look
            .change(dot + 7, |look| look.pairs = mode & MULTICOLOUR != 0);
    }

    pub fn set_scroll(&mut self, scroll: u8, dot: Dot) {
        // The value is taken along with each g-access, so the last column goes with the one before.
        let is_too_late = dot + 3 * DOTS_PER_CYCLE > COLUMN_DOTS.end;
        let dot = if is_too_late {
            Dot::from(u16::MAX)
        } else {
            dot + DOTS_PER_CYCLE
        };
        self.look.change(dot, |look| look.scroll = scroll);
    }

    pub fn recolour(&mut self, background: usize, write: Recolouring) {
        write.apply(&mut self.look, |look| &mut look.backgrounds[background]);
    }
}

impl Graphics {
    #[inline(always)]
    pub fn blank(&mut self, columns: Range<usize>) {
        let before = columns
            .start
            .checked_sub(1)
            .map_or(self.leftover, |column| self.cells.get(column));
        self.cells.blank(columns, before);
    }

    #[inline]
    pub fn keep_leftover(&mut self) {
        self.leftover = Cell {
            pattern: 0,
            ..self.cells.get(COLUMNS - 1)
        };
    }

    #[inline]
    pub fn rewind(&mut self) {
        self.look.rewind();
    }

    /// Shifts out the columns, and whatever else of the line the window shows.
    #[inline(always)]
    pub fn shift_out(&self, window: &Range<Dot>, output: &mut Output) {
        let end = self
            .look
            .steady()
            .map_or(COLUMN_DOTS.end + DOTS_PER_CYCLE, |look| {
                look.load_dot(COLUMNS)
            });
        let dots = window.start.min(COLUMN_DOTS.start)..window.end.max(end);
        let mut shifter = Shifter {
            cell: self.leftover,
            ..Shifter::default()
        };
        for (dots, look) in self.look.stretches(dots) {
            shifter.set_pairs(look.pairs);
            let mut dot = dots.start;
            while dot < dots.end {
                dot = self.shift_some(&mut shifter, dot..dots.end, look, output);
            }
        }
    }

    /// Shifts out as many of the dots as can be done alike, and returns the next.
    #[inline(always)]
    fn shift_some(
        &self,
        shifter: &mut Shifter,
        dots: Range<Dot>,
        look: &Look,
        output: &mut Output,
    ) -> Dot {
        let column = look.next_column(dots.start);
        let next_load = if column < COLUMNS {
            look.load_dot(column)
        } else {
            dots.end
        };
        if next_load == dots.start {
            let whole = column..COLUMNS.min(column + dots.len() / DOTS_PER_CYCLE);
            if !whole.is_empty() {
                self.shift_cells(whole.clone(), look, output);
                shifter.exhaust(self.cells.get(whole.end - 1));
                return look.load_dot(whole.end);
            }
            shifter.load(self.cells.get(column));
        } else if shifter.is_empty() {
            let end = next_load.min(dots.end);
            if let Some(row) = &mut output.row {
                row.fill(
                    dots.start..end,
                    shifter.cell.inks(look.mode, look.backgrounds)[0],
                );
            }
            shifter.pixel = 0;
            return end;
        } else if dots.start == look.load_dot(COLUMNS) {
            shifter.load(Cell {
                pattern: 0,
                ..shifter.cell
            });
        }
        let pixel = shifter.shift(look.mode);
        if let Some(row) = &mut output.row {
            row.set(
                dots.start,
                shifter.cell.inks(look.mode, look.backgrounds)[usize::from(pixel)],
            );
        }
        if let Some(foreground) = &mut output.foreground {
            foreground.add(dots.start, u64::from(pixel >> 1) << 63);
        }
        dots.start + 1
    }

    #[inline(always)]
    fn shift_cells(&self, columns: Range<usize>, look: &Look, output: &mut Output) {
        if let Some(row) = &mut output.row {
            let pixels = row.cells(look.load_dot(columns.start), columns.len());
            let paint = match look.mode {
                TEXT => paint_cells::<TEXT>,
                MULTICOLOUR => paint_cells::<MULTICOLOUR>,
                BITMAP => paint_cells::<BITMAP>,
                MULTICOLOUR_BITMAP => paint_cells::<MULTICOLOUR_BITMAP>,
                EXTENDED => paint_cells::<EXTENDED>,
                _ => paint_cells::<{ EXTENDED | BITMAP }>,
            };
            paint(&self.cells, columns.clone(), look.backgrounds, pixels);
        }
        if let Some(foreground) = &mut output.foreground {
            self.mark_foreground(columns, look, foreground);
        }
    }

    fn mark_foreground(&self, columns: Range<usize>, look: &Look, foreground: &mut Plane) {
        let dots = look.load_dot(columns.start)..look.load_dot(columns.end);
        let mut patterns = self.cells.patterns;
        if look.pairs {
            for (column, pattern) in patterns.iter_mut().enumerate() {
                *pattern = pixel_bits(self.cells.get(column), look.mode).0;
            }
        }
        for (index, &eight) in patterns.as_chunks().0.iter().enumerate() {
            let start = look.load_dot(8 * index);
            foreground.add(
                start,
                u64::from_be_bytes(eight) & pixels_within(start, &dots),
            );
        }
    }
}

/// The high and the low bits of the cell's pixels.
#[inline(always)]
fn pixel_bits(cell: Cell, mode: Mode) -> (u8, u8) {
    let (high, low) = split_pairs(cell.pattern.into());
    if mode & MULTICOLOUR != 0 && cell.can_pair(mode) {
        (high as u8, low as u8)
    } else {
        (cell.pattern, cell.pattern)
    }
}

fn paint_cells<const MODE: Mode>(
    cells: &Cells,
    columns: Range<usize>,
    backgrounds: [u8; 4],
    pixels: &mut [[u8; 8]],
) {
    for (column, pixels) in (columns.start..columns.end.min(COLUMNS)).zip(pixels) {
        let cell = cells.get(column);
        let inks = cell.inks(MODE, backgrounds).map(splat);
        let (high, low) = pixel_bits(cell, MODE);
        let (high, low) = (pixel_lanes(high), pixel_lanes(low));
        *pixels = blend(
            high,
            blend(low, inks[3], inks[2]),
            blend(low, inks[1], inks[0]),
        )
        .to_le_bytes();
    }
}

/// The shift register, for the cells that a write cuts in two.
#[derive(Default)]
struct Shifter {
    cell: Cell,
    pixel: u8,
    pairs: bool,
    /// The next dot is the second of a pair, and repeats `pixel`.
    repeats: bool,
}

impl Shifter {
    fn set_pairs(&mut self, pairs: bool) {
        self.repeats |= pairs && !self.pairs;
        self.pairs = pairs;
    }

    fn load(&mut self, cell: Cell) {
        (self.cell, self.repeats) = (cell, false);
    }

    /// As after loading the cell and shifting it out.
    fn exhaust(&mut self, cell: Cell) {
        self.load(Cell { pattern: 0, ..cell });
        self.pixel = if self.pairs {
            cell.pattern & 3
        } else {
            2 * (cell.pattern & 1)
        };
    }

    fn is_empty(&self) -> bool {
        self.cell.pattern == 0 && (!self.repeats || self.pixel == 0)
    }

    fn shift(&mut self, mode: Mode) -> u8 {
        let top = self.cell.pattern >> 6;
        self.pixel = match (self.cell.can_pair(mode), self.pairs) {
            (true, true) if self.repeats => self.pixel,
            (true, true) => top,
            (true, false) => top & 2,
            (false, _) => 3 * (top >> 1),
        };
        self.cell.pattern <<= 1;
        self.repeats = !self.repeats;
        self.pixel
    }
}
