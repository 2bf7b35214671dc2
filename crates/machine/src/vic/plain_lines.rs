//! Runs of lines in which nothing happens but the next line of the same text row, or of the border.

use std::ops::Range;

use super::border::{SHORT_LINES, TALL_LINES};
use super::matrix::{BAD_CYCLES, BAD_LINES, LINES_PER_ROW};
use super::repaint::{RomLine, Style};
use super::timing::{NTSC, PAL, Timing};
use super::{Vic, VideoMemory};
use crate::Cycle;

/// For each line, the next at whose start some unit does more than usual.
type Landmarks = [u16; PAL.lines as usize];

/// By standard, and then by whether the display has 25 rows.
static NEXT_LANDMARKS: [[Landmarks; 2]; 2] = [
    [landmarks(&PAL, SHORT_LINES), landmarks(&PAL, TALL_LINES)],
    [landmarks(&NTSC, SHORT_LINES), landmarks(&NTSC, TALL_LINES)],
];

const fn landmarks(timing: &Timing, display: Range<u16>) -> Landmarks {
    let lines = [
        BAD_LINES.start,
        BAD_LINES.start + 1,
        BAD_LINES.end,
        display.start,
        display.end,
        timing.first_visible_line,
        timing.first_hidden_line(),
    ];
    let mut next = [timing.lines; _];
    let mut at = 0;
    while at < next.len() * lines.len() {
        let (line, landmark) = (at / lines.len(), lines[at % lines.len()]);
        if landmark as usize > line && landmark < next[line] {
            next[line] = landmark;
        }
        at += 1;
    }
    next
}

impl Vic {
    /// At the start of a line: how many lines from this one on are alike, if nothing is written.
    #[inline(always)]
    pub(super) fn plain_lines(&self) -> u16 {
        if self.is_disturbed() || !self.border.is_covering() {
            return 0;
        }
        let before_landmark = self.landmark_after(self.line) - self.line;
        let before_match = self.registers.raster_compare().wrapping_sub(self.line);
        let due = self.dma.next_due_line(self.line, &self.registers);
        before_landmark
            .min(before_match)
            .min(due.unwrap_or(u16::MAX) - self.line)
            .min(self.matrix.plain_lines(self.line, &self.registers))
    }

    #[inline(always)]
    fn landmark_after(&self, line: u16) -> u16 {
        let is_tall = self.registers.has_25_rows();
        NEXT_LANDMARKS[self.standard as usize][usize::from(is_tall)][usize::from(line)]
    }

    #[inline(always)]
    fn is_disturbed(&self) -> bool {
        self.dma.running() | self.sprites.present(&self.dma.feed) != 0 || self.line_is_marked
    }

    /// From a bad line that nobody sees, passes over text rows to the start of a later one.
    ///
    /// That line's fetches come before `now`, and leave no trace of the rows but in the count of cells.
    #[inline(always)]
    pub(super) fn skip_rows(&mut self, now: Cycle, memory: &VideoMemory, timing: &Timing) {
        let (line, registers) = (self.line, &self.registers);
        let reach = (now + 1 - self.line_start) as usize;
        if reach < LINES_PER_ROW * timing.cycles + BAD_CYCLES.end
            || self.cycle > BAD_CYCLES.end
            || self.matrix.next_bad_line(line, line, registers) != Some(line)
            || self.is_disturbed()
            || self.has_sprites()
        {
            return;
        }
        let before_landmark = self.landmark_after(line - u16::from(self.cycle == 0)) - line;
        let before_match = registers.raster_compare().wrapping_sub(line);
        let alike = usize::from(before_landmark.min(before_match).saturating_sub(1));
        let rows = alike.min((reach - BAD_CYCLES.end) / timing.cycles) / LINES_PER_ROW;
        if rows > 0 {
            self.matrix.skip_rows(rows);
            self.border.pass_right_edge();
            self.dma.fetch_idle(u8::MAX, memory);
            (self.line, self.cycle) = (line + (rows * LINES_PER_ROW) as u16, 0);
            self.line_start += (rows * LINES_PER_ROW * timing.cycles) as Cycle;
        }
    }

    /// At the end of a whole line: runs the next ones, which leave all but the counters and graphics as they are.
    ///
    /// If another whole line `is_to_follow`, it will leave no trace of their patterns, so none need be fetched.
    #[inline(always)]
    pub(super) fn repeat_line(
        &mut self,
        lines: u16,
        is_to_follow: bool,
        memory: &VideoMemory,
        timing: &Timing,
    ) {
        self.line_start += Cycle::from(lines) * timing.cycles as Cycle;
        if !self.screen.0.is_drawing() {
            self.line += lines;
            self.matrix.skip_lines(lines);
            return;
        }
        self.finish_line(timing);
        self.draw_plain_lines(lines - u16::from(!is_to_follow), memory, timing);
        if is_to_follow {
            return self.start_line(timing);
        }
        self.line += 1;
        if !self.border.is_blanking() {
            (self.matrix).refetch_patterns(&self.registers, memory, &mut self.graphics.cells);
        }
        self.matrix.skip_lines(1);
    }

    /// Fetches and paints the next lines, but for those whose rows are sure to show the same already.
    #[inline(always)]
    fn draw_plain_lines(&mut self, lines: u16, memory: &VideoMemory, timing: &Timing) {
        let (graphics, border, registers) = (&mut self.graphics, &self.border, &self.registers);
        let style = Style::of(graphics, border);
        let is_border = style.is_some() && border.window().is_empty();
        let font = (self.matrix.font_in_rom(registers, memory)).filter(|_| !border.is_blanking());
        for line in self.line + 1..self.line + 1 + lines {
            let rom_line = font.map(|font| font + self.matrix.row_line() as RomLine);
            if let Some((mut row, painted)) = self.screen.0.row(line, timing)
                && !(painted.has_style(style)
                    && (is_border || painted.has_text(rom_line, &graphics.cells)))
            {
                if !border.is_blanking() {
                    (self.matrix).refetch_patterns(registers, memory, &mut graphics.cells);
                }
                painted.repaint(&mut row, graphics, border);
                painted.note_source(rom_line);
            }
            self.matrix.skip_lines(1);
        }
        self.line += lines;
    }
}
