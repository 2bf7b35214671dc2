//! Which sprites will be fetched, and from where, if the registers stay as they are.

use super::{ADVANCE_CYCLE, BLOCK, EXPANSION_CYCLE, SPRITE_BYTES, SpriteDma, after_a_line};
use crate::vic::bits::{each_bit, lanes_equal, set_lanes};
use crate::vic::memory::{Address, VideoMemory, page_of};
use crate::vic::registers::{Registers, SPRITE_ENABLE, SPRITE_TALL};
use crate::vic::timing::{SPRITES, Timing};

impl SpriteDma {
    #[inline]
    pub fn running(&self) -> u8 {
        self.running
    }

    /// The sprites that will be fetched at the end of the line. `cycle` is the last one of it that has passed.
    #[inline]
    pub fn running_at_end(
        &self,
        line: u16,
        cycle: usize,
        registers: &Registers,
        timing: &Timing,
    ) -> u8 {
        if registers[SPRITE_ENABLE] | self.running == 0 {
            return 0;
        }
        let kept = if cycle < ADVANCE_CYCLE {
            self.continuing()
        } else {
            self.running
        };
        let may_start = cycle <= timing.sprite_start_cycle();
        kept | (u8::from(may_start) * self.due(line, registers))
    }

    /// The first line from `line` on in which a sprite is due, counted on past the end of the frame.
    #[inline]
    pub fn next_due_line(&self, line: u16, registers: &Registers) -> Option<u16> {
        let waits = each_bit(registers[SPRITE_ENABLE])
            .map(|sprite| self.y[sprite].wrapping_sub(line as u8));
        waits.min().map(|wait| line + u16::from(wait))
    }

    /// The pages that hold the data of the sprites that may be fetched.
    #[inline]
    pub fn pages_of_data(&self, registers: &Registers, memory: &VideoMemory) -> u64 {
        each_bit(registers[SPRITE_ENABLE] | self.running)
            .map(|sprite| memory.read(Self::pointer_address(sprite, registers)))
            .fold(0, |pages, pointer| {
                pages | page_of(BLOCK * Address::from(pointer))
            })
    }

    /// The counters as the next round of stalls will find them. `cycle` is the last one of the line that has passed.
    #[inline]
    pub fn foresee(
        &self,
        line: u16,
        cycle: usize,
        has_round_begun: bool,
        registers: &Registers,
        timing: &Timing,
    ) -> Counters {
        let mut counters = Counters {
            bases: self.bases,
            running: self.running,
            advancing: self.advancing,
        };
        if has_round_begun {
            if cycle < ADVANCE_CYCLE {
                counters.advance_to(self.counters);
            }
            if cycle <= timing.sprite_start_cycle() {
                counters.start(self.due(line, registers));
            }
            if cycle < EXPANSION_CYCLE {
                counters.expand(registers);
            }
        }
        counters
    }
}

/// As much of the DMA unit as decides when it takes the bus, to be run ahead of the real one.
pub struct Counters {
    bases: [u8; SPRITES],
    running: u8,
    advancing: u8,
}

impl Counters {
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.running == 0
    }

    /// Passes a line in which the sprites `due` may start, and returns those that its round fetches.
    #[inline]
    pub fn next_round(&mut self, due: u8, registers: &Registers) -> u8 {
        if self.running | due != 0 {
            self.advance_to(after_a_line(self.bases));
            self.start(due);
            self.expand(registers);
        }
        self.running
    }

    #[inline]
    fn advance_to(&mut self, counters: [u8; SPRITES]) {
        let moving = self.running & self.advancing;
        set_lanes(&mut self.bases, moving, u64::from_le_bytes(counters));
        self.running &= !(moving & lanes_equal(counters, SPRITE_BYTES));
    }

    #[inline]
    fn start(&mut self, due: u8) {
        let starting = due & !self.running;
        set_lanes(&mut self.bases, starting, 0);
        self.running |= starting;
        self.advancing |= starting;
    }

    #[inline]
    fn expand(&mut self, registers: &Registers) {
        self.advancing ^= self.running & registers[SPRITE_TALL];
    }
}
