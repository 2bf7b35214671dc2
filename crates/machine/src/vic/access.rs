//! What the CPU reads and writes, in the cycle that the chip has caught up to.

use super::bits::each_bit;
use super::interrupts::{COLLISION_SOURCES, Source};
use super::matrix::FIRST_GRAPHICS_FETCH;
use super::memory::{Address, IDLE_ADDRESS};
use super::registers::*;
use super::sprites::SpriteDma;
use super::timeline::Recolouring;
use super::timing::{COLUMNS, Dot, first_dot};
use super::{Vic, VideoMemory};
use crate::Model;

impl Vic {
    pub fn read(&mut self, register: u8) -> u8 {
        let register = register % REGISTER_COUNT;
        let value = match register {
            SPRITE_COLLISIONS => self.take_collisions(Source::SpriteSprite),
            BACKGROUND_COLLISIONS => self.take_collisions(Source::SpriteBackground),
            _ => self.peek(register),
        };
        self.dma.overhear(value, self.cycle, self.timing());
        value
    }

    /// What `read` would return.
    #[inline]
    pub fn peek(&self, register: u8) -> u8 {
        let register = register % REGISTER_COUNT;
        let [raster_low, raster_high] = self.raster_counter().to_le_bytes();
        let value = match register {
            CONTROL_Y => self.registers[CONTROL_Y] & !RASTER_HIGH | (raster_high * RASTER_HIGH),
            RASTER => raster_low,
            LIGHT_PEN_X => self.light_pen.x,
            LIGHT_PEN_Y => self.light_pen.y,
            IRQ_LATCH => self.interrupts.status() | self.unsettled_interrupts(),
            SPRITE_COLLISIONS => self.collisions_so_far(Source::SpriteSprite).0.sprites(),
            BACKGROUND_COLLISIONS => self.collisions_so_far(Source::SpriteBackground).0.sprites(),
            _ => self.registers[register],
        };
        value | unused_bits(register)
    }

    /// The masked collision interrupts of this line so far.
    fn unsettled_interrupts(&self) -> u8 {
        let has_interrupted = |&source: &Source| {
            self.collisions(source).sprites() == 0 && self.collisions_so_far(source).1
        };
        COLLISION_SOURCES
            .into_iter()
            .filter(has_interrupted)
            .map(|source| source as u8)
            .sum()
    }

    pub fn write(&mut self, register: u8, value: u8) {
        let register = register % REGISTER_COUNT;
        let old = std::mem::replace(&mut self.registers[register], value);
        let dot = first_dot(self.cycle);
        self.dma.overhear(value, self.cycle, self.timing());
        self.line_is_marked = true;
        match register {
            ..=LAST_POSITION => match usize::from(register / 2) {
                sprite if register.is_multiple_of(2) => {
                    self.sprites
                        .set_x(sprite, self.registers.sprite_x(sprite), dot)
                }
                sprite => self.dma.set_y(sprite, value),
            },
            SPRITE_X_HIGH => {
                each_bit(old ^ value).for_each(|sprite| {
                    self.sprites
                        .set_x(sprite, self.registers.sprite_x(sprite), dot)
                });
            }
            CONTROL_Y if (old ^ value) & (EXTENDED | BITMAP) != 0 => {
                self.graphics.set_fetch_mode(
                    old & (EXTENDED | BITMAP),
                    self.registers.fetch_mode(),
                    dot,
                    self.model,
                );
            }
            CONTROL_X => {
                self.graphics.set_multicolour(value & MULTICOLOUR, dot);
                self.graphics.set_scroll(self.registers.scroll_x(), dot);
            }
            SPRITE_TALL => self.dma.set_tall(value, self.cycle),
            IRQ_LATCH => {
                self.settle_interrupts(value);
                self.interrupts.acknowledge(value);
            }
            IRQ_ENABLE => {
                self.settle_interrupts(value);
                self.interrupts.enable(value);
            }
            SPRITE_BEHIND..=SPRITE_WIDE => self
                .sprites
                .set_flags(register, old, value, dot, self.model),
            BORDER_COLOUR..=SPRITE_COLOUR_7 => {
                self.write_colour(register, value & COLOUR_BITS, dot)
            }
            _ => {}
        }
    }

    /// Latches the first collisions of this line so far, of the given sources.
    fn settle_interrupts(&mut self, sources: u8) {
        for source in COLLISION_SOURCES {
            if sources & source as u8 != 0 && self.collisions(source).sprites() == 0 {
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

    /// The byte fetched in the first half of the cycle, which lingers on the data bus.
    pub fn last_fetch(&self, memory: &VideoMemory) -> u8 {
        const REFRESHES: usize = 5;
        const FIRST_REFRESH: usize = FIRST_GRAPHICS_FETCH - REFRESHES;
        const AFTER_GRAPHICS: usize = FIRST_GRAPHICS_FETCH + COLUMNS;
        memory.read(match (self.cycle, self.timing().sprite_slot(self.cycle)) {
            (_, Some((sprite, 0))) => SpriteDma::pointer_address(sprite, &self.registers),
            (_, Some((sprite, _))) => self.dma.last_address(sprite, &self.registers, memory),
            (FIRST_REFRESH..FIRST_GRAPHICS_FETCH, _) => {
                let refreshed: Address =
                    usize::from(self.line) * REFRESHES + self.cycle - FIRST_REFRESH;
                IDLE_ADDRESS - refreshed % 256
            }
            (FIRST_GRAPHICS_FETCH..AFTER_GRAPHICS, _) => self.matrix.last_address(&self.registers),
            _ => IDLE_ADDRESS,
        })
    }
}
