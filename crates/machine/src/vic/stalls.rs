//! When the chip will next take the bus, if no register is written.
//!
//! Stalls are reckoned in rounds, each of which starts with a line's first bad cycle and ends with its last sprite's
//! fetch, in the line after. BA is always high between two rounds.

use std::ops::Range;

use super::Vic;
use super::matrix::{BAD_CYCLES, BAD_LINES, LINES_PER_ROW, Matrix};
use super::timing::{BA_WARNING, Timing};
use crate::Cycle;

/// For each set of sprites, the cycles for which they hold BA low, from the first in which sprite 0 can.
static SPRITE_STALLS: [u32; 256] = {
    let mut stalls = [0; 256];
    let mut sprites = 1_usize;
    while sprites < stalls.len() {
        let lowest = ((1 << (BA_WARNING + 2)) - 1) << (2 * sprites.trailing_zeros());
        stalls[sprites] = lowest | stalls[sprites & (sprites - 1)];
        sprites += 1;
    }
    stalls
};

/// One bit for each cycle of a round in which BA is low.
#[inline]
fn round(is_bad: bool, sprites: u8, timing: &Timing) -> u64 {
    let bad_cycles = u64::from(is_bad) * ((1 << BAD_CYCLES.len()) - 1);
    let sprite_cycles = u64::from(SPRITE_STALLS[usize::from(sprites)]);
    bad_cycles | sprite_cycles << (timing.sprite_start_cycle() - BAD_CYCLES.start)
}

/// The first run of set bits, in cycles from `start`.
#[inline]
fn first_run(start: Cycle, cycles: u64) -> Range<Cycle> {
    let wait = cycles.trailing_zeros();
    let length = (cycles >> wait).trailing_ones();
    start + Cycle::from(wait)..start + Cycle::from(wait + length)
}

/// Whether a whole stall includes a bad line's. All eight sprites take less time.
#[inline]
pub fn is_bad_line(stall: &Range<Cycle>) -> bool {
    stall.end - stall.start >= BAD_CYCLES.len() as Cycle
}

/// Appends the runs of set bits that start before `limit`, in cycles from `start`.
#[inline]
fn add_runs(stalls: &mut Vec<Range<Cycle>>, start: Cycle, mut cycles: u64, limit: Cycle) {
    while cycles != 0
        && let run = first_run(start, cycles)
        && run.start < limit
    {
        cycles &= u64::MAX << (run.end - start);
        stalls.push(run);
    }
}

impl Vic {
    /// A collision's interrupt can be foreseen only as far as the next fetch of a sprite.
    #[inline]
    pub fn can_foresee_stalls(&self) -> bool {
        !(self.has_sprites() && self.watches_collisions())
    }

    /// Appends the stalls that start before `limit`, and returns how far it looked. It may stop sooner, where the raster wraps round.
    pub fn foresee_stalls(&self, limit: Cycle, stalls: &mut Vec<Range<Cycle>>) -> Cycle {
        let (timing, registers) = (self.timing(), &self.registers);
        let has_round_begun = self.cycle >= BAD_CYCLES.start;
        let mut line = self.line + u16::from(has_round_begun);
        if !self.has_sprites() {
            // With the display off there is no stall at which to catch up, so the chip would fall too far behind.
            let frames = 1 + u16::from(registers.display_enabled());
            let limit = limit.min(self.moment(frames * timing.lines - self.line, 1, timing));
            add_runs(stalls, self.now(), self.rest_of_round(), limit);
            self.foresee_bad_lines(line, limit, stalls);
            return limit;
        }

        let limit = limit.min(self.moment(timing.lines - self.line, 1, timing));
        add_runs(stalls, self.now(), self.rest_of_round(), limit);
        let mut sprites =
            self.dma
                .foresee(self.line, self.cycle, has_round_begun, registers, timing);
        loop {
            let bad_line = self.matrix.next_bad_line(line, self.line, registers);
            if sprites.is_idle() {
                line = self.next_busy_line(line, bad_line);
            }
            let start = self.moment(line.min(timing.lines) - self.line, BAD_CYCLES.start, timing);
            if start >= limit {
                return limit;
            }
            let fetched = sprites.next_round(self.dma.due(line, registers), registers);
            add_runs(
                stalls,
                start,
                round(bad_line == Some(line), fetched, timing),
                limit,
            );
            line += 1;
        }
    }

    /// Appends the stalls of the bad lines from `line` on that start before `limit`.
    #[inline]
    fn foresee_bad_lines(&self, line: u16, limit: Cycle, stalls: &mut Vec<Range<Cycle>>) {
        let timing = self.timing();
        let start_in = |line| self.moment(line - self.line, BAD_CYCLES.start, timing);
        let mut add_rows = |first: u16, frame: u16| {
            let mut start = start_in(frame + first);
            while start < limit.min(start_in(frame + BAD_LINES.end)) {
                stalls.push(start..start + BAD_CYCLES.len() as Cycle);
                start += (LINES_PER_ROW * timing.cycles) as Cycle;
            }
        };
        if let Some(first) = self.matrix.next_bad_line(line, self.line, &self.registers) {
            add_rows(first, 0);
        }
        if let Some(first) = Matrix::first_bad_line(&self.registers) {
            add_rows(first, timing.lines);
        }
    }

    /// The first line from `line` on that is bad or starts a sprite.
    #[inline]
    fn next_busy_line(&self, line: u16, bad_line: Option<u16>) -> u16 {
        let due_line = self.dma.next_due_line(line, &self.registers);
        u16::min(bad_line.unwrap_or(u16::MAX), due_line.unwrap_or(u16::MAX))
    }

    /// The cycles from this one on, or the next run of them, in which BA is low. An empty range means: ask again then.
    #[inline]
    pub fn next_stall(&self) -> Range<Cycle> {
        match self.rest_of_round() {
            0 => self.first_stall_from(self.line + u16::from(self.cycle >= BAD_CYCLES.start)),
            cycles => first_run(self.now(), cycles),
        }
    }

    #[inline]
    fn rest_of_round(&self) -> u64 {
        let (timing, registers, line) = (self.timing(), &self.registers, self.line);
        let Some(passed) = self.cycle.checked_sub(BAD_CYCLES.start) else {
            let passed = self.cycle + timing.cycles - BAD_CYCLES.start;
            return round(false, self.dma.running(), timing).unbounded_shr(passed as u32);
        };
        let is_bad = passed < BAD_CYCLES.len()
            && self.matrix.next_bad_line(line, line, registers) == Some(line);
        let sprites = self.dma.running_at_end(line, self.cycle, registers, timing);
        round(is_bad, sprites, timing) >> passed
    }

    /// Every sprite of the round before has been fetched, so its counter tells whether it goes on.
    #[inline]
    fn first_stall_from(&self, mut line: u16) -> Range<Cycle> {
        let (timing, registers) = (self.timing(), &self.registers);
        let bad_line = self.matrix.next_bad_line(line, self.line, registers);
        let mut sprites = self.dma.running_at_end(line, 0, registers, timing);
        if sprites == 0 {
            line = self.next_busy_line(line, bad_line);
            sprites = self.dma.running_at_end(line, 0, registers, timing);
        }
        if line >= timing.lines {
            return self.first_stall_of_next_frame();
        }
        let start = self.moment(line - self.line, BAD_CYCLES.start, timing);
        first_run(start, round(bad_line == Some(line), sprites, timing))
    }

    /// Only a bad line is foreseen so far ahead.
    #[inline]
    fn first_stall_of_next_frame(&self) -> Range<Cycle> {
        let timing = self.timing();
        let moment = |line, cycle| self.moment(timing.lines + line - self.line, cycle, timing);
        match Matrix::first_bad_line(&self.registers).filter(|_| !self.has_sprites()) {
            Some(line) => moment(line, BAD_CYCLES.start)..moment(line, BAD_CYCLES.end),
            None => moment(0, 1)..moment(0, 1),
        }
    }
}
