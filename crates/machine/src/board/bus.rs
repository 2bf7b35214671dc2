//! The CPU's reads and writes, each sent to the memory or chip that answers it.

use breadbin_cpu::{Access, Bus};

use super::Board;
use super::chips::Device;
use crate::cia::Cia;
use crate::memory::{COLOUR_BITS, Port, Source};

const VIC_REGISTERS: u8 = 0x40;

impl Bus for Board {
    #[inline]
    fn read(&mut self, address: u16) -> u8 {
        if self.shortcut.is_slow_read(address) {
            self.read_chip(address)
        } else {
            self.shortcut.byte(address)
        }
    }

    #[inline]
    fn write(&mut self, address: u16, value: u8) {
        self.store(address, value);
        self.watches.note_write(address, value);
    }

    #[inline(always)]
    fn try_read(&mut self, access: Access, address: u16, _left: u32) -> Option<u8> {
        let slow = match access {
            Access::Opcode => self.shortcut.is_slow_opcode(address),
            Access::Operand | Access::Low => false,
            Access::Data | Access::Dummy => self.shortcut.is_slow_read(address),
        };
        (!slow).then(|| self.shortcut.byte(address))
    }

    #[inline(always)]
    fn try_write(&mut self, _access: Access, address: u16, value: u8, _left: u32) -> Option<()> {
        self.shortcut.try_write(&mut self.memory, address, value)
    }
}

impl Board {
    /// What a read would give, if the chip that answers is caught up.
    pub fn peek(&self, address: u16) -> u8 {
        match self.shortcut.layout().source(address) {
            Source::Io => self.peek_io(address),
            Source::Open => self.open_bus(),
            _ => self.shortcut.byte(address),
        }
    }

    /// As [`peek`](Self::peek), with I/O banked in.
    pub fn peek_io(&self, address: u16) -> u8 {
        let register = address as u8;
        match Device::at(address) {
            Device::Vic => self.chips.vic.peek(register % VIC_REGISTERS),
            Device::Sid => self.chips.sid.peek(register),
            Device::ColourRam => self.memory.colour(address) | self.open_bus() & !COLOUR_BITS,
            Device::Cia1 => self.chips.peek_cia1(register),
            Device::Cia2 => self.chips.peek_cia2(register),
            Device::Expansion1 | Device::Expansion2 => self.open_bus(),
        }
    }

    /// A write that no watch sees.
    pub fn store(&mut self, address: u16, value: u8) {
        let layout = self.shortcut.layout();
        match layout.source(address) {
            Source::Io => self.write_chip(address, value),
            _ if address <= Port::DATA => self.write_port(address, value),
            source if layout.writes_ram(source) => self.write_ram(address, value),
            _ => {}
        }
    }

    pub fn write_ram(&mut self, address: u16, value: u8) {
        self.protect_picture(self.shortcut.is_on_show(address));
        self.shortcut.write_ram(&mut self.memory, address, value);
    }

    fn read_chip(&mut self, address: u16) -> u8 {
        self.watches.note_read(address);
        let register = address as u8;
        let is_io = self.shortcut.layout().source(address) == Source::Io;
        match is_io.then(|| Device::at(address)) {
            Some(Device::Vic) => {
                self.catch_up_vic();
                let value = self.chips.vic.read(register % VIC_REGISTERS);
                if self
                    .chips
                    .vic
                    .affects_forecasts(register % VIC_REGISTERS, false)
                {
                    self.plan_vic();
                }
                value
            }
            Some(Device::Sid) => self.sid().read(register),
            Some(Device::Cia1) => {
                self.chips.cia1.catch_up(self.now);
                let value = self.chips.peek_cia1(register);
                self.chips.cia1.note_read(register);
                if Cia::is_interrupt_control(register) {
                    self.schedule.cia1 = self.chips.cia1.next_irq();
                }
                value
            }
            Some(Device::Cia2) => {
                self.chips.cia2.catch_up(self.now);
                if Cia::is_port(register) {
                    self.chips.serial.catch_up(self.now);
                }
                let value = self.chips.peek_cia2(register);
                self.chips.cia2.note_read(register);
                if Cia::is_interrupt_control(register) {
                    self.schedule.cia2 = self.chips.cia2.next_irq();
                }
                value
            }
            _ => {
                self.catch_up_vic();
                self.peek(address)
            }
        }
    }

    fn write_chip(&mut self, address: u16, value: u8) {
        let register = address as u8;
        match Device::at(address) {
            Device::Vic => {
                self.catch_up_vic();
                self.memory.cpu_bus = self.shortcut.byte(self.pc);
                self.chips.vic.write(register % VIC_REGISTERS, value);
                if self
                    .chips
                    .vic
                    .affects_forecasts(register % VIC_REGISTERS, true)
                {
                    self.plan_vic();
                }
            }
            Device::Sid => self.sid().write(register, value),
            Device::ColourRam => {
                self.protect_picture(false);
                self.memory.set_colour(address, value);
            }
            Device::Cia1 => {
                self.chips.cia1.catch_up(self.now);
                self.chips.cia1.write(register, value);
                self.follow_cia1();
            }
            Device::Cia2 => {
                self.chips.cia2.catch_up(self.now);
                self.chips.cia2.write(register, value);
                self.follow_cia2();
            }
            Device::Expansion1 => {
                self.memory.expansion.write(value);
                self.follow_banking();
            }
            Device::Expansion2 => {}
        }
    }

    /// The CPU keeps the value to itself, so the RAM beneath takes what is left on the bus.
    fn write_port(&mut self, address: u16, value: u8) {
        self.catch_up_vic();
        self.write_ram(address, self.open_bus());
        self.memory.port.write(address, value, self.now);
        self.follow_banking();
    }

    /// Lets the VIC-II make its overdue fetches before the memory changes.
    ///
    /// Graphics aside, it fetches only during stalls, and is caught up at the end of each.
    fn protect_picture(&mut self, is_graphics: bool) {
        if is_graphics || self.now >= self.schedule.stall.start {
            self.catch_up_vic();
        }
    }

    /// With nothing driving it, the data bus still holds the VIC-II's fetch from the first half of the cycle.
    fn open_bus(&self) -> u8 {
        self.chips
            .vic
            .last_fetch(&self.memory.video(self.shortcut.layout()))
    }
}
