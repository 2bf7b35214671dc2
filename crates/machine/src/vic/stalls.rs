//! When the chip will next take the bus, if no register is written.
//!
//! Stalls are reckoned in rounds, each of which starts with a line's first bad cycle and ends with its last sprite's
//! fetch, in the line after. BA is always high between two rounds.

use std::ops::Range;

use super::Vic;
use super::matrix::{BAD_CYCLES, BAD_LINES};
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

/// The stalls of every eighth line, with no others among them.
#[derive(Clone, Copy)]
pub struct BadLines {
    first: Cycle,
    count: Cycle,
    pub period: Cycle,
    /// Nothing is known of stalls from here on.
    pub until: Cycle,
}

impl BadLines {
    #[inline]
    pub fn stalls(self) -> impl Iterator<Item = Range<Cycle>> {
        (0..self.count)
            .map(move |number| self.first + number * self.period)
            .map(|start| start..start + BAD_CYCLES.len() as Cycle)
    }
}

impl Vic {
    /// The rest of the frame's stalls from `next` on, if they are just its bad lines.
    #[inline]
    pub fn bad_lines_from(&self, next: &Range<Cycle>) -> Option<BadLines> {
        let is_whole_bad_line = next.end - next.start == BAD_CYCLES.len() as Cycle;
        (!self.dma.is_in_use(&self.registers) && is_whole_bad_line).then(|| {
            let timing = self.timing();
            let (line, _) = self.position_at(next.start);
            BadLines {
                first: next.start,
                count: (BAD_LINES.end - line).div_ceil(8).into(),
                period: 8 * timing.cycles as Cycle,
                until: self.moment(timing.lines - self.line, 1, timing),
            }
        })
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
            let due_line = self.dma.next_due_line(line, registers);
            line = u16::min(bad_line.unwrap_or(u16::MAX), due_line.unwrap_or(u16::MAX));
            sprites = self.dma.running_at_end(line, 0, registers, timing);
        }
        if line >= timing.lines {
            let next_frame = self.moment(timing.lines - self.line, 1, timing);
            return next_frame..next_frame;
        }
        let start = self.moment(line - self.line, BAD_CYCLES.start, timing);
        first_run(start, round(bad_line == Some(line), sprites, timing))
    }
}
