//! Running the chip up to a moment, a span at a time.

use super::interrupts::{COLLISION_SOURCES, Source};
use super::matrix::{AFTER_GRAPHICS, BAD_CYCLES, FIRST_GRAPHICS_FETCH};
use super::timing::{NTSC, PAL, Span, Timing};
use super::{Surroundings, Vic, VideoMemory};
use crate::{Cycle, Standard};

impl Vic {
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
        let line_length = timing.cycles as Cycle;
        if self.light_pen.is_falling() {
            self.notice_light_pen();
        }
        while self.now() < now {
            if self.cycle == timing.cycles {
                self.finish_line(timing);
                self.start_line(timing);
            }
            if !self.wants_graphics() {
                self.skip_rows(now, memory, timing);
            }
            let reach = now + 1 - self.line_start;
            if self.cycle == 0 && reach >= 2 * line_length {
                self.run_whole_lines(reach / line_length, memory, timing);
            } else {
                self.advance_to(reach.min(line_length) as usize, memory, timing);
            }
        }
        if self.watches_collisions() {
            self.settle_watched_collisions();
        }
    }

    /// At the start of a line, with so many whole `lines` to go: runs it, and the next ones that are like it.
    #[inline(always)]
    fn run_whole_lines(&mut self, lines: Cycle, memory: &VideoMemory, timing: &Timing) {
        let alike = Cycle::from(self.plain_lines()).min(lines);
        self.advance(Span::new(1, timing.cycles), memory, timing);
        if alike > 1 {
            self.repeat_line(alike as u16 - 1, alike < lines, memory, timing);
        }
    }

    #[inline(always)]
    pub(super) fn start_line(&mut self, timing: &Timing) {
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

    /// The spans that stalls cut a line into get their own copies of `advance`, with most of its questions answered.
    #[inline(always)]
    fn advance_to(&mut self, last: usize, memory: &VideoMemory, timing: &Timing) {
        let (first, end) = (self.cycle + 1, timing.cycles);
        if last == end && first <= BAD_CYCLES.start {
            self.advance(Span::new(first, end), memory, timing);
        } else if last == end && first >= AFTER_GRAPHICS {
            self.advance(Span::new(first.max(AFTER_GRAPHICS), end), memory, timing);
        } else if first == 1 && last < BAD_CYCLES.start {
            self.advance(Span::new(1, last), memory, timing);
        } else if first == 1 && last == BAD_CYCLES.end {
            self.advance(Span::new(1, BAD_CYCLES.end), memory, timing);
        } else {
            self.advance(Span::new(first, last), memory, timing);
        }
    }

    /// Everything that the chip does in some cycles of one line.
    #[inline(always)]
    fn advance(&mut self, span: Span, memory: &VideoMemory, timing: &Timing) {
        self.cycle = span.last;
        let compare = self.registers.raster_compare();
        match self.line {
            0 => self.advance_in_line_0(span, compare, timing),
            line => self.interrupts.compare_raster(line == compare),
        }
        let wants_graphics = self.wants_graphics();
        let around = Surroundings {
            line: self.line,
            registers: &self.registers,
            memory,
            model: self.model,
        };
        let blank_from = self.border.advance(span, self.line, &self.registers);
        let cells = (wants_graphics && blank_from > span.first).then_some(&mut self.graphics.cells);
        self.matrix.advance(span, around, cells);
        if wants_graphics && blank_from <= span.last {
            let blanked = Span::new(blank_from, span.last);
            self.graphics.blank(blanked.columns(FIRST_GRAPHICS_FETCH));
        }
        self.dma.advance(span, around, self.line_start, timing);
    }

    /// The one line in which the raster counter changes after the first cycle.
    #[cold]
    fn advance_in_line_0(&mut self, span: Span, compare: u16, timing: &Timing) {
        for cycle in [span.first, span.last] {
            self.interrupts
                .compare_raster(timing.raster_counter(0, cycle) == compare);
        }
        if span.has(2) && self.light_pen.start_frame(timing) {
            self.interrupts.raise(Source::LightPen);
        }
    }

    #[cold]
    fn notice_light_pen(&mut self) {
        let (timing, model) = (self.timing(), self.model);
        let (line, cycle) = self.position_at(self.now() + 1);
        let raster = timing.raster_counter(line, cycle);
        if self.light_pen.notice_fall(raster, cycle, timing, model) {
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
}
