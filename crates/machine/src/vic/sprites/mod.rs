//! The eight sprites: each one's line is shifted out as strips of pixels.

mod collisions;
mod compositor;
mod dma;
mod look;
mod outlook;
mod sequencer;
mod shifter;
mod strip;

use breadbin_state::{Fields, Record};

use super::bits::each_bit;
use super::registers::{Registers, SPRITE_BEHIND, SPRITE_MULTICOLOUR};
use super::timeline::{Recolouring, Timeline};
use super::timing::{DOTS_PER_CYCLE, Dot, SPRITES, Timing, first_dot};
use crate::Model;
use crate::cache::Cache;
pub use collisions::{CollisionRegisters, Collisions};
pub use compositor::{Compositor, lay_over_graphics};
use dma::FETCHED_LATE;
pub use dma::SpriteDma;
use look::Look;
use outlook::Outlook;
use sequencer::Sequencer;
use shifter::Shifter;
pub use strip::Shape;
use strip::Strip;

/// What the DMA unit hands to the sequencers in one line.
#[derive(Clone, Default, PartialEq)]
pub struct Feed {
    /// The sprites that may appear before their display is next decided, near the end of the line, and after that.
    pub was_shown: u8,
    pub shown: u8,
    /// What each sprite loads in this line.
    pub data: [u32; SPRITES],
    /// What a sprite that starts in this line holds before that.
    pub stray: [u32; SPRITES],
}

impl Feed {
    /// The bits of a word that are pixels.
    pub const PIXELS: u32 = u32::MAX << 8;
}

#[derive(Clone, Default, PartialEq)]
pub struct Sprites {
    model: Model,
    looks: [Timeline<Look>; SPRITES],
    /// The sprites whose look changes in this line.
    changed: u8,
    /// As they were at the start of the line.
    shifters: [Shifter; SPRITES],
    /// The sprites that were still being shifted out then.
    unfinished: u8,
    outlook: Cache<Outlook>,
}

impl Sprites {
    pub fn new(model: Model) -> Self {
        Self {
            model,
            ..Self::default()
        }
    }
}

/// Register writes. `dot` is the first of the cycle in which the CPU writes.
impl Sprites {
    #[inline]
    fn change(&mut self, sprite: usize, change: impl FnOnce(&mut Timeline<Look>)) {
        change(&mut self.looks[sprite]);
        if self.looks[sprite].steady().is_none() {
            self.changed |= 1 << sprite;
            self.outlook.0.review(sprite, &self.looks[sprite]);
        }
    }

    pub fn set_x(&mut self, sprite: usize, x: u16, dot: Dot) {
        self.change(sprite, |looks| {
            looks.change(dot + DOTS_PER_CYCLE, |look| look.x = x)
        });
    }

    /// A write to one of the three registers that hold a flag for each sprite's sequencer.
    pub fn set_flags(&mut self, register: u8, old: u8, new: u8, dot: Dot) {
        let delay = match (register, self.model) {
            (SPRITE_MULTICOLOUR, Model::C64) => 7,
            _ => 6,
        };
        for sprite in each_bit(old ^ new) {
            let flag = new >> sprite & 1 != 0;
            let edit = |look: &mut Look| match register {
                SPRITE_BEHIND => look.behind = flag,
                SPRITE_MULTICOLOUR => look.multicolour = flag,
                _ => look.wide = flag,
            };
            self.change(sprite, |looks| looks.change(dot + delay, edit));
        }
    }

    pub fn recolour(&mut self, sprites: u8, ink: usize, write: Recolouring) {
        for sprite in each_bit(sprites) {
            self.change(sprite, |looks| {
                write.apply(looks, |look| &mut look.inks[ink])
            });
        }
    }
}

impl Sprites {
    /// The sprites that can have pixels in this line.
    #[inline]
    pub fn present(&self, feed: &Feed) -> u8 {
        feed.was_shown | feed.shown | self.unfinished
    }

    /// Gives the line's strips as far as the dot, in order of priority.
    pub fn preview(&self, feed: &Feed, until: Dot, timing: &Timing, output: &mut dyn FnMut(Strip)) {
        for sprite in each_bit(self.present(feed)) {
            self.sequence(sprite, feed, until, timing, output);
        }
    }

    /// Whether any sprite may be behind the foreground in this line.
    #[inline]
    pub fn may_hide(&self, registers: &Registers) -> bool {
        let was_behind = |sprite: usize| self.looks[sprite].values().any(|look| look.behind);
        registers[SPRITE_BEHIND] != 0 || each_bit(self.changed).any(was_behind)
    }

    /// The sprites to which nothing can happen in this line but to be shown whole and to be reloaded.
    #[inline(always)]
    fn plain(&self, feed: &Feed) -> u8 {
        feed.was_shown & !self.outlook.0.disturbed & !self.unfinished
    }

    /// The plain sprites that can meet no other, so that priority does not matter to them.
    #[inline(always)]
    pub fn alone(&self, feed: &Feed) -> u8 {
        self.plain(feed) & self.outlook.0.alone_among(self.present(feed))
    }

    /// Gives a plain sprite's strip, and leaves its shift register as the next line finds it.
    #[inline(always)]
    pub fn shift_out_plain(&mut self, sprite: usize, feed: &Feed) -> Strip {
        let (held, fetched) = (self.shifters[sprite].data(), feed.data[sprite]);
        let (shown, left) = if FETCHED_LATE >> sprite & 1 != 0 {
            (held, fetched)
        } else {
            (fetched, 0)
        };
        self.shifters[sprite] = Shifter::holding(left);
        let look = &self.outlook.0.looks[sprite];
        look.strip(sprite, look.dots().start, shown)
    }

    /// The same for any sprites, in order of priority. They must include all that are not plain.
    #[inline(never)]
    pub fn shift_out(
        &mut self,
        sprites: u8,
        feed: &Feed,
        timing: &Timing,
        output: &mut Compositor,
    ) {
        let plain = self.plain(feed);
        let mut unfinished = 0;
        for sprite in each_bit(sprites) {
            if plain >> sprite & 1 != 0 {
                output.add(self.shift_out_plain(sprite, feed));
            } else {
                let output = &mut |strip| output.add(strip);
                self.shifters[sprite] = self.sequence(sprite, feed, timing.dots(), timing, output);
                unfinished |= u8::from(self.shifters[sprite].is_active()) << sprite;
            }
        }
        self.unfinished = unfinished;
    }

    #[inline]
    pub fn rewind(&mut self) {
        for sprite in each_bit(std::mem::take(&mut self.changed)) {
            self.looks[sprite].rewind();
            self.outlook.0.review(sprite, &self.looks[sprite]);
        }
    }

    #[inline(never)]
    fn sequence(
        &self,
        sprite: usize,
        feed: &Feed,
        until: Dot,
        timing: &Timing,
        output: &mut dyn FnMut(Strip),
    ) -> Shifter {
        let is_in = |sprites: u8| sprites >> sprite & 1 != 0;
        let is_new = !is_in(feed.was_shown | self.unfinished);
        let decision = first_dot(timing.first_sprite_cycle) + 4;
        let shown_from = if is_in(feed.was_shown) { 0 } else { decision };
        let shown_until = if is_in(feed.shown) {
            Dot::MAX
        } else {
            decision
        };
        let sequencer = Sequencer {
            sprite,
            shifter: if is_new {
                Shifter::holding(feed.stray[sprite])
            } else {
                self.shifters[sprite]
            },
            look: &self.looks[sprite],
            shown: shown_from..shown_until,
            reload: first_dot(timing.sprite_data_cycle(sprite)) + 2,
            data: feed.data[sprite],
            timing,
            model: self.model,
        };
        sequencer.run(until, output)
    }
}

impl Record for Feed {
    fn fields(&mut self, fields: &mut Fields) {
        let are_pixels =
            |words: &[u32; SPRITES]| words.iter().all(|word| word & !Self::PIXELS == 0);
        fields.any("was_shown", &mut self.was_shown);
        fields.any("shown", &mut self.shown);
        fields.such_that("data", &mut self.data, are_pixels);
        fields.such_that("stray", &mut self.stray, are_pixels);
    }
}

impl Record for Sprites {
    fn fields(&mut self, fields: &mut Fields) {
        fields.any("settings", &mut self.looks);
        fields.any("shifters", &mut self.shifters);
        let those = |has: &dyn Fn(usize) -> bool| {
            (0..SPRITES)
                .map(|sprite| u8::from(has(sprite)) << sprite)
                .sum()
        };
        self.changed = those(&|sprite| self.looks[sprite].steady().is_none());
        for (sprite, looks) in self.looks.iter().enumerate() {
            self.outlook.0.review(sprite, looks);
        }
        self.unfinished = those(&|sprite| self.shifters[sprite].is_active());
    }
}
