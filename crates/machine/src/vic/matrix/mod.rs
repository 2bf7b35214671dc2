//! Bad lines and the video counters: which characters and graphics are fetched, and when.

mod fetch;
mod forecast;

use std::mem;
use std::ops::Range;

use breadbin_state::Fields;

use super::Surroundings;
use super::graphics::Cells;
use super::memory::{Address, IDLE_ADDRESS};
use super::registers::{FETCH_MODE, Mode, Registers};
use super::timing::{BA_WARNING, COLUMNS, Span};

/// The lines that can be bad, if the display was enabled at some time in the first.
pub const BAD_LINES: Range<u16> = 0x30..0xf8;
/// The cycles in which a bad line holds BA low.
pub const BAD_CYCLES: Range<usize> = FIRST_MATRIX_FETCH - BA_WARNING..FIRST_MATRIX_FETCH + COLUMNS;
pub const FIRST_MATRIX_FETCH: usize = 15;
pub const FIRST_GRAPHICS_FETCH: usize = 16;
pub const AFTER_GRAPHICS: usize = FIRST_GRAPHICS_FETCH + COLUMNS;

const ROW_START: usize = 14;
const ROW_END: usize = 58;

const CELLS: usize = 1024;
pub const LINES_PER_ROW: usize = 8;

#[derive(Clone, PartialEq)]
pub struct Matrix {
    /// VC: the cell of the screen that is shown next.
    cell: usize,
    /// VCBASE: the first cell of the text row.
    row_start: usize,
    /// RC: the line within the text row.
    row_line: usize,
    /// VMLI: the entry of the buffers that is shown next.
    entry: usize,
    idle: bool,
    bad_lines_allowed: bool,
    /// While this is a bad line, the first cycle in which the CPU will have let go of the bus.
    bus_taken: Option<usize>,
    /// The mode in the cycle just past.
    mode: Mode,
    /// Where that cycle fetched graphics from, if a write had just disturbed the fetch.
    disturbed_fetch: Option<Address>,
    codes: [u8; COLUMNS],
    colours: [u8; COLUMNS],
}

impl Default for Matrix {
    fn default() -> Self {
        Self {
            cell: 0,
            row_start: 0,
            row_line: 0,
            entry: 0,
            idle: true,
            bad_lines_allowed: false,
            bus_taken: None,
            mode: 0,
            disturbed_fetch: None,
            codes: [0; _],
            colours: [0; _],
        }
    }
}

impl Matrix {
    #[inline]
    pub fn start_line(&mut self, line: u16, registers: &Registers) {
        self.bus_taken = None;
        // Even a write in the last cycle of the first possible bad line is in time.
        self.bad_lines_allowed |= line == BAD_LINES.start + 1 && registers.display_enabled();
        if line == BAD_LINES.end {
            self.bad_lines_allowed = false;
        } else if line == 0 {
            (self.row_start, self.cell) = (0, 0);
        }
    }

    /// Makes the span's fetches. Graphics go to `cells`, if anyone wants them.
    #[inline(always)]
    pub fn advance(&mut self, span: Span, around: Surroundings, mut cells: Option<&mut Cells>) {
        let Surroundings {
            line, registers, ..
        } = around;
        self.bad_lines_allowed |= line == BAD_LINES.start && registers.display_enabled();
        let is_bad = self.bad_lines_allowed && line % 8 == registers.scroll_y();
        let mut columns = span.columns(FIRST_GRAPHICS_FETCH);

        let old_mode = mem::replace(&mut self.mode, registers.fetch_mode());
        self.disturbed_fetch = None;
        if span.first >= FIRST_GRAPHICS_FETCH
            && (old_mode != self.mode || is_bad && self.idle)
            && let Some(column) = columns.next()
        {
            let address = self.disturbed_address(old_mode, is_bad, around);
            self.disturbed_fetch = (span.first == span.last).then_some(address);
            if let Some(cells) = &mut cells {
                self.copy_attributes(column..column + 1, cells);
                cells.patterns[column] = around.memory.read(address);
            }
            self.pass(1);
        }

        if span.has(ROW_START) {
            (self.cell, self.entry) = (self.row_start, 0);
            self.row_line = if is_bad { 0 } else { self.row_line };
        }
        if is_bad {
            self.idle = false;
            self.fetch_matrix(span, columns.start, around);
        } else {
            self.bus_taken = None;
        }
        if let Some(cells) = cells {
            self.fetch_graphics(columns.clone(), around, cells);
        }
        self.pass(columns.len());
        if span.has(ROW_END) {
            self.end_line(is_bad);
        }
    }

    #[inline]
    fn pass(&mut self, columns: usize) {
        if !self.idle {
            self.cell = (self.cell + columns) % CELLS;
            self.entry += columns;
        }
    }

    #[inline]
    fn end_line(&mut self, is_bad: bool) {
        if self.row_line == LINES_PER_ROW - 1 {
            (self.row_start, self.idle) = (self.cell, !is_bad);
        }
        self.row_line = (self.row_line + usize::from(!self.idle)) % LINES_PER_ROW;
    }

    /// In a bad line: counts off whole rows, up to the start of a later one.
    #[inline]
    pub fn skip_rows(&mut self, rows: usize) {
        self.bus_taken = None;
        self.row_start = (self.row_start + rows * COLUMNS) % CELLS;
    }

    #[inline]
    pub fn row_line(&self) -> usize {
        self.row_line
    }

    /// At the end of a whole line: counts off the next ones, which are plain.
    #[inline]
    pub fn skip_lines(&mut self, lines: u16) {
        self.bus_taken = None;
        if !self.idle {
            self.row_line += usize::from(lines - 1);
            self.end_line(false);
        }
    }
}

impl Matrix {
    pub fn fields(&mut self, fields: &mut Fields, line: u16, cycle: usize) {
        let columns_shown = match cycle {
            ..ROW_START => COLUMNS,
            _ => Span::new(1, cycle).columns(FIRST_GRAPHICS_FETCH).end,
        };
        fields.within("vc", &mut self.cell, ..CELLS);
        fields.within("vc_base", &mut self.row_start, ..CELLS);
        fields.within("rc", &mut self.row_line, ..LINES_PER_ROW);
        fields.within("vmli", &mut self.entry, ..=columns_shown);
        fields.any("idle", &mut self.idle);
        fields.such_that(
            "bad_lines_allowed",
            &mut self.bad_lines_allowed,
            |&allowed| !allowed || BAD_LINES.contains(&line),
        );
        fields.such_that("bus_taken", &mut self.bus_taken, |taken| {
            taken.is_none_or(|taken| taken <= cycle.max(BAD_CYCLES.start) + BA_WARNING)
        });
        fields.bits("mode", &mut self.mode, FETCH_MODE);
        fields.such_that("disturbed_fetch", &mut self.disturbed_fetch, |address| {
            address.is_none_or(|address| address <= IDLE_ADDRESS)
        });
        fields.any("codes", &mut self.codes);
        fields.any("colours", &mut self.colours);
        let has_just_shown = !self.idle
            && self.disturbed_fetch.is_none()
            && (FIRST_GRAPHICS_FETCH..AFTER_GRAPHICS).contains(&cycle);
        fields.check("vmli", !has_just_shown || self.entry > 0);
    }
}
