//! What the CPU reads and writes.

use std::hint::select_unpredictable;

use super::Vic;
use super::bits::each_bit;
use super::interrupts::{COLLISION_SOURCES, Source};
use super::matrix::{AFTER_GRAPHICS, FIRST_GRAPHICS_FETCH, FIRST_MATRIX_FETCH};
use super::memory::{Address, IDLE_ADDRESS, PAGE};
use super::registers::*;
use super::sprites::SpriteDma;
use super::timeline::Recolouring;
use super::timing::{Dot, SPRITES, first_dot};
use crate::{Cycle, Model};

/// The registers that tell what the chip has met with, rather than what was written.
const SENSING: RegisterSet = RegisterSet::of(&[
    LIGHT_PEN_X,
    LIGHT_PEN_Y,
    IRQ_LATCH,
    SPRITE_COLLISIONS,
    BACKGROUND_COLLISIONS,
]);

impl Vic {
    /// Whether a read comes out the same if the chip has not caught up, provided that no stall has begun.
    #[inline(always)]
    pub fn can_read_late(&self, register: u8) -> bool {
        !SENSING.has(register) && !self.affects_forecasts(register, false)
    }

    /// The same for a write at `now`. Most that change no forecast only add to the record of their line.
    #[inline]
    pub fn can_write_late(&self, register: u8, now: Cycle) -> bool {
        if self.moves_only_fetches(register) {
            // Between one line's graphics and the next line's matrix, only sprites use the pointers.
            let next_fetch = self.moment(1, FIRST_MATRIX_FETCH, self.timing());
            return self.cycle + 1 >= AFTER_GRAPHICS && now < next_fetch && !self.has_sprites();
        }
        now - self.line_start < self.timing().cycles as Cycle
            && !SENSING.has(register)
            && register % REGISTER_COUNT != CONTROL_X
            && !self.affects_forecasts(register, true)
    }

    #[inline]
    pub fn read(&mut self, register: u8, now: Cycle) -> u8 {
        let value = match register % REGISTER_COUNT {
            SPRITE_COLLISIONS => self.take_collisions(Source::SpriteSprite),
            BACKGROUND_COLLISIONS => self.take_collisions(Source::SpriteBackground),
            _ => self.peek(register, now),
        };
        self.overhear_read(value, now)
    }

    /// A short way to `read` a register that [can be read late](Self::can_read_late).
    #[inline(always)]
    pub fn read_late(&mut self, register: u8, now: Cycle) -> u8 {
        self.overhear_read(self.peek_setting(register, now), now)
    }

    #[inline(always)]
    fn overhear_read(&mut self, value: u8, now: Cycle) -> u8 {
        let (_, cycle) = self.distance_to(now);
        self.dma.overhear(value, now, cycle, self.timing());
        value
    }

    /// What `read` would return.
    pub fn peek(&self, register: u8, now: Cycle) -> u8 {
        match register % REGISTER_COUNT {
            LIGHT_PEN_X => self.light_pen.x,
            LIGHT_PEN_Y => self.light_pen.y,
            IRQ_LATCH => {
                self.interrupts.status() | self.unsettled_interrupts() | unused_bits(IRQ_LATCH)
            }
            SPRITE_COLLISIONS => self.collisions_so_far(Source::SpriteSprite).sprites(),
            BACKGROUND_COLLISIONS => self.collisions_so_far(Source::SpriteBackground).sprites(),
            _ => self.peek_setting(register, now),
        }
    }

    /// A register that reads as it was written, but for the raster counter's nine bits.
    #[inline(always)]
    fn peek_setting(&self, register: u8, now: Cycle) -> u8 {
        let (line, cycle) = self.position_at(now);
        let [raster_low, raster_high] = self.timing().raster_counter(line, cycle).to_le_bytes();
        match register % REGISTER_COUNT {
            CONTROL_Y => self.registers[CONTROL_Y] & !RASTER_HIGH | (raster_high * RASTER_HIGH),
            RASTER => raster_low,
            register => self.registers[register] | unused_bits(register),
        }
    }

    /// The masked collision interrupts of this line so far.
    fn unsettled_interrupts(&self) -> u8 {
        let has_interrupted = |&source: &Source| {
            self.collisions[source].is_clear() && !self.collisions_so_far(source).is_clear()
        };
        COLLISION_SOURCES
            .into_iter()
            .filter(has_interrupted)
            .map(|source| source as u8)
            .sum()
    }

    pub fn write(&mut self, register: u8, value: u8, now: Cycle) {
        let register = register % REGISTER_COUNT;
        let old = std::mem::replace(&mut self.registers[register], value);
        let (_, cycle) = self.distance_to(now);
        let dot = first_dot(cycle);
        self.dma.overhear(value, now, cycle, self.timing());
        self.line_is_marked |= register != POINTERS;
        match register {
            ..=LAST_POSITION if register.is_multiple_of(2) => {
                self.move_sprites(1 << (register / 2), dot)
            }
            ..=LAST_POSITION => self.dma.set_y(usize::from(register / 2), value),
            SPRITE_X_HIGH => self.move_sprites(old ^ value, dot),
            CONTROL_Y if (old ^ value) & FETCH_MODE != 0 => {
                self.graphics
                    .set_fetch_mode(old & FETCH_MODE, value & FETCH_MODE, dot)
            }
            CONTROL_X => {
                self.graphics.set_multicolour(value & MULTICOLOUR, dot);
                self.graphics.set_scroll(self.registers.scroll_x(), dot);
            }
            SPRITE_TALL => self.dma.set_tall(value, cycle),
            IRQ_LATCH => {
                self.settle_interrupts(value);
                self.interrupts.acknowledge(value);
            }
            IRQ_ENABLE => {
                self.settle_interrupts(value);
                self.interrupts.enable(value);
            }
            SPRITE_BEHIND..=SPRITE_WIDE => self.sprites.set_flags(register, old, value, dot),
            BORDER_COLOUR..=SPRITE_COLOUR_7 => {
                self.write_colour(register, value & COLOUR_BITS, dot)
            }
            _ => {}
        }
    }

    fn move_sprites(&mut self, sprites: u8, dot: Dot) {
        for sprite in each_bit(sprites) {
            let x = self.registers.sprite_x(sprite);
            self.sprites.set_x(sprite, x, dot);
        }
    }

    /// Latches the first collisions of this line so far, of the given sources.
    fn settle_interrupts(&mut self, sources: u8) {
        for source in COLLISION_SOURCES {
            if sources & source as u8 != 0 && self.collisions[source].is_clear() {
                self.settle_collisions(source);
            }
        }
    }

    fn write_colour(&mut self, register: u8, colour: u8, dot: Dot) {
        let write = Recolouring {
            dot,
            colour,
            grey_dot: self.model == Model::C64c,
        };
        match register {
            BORDER_COLOUR => self.border.recolour(write),
            BACKGROUND_0..=BACKGROUND_3 => self
                .graphics
                .recolour(usize::from(register - BACKGROUND_0), write),
            SHARED_COLOUR_0 => self.sprites.recolour(u8::MAX, 0, write),
            SHARED_COLOUR_1 => self.sprites.recolour(u8::MAX, 2, write),
            _ => self
                .sprites
                .recolour(1 << (register - SPRITE_COLOUR_0), 1, write),
        }
    }

    /// Whether `address_at` is right if the chip has not caught up, provided that no stall has begun.
    #[inline]
    pub fn can_foresee_fetches(&self) -> bool {
        self.matrix
            .is_predictable(self.line, self.cycle, &self.registers)
    }

    /// Where it fetches in the first half of a cycle. The byte lingers on the data bus. `read` gives a sprite's pointer.
    #[inline(always)]
    pub fn address_at(&self, now: Cycle, read: impl FnOnce(Address) -> u8) -> Address {
        const REFRESHES: usize = 5;
        const FIRST_REFRESH: usize = FIRST_GRAPHICS_FETCH - REFRESHES;
        let (lines_ahead, cycle) = self.distance_to(now);
        if (FIRST_GRAPHICS_FETCH..AFTER_GRAPHICS).contains(&cycle) {
            return (self.matrix).address_in((lines_ahead, cycle), self.cycle, &self.registers);
        }
        let slot = self.timing().sprite_slot(cycle);
        let (sprite, half) = (slot / 2, slot % 2);
        if self.dma.running() != 0 && now == self.now() && sprite < SPRITES && half == 1 {
            return self.dma.last_address(sprite, &self.registers, read);
        }
        let (line, refreshed) = (self.position_at(now).0, cycle.wrapping_sub(FIRST_REFRESH));
        let refresh = IDLE_ADDRESS - (usize::from(line) * REFRESHES).wrapping_add(refreshed) % PAGE;
        let pointer = SpriteDma::pointer_address(sprite, &self.registers);
        let other = select_unpredictable((sprite < SPRITES) & (half == 0), pointer, IDLE_ADDRESS);
        select_unpredictable(refreshed < REFRESHES, refresh, other)
    }
}
