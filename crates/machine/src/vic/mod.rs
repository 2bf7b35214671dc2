//! The VIC-II: raster, bad lines and text, a line at a time.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{Cycle, Model, Standard};

const WIDTH: usize = 384;

/// What the chip sees on its buses.
pub struct VideoMemory<'a> {
    /// The 16 KiB bank, with ROMs mapped in.
    pub blocks: [&'a [u8; 4096]; 4],
    /// Colour RAM.
    pub colour: &'a [u8; 1024],
    /// What the halted CPU leaves on the data bus.
    pub cpu_bus: u8,
}

impl VideoMemory<'_> {
    fn read(&self, address: usize) -> u8 {
        self.blocks[address >> 12 & 3][address & 0xfff]
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Vic {
    standard: Standard,
    now: Cycle,
    #[serde(with = "serde_bytes")]
    registers: [u8; 64],
    drawing: bool,
    #[serde(skip)]
    frame: Vec<u8>,
}

impl Vic {
    pub fn new(_model: Model, standard: Standard) -> Vic {
        Vic {
            standard,
            now: 0,
            registers: [0; 64],
            drawing: true,
            frame: vec![0; WIDTH * 272],
        }
    }

    fn line_cycles(&self) -> Cycle {
        self.standard.cycles_per_line() as Cycle
    }

    fn frame_cycles(&self) -> Cycle {
        self.line_cycles() * self.standard.lines() as Cycle
    }

    fn height_and_top(&self) -> (usize, usize) {
        if self.line_cycles() == 63 {
            (272, 35)
        } else {
            (247, 23)
        }
    }

    fn next_match(&self) -> Cycle {
        let line = Cycle::from(self.registers[0x12]) | Cycle::from(self.registers[0x11] >> 7) << 8;
        let offset = (line * self.line_cycles()).max(1);
        let at = self.frame_count() * self.frame_cycles() + offset;
        match at {
            _ if offset >= self.frame_cycles() => Cycle::MAX,
            _ if at > self.now => at,
            _ => at + self.frame_cycles(),
        }
    }

    pub fn catch_up(&mut self, now: Cycle, memory: &VideoMemory) {
        self.registers[0x19] |= u8::from(self.next_match() <= now);
        if self.drawing && self.next_frame() <= now {
            self.draw(memory);
        }
        self.now = now;
    }

    fn draw(&mut self, memory: &VideoMemory) {
        let (_, top) = self.height_and_top();
        self.frame.clear();
        self.frame.resize(WIDTH * 272, self.registers[0x20] & 15);
        let pointers = usize::from(self.registers[0x18]);
        for (y, x) in (0..200).flat_map(|y| (0..320).map(move |x| (y, x))) {
            let cell = y / 8 * 40 + x / 8;
            let code = usize::from(memory.read(pointers >> 4 << 10 | cell));
            let set = memory.read((pointers & 14) << 10 | code << 3 | y & 7) << (x & 7) >= 0x80;
            self.frame[(y + top) * WIDTH + x + 32] = 15
                & if set {
                    memory.colour[cell]
                } else {
                    self.registers[0x21]
                };
        }
    }

    pub fn read(&mut self, register: u8) -> u8 {
        self.peek(register)
    }

    pub fn peek(&self, register: u8) -> u8 {
        let value = self.registers[usize::from(register & 63)];
        let [low, high] = self.raster().0.to_le_bytes();
        match register & 63 {
            0x11 => value & 0x7f | high << 7,
            0x12 => low,
            0x13 | 0x14 | 0x1e | 0x1f => 0,
            0x16 => value | 0xc0,
            0x18 => value | 1,
            0x19 => value | 0x70 | u8::from(self.irq()) << 7,
            0x1a | 0x20..=0x2e => value | 0xf0,
            0x2f.. => 0xff,
            _ => value,
        }
    }

    pub fn write(&mut self, register: u8, value: u8) {
        match register & 63 {
            0x19 => self.registers[0x19] &= !value,
            register => self.registers[usize::from(register)] = value,
        }
    }

    pub fn irq(&self) -> bool {
        self.registers[0x19] & self.registers[0x1a] != 0
    }

    pub fn next_irq(&self) -> Cycle {
        if self.registers[0x1a] & 1 != 0 {
            self.next_match()
        } else {
            Cycle::MAX
        }
    }

    pub fn next_stall(&self) -> Range<Cycle> {
        let control = Cycle::from(self.registers[0x11]);
        let frame = self.frame_count() * self.frame_cycles();
        (0..25)
            .map(|row| frame + (0x30 + (control & 7) + row * 8) * self.line_cycles())
            .map(|line| line + 11..line + 54)
            .find(|stall| control & 0x10 != 0 && stall.end > self.now)
            .unwrap_or(self.next_frame()..self.next_frame())
    }

    pub fn last_fetch(&self, memory: &VideoMemory) -> u8 {
        memory.read(0x3fff)
    }

    pub fn graphics_on_show(&self) -> u64 {
        0
    }

    pub fn set_light_pen(&mut self, _low: bool) {}

    pub fn set_drawing(&mut self, on: bool) {
        self.drawing = on;
    }

    pub fn frame(&self) -> &[u8] {
        &self.frame[..WIDTH * self.height_and_top().0]
    }

    pub fn frame_count(&self) -> u64 {
        self.now / self.frame_cycles()
    }

    pub fn next_frame(&self) -> Cycle {
        (self.frame_count() + 1) * self.frame_cycles()
    }

    pub fn raster(&self) -> (u16, u8) {
        let at = self.now % self.frame_cycles();
        (
            (at / self.line_cycles()) as u16,
            (at % self.line_cycles()) as u8 + 1,
        )
    }
}
