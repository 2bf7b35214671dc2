//! One sprite's passage through one line: where it starts, halts and is reloaded.

use std::ops::Range;

use super::look::Look;
use super::shifter::Shifter;
use super::strip::Strip;
use crate::Model;
use crate::vic::timeline::Timeline;
use crate::vic::timing::{Dot, Timing};

/// A shift register stands still for this long before it is reloaded, and this long in all.
const HALT_BEFORE_RELOAD: Dot = 7;
const HALT: Dot = 12;

pub struct Sequencer<'a> {
    pub sprite: usize,
    pub shifter: Shifter,
    pub look: &'a Timeline<Look>,
    /// The dots at which it may start.
    pub shown: Range<Dot>,
    /// The dot at which it is cut off and given `data`.
    pub reload: Dot,
    pub data: u32,
    pub timing: &'a Timing,
    pub model: Model,
}

impl Sequencer<'_> {
    #[inline(always)]
    pub fn run(mut self, until: Dot, output: &mut dyn FnMut(Strip)) -> Shifter {
        self.shift_dots(0..self.reload.min(until), output);
        self.shifter = Shifter::holding(self.data);
        self.shift_dots(self.reload..until, output);
        self.shifter
    }

    #[inline(always)]
    fn shift_dots(&mut self, dots: Range<Dot>, output: &mut dyn FnMut(Strip)) {
        for (mut dots, look) in self.look.stretches(dots) {
            loop {
                if self.shifter.is_active() {
                    dots.start = self.shift_singly(dots.clone(), look, output);
                }
                let Some(start) = self.timing.find_x(look.x.into(), &dots) else {
                    break;
                };
                dots.start = if self.shown.contains(&start) && !self.is_halted(start) {
                    self.start(start..dots.end, look, output)
                } else {
                    start + 1
                };
            }
        }
    }

    #[inline]
    fn is_halted(&self, dot: Dot) -> bool {
        let into_halt = (dot + HALT_BEFORE_RELOAD).wrapping_sub(self.reload);
        into_halt < HALT || into_halt.wrapping_sub(self.timing.dots()) < HALT
    }

    /// Starts the sprite, and shifts it out at once if nothing will disturb it. Returns the next dot.
    #[inline(always)]
    fn start(&mut self, dots: Range<Dot>, look: &Look, output: &mut dyn FnMut(Strip)) -> Dot {
        let end = dots.start + look.width();
        if end >= dots.end || self.is_halted(end) {
            self.shifter.start(look);
            return dots.start;
        }
        output(look.strip(self.sprite, dots.start, self.shifter.data()));
        self.shifter = Shifter::holding(0);
        end
    }

    /// Shifts dot by dot while the sprite lasts. Returns the next dot.
    #[cold]
    fn shift_singly(
        &mut self,
        dots: Range<Dot>,
        look: &Look,
        output: &mut dyn FnMut(Strip),
    ) -> Dot {
        self.shifter.set_multicolour(look.multicolour, self.model);
        let mut strip = look.strip(self.sprite, dots.start, 0);
        let mut dot = dots.start;
        while dot < dots.end && self.shifter.is_active() {
            let pixel = self.shifter.shift(look, self.is_halted(dot));
            let place = (1_u64 << 63).unbounded_shr((dot - dots.start) as u32);
            strip.high |= place * u64::from(pixel >> 1);
            strip.low |= place * u64::from(pixel & 1);
            dot += 1;
        }
        output(strip);
        dot
    }
}
