//! The sprite sequencers: they shift each sprite's line out as strips of pixels.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::bits::{doubled, each_bit, split_pairs};
use super::registers::{SPRITE_BEHIND, SPRITE_MULTICOLOUR};
use super::strip::Strip;
use super::timeline::{Recolouring, Timeline};
use super::timing::{DOTS_PER_CYCLE, Dot, SPRITES, Timing, first_dot};
use crate::Model;

const WIDTH: Dot = 24;
/// A shift register stands still for this long before it is reloaded, and this long in all.
const HALT_BEFORE_RELOAD: Dot = 7;
const HALT: Dot = 12;

/// What the DMA unit hands to the sequencers in one line. Pixels are the top 24 bits of their word.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Feed {
    /// The sprites that may appear before their display is next decided, near the end of the line, and after that.
    pub was_shown: u8,
    pub shown: u8,
    /// What each sprite loads in this line.
    pub data: [u32; SPRITES],
    /// What a sprite that starts in this line holds before that.
    pub stray: [u32; SPRITES],
}

/// A sprite's registers as they reach its sequencer.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Look {
    x: u16,
    wide: bool,
    multicolour: bool,
    behind: bool,
    /// For the pairs 01, 10 and 11. Single bits use the middle one.
    inks: [u8; 3],
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Sprites {
    looks: [Timeline<Look>; SPRITES],
    /// The sprites whose look changes in this line.
    changed: u8,
    /// As they were at the start of the line.
    shifters: [Shifter; SPRITES],
    /// The sprites that were still being shifted out then.
    unfinished: u8,
}

/// Register writes. `dot` is the first of the cycle in which the CPU writes.
impl Sprites {
    fn look(&mut self, sprite: usize) -> &mut Timeline<Look> {
        self.changed |= 1 << sprite;
        &mut self.looks[sprite]
    }

    pub fn set_x(&mut self, sprite: usize, x: u16, dot: Dot) {
        self.look(sprite)
            .change(dot + DOTS_PER_CYCLE, |look| look.x = x);
    }

    /// A write to one of the three registers that hold a flag for each sprite's sequencer.
    pub fn set_flags(&mut self, register: u8, old: u8, new: u8, dot: Dot, model: Model) {
        let delay = if register == SPRITE_MULTICOLOUR && model == Model::C64 {
            7
        } else {
            6
        };
        for sprite in each_bit(old ^ new) {
            let flag = new >> sprite & 1 != 0;
            self.look(sprite)
                .change(dot + delay, |look| match register {
                    SPRITE_BEHIND => look.behind = flag,
                    SPRITE_MULTICOLOUR => look.multicolour = flag,
                    _ => look.wide = flag,
                });
        }
    }

    pub fn recolour(&mut self, sprites: u8, ink: usize, write: Recolouring) {
        for sprite in each_bit(sprites) {
            write.apply(self.look(sprite), |look| &mut look.inks[ink]);
        }
    }
}

impl Sprites {
    /// The sprites that can have pixels in this line.
    #[inline]
    pub fn present(&self, feed: &Feed) -> u8 {
        feed.was_shown | feed.shown | self.unfinished
    }

    /// The line's strips as far as the dot, in order of priority.
    pub fn preview(&self, feed: &Feed, until: Dot, timing: &Timing, model: Model) -> Vec<Strip> {
        let mut strips = Vec::new();
        for sprite in each_bit(self.present(feed)) {
            self.sequencer(sprite, feed, timing, model)
                .run(until, &mut strips);
        }
        strips
    }

    /// Adds all the line's strips, in order of priority, and leaves the shift registers as the next line finds them.
    #[inline]
    pub fn shift_out(
        &mut self,
        feed: &Feed,
        timing: &Timing,
        model: Model,
        strips: &mut Vec<Strip>,
    ) {
        let mut unfinished = 0;
        for sprite in each_bit(self.present(feed)) {
            self.shifters[sprite] = self
                .sequencer(sprite, feed, timing, model)
                .run(timing.dots(), strips);
            unfinished |= u8::from(self.shifters[sprite].active) << sprite;
        }
        self.unfinished = unfinished;
    }

    #[inline]
    pub fn rewind(&mut self) {
        for sprite in each_bit(std::mem::take(&mut self.changed)) {
            self.looks[sprite].rewind();
        }
    }

    #[inline(always)]
    fn sequencer<'a>(
        &'a self,
        sprite: usize,
        feed: &Feed,
        timing: &'a Timing,
        model: Model,
    ) -> Sequencer<'a> {
        let is_in = |sprites: u8| sprites >> sprite & 1 != 0;
        let decision = first_dot(timing.first_sprite_cycle) + 4;
        let mut shifter = self.shifters[sprite];
        if !is_in(feed.was_shown | self.unfinished) {
            shifter.data = feed.stray[sprite];
        }
        Sequencer {
            sprite,
            shifter,
            look: &self.looks[sprite],
            shown: if is_in(feed.was_shown) { 0 } else { decision }..if is_in(feed.shown) {
                Dot::MAX
            } else {
                decision
            },
            reload: first_dot(timing.sprite_data_cycle(sprite)) + 2,
            data: feed.data[sprite],
            timing,
            model,
        }
    }
}

/// One sprite's passage through one line.
struct Sequencer<'a> {
    sprite: usize,
    shifter: Shifter,
    look: &'a Timeline<Look>,
    /// The dots at which it may start.
    shown: Range<Dot>,
    /// The dot at which it is cut off and given `data`.
    reload: Dot,
    data: u32,
    timing: &'a Timing,
    model: Model,
}

impl Sequencer<'_> {
    #[inline(always)]
    fn run(mut self, until: Dot, strips: &mut Vec<Strip>) -> Shifter {
        self.shift_dots(0..self.reload.min(until), strips);
        self.shifter = Shifter {
            data: self.data,
            ..Shifter::default()
        };
        self.shift_dots(self.reload..until, strips);
        self.shifter
    }

    #[inline(always)]
    fn shift_dots(&mut self, dots: Range<Dot>, strips: &mut Vec<Strip>) {
        for (mut dots, look) in self.look.stretches(dots) {
            loop {
                if self.shifter.active {
                    dots.start = self.shift_singly(dots.clone(), look, strips);
                }
                let Some(start) = self.timing.find_x(look.x.into(), &dots) else {
                    break;
                };
                dots.start = if self.shown.contains(&start) && !self.is_halted(start) {
                    self.start(start..dots.end, look, strips)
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
    fn start(&mut self, dots: Range<Dot>, look: &Look, strips: &mut Vec<Strip>) -> Dot {
        let end = dots.start + (WIDTH << u8::from(look.wide));
        if end >= dots.end || self.is_halted(end) {
            self.shifter.start(look);
            return dots.start;
        }
        let data = u64::from(std::mem::take(&mut self.shifter.data)) << 32;
        let (high, low) = if look.multicolour {
            split_pairs(data)
        } else {
            (data, 0)
        };
        let (high, low) = if look.wide {
            (doubled(high), doubled(low))
        } else {
            (high, low)
        };
        strips.push(Strip {
            high,
            low,
            ..self.empty_strip(dots.start, look)
        });
        end
    }

    /// Shifts dot by dot while the sprite lasts. Returns the next dot.
    #[cold]
    fn shift_singly(&mut self, dots: Range<Dot>, look: &Look, strips: &mut Vec<Strip>) -> Dot {
        self.shifter.set_multicolour(look.multicolour, self.model);
        let mut strip = self.empty_strip(dots.start, look);
        let mut dot = dots.start;
        while dot < dots.end && self.shifter.active {
            let pixel = self.shifter.shift(look, self.is_halted(dot));
            let place = (1_u64 << 63).unbounded_shr((dot - dots.start) as u32);
            strip.high |= place * u64::from(pixel >> 1);
            strip.low |= place * u64::from(pixel & 1);
            dot += 1;
        }
        strips.push(strip);
        dot
    }

    #[inline]
    fn empty_strip(&self, start: Dot, look: &Look) -> Strip {
        Strip {
            start,
            high: 0,
            low: 0,
            sprite: 1 << self.sprite,
            behind: look.behind,
            inks: look.inks,
        }
    }
}

/// A sprite's shift register.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Shifter {
    data: u32,
    active: bool,
    pixel: u8,
    multicolour: bool,
    /// The next dot is the second of a wide pixel.
    stretches: bool,
    /// The next bit is the second of a pair.
    repeats: bool,
}

impl Shifter {
    fn start(&mut self, look: &Look) {
        *self = Self {
            data: self.data,
            active: true,
            multicolour: look.multicolour,
            ..Self::default()
        };
    }

    /// Changing the mode in mid-sprite upsets the pairing of bits.
    fn set_multicolour(&mut self, multicolour: bool, model: Model) {
        if multicolour != self.multicolour {
            self.multicolour = multicolour;
            match model {
                Model::C64 => self.repeats = true,
                Model::C64c if self.stretches => self.repeats = multicolour && !self.repeats,
                Model::C64c => {}
            }
        }
    }

    fn shift(&mut self, look: &Look, is_halted: bool) -> u8 {
        self.active = self.data != 0 || self.pixel != 0;
        if !is_halted {
            if !self.stretches {
                let top = (self.data >> 30) as u8;
                if !self.multicolour {
                    self.pixel = top & 2;
                } else if !self.repeats {
                    self.pixel = top;
                }
                self.repeats ^= self.multicolour;
            }
            self.stretches = look.wide && !self.stretches;
            self.data <<= u8::from(!self.stretches);
        }
        self.pixel
    }
}
