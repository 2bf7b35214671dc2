//! When the chip will next interrupt and what it will fetch, if no register is written.

use super::Vic;
use super::bits::pixels_within;
use super::interrupts::{COLLISION_SOURCES, Source};
use super::memory::{Address, IDLE_ADDRESS, PAGE, VideoMemory, page_of};
use super::registers::{
    CONTROL_Y, IRQ_ENABLE, IRQ_LATCH, POINTERS, RASTER, REGISTER_COUNT, RegisterSet, SPRITE_ENABLE,
    SPRITE_TALL, is_sprite_y,
};
use super::sprites::{Feed, SpriteDma};
use super::timing::{DOTS_PER_CYCLE, SPRITES, Timing, first_dot};
use crate::{Cycle, NEVER};

/// The bit of `$D018` that keeps both characters and bitmaps out of the first half of the bank.
pub const UPPER_HALF_OF_BANK: u8 = 0x08;

/// What may be fetched to any effect. A set of pages has one bit for each in the bank.
#[derive(Clone, Copy)]
pub struct LaterFetches {
    /// The pages that bad lines read.
    pub matrix: u64,
    pub others: u64,
    /// The first of the sprites' pointers, if there are sprites.
    pub pointers: Option<Address>,
}

impl Vic {
    /// Whether a write to the register changes where the chip fetches from, and no other forecast.
    #[inline]
    pub fn moves_only_fetches(&self, register: u8) -> bool {
        register % REGISTER_COUNT == POINTERS && !self.watches_collisions()
    }

    /// If this is a write to a sprite's Y in cycle `now`: a moment before which it makes no difference, to stalls or
    /// anything else. The chip need not have caught up, but the raster must not have wrapped round since.
    #[inline]
    pub fn effect_of_move(&self, register: u8, y: u8, now: Cycle) -> Option<Cycle> {
        if !is_sprite_y(register) || self.watches_collisions() {
            return None;
        }
        let (timing, (lines_ahead, _)) = (self.timing(), self.distance_to(now));
        let line = self.line + lines_ahead as u16;
        let wait = |y: u8| u16::from(y.wrapping_sub(line as u8));
        let lines = lines_ahead as u16 + wait(y).min(wait(self.registers[register]));
        Some(match self.has_sprites() {
            true => self.moment(lines, timing.sprite_start_cycle(), timing),
            false => NEVER,
        })
    }

    /// Whether the chip has no sprite to start before a write in cycle `now`, which is in its present line.
    #[inline]
    pub fn can_move_sprite_late(&self, now: Cycle) -> bool {
        now < self.moment(0, self.timing().sprite_start_cycle(), self.timing())
    }

    /// Whether a write to the register can start a stall with no warning.
    #[inline]
    pub fn may_force_bad_line(&self, register: u8) -> bool {
        register % REGISTER_COUNT == CONTROL_Y
    }

    /// Whether an access to the register can change what the other forecasts say.
    #[inline]
    pub fn affects_forecasts(&self, register: u8, is_write: bool) -> bool {
        const TIMING: RegisterSet = RegisterSet::of(&[
            CONTROL_Y,
            RASTER,
            SPRITE_ENABLE,
            SPRITE_TALL,
            POINTERS,
            IRQ_ENABLE,
        ]);
        let is_timing = TIMING.has(register) || is_sprite_y(register);
        is_write && is_timing || self.watches_collisions()
    }

    /// Whether a write to the register is sure to change neither the IRQ line nor a forecast.
    #[inline]
    pub fn is_quiet_write(&self, register: u8) -> bool {
        register % REGISTER_COUNT != IRQ_LATCH && !self.affects_forecasts(register, true)
    }

    #[inline]
    pub(super) fn watches_collisions(&self) -> bool {
        COLLISION_SOURCES
            .iter()
            .any(|&source| self.interrupts.is_enabled(source))
    }

    /// The moment of a cycle, in a line that is counted from the present one.
    #[inline]
    pub(super) fn moment(&self, lines_ahead: u16, cycle: usize, timing: &Timing) -> Cycle {
        self.line_start + (usize::from(lines_ahead) * timing.cycles + cycle) as Cycle - 1
    }

    /// The next time, after now, that a line reaches the cycle.
    #[inline]
    pub(super) fn next_moment(&self, line: u16, cycle: usize) -> Cycle {
        let timing = self.timing();
        let is_past = line == self.line && cycle <= self.cycle;
        let lines_ahead = match is_past {
            true => timing.lines,
            false => timing.lines_between(self.line, line),
        };
        self.moment(lines_ahead, cycle, timing)
    }

    /// Whether the beam has begun the next frame's picture, or is still in the vertical blank.
    pub fn is_in_picture(&self) -> bool {
        let timing = self.timing();
        timing.picture_row(self.line) < timing.visible_lines
    }

    /// When the next frame is complete.
    pub fn next_frame(&self) -> Cycle {
        self.next_moment(self.timing().first_hidden_line(), 1)
    }

    /// No later than the first cycle after this one in which an enabled interrupt is raised.
    #[inline]
    pub fn next_irq(&self) -> Cycle {
        let raster = if self.interrupts.is_enabled(Source::Raster) {
            self.next_raster_match()
        } else {
            NEVER
        };
        if self.watches_collisions() || self.interrupts.is_enabled(Source::LightPen) {
            return raster.min(self.next_rare_irq());
        }
        raster
    }

    #[inline]
    fn next_raster_match(&self) -> Cycle {
        let counter = self.timing().raster_counter(self.line, self.cycle);
        match self.registers.raster_compare() {
            line if line == counter && !self.interrupts.raster_matched() => self.now() + 1,
            0 => self.next_moment(0, 2),
            line if line < self.timing().lines => self.next_moment(line, 1),
            _ => NEVER,
        }
    }

    #[cold]
    fn next_rare_irq(&self) -> Cycle {
        let light_pen = match () {
            _ if self.light_pen.is_falling() => self.now() + 1,
            _ if self.light_pen.is_low() => self.next_moment(0, 2),
            _ => NEVER,
        };

        let is_armed = |&source: &Source| {
            self.interrupts.is_enabled(source) && self.collisions[source].is_clear()
        };
        COLLISION_SOURCES
            .into_iter()
            .filter(is_armed)
            .map(|source| self.next_collision(source))
            .fold(light_pen, Cycle::min)
    }

    /// Takes all that has not been fetched yet to be solid.
    fn next_collision(&self, source: Source) -> Cycle {
        let timing = self.timing();
        let coming = self
            .dma
            .running_at_end(self.line, self.cycle, &self.registers, timing);
        if self.sprites.present(&self.dma.feed) | coming == 0 {
            let due = self.dma.next_due_line(self.line + 1, &self.registers);
            return due.map_or(NEVER, |line| {
                self.moment(line.min(timing.lines) - self.line, 1, timing)
            });
        }
        let solid = [Feed::PIXELS; SPRITES];
        let feed = Feed {
            shown: self.dma.feed.shown | coming,
            data: solid,
            stray: solid,
            ..self.dma.feed
        };
        let mut shapes = Vec::new();
        self.sprites
            .preview(&feed, timing.dots(), timing, &mut |strip| {
                shapes.push(strip.shape())
            });
        let to_come = first_dot(self.cycle)..timing.dots();
        let first_meetings = shapes.iter().enumerate().filter_map(|(index, shape)| {
            let met = match source {
                Source::SpriteSprite => shapes[..index]
                    .iter()
                    .fold(0, |met, earlier| met | shape.overlap(earlier)),
                _ => shape.pixels,
            } & pixels_within(shape.start, &to_come);
            (met != 0).then(|| shape.start + met.leading_zeros() as usize)
        });
        // Dots leave in the cycle after their own; the line's last ones are the latest that need a look.
        let dot = first_meetings.min().unwrap_or(timing.dots() - 1);
        self.moment(0, dot / DOTS_PER_CYCLE + 2, timing)
    }

    /// Whether any sprite is enabled, or still being shown.
    #[inline]
    pub fn has_sprites(&self) -> bool {
        self.dma.is_in_use(&self.registers)
    }

    #[inline]
    fn may_want_graphics(&self) -> bool {
        self.wants_graphics() || self.has_sprites()
    }

    /// One bit for each 256-byte page of the bank that may be fetched from to any effect before the next stall.
    #[inline]
    pub fn graphics_on_show(&self) -> u64 {
        let matters = self.may_want_graphics();
        let graphics = matters.then(|| self.matrix.pages_on_show(self.line, &self.registers));
        graphics.unwrap_or(0) | page_of(IDLE_ADDRESS)
    }

    /// As [`graphics_on_show`](Self::graphics_on_show), but in and after any number of stalls.
    #[inline]
    pub fn later_fetches(&self, memory: &VideoMemory) -> LaterFetches {
        const MATRIX: u64 = 0b1111;
        let registers = &self.registers;
        LaterFetches {
            matrix: MATRIX << (registers.matrix_base() / PAGE),
            others: self.graphics_on_show()
                | self
                    .matrix
                    .pages_of_later_rows(self.may_want_graphics(), registers)
                | self.dma.pages_of_data(registers, memory),
            pointers: self
                .has_sprites()
                .then(|| SpriteDma::pointer_address(0, registers)),
        }
    }
}
