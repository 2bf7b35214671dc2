//! Wires the expansion port to the board: its pages of I/O, its hold on the memory map, and DMA.

use super::Board;
use crate::expansion::{DmaBus, ExpansionPort, Reu};
use crate::memory::{Port, Source};
use crate::{Cycle, Model};

impl Board {
    /// Plugs something in or pulls it out.
    pub fn replug(&mut self, change: impl FnOnce(&mut ExpansionPort)) {
        change(&mut self.memory.expansion);
        self.layout = self.memory.layout();
        self.shortcut.remake(&self.memory, &self.watches);
        self.follow_banking();
        self.plan_vic();
    }

    /// Does something to the port, and follows any change that it makes to the memory map.
    pub(super) fn change_expansion<T>(
        &mut self,
        change: impl FnOnce(&mut ExpansionPort) -> T,
    ) -> T {
        let before = self.memory.expansion.windows();
        let outcome = change(&mut self.memory.expansion);
        if self.memory.expansion.windows() != before {
            // In Ultimax mode the VIC-II sees the cartridge, so it must first draw what the old layout showed.
            let involves_vic = self.layout.ultimax || self.memory.layout().ultimax;
            self.catch_up_vic_if(involves_vic);
            self.follow_banking();
            if involves_vic {
                self.plan_vic();
            }
        }
        outcome
    }

    /// The side effect of a read of IO1, IO2, or a ROM whose cartridge senses it.
    pub(super) fn note_expansion_read(&mut self, address: u16) {
        let now = self.now;
        self.change_expansion(|port| port.note_read(address, now));
    }

    /// A write to IO1 or IO2.
    pub(super) fn write_expansion(&mut self, address: u16, value: u8) {
        let (now, is_ba_low) = (self.now, self.is_ba_low());
        self.change_expansion(|port| {
            port.write(address, value, now);
            port.reu.iter_mut().for_each(|reu| reu.note_ba(is_ba_low));
        });
    }

    /// A write to ROML or ROMH in Ultimax mode.
    #[cold]
    pub(super) fn write_cartridge(&mut self, address: u16, value: u8) {
        let now = self.now;
        self.catch_up_vic();
        let rom_changed = self.change_expansion(|port| {
            let cartridge = port.cartridge.as_mut();
            cartridge.is_some_and(|cartridge| cartridge.write_rom(address, value, now))
        });
        if rom_changed {
            self.shortcut.follow_cartridge_rom(&self.memory);
        }
    }

    /// Whether a write to `address` would start a transfer.
    #[inline]
    pub(super) fn triggers_dma(&self, address: u16) -> bool {
        address == Reu::TRIGGER
            && (self.memory.expansion.reu.as_ref()).is_some_and(|reu| reu.is_armed())
    }

    #[cold]
    pub(super) fn trigger_dma(&mut self) {
        let is_ba_low = self.is_ba_low();
        if let Some(reu) = &mut self.memory.expansion.reu {
            reu.start();
            reu.note_ba(is_ba_low);
        }
    }

    /// Whether a device has taken the CPU off the bus.
    #[inline]
    pub fn is_dma(&self) -> bool {
        self.memory.expansion.dma()
    }

    /// Whether the next cycle of DMA is sure to move no line and no forecast, short of ending the transfer.
    pub fn is_quiet_dma(&self) -> bool {
        (self.memory.expansion.reu.as_ref()).is_some_and(|reu| self.is_quiet_cycle(reu))
    }

    /// The second half of a cycle in which a device has the bus. It does not answer its own accesses.
    pub fn dma_cycle(&mut self) {
        if let Some(mut reu) = self.memory.expansion.reu.take() {
            reu.cycle(self.is_ba_low(), &mut Dma(self));
            self.memory.expansion.reu = Some(reu);
        }
    }

    /// Runs whole cycles of DMA until `limit`, or for as long as they are quiet.
    pub fn run_quiet_dma(&mut self, limit: Cycle) {
        if let Some(mut reu) = self.memory.expansion.reu.take() {
            while self.now < limit && self.is_quiet_cycle(&reu) {
                match self.dma_stretch(&mut reu, limit) {
                    0 => {
                        reu.cycle(self.is_ba_low(), &mut Dma(self));
                        self.now += 1;
                    }
                    cycles => self.now += cycles as Cycle,
                }
            }
            self.memory.expansion.reu = Some(reu);
        }
    }

    /// Does at once as many cycles before `limit` as no chip can notice. Returns how many.
    #[inline]
    fn dma_stretch(&mut self, reu: &mut Reu, limit: Cycle) -> usize {
        let cycles_until = |end: Cycle| usize::try_from(end - self.now).unwrap_or(usize::MAX);
        if self.is_ba_low() {
            return reu.wait_stretch(cycles_until(limit));
        }
        let (most, address) = (
            cycles_until(limit.min(self.schedule.stall.start)),
            reu.c64_address(),
        );
        let Self {
            memory, shortcut, ..
        } = self;
        match self.layout.source(address) {
            Source::Io => 0,
            Source::Ram if reu.is_stashing() => reu.stash_stretch(most, &memory.ram),
            _ if shortcut.is_on_show(address) => 0,
            _ => reu.fetch_stretch(most, |address, value| {
                shortcut.write_ram(memory, address, value)
            }),
        }
    }

    #[inline]
    fn is_quiet_cycle(&self, reu: &Reu) -> bool {
        let address = reu.c64_address();
        reu.dma()
            && match self.layout.source(address) {
                Source::Io => self.is_quiet_read(address) && self.is_quiet_write(address),
                Source::SensedCartridge(_) => false,
                source => self.layout.writes_ram(source),
            }
    }
}

/// The bus without the CPU: addresses 0 and 1 are RAM, and no watch fires.
struct Dma<'a>(&'a mut Board);

impl DmaBus for Dma<'_> {
    #[inline]
    fn read(&mut self, address: u16) -> u8 {
        match self.0.layout.source(address) {
            Source::Ram => self.0.memory.ram[usize::from(address)],
            // The later boards select no I/O chip for a read while BA is low.
            Source::Io if self.0.is_ba_low() && self.0.chips.vic.model() == Model::C64c => {
                self.0.memory.ram[usize::from(address)]
            }
            _ => self.0.load(address),
        }
    }

    fn is_ba_late(&mut self) -> bool {
        self.0.catch_up_vic();
        self.0.chips.vic.lowers_ba_late()
    }

    #[inline]
    fn write(&mut self, address: u16, value: u8) {
        if address <= Port::DATA {
            self.0.write_ram(address, value);
        } else {
            self.0.store(address, value);
        }
    }
}
