//! The accesses to the matrix (c-accesses) and to characters and bitmaps (g-accesses).

use std::ops::Range;

use super::{BAD_CYCLES, CELLS, FIRST_MATRIX_FETCH, LINES_PER_ROW, Matrix};
use crate::Model;
use crate::vic::Surroundings;
use crate::vic::bits::blend;
use crate::vic::graphics::Cells;
use crate::vic::memory::{Address, IDLE_ADDRESS, UNDRIVEN, VideoMemory};
use crate::vic::registers::{BITMAP, COLOUR_BITS, EXTENDED, Mode, Registers};
use crate::vic::repaint::RomLine;
use crate::vic::timing::{BA_WARNING, COLUMNS, Span};

pub const CHARACTER_SET_SIZE: usize = 256 * LINES_PER_ROW;

/// For each model, where its address lines are caught when a bad line ends the idle state in mid-line.
pub const WAKING_ADDRESSES: [Address; 2] = [0x38ff, 0x3807];

/// All address lines are high, but for two that extended colour mode always holds low.
pub const fn idle_address(mode: Mode) -> Address {
    match mode & EXTENDED {
        0 => IDLE_ADDRESS,
        _ => IDLE_ADDRESS & !0x0600,
    }
}

/// One line of one cell of the screen.
#[derive(Clone, Copy)]
pub struct Sliver {
    pub cell: usize,
    pub code: u8,
    pub line: usize,
}

impl Sliver {
    #[inline]
    pub fn address(self, mode: Mode, registers: &Registers) -> Address {
        let (base, index) = match mode & BITMAP {
            0 => (registers.characters_base(), usize::from(self.code)),
            _ => (registers.bitmap_base(), self.cell % CELLS),
        };
        (base | (index * LINES_PER_ROW) | self.line) & idle_address(mode)
    }
}

impl Matrix {
    /// Each c-access is for the column after the one whose graphics were fetched in the same cycle.
    /// The counters stand at `next_column`.
    #[inline(always)]
    pub(super) fn fetch_matrix(&mut self, span: Span, next_column: usize, around: Surroundings) {
        let stall_start = span.first.max(BAD_CYCLES.start);
        let bus_taken = *self.bus_taken.get_or_insert(stall_start + BA_WARNING);
        let columns = span.columns(FIRST_MATRIX_FETCH);
        // The same code twice, because it is unrolled for a whole row.
        if columns == (0..COLUMNS) {
            self.fetch_entries(0..COLUMNS, next_column, bus_taken, around);
        } else if !columns.is_empty() {
            self.fetch_some_entries(columns, next_column, bus_taken, around);
        }
    }

    #[inline(never)]
    fn fetch_some_entries(
        &mut self,
        columns: Range<usize>,
        next_column: usize,
        bus_taken: usize,
        around: Surroundings,
    ) {
        self.fetch_entries(columns, next_column, bus_taken, around);
    }

    #[inline(always)]
    fn fetch_entries(
        &mut self,
        columns: Range<usize>,
        next_column: usize,
        bus_taken: usize,
        around: Surroundings,
    ) {
        let Surroundings {
            registers, memory, ..
        } = around;
        let ahead = columns.start - next_column;
        let (cell, entry) = (self.cell + ahead, self.entry + ahead);
        let codes = &mut self.codes[entry..][..columns.len()];
        let colours = &mut self.colours[entry..][..columns.len()];
        copy_cells(codes, memory.area(registers.matrix_base()), cell);
        copy_cells(colours, memory.colour, cell);

        // Until the CPU lets go, its side of the data bus is what reaches the colour lines.
        let too_early = bus_taken.saturating_sub(FIRST_MATRIX_FETCH + columns.start);
        for (code, colour) in codes
            .iter_mut()
            .zip(colours)
            .take(too_early.min(BA_WARNING))
        {
            (*code, *colour) = (UNDRIVEN, memory.cpu_bus);
        }
    }

    #[inline(always)]
    pub(super) fn fetch_graphics(
        &self,
        columns: Range<usize>,
        around: Surroundings,
        cells: &mut Cells,
    ) {
        // The same code twice, because it is unrolled for a whole line.
        if columns == (0..COLUMNS) {
            self.copy_attributes(0..COLUMNS, cells);
            self.fetch_patterns(
                0..COLUMNS,
                self.cell,
                around.registers,
                around.memory,
                cells,
            );
        } else if !columns.is_empty() {
            self.fetch_part(columns, around, cells);
        }
    }

    #[inline(never)]
    fn fetch_part(&self, columns: Range<usize>, around: Surroundings, cells: &mut Cells) {
        self.copy_attributes(columns.clone(), cells);
        self.fetch_patterns(columns, self.cell, around.registers, around.memory, cells);
    }

    /// At the end of a plain line: the g-accesses of the next.
    #[inline(always)]
    pub fn refetch_patterns(&self, registers: &Registers, memory: &VideoMemory, cells: &mut Cells) {
        self.fetch_patterns(0..COLUMNS, self.row_start, registers, memory, cells);
    }

    /// The first line of the character set, if g-accesses are of plain text from the ROM.
    #[inline(always)]
    pub fn font_in_rom(&self, registers: &Registers, memory: &VideoMemory) -> Option<RomLine> {
        let base = registers.characters_base();
        (!self.idle && self.mode == 0 && memory.is_chargen(base)).then_some(base as RomLine)
    }

    /// The g-accesses, from a cell of the screen on. Plain text and bitmaps take short ways to their slivers' addresses.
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
        let line = self.row_line % LINES_PER_ROW;
        let bitmap_row = registers.bitmap_base() + first * LINES_PER_ROW;
        if self.idle {
            patterns.fill(memory.read(idle_address(self.mode)));
        } else if self.mode == 0 {
            let slivers = &memory.area::<CHARACTER_SET_SIZE>(registers.characters_base())[line..];
            gather(patterns, |column| {
                slivers[usize::from(codes[column]) * LINES_PER_ROW]
            });
        } else if self.mode == BITMAP
            && let Some(bytes) = memory.run(bitmap_row, patterns.len() * LINES_PER_ROW)
        {
            let (cells, _) = bytes.as_chunks::<LINES_PER_ROW>();
            gather(patterns, |column| cells[column][line]);
        } else {
            for ((pattern, &code), cell) in patterns.iter_mut().zip(codes).zip(first..) {
                *pattern = memory.read(Sliver { cell, code, line }.address(self.mode, registers));
            }
        }
    }

    #[inline(always)]
    pub(super) fn copy_attributes(&self, columns: Range<usize>, cells: &mut Cells) {
        let entries = self.entry..self.entry + columns.len();
        let codes = &mut cells.codes[columns.clone()];
        let colours = &mut cells.colours[columns];
        if self.idle {
            codes.fill(0);
            colours.fill(0);
        } else {
            codes.copy_from_slice(&self.codes[entries.clone()]);
            for (colour, fetched) in colours.iter_mut().zip(&self.colours[entries]) {
                *colour = fetched & COLOUR_BITS;
            }
        }
    }

    /// The address of the first g-access after a write that changed the mode or ended the idle state.
    #[cold]
    pub(super) fn disturbed_address(
        &self,
        old_mode: Mode,
        is_bad: bool,
        around: Surroundings,
    ) -> Address {
        if self.idle && is_bad {
            return WAKING_ADDRESSES[around.model as usize];
        }
        let sliver = Sliver {
            cell: self.cell,
            code: self.codes[self.entry],
            line: self.row_line,
        };
        let address = |mode| match self.idle {
            true => idle_address(mode),
            false => sliver.address(mode, around.registers),
        };
        let (old, new) = (address(old_mode), address(self.mode));
        let enters_rom = !around.memory.is_chargen(old) && around.memory.is_chargen(new);
        match around.model {
            Model::C64c => old,
            // The ROM takes its low address lines from a latch, and the high ones later, straight from the chip.
            Model::C64 if enters_rom => blend(0xff, old, new),
            Model::C64 => address(self.mode | old_mode & BITMAP),
        }
    }
}

/// Stores patterns eight at a time, as they will be read: a host is slow to load a word that was just stored as bytes.
#[inline(always)]
fn gather(patterns: &mut [u8], fetch: impl Fn(usize) -> u8) {
    let (words, rest) = patterns.as_chunks_mut::<8>();
    for (index, word) in words.iter_mut().enumerate() {
        let mut eight = 0;
        for lane in 0..8 {
            eight |= u64::from(fetch(8 * index + lane)) << (8 * lane);
        }
        *word = eight.to_le_bytes();
    }
    for (pattern, column) in rest.iter_mut().zip(8 * words.len()..) {
        *pattern = fetch(column);
    }
}

/// Fills the buffer from the cells that start at `first`, which wrap round.
#[inline(always)]
fn copy_cells(buffer: &mut [u8], cells: &[u8; CELLS], first: usize) {
    match cells.get(first..first + COLUMNS) {
        Some(row) => buffer.copy_from_slice(&row[..buffer.len()]),
        None => {
            for (entry, cell) in buffer.iter_mut().zip(first..) {
                *entry = cells[cell % CELLS];
            }
        }
    }
}
