//! What the video counters will do if no register is written.

use super::fetch::{CHARACTER_SET_SIZE, Sliver, WAKING_ADDRESSES, idle_address};
use super::{BAD_CYCLES, BAD_LINES, CELLS, FIRST_GRAPHICS_FETCH, LINES_PER_ROW, Matrix, ROW_END};
use crate::vic::memory::{Address, PAGE, page_of};
use crate::vic::registers::{BITMAP, EXTENDED, Registers};

#[inline]
fn may_be_bad(line: u16, registers: &Registers) -> bool {
    line % 8 == registers.scroll_y() && BAD_LINES.contains(&line)
}

impl Matrix {
    /// The first bad line of this frame that is no earlier than `from`.
    #[inline]
    pub fn next_bad_line(&self, from: u16, line: u16, registers: &Registers) -> Option<u16> {
        let will_be_allowed = line <= BAD_LINES.start && registers.display_enabled();
        let earliest = from.max(BAD_LINES.start);
        let bad_line = earliest + registers.scroll_y().wrapping_sub(earliest) % 8;
        ((self.bad_lines_allowed || will_be_allowed) && bad_line < BAD_LINES.end)
            .then_some(bad_line)
    }

    /// The first bad line of the next frame.
    #[inline]
    pub fn first_bad_line(registers: &Registers) -> Option<u16> {
        (registers.display_enabled()).then(|| BAD_LINES.start + registers.scroll_y())
    }

    /// At the start of a line: how many lines there are before the next bad one or the end of the row.
    #[inline]
    pub fn plain_lines(&self, line: u16, registers: &Registers) -> u16 {
        let bad_line = self.next_bad_line(line, line, registers);
        let before_bad = bad_line.unwrap_or(u16::MAX) - line;
        match self.idle {
            _ if before_bad == 0 => LINES_PER_ROW as u16,
            true => before_bad,
            false => before_bad.min((LINES_PER_ROW - self.row_line) as u16),
        }
    }

    /// Whether the counters will simply count on from this cycle until the next stall.
    #[inline]
    pub fn is_predictable(&self, line: u16, cycle: usize, registers: &Registers) -> bool {
        // After its fetches, a bad line can only end the idle state or prevent it.
        let is_row_under_way =
            cycle >= BAD_CYCLES.end && !self.idle && self.row_line < LINES_PER_ROW - 1;
        (is_row_under_way || !may_be_bad(line, registers)) && self.mode == registers.fetch_mode()
    }

    /// The address of the g-access in a cycle, some lines ahead of `last_cycle`, to which the counters have come.
    /// Unless the two are the same, the counters must be predictable.
    #[inline]
    pub fn address_in(
        &self,
        (lines_ahead, cycle): (usize, usize),
        last_cycle: usize,
        registers: &Registers,
    ) -> Address {
        if let Some(address) = self.disturbed_fetch
            && (lines_ahead, cycle) == (0, last_cycle)
        {
            return address;
        }
        let line = self.row_line + lines_ahead - usize::from(last_cycle >= ROW_END);
        if self.idle || line >= LINES_PER_ROW {
            return idle_address(self.mode);
        }
        let (cell, entry) = if lines_ahead == 0 && last_cycle >= FIRST_GRAPHICS_FETCH {
            let ahead = cycle - last_cycle;
            (self.cell + CELLS + ahead - 1, self.entry + ahead - 1)
        } else {
            let column = cycle - FIRST_GRAPHICS_FETCH;
            (self.row_start + column, column)
        };
        let code = self.codes[entry];
        Sliver { cell, code, line }.address(self.mode, registers)
    }

    /// The pages that later rows add to `pages_on_show`.
    #[inline]
    pub fn pages_of_later_rows(&self, with_graphics: bool, registers: &Registers) -> u64 {
        let is_bitmap = (self.mode | registers.fetch_mode()) & BITMAP != 0;
        let bitmap = if with_graphics && is_bitmap {
            u32::MAX
        } else {
            0
        };
        u64::from(bitmap) << (registers.bitmap_base() / PAGE) | page_of(WAKING_ADDRESSES[0])
    }

    /// The 256-byte pages that g-accesses can read before the next stall.
    #[inline]
    pub fn pages_on_show(&self, line: u16, registers: &Registers) -> u64 {
        const CHARACTER_SET: u64 = (1 << (CHARACTER_SET_SIZE / PAGE)) - 1;
        // This row and the next, which a bad line that comes too late for a stall can start.
        const TWO_BITMAP_ROWS: u32 = 0b1111;

        // The old mode lasts into the next fetch.
        let either = self.mode | registers.fetch_mode();
        let both = self.mode & registers.fetch_mode();
        let mut pages = page_of(idle_address(either));
        if both & BITMAP == 0 {
            pages |= CHARACTER_SET << (registers.characters_base() / PAGE);
        }
        if either & BITMAP != 0 {
            let rows = match either & EXTENDED {
                0 => TWO_BITMAP_ROWS.rotate_left((self.row_start * LINES_PER_ROW / PAGE) as u32),
                _ => u32::MAX,
            };
            pages |= u64::from(rows) << (registers.bitmap_base() / PAGE);
        }
        if self.idle && may_be_bad(line, registers) {
            pages |= page_of(WAKING_ADDRESSES[0]);
        }
        pages
    }
}
