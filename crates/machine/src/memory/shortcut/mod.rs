//! The CPU's fast way to memory: a flat copy of what it sees, and tables of where that will not do.
//!
//! Everything here is derived from the machine's state, so none of it is saved. It is made for one
//! layout, and keeps up with RAM while the machine is in another.

mod guards;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use breadbin_translator::{Reads, View, Wiring, Writes};

use super::{ADDRESSES, BLOCK_SIZE, BLOCKS, IO_BLOCK, Layout, Memory, Port, Source};
use crate::expansion::Reu;
use crate::watch::Watches;
use guards::Pages;

const PAGES: usize = 256;
const PAGES_PER_BLOCK: usize = PAGES / BLOCKS;
const COLOUR_PAGES: RangeInclusive<usize> = 0xd8..=0xdb;
/// How far past its opcode an instruction's operand reaches.
const OPERAND_REACH: usize = 2;

const WIRING: Wiring = Wiring {
    chips: (IO_BLOCK * BLOCK_SIZE) as u16..((IO_BLOCK + 1) * BLOCK_SIZE) as u16,
    ports: Port::DATA + 1,
    shares_memory: true,
};

/// What a write to a page must do.
#[derive(Clone, Copy, PartialEq)]
enum Write {
    Ram,
    /// Screen memory, which is plain until the next bad line.
    Matrix,
    /// RAM that is under a ROM, or that the VIC-II reads only in or after a stall.
    RamBetweenStalls,
    Colour,
    /// It concerns a chip or a watch.
    Slow,
}

#[derive(Clone)]
pub struct Shortcut {
    /// Its slow opcodes are those that are watched, or may have bytes that come from a chip.
    pub view: View,
    writes: [Write; PAGES],
    watched_writes: [bool; PAGES],
    watched_reads: [bool; PAGES],
    /// The pages whose change would show in pixels that are not drawn yet.
    on_show: Pages,
    /// The pages that the VIC-II may read before the end of a coast: in bad lines, and at other times.
    matrix: Pages,
    fetched_later: Pages,
    /// The first of the sprites' pointers, which are in the matrix but are read in every line.
    pointers: Option<u16>,
    layout: Layout,
    /// Whether a write to the last page may start a transfer.
    has_reu: bool,
}

impl Shortcut {
    /// One that is yet to be [made](Self::remake).
    #[inline(always)]
    pub fn empty(layout: Layout) -> Self {
        Self {
            view: View::new(WIRING),
            writes: [Write::Slow; PAGES],
            watched_writes: [false; PAGES],
            watched_reads: [false; PAGES],
            on_show: Pages::default(),
            matrix: Pages::default(),
            fetched_later: Pages::default(),
            pointers: None,
            layout,
            has_reu: false,
        }
    }

    /// Follows any change at all.
    pub fn remake(&mut self, memory: &Memory, watches: &Watches) {
        (self.layout, self.has_reu) = (memory.layout(), memory.expansion.reu.is_some());
        (0..BLOCKS).for_each(|block| self.copy_block(block, memory));
        self.set_watches(watches);
    }

    #[inline]
    pub fn fits(&self, layout: &Layout) -> bool {
        self.layout == *layout
    }

    /// Whether following `layout` would copy any memory.
    pub fn must_copy_for(&self, layout: &Layout) -> bool {
        self.layout.blocks.map(shown) != layout.blocks.map(shown)
    }

    /// Whether any read in the page of `address` is watched.
    #[inline(always)]
    pub fn has_watched_reads(&self, address: u16) -> bool {
        self.watched_reads[page(address)]
    }

    #[inline(always)]
    pub fn has_watched_writes(&self, address: u16) -> bool {
        self.watched_writes[page(address)]
    }

    /// Whether this is colour RAM with no watch near it, which the VIC-II reads only in a stall.
    #[inline(always)]
    pub fn is_colour(&self, address: u16) -> bool {
        self.writes[page(address)] == Write::Colour
    }

    /// The same for RAM.
    #[inline(always)]
    pub fn is_unread_between_stalls(&self, address: u16) -> bool {
        matches!(
            self.writes[page(address)],
            Write::Matrix | Write::RamBetweenStalls
        )
    }

    /// Writes to RAM, whether or not the CPU sees it there.
    #[inline]
    pub fn write_ram(&mut self, memory: &mut Memory, address: u16, value: u8) {
        memory.ram[usize::from(address)] = value;
        if address > Port::DATA && shown(self.layout.source(address)) == Source::Ram {
            self.view.set(address, value);
        }
    }

    pub fn set_port_registers(&mut self, [direction, data]: [u8; 2]) {
        self.view.set(Port::DIRECTION, direction);
        self.view.set(Port::DATA, data);
    }

    /// Follows a change of the banking lines or of the cartridge's bank.
    pub fn follow_layout(&mut self, memory: &Memory, watches: &Watches) {
        let before = std::mem::replace(&mut self.layout, memory.layout());
        let mut opcodes_changed = false;
        for (block, (old, new)) in before
            .blocks
            .into_iter()
            .zip(self.layout.blocks)
            .enumerate()
        {
            if shown(old) != shown(new) {
                self.copy_block(block, memory);
            }
            if old != new {
                self.classify_block(block);
                opcodes_changed |= block != IO_BLOCK && old.is_active() != new.is_active();
            }
        }
        // Entering or leaving Ultimax mode comes here too, and changes what every write does.
        if opcodes_changed {
            self.set_watches(watches);
        }
    }

    /// Follows a change in the contents of the cartridge's flash memory.
    pub fn follow_cartridge_rom(&mut self, memory: &Memory) {
        for block in 0..BLOCKS {
            if let Source::Cartridge(_) = self.layout.blocks[block] {
                self.copy_block(block, memory);
            }
        }
    }

    pub fn set_watches(&mut self, watches: &Watches) {
        self.view.set_slow_opcodes(0..ADDRESSES, false);
        for block in 0..BLOCKS {
            if self.may_hold_chips(block) {
                let addresses = block * BLOCK_SIZE - OPERAND_REACH..(block + 1) * BLOCK_SIZE;
                self.view.set_slow_opcodes(addresses, true);
            }
        }
        self.watched_writes.fill(false);
        self.watched_reads.fill(false);
        (0..BLOCKS).for_each(|block| self.classify_block(block));
        for &address in [&watches.instructions, &watches.writes, &watches.reads]
            .into_iter()
            .flatten()
        {
            self.follow_watch(watches, address);
        }
    }

    /// Until the next [`follow_watch`](Self::follow_watch) of this address.
    #[inline(always)]
    pub fn make_opcode_slow(&mut self, address: u16) {
        let at = usize::from(address);
        self.view.set_slow_opcodes(at..at + 1, true);
    }

    /// Follows a change in the watches on one address.
    pub fn follow_watch(&mut self, watches: &Watches, address: u16) {
        let at = usize::from(address);
        let meets_chips = [at, at + OPERAND_REACH]
            .into_iter()
            .any(|at| self.may_hold_chips(at / BLOCK_SIZE % BLOCKS));
        let is_slow = meets_chips || watches.instructions.contains(&address);
        self.view.set_slow_opcodes(at..at + 1, is_slow);
        let (page, source) = (page(address), self.layout.source(address));
        let in_page = |watched: &BTreeSet<u16>| {
            watched
                .range(address & 0xff00..=address | 0x00ff)
                .next()
                .is_some()
        };
        self.watched_reads[page] = in_page(&watches.reads);
        self.watched_writes[page] = in_page(&watches.writes);
        self.set_reads(page, source);
        self.set_write(page, source);
    }

    /// The I/O block counts even while it is banked out, which keeps banking cheap.
    fn may_hold_chips(&self, block: usize) -> bool {
        block == IO_BLOCK || self.layout.blocks[block].is_active()
    }

    fn copy_block(&mut self, block: usize, memory: &Memory) {
        let bytes = memory.block(block, self.layout.blocks[block]);
        self.view.copy(block * BLOCK_SIZE, bytes);
    }

    fn classify_block(&mut self, block: usize) {
        let source = self.layout.blocks[block];
        for page in block * PAGES_PER_BLOCK..(block + 1) * PAGES_PER_BLOCK {
            self.set_reads(page, source);
            self.set_write(page, source);
        }
    }

    fn classify_write(&mut self, page: usize) {
        self.set_write(page, self.layout.blocks[page / PAGES_PER_BLOCK]);
    }

    /// Unless they are watched, colour RAM and open space are slow only because they show the VIC-II's last fetch.
    #[inline(always)]
    fn set_reads(&mut self, page: usize, source: Source) {
        let reads = match source {
            Source::Io if COLOUR_PAGES.contains(&page) && !self.watched_reads[page] => Reads::Slow,
            Source::Open => Reads::Slow,
            _ if source.is_active() => Reads::Noticed,
            _ => Reads::Plain,
        };
        self.view.set_reads(page as u8, reads);
    }

    #[inline(always)]
    fn set_write(&mut self, page: usize, source: Source) {
        let write = match source {
            _ if self.watched_writes[page] => Write::Slow,
            _ if self.has_reu && page == self::page(Reu::TRIGGER) => Write::Slow,
            Source::Io if COLOUR_PAGES.contains(&page) => Write::Colour,
            _ if self.on_show.has(page) || !self.layout.writes_ram(source) => Write::Slow,
            Source::Ram if self.fetched_later.has(page) => Write::RamBetweenStalls,
            Source::Ram if self.matrix.has(page) => Write::Matrix,
            Source::Ram => Write::Ram,
            _ => Write::RamBetweenStalls,
        };
        self.writes[page] = write;
        let writes = match write {
            Write::Ram => Writes::Plain,
            Write::Matrix => Writes::Timed,
            _ => Writes::Slow,
        };
        self.view.set_writes(page as u8, writes);
    }
}

#[inline(always)]
fn page(address: u16) -> usize {
    usize::from(address >> 8)
}

/// What the flat copy holds for a block. Reads of I/O never use it, so RAM stays there, ready for when I/O is banked out.
fn shown(source: Source) -> Source {
    match source {
        Source::Io | Source::Open => Source::Ram,
        rom_or_ram => rom_or_ram,
    }
}
