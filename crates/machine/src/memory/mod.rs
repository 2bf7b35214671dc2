//! RAM, ROM and colour RAM, and how the CPU and the VIC-II each see them.

mod layout;
mod port;
mod shortcut;
mod video;

use std::hint::select_unpredictable;
use std::sync::Arc;

use breadbin_state::{Fields, Record};
use serde::{Deserialize, Serialize};

pub use layout::{Layout, Source};
pub use port::Port;
pub use shortcut::Shortcut;
pub use video::VideoMemory;

use crate::Model;
use crate::expansion::ExpansionPort;

pub const ADDRESSES: usize = 0x1_0000;
const BLOCK_SIZE: usize = 0x1000;
const BLOCKS: usize = ADDRESSES / BLOCK_SIZE;
const IO_BLOCK: usize = 0xd;
const BLOCKS_PER_VIDEO_BANK: usize = 4;
/// The blocks of a video bank in which ROMs can appear.
const CHARGEN_VIDEO_BLOCK: usize = 1;
const ULTIMAX_VIDEO_BLOCK: usize = 3;
const COLOUR_CELLS: usize = 0x400;
/// Colour RAM is four bits wide.
pub const COLOUR_BITS: u8 = 0x0f;

type Block = [u8; BLOCK_SIZE];

/// The firmware: any three images of the right sizes.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roms {
    /// Seen at `$E000`.
    #[serde(with = "serde_bytes")]
    pub kernal: [u8; 0x2000],
    /// Seen at `$A000`.
    #[serde(with = "serde_bytes")]
    pub basic: [u8; 0x2000],
    /// The two character sets.
    #[serde(with = "serde_bytes")]
    pub chargen: [u8; 0x1000],
}

#[derive(Clone, PartialEq)]
pub struct Memory {
    pub ram: [u8; ADDRESSES],
    colour: [u8; COLOUR_CELLS],
    pub roms: Arc<Roms>,
    pub port: Port,
    pub expansion: ExpansionPort,
    /// The quarter of RAM that the VIC-II sees, counted from address 0.
    pub video_bank: u8,
    /// What a CPU halted by a forced bad line leaves on the data bus.
    pub cpu_bus: u8,
}

impl Memory {
    pub fn new(model: Model, roms: Roms) -> Self {
        Self {
            ram: std::array::from_fn(power_on_byte),
            colour: [0; COLOUR_CELLS],
            roms: Arc::new(roms),
            port: Port::new(model),
            expansion: ExpansionPort::default(),
            video_bank: 0,
            cpu_bus: 0,
        }
    }

    pub fn layout(&self) -> Layout {
        Layout::new(self.port.driven(), self.expansion.windows())
    }

    pub fn colour(&self, address: u16) -> u8 {
        self.colour[usize::from(address) % COLOUR_CELLS]
    }

    pub fn set_colour(&mut self, address: u16, value: u8) {
        self.colour[usize::from(address) % COLOUR_CELLS] = value & COLOUR_BITS;
    }

    /// The byte that `source` gives at `address`.
    #[inline]
    pub fn byte(&self, address: u16, source: Source) -> u8 {
        let address = usize::from(address);
        if source == Source::Ram {
            self.ram[address]
        } else {
            self.block(address / BLOCK_SIZE, source)[address % BLOCK_SIZE]
        }
    }

    /// The bytes of block `number` when `source` answers there; for I/O and open space, the RAM beneath.
    fn block(&self, number: usize, source: Source) -> &Block {
        let half = number % 2;
        match source {
            Source::Ram | Source::Io | Source::Open => &self.ram.as_chunks().0[number % BLOCKS],
            Source::Basic => &self.roms.basic.as_chunks().0[half],
            Source::Kernal => &self.roms.kernal.as_chunks().0[half],
            Source::Chargen => &self.roms.chargen,
            Source::Cartridge(page) | Source::SensedCartridge(page) => {
                &self.expansion.page(page).as_chunks().0[half]
            }
        }
    }

    /// The 16 KiB that the VIC-II sees.
    #[inline]
    pub fn video(&self, layout: &Layout) -> VideoMemory<'_> {
        let block = |number| self.video_block(layout, number);
        VideoMemory {
            blocks: [block(0), block(1), block(2), block(3)],
            has_chargen: self.vic_sees_chargen(layout),
            colour: &self.colour,
            cpu_bus: self.cpu_bus,
        }
    }

    /// One byte of that.
    #[inline]
    pub fn video_byte(&self, layout: &Layout, address: usize) -> u8 {
        self.video_block(layout, address / BLOCK_SIZE)[address % BLOCK_SIZE]
    }

    #[inline(always)]
    fn video_block(&self, layout: &Layout, number: usize) -> &Block {
        if layout.ultimax && number == ULTIMAX_VIDEO_BLOCK {
            return self.ultimax_video_block(layout);
        }
        let first = usize::from(self.video_bank) * BLOCKS_PER_VIDEO_BANK;
        select_unpredictable(
            self.vic_sees_chargen(layout) & (number == CHARGEN_VIDEO_BLOCK),
            &self.roms.chargen,
            &self.ram.as_chunks().0[(first + number) % BLOCKS],
        )
    }

    #[cold]
    fn ultimax_video_block(&self, layout: &Layout) -> &Block {
        self.block(BLOCKS - 1, layout.blocks[BLOCKS - 1])
    }

    #[inline]
    fn vic_sees_chargen(&self, layout: &Layout) -> bool {
        !layout.ultimax && self.video_bank.is_multiple_of(2)
    }

    /// Of the given pages of the video bank, those where the VIC-II sees RAM.
    fn video_ram(&self, layout: &Layout, pages: u64) -> u64 {
        const CHARGEN_PAGES: u64 = 0xffff << 16;
        if self.vic_sees_chargen(layout) {
            pages & !CHARGEN_PAGES
        } else {
            pages
        }
    }
}

/// At power-on, dynamic RAM holds stripes of $00 and $FF, because half of its cells store their bit inverted.
fn power_on_byte(address: usize) -> u8 {
    let stripe = (address + 2) / 4 + address / 0x4000;
    if stripe.is_multiple_of(2) { 0x00 } else { 0xff }
}

impl Record for Roms {
    fn fields(&mut self, fields: &mut Fields) {
        fields.any("kernal", &mut self.kernal);
        fields.any("basic", &mut self.basic);
        fields.any("chargen", &mut self.chargen);
    }
}

impl Record for Memory {
    fn fields(&mut self, fields: &mut Fields) {
        fields.any("ram", &mut self.ram);
        fields.such_that("colour", &mut self.colour, |cells| {
            cells.iter().all(|&cell| cell <= COLOUR_BITS)
        });
        fields.any("roms", Arc::make_mut(&mut self.roms));
        fields.any("port", &mut self.port);
        fields.any("cpu_bus", &mut self.cpu_bus);
    }
}
