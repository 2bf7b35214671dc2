//! Bad lines and the video counters: which characters and graphics are fetched, and when.

use std::mem;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::bits::blend;
use super::graphics::Cells;
use super::memory::{Address, IDLE_ADDRESS, PAGE, UNDRIVEN, VideoMemory, page_of};
use super::registers::{BITMAP, COLOUR_BITS, EXTENDED, Mode, Registers};
use super::timing::{BA_WARNING, COLUMNS, Span};
use crate::Model;

/// The lines that can be bad, if the display was enabled at some time in the first.
pub const BAD_LINES: Range<u16> = 0x30..0xf8;
/// The cycles in which a bad line holds BA low.
pub const BAD_CYCLES: Range<usize> = FIRST_MATRIX_FETCH - BA_WARNING..FIRST_MATRIX_FETCH + COLUMNS;
pub const FIRST_GRAPHICS_FETCH: usize = 16;
pub const AFTER_GRAPHICS: usize = FIRST_GRAPHICS_FETCH + COLUMNS;

const ROW_START: usize = 14;
const FIRST_MATRIX_FETCH: usize = 15;
const ROW_END: usize = 58;

const CELLS: usize = 1024;
const LINES_PER_ROW: usize = 8;
const CHARACTER_SET_SIZE: usize = 256 * LINES_PER_ROW;

/// For each model, where its address lines are caught when a bad line ends the idle state in mid-line.
const WAKING_ADDRESSES: [Address; 2] = [0x38ff, 0x3807];

/// Extended colour mode holds two address lines low.
const fn address_mask(mode: Mode) -> Address {
    if mode & EXTENDED == 0 {
        IDLE_ADDRESS
    } else {
        IDLE_ADDRESS & !0x0600
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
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
    #[serde(with = "serde_bytes")]
    codes: [u8; COLUMNS],
    #[serde(with = "serde_bytes")]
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
    pub fn advance(
        &mut self,
        span: Span,
        line: u16,
        registers: &Registers,
        memory: &VideoMemory,
        model: Model,
        mut cells: Option<&mut Cells>,
    ) {
        self.bad_lines_allowed |= line == BAD_LINES.start && registers.display_enabled();
        let is_bad = self.is_bad(line, registers);
        let mut columns = span.columns(FIRST_GRAPHICS_FETCH);

        let old_mode = mem::replace(&mut self.mode, registers.fetch_mode());
        self.disturbed_fetch = None;
        if span.first >= FIRST_GRAPHICS_FETCH
            && (old_mode != self.mode || is_bad && self.idle)
            && let Some(column) = columns.next()
        {
            let address = self.disturbed_address(old_mode, is_bad, registers, memory, model);
            self.disturbed_fetch = (span.first == span.last).then_some(address);
            if let Some(cells) = &mut cells {
                self.copy_attributes(column..column + 1, cells);
                cells.patterns[column] = memory.read(address);
            }
            self.pass(1);
        }

        if span.has(ROW_START) {
            (self.cell, self.entry) = (self.row_start, 0);
            self.row_line = if is_bad { 0 } else { self.row_line };
        }
        if is_bad {
            self.idle = false;
            self.fetch_matrix(span, columns.start, registers, memory);
        } else {
            self.bus_taken = None;
        }
        match cells {
            // The same code, but unrolled for the usual case.
            Some(cells) if columns == (0..COLUMNS) => {
                self.fetch_graphics(0..COLUMNS, registers, memory, cells)
            }
            Some(cells) if !columns.is_empty() => {
                self.fetch_some_graphics(columns.clone(), registers, memory, cells)
            }
            _ => {}
        }
        self.pass(columns.len());

        if span.has(ROW_END) {
            self.end_line(is_bad);
        }
    }

    #[inline]
    fn is_bad(&self, line: u16, registers: &Registers) -> bool {
        self.bad_lines_allowed && line % 8 == registers.scroll_y()
    }

    #[inline]
    fn end_line(&mut self, is_bad: bool) {
        if self.row_line == LINES_PER_ROW - 1 {
            (self.row_start, self.idle) = (self.cell, !is_bad);
        }
        self.row_line = (self.row_line + usize::from(!self.idle)) % LINES_PER_ROW;
    }

    /// At the start of a line: how many lines there are before a bad one or the end of the row.
    #[inline]
    pub fn plain_lines(&self, line: u16, registers: &Registers) -> u16 {
        let before_bad = self
            .next_bad_line(line, line, registers)
            .map_or(u16::MAX, |bad| bad - line);
        if self.idle {
            before_bad
        } else {
            before_bad.min((LINES_PER_ROW - self.row_line) as u16)
        }
    }

    /// At the end of a plain line: counts off the next ones.
    #[inline]
    pub fn skip_lines(&mut self, lines: u16) {
        if !self.idle {
            self.row_line += usize::from(lines - 1);
            self.end_line(false);
        }
    }

    /// At the end of a plain line: the g-accesses of the next.
    #[inline(always)]
    pub fn refetch_patterns(&self, registers: &Registers, memory: &VideoMemory, cells: &mut Cells) {
        self.fetch_patterns(0..COLUMNS, self.row_start, registers, memory, cells);
    }

    #[inline]
    fn pass(&mut self, columns: usize) {
        if !self.idle {
            self.cell = (self.cell + columns) % CELLS;
            self.entry += columns;
        }
    }

    /// The c-accesses, each for the column after the one whose graphics were fetched in the same cycle.
    /// The counters stand at `next_column`.
    fn fetch_matrix(
        &mut self,
        span: Span,
        next_column: usize,
        registers: &Registers,
        memory: &VideoMemory,
    ) {
        let bus_taken = *self
            .bus_taken
            .get_or_insert(span.first.max(BAD_CYCLES.start) + BA_WARNING);
        let columns = span.columns(FIRST_MATRIX_FETCH);
        if columns.is_empty() {
            return;
        }
        let ahead = columns.start - next_column;
        let entries = self.entry + ahead..self.entry + ahead + columns.len();
        let (codes, colours) = (&mut self.codes[entries.clone()], &mut self.colours[entries]);
        copy_cells(
            codes,
            memory.area(registers.matrix_base()),
            self.cell + ahead,
        );
        copy_cells(colours, memory.colour, self.cell + ahead);

        // Until then the CPU's side of the data bus is what reaches the colour lines.
        let too_early = bus_taken.saturating_sub(FIRST_MATRIX_FETCH + columns.start);
        for (code, colour) in codes.iter_mut().zip(colours).take(too_early) {
            (*code, *colour) = (UNDRIVEN, memory.cpu_bus);
        }
    }

    #[inline(never)]
    fn fetch_some_graphics(
        &self,
        columns: Range<usize>,
        registers: &Registers,
        memory: &VideoMemory,
        cells: &mut Cells,
    ) {
        self.fetch_graphics(columns, registers, memory, cells);
    }

    #[inline(always)]
    fn fetch_graphics(
        &self,
        columns: Range<usize>,
        registers: &Registers,
        memory: &VideoMemory,
        cells: &mut Cells,
    ) {
        self.copy_attributes(columns.clone(), cells);
        self.fetch_patterns(columns, self.cell, registers, memory, cells);
    }

    /// The g-accesses, starting at a cell of the screen. Text and bitmaps are read from where `address` would point.
    #[inline(always)]
    fn fetch_patterns(
        &self,
        columns: Range<usize>,
        first: usize,
        registers: &Registers,
        memory: &VideoMemory,
        cells: &mut Cells,
    ) {
        let (codes, patterns) = (&cells.codes[columns.clone()], &mut cells.patterns[columns]);
        let row_line = self.row_line % LINES_PER_ROW;
        if self.idle {
            patterns.fill(memory.read(address_mask(self.mode)));
        } else if self.mode == 0 {
            let line = &memory.area::<CHARACTER_SET_SIZE>(registers.characters_base())[row_line..];
            for (pattern, &code) in patterns.iter_mut().zip(codes) {
                *pattern = line[usize::from(code) * LINES_PER_ROW];
            }
        } else if self.mode == BITMAP
            && let Some(bitmap) = memory.run(
                registers.bitmap_base() + first * LINES_PER_ROW,
                patterns.len() * LINES_PER_ROW,
            )
        {
            for (pattern, cell) in patterns
                .iter_mut()
                .zip(bitmap.as_chunks::<LINES_PER_ROW>().0)
            {
                *pattern = cell[row_line];
            }
        } else {
            for (offset, (pattern, &code)) in patterns.iter_mut().zip(codes).enumerate() {
                *pattern =
                    memory.read(self.address(self.mode, code, first + offset, row_line, registers));
            }
        }
    }

    #[inline(always)]
    fn copy_attributes(&self, columns: Range<usize>, cells: &mut Cells) {
        let (codes, colours) = (
            &mut cells.codes[columns.clone()],
            &mut cells.colours[columns],
        );
        if self.idle {
            codes.fill(0);
            colours.fill(0);
        } else {
            codes.copy_from_slice(&self.codes[self.entry..][..codes.len()]);
            for (colour, fetched) in colours
                .iter_mut()
                .zip(&self.colours[self.entry..][..codes.len()])
            {
                *colour = fetched & COLOUR_BITS;
            }
        }
    }

    #[inline]
    fn address(
        &self,
        mode: Mode,
        code: u8,
        cell: usize,
        row_line: usize,
        registers: &Registers,
    ) -> Address {
        let (base, index) = match mode & BITMAP {
            0 => (registers.characters_base(), usize::from(code)),
            _ => (registers.bitmap_base(), cell % CELLS),
        };
        (base | (index * LINES_PER_ROW) | row_line) & address_mask(mode)
    }

    /// The address of the first g-access after a write that changed the mode or ended the idle state.
    #[cold]
    fn disturbed_address(
        &self,
        old_mode: Mode,
        is_bad: bool,
        registers: &Registers,
        memory: &VideoMemory,
        model: Model,
    ) -> Address {
        let address = |mode| {
            self.address(
                mode,
                self.codes[self.entry],
                self.cell,
                self.row_line,
                registers,
            )
        };
        match model {
            _ if self.idle && is_bad => WAKING_ADDRESSES[model as usize],
            Model::C64 if self.idle => address_mask(self.mode),
            Model::C64c if self.idle => address_mask(old_mode),
            Model::C64c => address(old_mode),
            Model::C64 => {
                let (old, new) = (address(old_mode), address(self.mode));
                if (old_mode ^ self.mode) & BITMAP != 0
                    && !memory.is_chargen(old)
                    && memory.is_chargen(new)
                {
                    // The ROM takes its low address lines from a latch, and the high ones later, straight from the chip.
                    blend(0xff, old, new)
                } else {
                    address(self.mode | old_mode & BITMAP)
                }
            }
        }
    }

    #[inline]
    fn may_be_bad(line: u16, registers: &Registers) -> bool {
        line % 8 == registers.scroll_y() && BAD_LINES.contains(&line)
    }

    /// Whether the counters will simply count on until the next stall.
    #[inline]
    pub fn is_predictable(&self, line: u16, registers: &Registers) -> bool {
        !Self::may_be_bad(line, registers) && self.mode == registers.fetch_mode()
    }

    /// The address of the g-access in a cycle, some lines ahead of `last_cycle`, to which the counters have come.
    /// Unless the two are the same, the counters must be predictable.
    #[inline]
    pub fn address_in(
        &self,
        cycle: usize,
        lines_ahead: usize,
        last_cycle: usize,
        registers: &Registers,
    ) -> Address {
        if let Some(address) = self.disturbed_fetch
            && (lines_ahead, cycle) == (0, last_cycle)
        {
            return address;
        }
        let row_line = self.row_line + lines_ahead - usize::from(last_cycle >= ROW_END);
        if self.idle || row_line >= LINES_PER_ROW {
            return address_mask(self.mode);
        }
        let (cell, entry, from) = match lines_ahead {
            0 if last_cycle >= FIRST_GRAPHICS_FETCH => (self.cell, self.entry, last_cycle),
            _ => (self.row_start, 0, FIRST_MATRIX_FETCH),
        };
        let code = self.codes[entry + cycle - from - 1];
        self.address(
            self.mode,
            code,
            cell + CELLS + cycle - from - 1,
            row_line,
            registers,
        )
    }

    /// The first bad line of this frame from `line` on, if the registers stay as they are.
    #[inline]
    pub fn next_bad_line(
        &self,
        line: u16,
        current_line: u16,
        registers: &Registers,
    ) -> Option<u16> {
        let is_allowed = self.bad_lines_allowed
            || current_line <= BAD_LINES.start && registers.display_enabled();
        let earliest = line.max(BAD_LINES.start);
        let bad_line = earliest + registers.scroll_y().wrapping_sub(earliest) % 8;
        (is_allowed && bad_line < BAD_LINES.end).then_some(bad_line)
    }

    /// The 256-byte pages that g-accesses can read before the next stall.
    #[inline]
    pub fn pages_on_show(&self, line: u16, registers: &Registers) -> u64 {
        // The old mode lasts into the next fetch.
        let (either, both) = (
            self.mode | registers.fetch_mode(),
            self.mode & registers.fetch_mode(),
        );
        let mut pages = 0;
        if both & BITMAP == 0 {
            pages |=
                ((1 << (CHARACTER_SET_SIZE / PAGE)) - 1) << (registers.characters_base() / PAGE);
        }
        if either & BITMAP != 0 {
            // This row and the next, which a bad line that comes too late for a stall can start.
            let rows = 0b1111_u32.rotate_left((self.row_start * LINES_PER_ROW / PAGE) as u32);
            pages |= u64::from(if either & EXTENDED == 0 {
                rows
            } else {
                u32::MAX
            }) << (registers.bitmap_base() / PAGE);
        }
        if either & EXTENDED != 0 {
            pages |= page_of(address_mask(EXTENDED));
        }
        if self.idle && Self::may_be_bad(line, registers) {
            pages |= page_of(WAKING_ADDRESSES[0]);
        }
        pages
    }
}

/// Fills the buffer from the cells that start at `first`, which wrap round.
#[inline]
fn copy_cells(buffer: &mut [u8], cells: &[u8; CELLS], first: usize) {
    match cells.get(first..first + COLUMNS) {
        Some(row) if buffer.len() == COLUMNS => buffer.copy_from_slice(row),
        Some(row) => buffer.copy_from_slice(&row[..buffer.len()]),
        None => (first..)
            .zip(buffer)
            .for_each(|(cell, entry)| *entry = cells[cell % CELLS]),
    }
}
