//! The graphics sequencer: it shifts a line's cells out as pixels.

mod cells;
mod shifter;

use std::ops::Range;

use breadbin_state::{Fields, Record};

use super::bits::{Plane, blend, pixels_within};
use super::registers::{FETCH_MODE, MULTICOLOUR, Mode, SCROLL, are_colours};
use super::screen::Row;
use super::timeline::{NEXT_LINE, Recolouring, Timeline};
use super::timing::{COLUMN_DOTS, COLUMNS, DOTS_PER_CYCLE, Dot};
use crate::Model;
use cells::Cell;
pub use cells::Cells;
use shifter::Shifter;

/// The registers as they reach the sequencer.
#[derive(Clone, Copy, Default, PartialEq)]
struct Look {
    backgrounds: [u8; 4],
    mode: Mode,
    /// Multicolour mode reaches the shift register later than it does the choice of colours.
    pairs: bool,
    scroll: u8,
}

impl Look {
    #[inline]
    fn background(&self, cell: Cell) -> u8 {
        cell.inks(self.mode, self.backgrounds)[0]
    }

    /// The dot at which a column is loaded into the shift register.
    #[inline]
    fn load_dot(&self, column: usize) -> Dot {
        COLUMN_DOTS.start + usize::from(self.scroll) % DOTS_PER_CYCLE + column * DOTS_PER_CYCLE
    }

    /// The first column to be loaded at the dot or after it.
    #[inline]
    fn next_column(&self, dot: Dot) -> usize {
        dot.saturating_sub(self.load_dot(0))
            .div_ceil(DOTS_PER_CYCLE)
    }
}

/// Whether the border covers all but the columns.
#[inline]
pub fn has_closed_sides(window: &Range<Dot>) -> bool {
    window.start >= COLUMN_DOTS.start && window.end <= COLUMN_DOTS.end
}

/// Where pixels go.
struct Output<'a, 'b> {
    row: Option<&'a mut Row<'b>>,
    foreground: Option<&'a mut Plane>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Graphics {
    model: Model,
    pub cells: Cells,
    /// The last cell of the line before, whose background lasts until the first of this line.
    leftover: Cell,
    look: Timeline<Look>,
}

impl Graphics {
    pub fn new(model: Model) -> Self {
        Self {
            model,
            ..Self::default()
        }
    }
}

/// Register writes. `dot` is the first of the cycle in which the CPU writes.
impl Graphics {
    pub fn set_fetch_mode(&mut self, old: Mode, mode: Mode, dot: Dot) {
        // The lines rise faster than they fall, and on the older chips two fall faster than one.
        let (rise, fall) = match self.model {
            Model::C64 if old & !mode == FETCH_MODE => (4, 5),
            Model::C64 => (4, 6),
            Model::C64c => (8, 9),
        };
        self.look.change(dot + rise, |look| look.mode |= mode);
        self.look.change(dot + fall, |look| {
            look.mode = blend(FETCH_MODE, mode, look.mode)
        });
    }

    pub fn set_multicolour(&mut self, mode: Mode, dot: Dot) {
        let delay = match (self.model, mode) {
            (Model::C64c, 0) => 5,
            _ => 4,
        };
        self.look.change(dot + delay, |look| {
            look.mode = blend(MULTICOLOUR, mode, look.mode)
        });
        self.look
            .change(dot + 7, |look| look.pairs = mode & MULTICOLOUR != 0);
    }

    pub fn set_scroll(&mut self, scroll: u8, dot: Dot) {
        // The value is taken along with each g-access, so the last column goes with the one before.
        let is_too_late = dot + 3 * DOTS_PER_CYCLE > COLUMN_DOTS.end;
        let dot = if is_too_late {
            NEXT_LINE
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
        // The same call twice, because it is unrolled for a whole line.
        if columns == (0..COLUMNS) {
            self.cells.blank(0..COLUMNS, before);
        } else if !columns.is_empty() {
            self.cells.blank(columns, before);
        }
    }

    #[inline]
    pub fn keep_leftover(&mut self) {
        self.leftover = self.cells.get(COLUMNS - 1).emptied();
    }

    #[inline]
    pub fn rewind(&mut self) {
        self.look.rewind();
    }

    /// All that decides the line's pixels besides its cells, as one number, unless that changes along the line.
    #[inline]
    pub fn steady_style(&self) -> Option<u64> {
        let look = self.look.steady()?;
        let gap = if look.scroll == 0 {
            0
        } else {
            look.background(self.leftover)
        };
        let [first, second, third, fourth] = look.backgrounds;
        Some(u64::from_le_bytes([
            first,
            second,
            third,
            fourth,
            look.mode,
            look.scroll,
            gap,
            0,
        ]))
    }

    /// Paints some groups of cells over a line that has a steady style.
    #[inline]
    pub fn repaint(&self, groups: Range<usize>, row: &mut Row) {
        let look = self.look.initial();
        let pixels = row.cells(look.load_dot(0), COLUMNS);
        self.cells
            .paint_groups(groups, look.mode, look.backgrounds, pixels);
    }

    /// Shifts out the columns, and whatever else of the line the window shows.
    #[inline(always)]
    pub fn shift_out(
        &self,
        window: &Range<Dot>,
        row: Option<&mut Row>,
        foreground: Option<&mut Plane>,
    ) {
        let output = &mut Output { row, foreground };
        match self.look.steady() {
            Some(look) if has_closed_sides(window) => {
                if let Some(row) = &mut output.row
                    && look.scroll != 0
                {
                    row.cells(COLUMN_DOTS.start, 1)[0] = [look.background(self.leftover); _];
                }
                self.shift_cells(0..COLUMNS, look, output);
            }
            _ => self.shift_stretches(window, output),
        }
    }

    fn shift_stretches(&self, window: &Range<Dot>, output: &mut Output) {
        let dots =
            window.start.min(COLUMN_DOTS.start)..window.end.max(COLUMN_DOTS.end + DOTS_PER_CYCLE);
        let mut shifter = Shifter::new(self.leftover);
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
                row.fill(dots.start..end, look.background(shifter.cell()));
            }
            shifter.drain();
            return end;
        } else if dots.start == look.load_dot(COLUMNS) {
            shifter.load(shifter.cell().emptied());
        }
        let pixel = shifter.shift(look.mode);
        if let Some(row) = &mut output.row {
            row.set(
                dots.start,
                shifter.cell().inks(look.mode, look.backgrounds)[usize::from(pixel)],
            );
        }
        if let Some(foreground) = &mut output.foreground {
            foreground.add(dots.start, u64::from(pixel >> 1) << 63);
        }
        dots.start + 1
    }

    #[inline(always)]
    fn shift_cells(&self, columns: Range<usize>, look: &Look, output: &mut Output) {
        let dots = look.load_dot(columns.start)..look.load_dot(columns.end);
        if let Some(row) = &mut output.row {
            let pixels = row.cells(dots.start, columns.len());
            self.cells
                .paint(columns.clone(), look.mode, look.backgrounds, pixels);
        }
        if let Some(foreground) = &mut output.foreground {
            for (index, &eight) in self
                .cells
                .foreground(look.mode)
                .as_chunks()
                .0
                .iter()
                .enumerate()
            {
                let start = look.load_dot(8 * index);
                let wanted = if columns.len() == COLUMNS {
                    u64::MAX
                } else {
                    pixels_within(start, &dots)
                };
                foreground.add(start, u64::from_be_bytes(eight) & wanted);
            }
        }
    }
}

impl Record for Look {
    fn fields(&mut self, fields: &mut Fields) {
        fields.such_that("backgrounds", &mut self.backgrounds, are_colours);
        fields.bits("mode", &mut self.mode, FETCH_MODE | MULTICOLOUR);
        fields.any("pairs", &mut self.pairs);
        fields.bits("scroll", &mut self.scroll, SCROLL);
    }
}

impl Record for Graphics {
    fn fields(&mut self, fields: &mut Fields) {
        fields.any("cells", &mut self.cells);
        fields.any("leftover", &mut self.leftover);
        fields.any("settings", &mut self.look);
    }
}
