//! The chip alone, with a test in the CPU's place.

mod border;
mod graphics;
mod laziness;
mod raster;
mod sprites;

use std::ops::Range;

use super::registers::*;
use super::timing::{VISIBLE_DOTS, X_ORIGIN};
use super::{Vic, VideoMemory};
use crate::{Cycle, Model, Standard};

const MATRIX: usize = 0x0400;
const CHARACTERS: usize = 0x2000;
const SPRITE_DATA: usize = 0x0800;
/// `$D011` and `$D016` for 25 rows of 40 characters.
const ROWS: u8 = 0x1b;
const COLUMNS: u8 = 0x08;

const BORDER: u8 = 14;
const BACKGROUND: u8 = 6;
const INK: u8 = 1;

#[derive(Clone)]
struct Bench {
    vic: Vic,
    ram: Vec<u8>,
    colour: [u8; 1024],
    has_chargen: bool,
}

impl Bench {
    /// A blank text screen of character 0, with solid sprites in colours 8 and up, all switched off.
    fn new(model: Model, standard: Standard) -> Self {
        let mut bench = Self {
            vic: Vic::new(model, standard),
            ram: vec![0; 0x4000],
            colour: [INK; _],
            has_chargen: false,
        };
        bench.vic.set_drawing(true);
        bench.write(&[(CONTROL_Y, ROWS), (CONTROL_X, COLUMNS), (POINTERS, 0x18)]);
        bench.write(&[(BORDER_COLOUR, BORDER), (BACKGROUND_0, BACKGROUND)]);
        for sprite in 0..8 {
            bench.write(&[(SPRITE_COLOUR_0 + sprite, 8 + sprite)]);
        }
        bench.ram[MATRIX + 0x3f8..][..8].fill((SPRITE_DATA / 64) as u8);
        bench.ram[SPRITE_DATA..][..64].fill(0xff);
        bench
    }

    fn pal() -> Self {
        Self::new(Model::C64, Standard::Pal)
    }

    fn with_memory<T>(&mut self, action: impl FnOnce(&mut Vic, &VideoMemory) -> T) -> T {
        let blocks = self.ram.as_chunks().0.first_chunk().unwrap().each_ref();
        let memory = VideoMemory {
            blocks,
            has_chargen: self.has_chargen,
            colour: &self.colour,
            cpu_bus: 0xa9,
        };
        action(&mut self.vic, &memory)
    }

    fn catch_up(&mut self, now: Cycle) {
        self.with_memory(|vic, memory| vic.catch_up(now, memory));
    }

    fn last_fetch(&mut self) -> u8 {
        self.fetch_at(self.vic.now())
    }

    fn fetch_at(&self, now: Cycle) -> u8 {
        let read = |address| self.ram[address];
        read(self.vic.address_at(now, read))
    }

    /// Runs on to the next time that the beam is there.
    fn at(&mut self, line: u16, cycle: usize) -> &mut Self {
        self.catch_up(self.vic.next_moment(line, cycle));
        self
    }

    fn write(&mut self, writes: &[(u8, u8)]) -> &mut Self {
        for &(register, value) in writes {
            self.vic.write(register, value, self.vic.now());
        }
        self
    }

    fn read(&mut self, register: u8) -> u8 {
        self.vic.read(register, self.vic.now())
    }

    fn place_sprite(&mut self, sprite: u8, x: u16, y: u8) -> &mut Self {
        let [low, high] = x.to_le_bytes();
        let high = self.read(SPRITE_X_HIGH) | high << sprite;
        let enabled = self.read(SPRITE_ENABLE) | 1 << sprite;
        self.write(&[
            (2 * sprite, low),
            (2 * sprite + 1, y),
            (SPRITE_X_HIGH, high),
            (SPRITE_ENABLE, enabled),
        ])
    }

    /// Gives character 0 the same pattern in all its lines.
    fn fill_pattern(&mut self, pattern: u8) -> &mut Self {
        self.ram[CHARACTERS..][..8].fill(pattern);
        self
    }

    /// The next stall as the line that it starts in, and its cycles counted on from there.
    fn stall(&self) -> (u16, Range<Cycle>) {
        let (stall, length) = (
            self.vic.next_stall(),
            Cycle::from(self.vic.standard.cycles_per_line()),
        );
        let (line, first) = (stall.start / length, stall.start % length + 1);
        (
            line as u16 % self.vic.timing().lines,
            first..first + stall.end - stall.start,
        )
    }

    fn finish_frame(&mut self) -> &mut Self {
        self.catch_up(self.vic.next_frame());
        self
    }

    /// Pixels of the last frame, by raster line and sprite X, as hexadecimal digits.
    fn pixels(&self, line: u16, xs: Range<usize>) -> String {
        let row = usize::from(line - self.vic.timing().first_visible_line);
        let origin = row * VISIBLE_DOTS.len() + X_ORIGIN - VISIBLE_DOTS.start;
        xs.map(|x| format!("{:x}", self.vic.frame()[origin + x]))
            .collect()
    }

    /// The lines of the display window that have the colour at an X.
    fn lines_with(&self, colour: u8, x: usize) -> Vec<u16> {
        (51..251)
            .filter(|&line| self.pixels(line, x..x + 1) == format!("{colour:x}"))
            .collect()
    }
}
