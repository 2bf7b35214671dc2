//! Reads and writes in the I/O block, `$D000-$DFFF`. Each first brings its chip up to the cycle.

use super::Board;
use super::chips::{CIA1, CIA2, Device};
use crate::cia::Cia;
use crate::memory::COLOUR_BITS;
use crate::{Cycle, NEVER};

impl Board {
    /// What a read would give, if the chip that answers is caught up.
    #[inline]
    pub fn peek_io(&self, address: u16) -> u8 {
        let register = address as u8;
        match Device::at(address) {
            Device::Vic => self.chips.vic.peek(register, self.now),
            Device::Sid => self.chips.sid.peek(register),
            Device::ColourRam => self.peek_colour_ram(address),
            Device::Cia(number) => self.chips.peek_cia(number, register),
            Device::Expansion => self.memory.expansion.peek(address, self.open_bus()),
        }
    }

    /// Whether a read is sure to change no interrupt line and no forecast, and to fire no watch.
    #[inline]
    pub(super) fn is_quiet_read(&self, address: u16) -> bool {
        let register = address as u8;
        let is_quiet = match Device::at(address) {
            Device::Vic => !self.chips.vic.affects_forecasts(register, false),
            Device::Cia(number) => self.chips.cias[number].is_quiet_read(register),
            Device::Expansion => self.memory.expansion.is_quiet(address, false),
            Device::Sid | Device::ColourRam => true,
        };
        is_quiet && !self.watches.reads.contains(&address)
    }

    /// Whether a write is sure to change no interrupt line, no forecast and no banking.
    #[inline]
    pub(super) fn is_quiet_write(&self, address: u16) -> bool {
        match Device::at(address) {
            Device::Vic => self.chips.vic.is_quiet_write(address as u8),
            Device::Sid | Device::ColourRam => true,
            Device::Cia(_) => false,
            Device::Expansion => self.memory.expansion.is_quiet(address, true),
        }
    }

    /// Whether this is a write to the first CIA's port A that cannot reach the light pen's pin through a key.
    #[inline]
    pub(super) fn only_scans_keyboard(&self, address: u16) -> bool {
        Device::at(address) == Device::Cia(CIA1)
            && Cia::is_port_a(address as u8)
            && !self.chips.may_move_light_pen()
    }

    /// A short way to the registers that programs poll, for a read that has no watch and meets no stall.
    #[inline(always)]
    pub(super) fn poll_io(&mut self, address: u16) -> Option<u8> {
        let register = address as u8;
        Some(match Device::at(address) {
            Device::Vic if self.chips.vic.can_read_late(register) => {
                self.chips.vic.read_late(register, self.now)
            }
            Device::ColourRam if self.chips.vic.can_foresee_fetches() => {
                self.peek_colour_ram(address)
            }
            Device::Cia(CIA2) if Cia::is_port_a(register) => self.read_serial_port(),
            Device::Cia(number) if self.chips.cias[number].is_quiet_read(register) => {
                self.read_cia(number, register)
            }
            _ => return None,
        })
    }

    pub(super) fn read_io(&mut self, address: u16) -> u8 {
        let register = address as u8;
        match Device::at(address) {
            Device::Vic => self.read_vic(register),
            Device::Sid => self.sid().read(register),
            Device::ColourRam => self.read_colour_ram(address),
            Device::Cia(number) => self.read_cia(number, register),
            Device::Expansion => self.read_expansion(address),
        }
    }

    fn read_vic(&mut self, register: u8) -> u8 {
        self.catch_up_vic_if(!self.chips.vic.can_read_late(register));
        let value = self.chips.vic.read(register, self.now);
        if self.chips.vic.affects_forecasts(register, false) {
            self.plan_vic();
        }
        value
    }

    fn read_colour_ram(&mut self, address: u16) -> u8 {
        self.prepare_open_bus();
        self.peek_colour_ram(address)
    }

    #[inline(never)]
    fn peek_colour_ram(&self, address: u16) -> u8 {
        self.memory.colour(address) | self.open_bus() & !COLOUR_BITS
    }

    fn read_expansion(&mut self, address: u16) -> u8 {
        self.prepare_open_bus();
        let value = self.peek_io(address);
        self.note_expansion_read(address);
        value
    }

    pub(super) fn write_io(&mut self, address: u16, value: u8) {
        let register = address as u8;
        match Device::at(address) {
            Device::Vic => self.write_vic(register, value),
            Device::Sid => self.sid().write(register, value),
            Device::ColourRam => {
                self.catch_up_vic_if(false);
                self.memory.set_colour(address, value);
            }
            Device::Cia(number) => {
                self.chips.cias[number].catch_up(self.now);
                self.chips.cias[number].write(register, value);
                self.follow_cia(number);
            }
            Device::Expansion => self.write_expansion(address, value),
        }
    }

    #[inline]
    fn write_vic(&mut self, register: u8, value: u8) {
        if let Some(effect) = self.later_effect_of_move(register, value) {
            self.catch_up_vic_if(!self.chips.vic.can_move_sprite_late(self.now));
            self.chips.vic.write(register, value, self.now);
            return self.schedule.doubt_stalls_from(effect);
        }
        self.catch_up_vic_if(!self.chips.vic.can_write_late(register, self.now));
        let affects_forecasts = self.chips.vic.affects_forecasts(register, true);
        self.chips.vic.write(register, value, self.now);
        if self.chips.vic.moves_only_fetches(register) {
            self.guard_graphics();
        } else if affects_forecasts {
            if self.chips.vic.may_force_bad_line(register) {
                self.memory.cpu_bus = self.peek(self.pc);
            }
            self.plan_vic();
        }
    }

    /// When a write that moves a sprite up or down begins to matter, if that can wait.
    #[inline]
    fn later_effect_of_move(&self, register: u8, value: u8) -> Option<Cycle> {
        let effect = self.chips.vic.effect_of_move(register, value, self.now)?;
        (effect > self.now && !self.is_ba_low()).then_some(effect)
    }

    /// Whether this write moves a sprite in a way that the present run is too short to meet.
    #[inline]
    pub(super) fn only_moves_sprite(&self, address: u16, value: u8) -> bool {
        let run_ends = if self.is_coasting() {
            NEVER
        } else {
            self.run_ends
        };
        Device::at(address) == Device::Vic
            && (self.later_effect_of_move(address as u8, value))
                .is_some_and(|effect| effect >= run_ends)
    }

    #[inline(never)]
    fn read_cia(&mut self, number: usize, register: u8) -> u8 {
        self.chips.cias[number].catch_up(self.now);
        if number == CIA2 && Cia::is_port_a(register) {
            self.chips.serial.before_read(self.now);
        }
        let value = self.chips.peek_cia(number, register);
        let cia = &mut self.chips.cias[number];
        if !cia.is_quiet_read(register) {
            self.schedule.cias[number] = self.now;
        }
        cia.note_read(register);
        value
    }
}
