//! Which lines of which sprites are fetched and shown.

mod forecast;

use std::{array, mem};

use breadbin_state::Fields;

use super::Feed;
use crate::Cycle;
use crate::vic::Surroundings;
use crate::vic::bits::{blend, each_bit, lanes_equal, set_lanes, splat};
use crate::vic::memory::{Address, IDLE_ADDRESS, UNDRIVEN, VideoMemory};
use crate::vic::registers::{Registers, SPRITE_ENABLE, SPRITE_TALL};
use crate::vic::timing::{SPRITES, Span, Timing};

/// A write in this cycle that ends a sprite's expansion catches its counter on the way to its base.
const CRUNCH_CYCLE: usize = 15;
const ADVANCE_CYCLE: usize = 16;
const EXPANSION_CYCLE: usize = 56;

/// The sprites that are fetched after the graphics of the line before, not before those of their own.
pub const FETCHED_LATE: u8 = 0b0000_0111;
const SPRITE_BYTES: u8 = 63;
const BYTES_PER_LINE: u8 = 3;
/// What a pointer counts in, and where the counters wrap round.
const BLOCK: usize = 64;
/// The bits in which a crunch ANDs the counter with its base. It ORs the others.
const CRUNCH_ANDS: u8 = 0x2a;
const POINTERS_OFFSET: Address = 0x3f8;

#[derive(Clone, PartialEq)]
pub struct SpriteDma {
    y: [u8; SPRITES],
    /// MC: the next byte to fetch.
    counters: [u8; SPRITES],
    /// MCBASE: the first byte of the line being shown.
    bases: [u8; SPRITES],
    /// The sprites whose DMA is on.
    running: u8,
    /// The expansion flip-flops: the sprites that will move on to their next line.
    advancing: u8,
    /// Sprite 0 was started too late for the CPU to have left the bus by its first byte.
    late_start: bool,
    /// What each sprite found in the middle of its last two cycles, if it had no DMA.
    idle_bytes: [u8; SPRITES],
    /// The CPU's last accesses to the chip in each of those cycles: when, and the value.
    overheard: [[(Cycle, u8); 2]; SPRITES],
    pub feed: Feed,
}

impl Default for SpriteDma {
    fn default() -> Self {
        Self {
            y: [0; _],
            counters: [0; _],
            bases: [0; _],
            running: 0,
            advancing: u8::MAX,
            late_start: false,
            idle_bytes: [0; _],
            overheard: [[(0, UNDRIVEN); _]; _],
            feed: Feed::default(),
        }
    }
}

impl SpriteDma {
    #[inline(always)]
    pub fn advance(
        &mut self,
        span: Span,
        around: Surroundings,
        line_start: Cycle,
        timing: &Timing,
    ) {
        if self.is_in_use(around.registers) {
            self.run(span, around, line_start, timing);
        } else {
            self.fetch_idle(timing.sprites_fetched_in(span), around.memory);
        }
    }

    #[inline]
    pub fn is_in_use(&self, registers: &Registers) -> bool {
        registers[SPRITE_ENABLE] | self.running | self.feed.shown != 0
    }

    #[inline(always)]
    fn run(&mut self, span: Span, around: Surroundings, line_start: Cycle, timing: &Timing) {
        let Surroundings {
            line,
            registers,
            memory,
            ..
        } = around;
        let fetched = timing.sprites_fetched_in(span);
        self.fetch(fetched & !FETCHED_LATE, registers, memory);
        if span.has(ADVANCE_CYCLE) {
            set_lanes(
                &mut self.bases,
                self.running & self.advancing,
                u64::from_le_bytes(self.counters),
            );
            self.running = self.continuing();
        }
        if span.last < timing.sprite_start_cycle() {
            return;
        }
        let due = self.due(line, registers);
        for cycle in timing.sprite_start_cycle()..=timing.sprite_start_cycle() + 1 {
            if span.has(cycle) && due & !self.running != 0 {
                let a_line_ago =
                    (line_start + cycle as Cycle).saturating_sub(timing.cycles as Cycle);
                self.start(
                    due & !self.running,
                    cycle > timing.sprite_start_cycle(),
                    a_line_ago,
                );
            }
            if cycle == EXPANSION_CYCLE && span.has(cycle) {
                self.advancing ^= self.running & registers[SPRITE_TALL];
            }
        }
        if span.has(timing.first_sprite_cycle) {
            self.counters = self.bases;
            self.feed.shown = self.running & (self.feed.shown | due);
        }
        self.fetch(fetched & FETCHED_LATE, registers, memory);
        if fetched & 1 != 0 && mem::take(&mut self.late_start) {
            self.feed.data[0] |= u32::from_be_bytes([UNDRIVEN, 0, 0, 0]);
        }
    }

    /// The sprites whose DMA will outlast the next `ADVANCE_CYCLE`.
    #[inline]
    fn continuing(&self) -> u8 {
        self.running & !(self.advancing & lanes_equal(self.counters, SPRITE_BYTES))
    }

    /// The sprites that start in the line, unless they are running already.
    #[inline]
    pub fn due(&self, line: u16, registers: &Registers) -> u8 {
        registers[SPRITE_ENABLE] & lanes_equal(self.y, line as u8)
    }

    fn start(&mut self, sprites: u8, is_late: bool, a_line_ago: Cycle) {
        self.running |= sprites;
        self.advancing |= sprites;
        self.late_start |= is_late && sprites & 1 != 0;
        set_lanes(&mut self.bases, sprites, 0);
        for sprite in each_bit(sprites & !self.feed.shown) {
            let [first, last] = self.overheard[sprite]
                .map(|(when, value)| if when >= a_line_ago { value } else { UNDRIVEN });
            let stray = u32::from_be_bytes([first, self.idle_bytes[sprite], last, 0]);
            (self.feed.data[sprite], self.feed.stray[sprite]) = (stray, stray);
        }
    }

    /// The accesses of sprites that have no DMA.
    #[inline(always)]
    pub fn fetch_idle(&mut self, sprites: u8, memory: &VideoMemory) {
        set_lanes(
            &mut self.idle_bytes,
            sprites,
            splat(memory.read(IDLE_ADDRESS)),
        );
    }

    #[inline(always)]
    fn fetch(&mut self, sprites: u8, registers: &Registers, memory: &VideoMemory) {
        if sprites & !self.running != 0 {
            self.fetch_idle(sprites & !self.running, memory);
        }
        let sprites = sprites & self.running;
        if sprites == 0 {
            return;
        }
        let pointers: &[u8; SPRITES] = memory.area(Self::pointer_address(0, registers));
        for sprite in each_bit(sprites) {
            let data: &[u8; BLOCK] = memory.area(BLOCK * Address::from(pointers[sprite]));
            let first = usize::from(self.counters[sprite]) % BLOCK;
            let wrapping = || array::from_fn(|offset| data[(first + offset) % BLOCK]);
            let bytes = data[first..]
                .first_chunk()
                .copied()
                .unwrap_or_else(wrapping);
            self.feed.data[sprite] = u32::from_be_bytes(bytes) & Feed::PIXELS;
        }
        let advanced = after_a_line(self.counters);
        set_lanes(&mut self.counters, sprites, u64::from_le_bytes(advanced));
    }

    pub fn pointer_address(sprite: usize, registers: &Registers) -> Address {
        registers.matrix_base() + POINTERS_OFFSET + sprite
    }

    /// The address of the middle byte of a fetch that has just ended.
    pub fn last_address(
        &self,
        sprite: usize,
        registers: &Registers,
        read: impl FnOnce(Address) -> u8,
    ) -> Address {
        if self.running >> sprite & 1 == 0 {
            return IDLE_ADDRESS;
        }
        let pointer = read(Self::pointer_address(sprite, registers));
        let middle = self.counters[sprite].wrapping_sub(BYTES_PER_LINE - 1);
        BLOCK * Address::from(pointer) + Address::from(middle) % BLOCK
    }
}

/// Each counter after the three bytes of a line.
#[inline]
fn after_a_line(counters: [u8; SPRITES]) -> [u8; SPRITES] {
    let counted = u64::from_le_bytes(counters) + splat(BYTES_PER_LINE);
    (counted & splat(BLOCK as u8 - 1)).to_le_bytes()
}

/// The CPU's accesses.
impl SpriteDma {
    pub fn set_y(&mut self, sprite: usize, y: u8) {
        self.y[sprite] = y;
    }

    /// A sprite that is not tall has its expansion flip-flop held set.
    pub fn set_tall(&mut self, tall: u8, cycle: usize) {
        if cycle == CRUNCH_CYCLE {
            let (counters, bases) = (
                u64::from_le_bytes(self.counters),
                u64::from_le_bytes(self.bases),
            );
            let crunched = blend(splat(CRUNCH_ANDS), counters & bases, counters | bases);
            set_lanes(&mut self.counters, !tall & !self.advancing, crunched);
        }
        self.advancing |= !tall;
    }

    /// A register's value crosses the same lines as sprite data.
    #[inline]
    pub fn overhear(&mut self, value: u8, now: Cycle, cycle: usize, timing: &Timing) {
        if let Some(slot) = (self.overheard.as_flattened_mut()).get_mut(timing.sprite_slot(cycle)) {
            *slot = (now, value);
        }
    }
}

impl SpriteDma {
    pub fn fields(&mut self, fields: &mut Fields, registers: &Registers) {
        let are_in_block =
            |counters: &[u8; SPRITES]| counters.iter().all(|&counter| counter <= SPRITE_BYTES);
        self.y = array::from_fn(|sprite| registers[2 * sprite as u8 + 1]);
        fields.such_that("mc", &mut self.counters, are_in_block);
        fields.such_that("mc_base", &mut self.bases, are_in_block);
        fields.any("running", &mut self.running);
        fields.any("advancing", &mut self.advancing);
        fields.any("late_start", &mut self.late_start);
        fields.any("idle_bytes", &mut self.idle_bytes);
        fields.any("register_accesses", &mut self.overheard);
        fields.any("feed", &mut self.feed);
    }
}
