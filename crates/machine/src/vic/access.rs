//! What the CPU reads and writes.

use super::bits::each_bit;
use super::interrupts::{COLLISION_SOURCES, Source};
use super::matrix::{AFTER_GRAPHICS, FIRST_GRAPHICS_FETCH};
use super::memory::IDLE_ADDRESS;
use super::registers::*;
use super::sprites::SpriteDma;
use super::timeline::Recolouring;
use super::timing::{Dot, first_dot};
use super::{Vic, VideoMemory};
use crate::{Cycle, Model};

impl Vic {
    /// Whether an access at `now` comes out the same if the chip has not caught up, provided that no stall has begun.
    #[inline]
    pub fn can_wait(&self, register: u8, is_write: bool, now: Cycle) -> bool {
        let can_wait = match register % REGISTER_COUNT {
            LIGHT_PEN_X | LIGHT_PEN_Y | IRQ_LATCH | SPRITE_COLLISIONS | BACKGROUND_COLLISIONS => {
                false
            }
            _ if !is_write => true,
            CONTROL_X => false,
            // Of the rest, those that change no forecast only add to the record of their line.
            _ => now - self.line_start < self.timing().cycles as Cycle,
        };
        can_wait && !self.affects_forecasts(register, is_write)
    }

    #[inline]
    pub fn read(&mut self, register: u8, now: Cycle) -> u8 {
        let value = match register % REGISTER_COUNT {
            SPRITE_COLLISIONS => self.take_collisions(Source::SpriteSprite),
            BACKGROUND_COLLISIONS => self.take_collisions(Source::SpriteBackground),
            _ => self.peek(register, now),
        };
        self.dma
            .overhear(value, now, self.distance_to(now).1, self.timing());
        value
    }

    /// What `read` would return.
    #[inline(always)]
    pub fn peek(&self, register: u8, now: Cycle) -> u8 {
        let register = register % REGISTER_COUNT;
        let (line, cycle) = self.position_at(now);
        let [raster_low, raster_high] = self.timing().raster_counter(line, cycle).to_le_bytes();
        let value = match register {
            CONTROL_Y => self.registers[CONTROL_Y] & !RASTER_HIGH | (raster_high * RASTER_HIGH),
            RASTER => raster_low,
            LIGHT_PEN_X => self.light_pen.x,
            LIGHT_PEN_Y => self.light_pen.y,
            IRQ_LATCH => self.interrupts.status() | self.unsettled_interrupts(),
            SPRITE_COLLISIONS => self.collisions_so_far(Source::SpriteSprite).sprites(),
            BACKGROUND_COLLISIONS => self.collisions_so_far(Source::SpriteBackground).sprites(),
            _ => self.registers[register],
        };
        value | unused_bits(register)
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
        let cycle = (now - self.line_start) as usize + 1;
        let dot = first_dot(cycle);
        self.dma.overhear(value, now, cycle, self.timing());
        self.line_is_marked = true;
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

    /// Whether `fetch_at` is right if the chip has not caught up, provided that no stall has begun.
    #[inline]
    pub fn can_foresee_fetches(&self) -> bool {
        self.matrix.is_predictable(self.line, &self.registers)
    }

    /// The byte fetched in the first half of a cycle, which lingers on the data bus.
    pub fn fetch_at(&self, now: Cycle, memory: &VideoMemory) -> u8 {
        const REFRESHES: usize = 5;
        const FIRST_REFRESH: usize = FIRST_GRAPHICS_FETCH - REFRESHES;
        let (lines_ahead, cycle) = self.distance_to(now);
        memory.read(match (cycle, self.timing().sprite_slot(cycle)) {
            (FIRST_GRAPHICS_FETCH..AFTER_GRAPHICS, _) => {
                self.matrix
                    .address_in((lines_ahead, cycle), self.cycle, &self.registers)
            }
            (FIRST_REFRESH..FIRST_GRAPHICS_FETCH, _) => {
                let refreshed =
                    usize::from(self.position_at(now).0) * REFRESHES + cycle - FIRST_REFRESH;
                IDLE_ADDRESS - refreshed % 256
            }
            (_, Some((sprite, 0))) => SpriteDma::pointer_address(sprite, &self.registers),
            (_, Some((sprite, _))) if now == self.now() => {
                self.dma.last_address(sprite, &self.registers, memory)
            }
            _ => IDLE_ADDRESS,
        })
    }
}
