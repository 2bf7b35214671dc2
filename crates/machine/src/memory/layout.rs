//! The PLA: which chip answers in each 4 KiB block of the CPU's address space.

use super::{BLOCK_SIZE, BLOCKS, IO_BLOCK};
use crate::expansion::{CartridgeMode, Windows};

const LORAM: u8 = 0x01;
const HIRAM: u8 = 0x02;
const CHAREN: u8 = 0x04;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Ram,
    Basic,
    Kernal,
    Chargen,
    /// A page of the cartridge's ROM.
    Cartridge(u8),
    /// The same, in a cartridge that reacts to being read there.
    SensedCartridge(u8),
    Io,
    /// Nothing at all.
    Open,
}

impl Source {
    /// Whether a read needs more than a copy of the memory.
    pub fn is_active(self) -> bool {
        matches!(self, Self::Io | Self::Open | Self::SensedCartridge(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    pub blocks: [Source; BLOCKS],
    /// In Ultimax mode writes do not fall through to the RAM beneath, and the VIC-II sees the cartridge.
    pub ultimax: bool,
}

impl Layout {
    pub fn new(port: u8, cartridge: Windows) -> Self {
        let [loram, hiram, charen] = [LORAM, HIRAM, CHAREN].map(|line| port & line != 0);
        let Windows {
            mode,
            pages,
            senses_reads,
        } = cartridge;
        let [mut low, high] = pages.map(Source::Cartridge);
        if senses_reads {
            low = Source::SensedCartridge(pages[0]);
        }
        let ultimax = mode == CartridgeMode::Ultimax;
        let rom_16k = mode == CartridgeMode::Rom16K;

        let mut blocks = [Source::Ram; BLOCKS];
        if ultimax {
            blocks[0x1..].fill(Source::Open);
            blocks[0x8..=0x9].fill(low);
            blocks[IO_BLOCK] = Source::Io;
            blocks[0xe..=0xf].fill(high);
            return Self { blocks, ultimax };
        }
        if loram && hiram && mode != CartridgeMode::Off {
            blocks[0x8..=0x9].fill(low);
        }
        if hiram && rom_16k {
            blocks[0xa..=0xb].fill(high);
        } else if hiram && loram {
            blocks[0xa..=0xb].fill(Source::Basic);
        }
        if charen && (hiram || loram) {
            blocks[IO_BLOCK] = Source::Io;
        } else if hiram || (loram && !rom_16k) {
            blocks[IO_BLOCK] = Source::Chargen;
        }
        if hiram {
            blocks[0xe..=0xf].fill(Source::Kernal);
        }
        Self { blocks, ultimax }
    }

    pub fn source(&self, address: u16) -> Source {
        self.blocks[usize::from(address) / BLOCK_SIZE]
    }

    #[inline]
    pub fn has_io(&self) -> bool {
        self.blocks[IO_BLOCK] == Source::Io
    }

    /// Whether a write to a block that reads from `source` lands in RAM.
    pub fn writes_ram(&self, source: Source) -> bool {
        source == Source::Ram || (source != Source::Io && !self.ultimax)
    }
}

#[cfg(test)]
mod tests {
    use super::Source::*;
    use super::*;

    /// What answers at `$8000`, `$A000`, `$D000` and `$E000`, for each value of the banking lines.
    fn table(mode: CartridgeMode) -> [[Source; 4]; 8] {
        let cartridge = Windows::bank_16k(mode, 0);
        std::array::from_fn(|port| {
            [0x8000, 0xa000, 0xd000, 0xe000]
                .map(|address| Layout::new(port as u8, cartridge).source(address))
        })
    }

    #[test]
    fn without_a_cartridge() {
        let expected = [
            [Ram, Ram, Ram, Ram],
            [Ram, Ram, Chargen, Ram],
            [Ram, Ram, Chargen, Kernal],
            [Ram, Basic, Chargen, Kernal],
            [Ram, Ram, Ram, Ram],
            [Ram, Ram, Io, Ram],
            [Ram, Ram, Io, Kernal],
            [Ram, Basic, Io, Kernal],
        ];
        assert_eq!(table(CartridgeMode::Off), expected);
    }

    #[test]
    fn a_16k_cartridge_replaces_basic() {
        let table = table(CartridgeMode::Rom16K);
        assert_eq!(table[7], [Cartridge(0), Cartridge(1), Io, Kernal]);
        assert_eq!(table[6], [Ram, Cartridge(1), Io, Kernal]);
        assert_eq!(table[1], [Ram; 4]);
    }

    #[test]
    fn ultimax_ignores_the_port() {
        assert_eq!(
            table(CartridgeMode::Ultimax),
            [[Cartridge(0), Open, Io, Cartridge(1)]; 8]
        );
    }
}
