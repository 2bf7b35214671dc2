//! The CPU's reads and writes, each sent to the memory or chip that answers it.

use std::hint::cold_path;

use breadbin_cpu::{Access, Bus, Transfer};
use breadbin_translator::Reads;

use super::Board;
use crate::memory::{Port, Source};

impl Bus for Board {
    #[inline]
    fn read(&mut self, address: u16) -> u8 {
        if self.layout.source(address) == Source::Io {
            self.watches.note_read(address);
        }
        self.load(address)
    }

    #[inline]
    fn write(&mut self, address: u16, value: u8) {
        self.store(address, value);
        self.watches.note_write(address, value);
    }

    #[inline(always)]
    fn try_read(&mut self, access: Access, address: u16, left: u32) -> Option<u8> {
        let view = &self.shortcut.view;
        match access {
            Access::Opcode if view.stops_before(address, left) => None,
            Access::Fragile => None,
            Access::Data if view.reads(address) != Reads::Plain => {
                cold_path();
                self.read_in_run(address, left)
            }
            Access::Dummy if view.reads(address) == Reads::Noticed => {
                cold_path();
                self.read_in_run(address, left)
            }
            _ => Some(view.byte(address)),
        }
    }

    #[inline(always)]
    fn note_transfer(&mut self, transfer: Transfer, from: u16, to: u16) {
        self.watch_transfer(transfer, from, to);
    }

    #[inline(always)]
    fn try_write(&mut self, access: Access, address: u16, value: u8, left: u32) -> Option<()> {
        self.shortcut.view.note_write(left);
        if self.shortcut.view.try_set(address, value, left) {
            self.memory.ram[usize::from(address)] = value;
            Some(())
        } else if access == Access::Data {
            self.write_in_run(address, value, left)
        } else {
            None
        }
    }
}

/// Accesses that the shortcut cannot serve, but that need not end a run, because they change no pin and no forecast.
impl Board {
    #[inline(never)]
    fn read_in_run(&mut self, address: u16, left: u32) -> Option<u8> {
        self.count_back_from_run_end(left);
        let is_plain = !self.is_ba_low() && !self.shortcut.has_watched_reads(address);
        if is_plain
            && matches!(self.layout.source(address), Source::Io)
            && let Some(value) = self.poll_io(address)
        {
            return Some(value);
        }
        self.read_if_quiet(address, left)
    }

    #[cold]
    #[inline(never)]
    fn read_if_quiet(&mut self, address: u16, left: u32) -> Option<u8> {
        self.set_time_in_run(left);
        let is_quiet = self.layout.source(address) == Source::Io && self.is_quiet_read(address);
        is_quiet.then(|| self.read_io(address))
    }

    #[inline(never)]
    fn write_in_run(&mut self, address: u16, value: u8, left: u32) -> Option<()> {
        self.count_back_from_run_end(left);
        if self.shortcut.is_colour(address) && !self.is_ba_low() {
            self.memory.set_colour(address, value);
            return Some(());
        }
        self.write_if_quiet(address, value, left)
    }

    #[inline(never)]
    fn write_if_quiet(&mut self, address: u16, value: u8, left: u32) -> Option<()> {
        self.set_time_in_run(left);
        // A coast has guarded the pages that the pointers led to when it began.
        if self.is_coasting() && self.shortcut.is_pointer(address) {
            return None;
        }
        if self.shortcut.is_unread_between_stalls(address) && !self.is_ba_low() {
            self.shortcut.write_ram(&mut self.memory, address, value);
            return Some(());
        }
        self.store_if_quiet(address, value)
    }

    #[inline(always)]
    pub(super) fn is_write_watched(&self, address: u16) -> bool {
        self.shortcut.has_watched_writes(address) && self.watches.writes.contains(&address)
    }

    #[inline]
    fn store_if_quiet(&mut self, address: u16, value: u8) -> Option<()> {
        if self.try_serial_write(address, value) {
            return Some(());
        }
        let is_quiet = match self.layout.source(address) {
            Source::Io => {
                self.is_quiet_write(address)
                    || self.only_moves_graphics(address, value)
                    || self.only_moves_sprite(address, value)
                    || self.only_scans_keyboard(address)
            }
            source => {
                address > Port::DATA
                    && self.layout.writes_ram(source)
                    && !self.triggers_dma(address)
            }
        };
        (is_quiet && !self.is_write_watched(address)).then(|| self.store(address, value))
    }
}

impl Board {
    /// What a read would give, if the chip that answers is caught up.
    pub fn peek(&self, address: u16) -> u8 {
        match self.layout.source(address) {
            Source::Io => self.peek_io(address),
            Source::Open => self.open_bus(),
            source => self.memory_byte(address, source),
        }
    }

    /// A read that no watch sees.
    #[inline]
    pub(super) fn load(&mut self, address: u16) -> u8 {
        match self.layout.source(address) {
            Source::Io => self.read_io(address),
            Source::Open => self.read_open_bus(),
            source @ Source::SensedCartridge(_) => {
                self.note_expansion_read(address);
                self.memory.byte(address, source)
            }
            source => self.memory_byte(address, source),
        }
    }

    /// A write that no watch sees.
    #[inline]
    pub fn store(&mut self, address: u16, value: u8) {
        match self.layout.source(address) {
            Source::Io => self.write_io(address, value),
            _ if address <= Port::DATA => self.write_port(address, value),
            source if self.layout.writes_ram(source) => self.write_ram(address, value),
            Source::Cartridge(_) => self.write_cartridge(address, value),
            _ => {}
        }
        if self.triggers_dma(address) {
            self.trigger_dma();
        }
    }

    #[inline]
    pub fn write_ram(&mut self, address: u16, value: u8) {
        self.catch_up_vic_if(self.shortcut.is_on_show(address));
        self.shortcut.write_ram(&mut self.memory, address, value);
    }

    #[inline]
    fn memory_byte(&self, address: u16, source: Source) -> u8 {
        if address <= Port::DATA {
            self.shortcut.view.byte(address)
        } else {
            self.memory.byte(address, source)
        }
    }

    /// The port is inside the CPU, so the value never reaches the data bus. The RAM beneath takes the VIC-II's last fetch.
    fn write_port(&mut self, address: u16, value: u8) {
        let left_on_bus = self.read_open_bus();
        self.write_ram(address, left_on_bus);
        self.memory.port.write(address, value, self.now);
        self.follow_tape_lines();
        self.follow_banking();
    }

    fn read_open_bus(&mut self) -> u8 {
        self.prepare_open_bus();
        self.open_bus()
    }

    #[inline]
    pub(super) fn prepare_open_bus(&mut self) {
        self.catch_up_vic_if(!self.chips.vic.can_foresee_fetches());
    }

    /// With nothing driving it, the data bus still holds the VIC-II's fetch from the first half of the cycle.
    #[inline(always)]
    pub(super) fn open_bus(&self) -> u8 {
        let read = |address| self.memory.video_byte(&self.layout, address);
        read(self.chips.vic.address_at(self.now, read))
    }
}
