//! The registers as they were last written, and the meaning of their bits.

use std::ops::{Index, IndexMut};

use super::memory::Address;

/// Each sprite's X, then its Y.
pub const LAST_POSITION: u8 = 0x0f;
pub const SPRITE_X_HIGH: u8 = 0x10;
pub const CONTROL_Y: u8 = 0x11;
pub const RASTER: u8 = 0x12;
pub const LIGHT_PEN_X: u8 = 0x13;
pub const LIGHT_PEN_Y: u8 = 0x14;
pub const SPRITE_ENABLE: u8 = 0x15;
pub const CONTROL_X: u8 = 0x16;
pub const SPRITE_TALL: u8 = 0x17;
pub const POINTERS: u8 = 0x18;
pub const IRQ_LATCH: u8 = 0x19;
pub const IRQ_ENABLE: u8 = 0x1a;
pub const SPRITE_BEHIND: u8 = 0x1b;
pub const SPRITE_MULTICOLOUR: u8 = 0x1c;
pub const SPRITE_WIDE: u8 = 0x1d;
pub const SPRITE_COLLISIONS: u8 = 0x1e;
pub const BACKGROUND_COLLISIONS: u8 = 0x1f;
pub const BORDER_COLOUR: u8 = 0x20;
pub const BACKGROUND_0: u8 = 0x21;
pub const BACKGROUND_3: u8 = 0x24;
pub const SHARED_COLOUR_0: u8 = 0x25;
pub const SHARED_COLOUR_1: u8 = 0x26;
pub const SPRITE_COLOUR_0: u8 = 0x27;
pub const SPRITE_COLOUR_7: u8 = 0x2e;

pub const REGISTER_COUNT: u8 = 0x40;
pub const COLOUR_BITS: u8 = 0x0f;

/// In `CONTROL_Y`.
pub const RASTER_HIGH: u8 = 0x80;
const DISPLAY_ENABLE: u8 = 0x10;
/// In both control registers.
const FULL_SIZE: u8 = 0x08;
pub const SCROLL: u8 = 0x07;

/// A combination of the three mode bits, each where its control register has it.
pub type Mode = u8;
pub const EXTENDED: Mode = 0x40;
pub const BITMAP: Mode = 0x20;
pub const MULTICOLOUR: Mode = 0x10;
/// The two that decide where graphics are fetched from.
pub const FETCH_MODE: Mode = EXTENDED | BITMAP;

/// Some registers, as one bit for each.
#[derive(Clone, Copy)]
pub struct RegisterSet(u64);

impl RegisterSet {
    pub const fn of(registers: &[u8]) -> Self {
        match registers {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first | Self::of(rest).0),
        }
    }

    #[inline(always)]
    pub fn has(self, register: u8) -> bool {
        self.0 >> (register % REGISTER_COUNT) & 1 != 0
    }
}

#[inline]
pub fn is_sprite_y(register: u8) -> bool {
    register % REGISTER_COUNT <= LAST_POSITION && !register.is_multiple_of(2)
}

/// Whether each byte is the number of a colour.
pub fn are_colours<const N: usize>(bytes: &[u8; N]) -> bool {
    bytes.iter().all(|&byte| byte <= COLOUR_BITS)
}

/// The bits of a register that do not exist, and read as 1.
#[inline]
pub fn unused_bits(register: u8) -> u8 {
    match register {
        CONTROL_X => 0xc0,
        POINTERS => 0x01,
        IRQ_LATCH => 0x70,
        IRQ_ENABLE | BORDER_COLOUR..=SPRITE_COLOUR_7 => 0xf0,
        ..BORDER_COLOUR => 0,
        _ => 0xff,
    }
}

#[derive(Clone, PartialEq)]
pub struct Registers {
    pub bytes: [u8; REGISTER_COUNT as usize],
}

impl Default for Registers {
    fn default() -> Self {
        Self { bytes: [0; _] }
    }
}

impl Index<u8> for Registers {
    type Output = u8;

    #[inline]
    fn index(&self, register: u8) -> &u8 {
        &self.bytes[usize::from(register % REGISTER_COUNT)]
    }
}

impl IndexMut<u8> for Registers {
    #[inline]
    fn index_mut(&mut self, register: u8) -> &mut u8 {
        &mut self.bytes[usize::from(register % REGISTER_COUNT)]
    }
}

impl Registers {
    pub fn sprite_x(&self, sprite: usize) -> u16 {
        u16::from_le_bytes([self.bytes[2 * sprite], self[SPRITE_X_HIGH] >> sprite & 1])
    }

    #[inline]
    pub fn raster_compare(&self) -> u16 {
        u16::from_le_bytes([self[RASTER], self[CONTROL_Y] / RASTER_HIGH])
    }

    #[inline]
    pub fn display_enabled(&self) -> bool {
        self[CONTROL_Y] & DISPLAY_ENABLE != 0
    }

    #[inline]
    pub fn has_25_rows(&self) -> bool {
        self[CONTROL_Y] & FULL_SIZE != 0
    }

    #[inline]
    pub fn has_40_columns(&self) -> bool {
        self[CONTROL_X] & FULL_SIZE != 0
    }

    #[inline]
    pub fn scroll_y(&self) -> u16 {
        u16::from(self[CONTROL_Y] & SCROLL)
    }

    pub fn scroll_x(&self) -> u8 {
        self[CONTROL_X] & SCROLL
    }

    #[inline]
    pub fn fetch_mode(&self) -> Mode {
        self[CONTROL_Y] & FETCH_MODE
    }

    #[inline]
    pub fn matrix_base(&self) -> Address {
        Address::from(self[POINTERS] & 0xf0) << 6
    }

    #[inline]
    pub fn characters_base(&self) -> Address {
        Address::from(self[POINTERS] & 0x0e) << 10
    }

    #[inline]
    pub fn bitmap_base(&self) -> Address {
        Address::from(self[POINTERS] & 0x08) << 10
    }
}
