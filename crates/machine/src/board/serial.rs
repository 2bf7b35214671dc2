//! Port A of the second CIA, as the way to the drive. A fast loader uses it every few cycles, so it has short paths.

use super::Board;
use super::chips::{CIA2, VIDEO_BANK};
use crate::Stop;

const PORT: u16 = 0xdd00;
const DIRECTION: u16 = 0xdd02;

impl Board {
    /// The CIA need not catch up, since its timers have no say in this port.
    #[inline(never)]
    pub(super) fn read_serial_port(&mut self) -> u8 {
        self.chips.serial.before_read(self.now);
        self.chips.cias[CIA2].port_a() & self.chips.serial.levels()
    }

    /// Does a running CPU's write if it changes only the lines to a drive that runs its own code, and says whether it did.
    #[inline]
    pub(super) fn try_serial_write(&mut self, address: u16, value: u8) -> bool {
        let is_quiet = matches!(address, PORT | DIRECTION)
            && self.layout.has_io()
            && self.chips.serial.is_quiet_write()
            && !self.is_write_watched(address);
        let cia = &mut self.chips.cias[CIA2];
        let is_done = is_quiet && cia.write_port_a_keeping(address as u8, value, VIDEO_BANK);
        if is_done {
            self.chips.serial.write(cia.port_a(), self.now);
        }
        is_done
    }

    pub(super) fn follow_serial_bus(&mut self) {
        self.chips.drive_serial_bus(self.now);
        self.schedule.drive = self.chips.serial.next_event();
        if self.chips.serial.needs_host() {
            self.watches.hit = Some(Stop::Drive);
        }
    }

    /// Lets the drive do what is due in this cycle.
    pub fn attend_to_drive(&mut self) {
        if self.chips.serial.attend(self.now) {
            self.watches.hit.get_or_insert(Stop::Drive);
        }
        self.schedule.drive = self.chips.serial.next_event();
    }
}
