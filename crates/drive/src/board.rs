//! Everything in the drive but the CPU, and which of it answers each address.

use std::sync::Arc;

use breadbin_cpu::{Access, Bus};
use breadbin_state::Fields;

use crate::lines::{self, Pulls};
use crate::mechanism::Mechanism;
use crate::via::{PORT_A, PORT_B, REGISTERS, Via};
use crate::{Cycle, NEVER};

const RAM_SIZE: usize = 0x800;
const ROM_SIZE: usize = 0x4000;
/// The ROM appears twice from here on.
const ROM_START: u16 = 0x8000;
/// Below the ROM, address lines 13 and 14 are ignored.
const DECODED_LINES: u16 = 0x1fff;
pub const SERIAL_VIA: u16 = 0x1800;
pub const DISK_VIA: u16 = 0x1c00;
/// What pins give when nothing is wired to them.
const FLOATING: u8 = 0xff;
/// No drive has run for this long, and no sum of two moments before it can overflow.
const LATEST: Cycle = 1 << 62;

/// The drive's RAM, at `$0000`.
pub type Ram = [u8; RAM_SIZE];
/// The drive's firmware, at `$C000`.
pub type Rom = [u8; ROM_SIZE];

#[derive(Clone, PartialEq)]
pub struct Board {
    /// The cycle that runs next.
    pub now: Cycle,
    pub ram: Ram,
    pub rom: Arc<Rom>,
    pub serial_via: Via,
    pub disk_via: Via,
    pub mechanism: Mechanism,
    pub computer: Pulls,
    /// What the computer pulls next, and from which cycle. It is [`NEVER`] if that is what it pulls now.
    pub next_computer: Pulls,
    pub computer_changes_at: Cycle,
    /// The last byte on the data bus, which is what a read gives where nothing answers.
    data_bus: u8,
    /// The cycle at which the budget of the CPU's present run ends.
    pub run_ends: Cycle,
}

impl Board {
    pub fn new(rom: &Rom) -> Self {
        let mut board = Self {
            now: 0,
            ram: [0; _],
            rom: Arc::new(*rom),
            serial_via: Via::new(0),
            disk_via: Via::new(0),
            mechanism: Mechanism::new(),
            computer: Pulls::default(),
            next_computer: Pulls::default(),
            computer_changes_at: NEVER,
            data_bus: 0,
            run_ends: 0,
        };
        board.mechanism.obey(&board.disk_via, 0);
        board
    }

    /// Lists its fields, as they are when it has [caught up](Self::catch_up).
    pub fn fields(&mut self, fields: &mut Fields) {
        fields.within("cycle", &mut self.now, ..LATEST);
        let now = self.now;
        if fields.is_loading() {
            (self.serial_via, self.disk_via) = (Via::new(now), Via::new(now));
        }
        fields.any("ram", &mut self.ram);
        fields.any("rom", Arc::make_mut(&mut self.rom));
        self.mechanism.fields(fields, now);
        fields.any("data_bus", &mut self.data_bus);
        fields.any("attention", &mut self.computer.attention);
        fields.any("clock", &mut self.computer.clock);
        fields.any("data", &mut self.computer.data);
        self.next_computer = self.computer;
        fields.any("via_1", &mut self.serial_via);
        fields.any("via_2", &mut self.disk_via);
        self.mechanism.obey(&self.disk_via, now);
    }

    /// Changes the mechanism, or the VIA that controls it, in cycle `now`.
    pub fn change_mechanism(&mut self, now: Cycle, change: impl FnOnce(&mut Mechanism, &mut Via)) {
        self.mechanism.stop_at(now);
        self.follow_head(now);
        change(&mut self.mechanism, &mut self.disk_via);
        self.mechanism.obey(&self.disk_via, now);
    }

    /// Brings every part exactly to the present cycle.
    pub fn catch_up(&mut self) {
        self.mechanism.stop_at(self.now);
        self.plan_irq();
        self.run_ends = 0;
    }

    /// Whether IRQ is asserted in the present cycle, and the next cycle at which that may change by itself.
    pub fn plan_irq(&mut self) -> (bool, Cycle) {
        self.follow_head(self.now);
        self.follow_computer(self.now);
        self.serial_via.catch_up(self.now);
        self.disk_via.catch_up(self.now);
        let next_byte = if self.disk_via.interrupts_on_ca1() {
            self.mechanism.next_change()
        } else {
            NEVER
        };
        let timers = self.serial_via.next_irq().min(self.disk_via.next_irq());
        (self.irq(), timers.min(next_byte).min(self.next_call()))
    }

    /// The cycle at which a change of ATN may interrupt.
    #[inline]
    pub fn next_call(&self) -> Cycle {
        let changes = self.next_computer.attention != self.computer.attention;
        if changes && self.serial_via.awaits_ca1() {
            self.computer_changes_at
        } else {
            NEVER
        }
    }

    /// Whether the computer's next levels come in the last instruction before cycle `end`, or may do.
    #[inline]
    pub fn is_changing_near(&self, end: Cycle) -> bool {
        const LONGEST_INSTRUCTION: Cycle = 8;
        end.wrapping_sub(self.computer_changes_at) < LONGEST_INSTRUCTION
    }

    /// Takes the computer's next levels if they have come by cycle `now`. ATN is on the first VIA's CA1.
    #[inline(always)]
    pub fn follow_computer(&mut self, now: Cycle) {
        if now >= self.computer_changes_at {
            if self.next_computer.attention != self.computer.attention {
                self.serial_via.note_ca1_edge(self.next_computer.attention);
            }
            (self.computer, self.computer_changes_at) = (self.next_computer, NEVER);
        }
    }

    #[inline]
    pub fn irq(&self) -> bool {
        self.serial_via.irq() || self.disk_via.irq()
    }

    /// The head announces each byte on the second VIA's CA1.
    #[inline]
    fn follow_head(&mut self, now: Cycle) {
        self.mechanism.catch_up(now);
        if self.mechanism.head.take_signal() {
            self.disk_via.note_ca1_pulse();
        }
    }

    #[inline(always)]
    fn time(&self, left: u32) -> Cycle {
        self.run_ends - Cycle::from(left)
    }

    #[inline(always)]
    pub fn rom_byte(&self, address: u16) -> u8 {
        self.rom[usize::from(address) % ROM_SIZE]
    }

    #[inline(always)]
    fn serial_pins(&self) -> u8 {
        lines::pins(self.serial_via.port(PORT_B), self.computer)
    }

    /// A read in cycle `now`.
    pub fn read_at(&mut self, address: u16, now: Cycle) -> u8 {
        let register = address as u8 % REGISTERS;
        match address & DECODED_LINES {
            _ if address >= ROM_START => self.rom_byte(address),
            DISK_VIA.. => {
                self.follow_head(now);
                let pins = [self.mechanism.pins(), self.mechanism.head.byte()];
                self.disk_via.read(register, pins, now)
            }
            SERIAL_VIA.. => {
                self.follow_computer(now);
                let pins = [self.serial_pins(), FLOATING];
                self.serial_via.read(register, pins, now)
            }
            address => *self.ram.get(usize::from(address)).unwrap_or(&self.data_bus),
        }
    }

    /// A write in cycle `now`.
    pub fn write_at(&mut self, address: u16, value: u8, now: Cycle) {
        let register = address as u8 % REGISTERS;
        match address & DECODED_LINES {
            _ if address >= ROM_START => {}
            DISK_VIA.. if Via::is_timer(register) => self.disk_via.write(register, value, now),
            DISK_VIA.. => self.change_mechanism(now, |_, via| via.write(register, value, now)),
            SERIAL_VIA.. => {
                self.follow_computer(now);
                self.serial_via.write(register, value, now);
            }
            address => {
                if let Some(byte) = self.ram.get_mut(usize::from(address)) {
                    *byte = value;
                }
            }
        }
    }

    /// Whether an access is sure to leave the IRQ line and its forecast alone.
    fn is_quiet(&self, address: u16, is_write: bool) -> bool {
        let register = address as u8 % REGISTERS;
        match address & DECODED_LINES {
            _ if address >= ROM_START => true,
            DISK_VIA.. => {
                !self.disk_via.interrupts_on_ca1() && self.disk_via.is_quiet(register, is_write)
            }
            SERIAL_VIA.. => self.serial_via.is_quiet(register, is_write),
            _ => true,
        }
    }

    /// A read by a running CPU of neither RAM nor ROM. The three ports that loaders poll have short paths.
    #[inline(never)]
    fn read_in_run(&mut self, address: u16, left: u32) -> Option<u8> {
        const DISK_PORT_A: u16 = DISK_VIA + PORT_A as u16;
        let now = self.time(left);
        match address {
            SERIAL_VIA => {
                self.follow_computer(now);
                Some(self.serial_via.read_port_b(self.serial_pins(), now))
            }
            DISK_VIA => {
                self.mechanism.catch_up(now);
                Some(self.disk_via.read_port_b(self.mechanism.pins(), now))
            }
            DISK_PORT_A if !self.disk_via.interrupts_on_ca1() => {
                self.follow_head(now);
                Some(self.disk_via.read_port_a(self.mechanism.head.byte()))
            }
            _ => self
                .is_quiet(address, false)
                .then(|| self.read_at(address, now)),
        }
    }

    #[inline(never)]
    fn write_in_run(&mut self, address: u16, value: u8, left: u32) -> Option<()> {
        self.is_quiet(address, true)
            .then(|| self.write_at(address, value, self.time(left)))
    }
}

impl Bus for Board {
    fn read(&mut self, address: u16) -> u8 {
        self.data_bus = self.read_at(address, self.time(1));
        self.data_bus
    }

    fn write(&mut self, address: u16, value: u8) {
        self.write_at(address, value, self.time(1));
        self.data_bus = value;
    }

    #[inline(always)]
    fn try_read(&mut self, access: Access, address: u16, left: u32) -> Option<u8> {
        self.data_bus = if access == Access::Low || usize::from(address) < RAM_SIZE {
            self.ram[usize::from(address) % RAM_SIZE]
        } else if address >= ROM_START {
            self.rom_byte(address)
        } else if matches!(access, Access::Opcode | Access::Operand) {
            std::hint::cold_path();
            return None;
        } else {
            self.read_in_run(address, left)?
        };
        Some(self.data_bus)
    }

    #[inline(always)]
    fn try_write(&mut self, access: Access, address: u16, value: u8, left: u32) -> Option<()> {
        if access == Access::Low || usize::from(address) < RAM_SIZE {
            self.ram[usize::from(address) % RAM_SIZE] = value;
        } else if address == SERIAL_VIA {
            self.serial_via.write_port_b(value);
        } else {
            self.write_in_run(address, value, left)?;
        }
        self.data_bus = value;
        Some(())
    }

    #[inline(always)]
    fn take_set_overflow(&mut self, left: u32) -> bool {
        let now = self.time(left);
        self.mechanism.catch_up(now);
        self.mechanism.head.take_overflow(now)
    }

    #[inline(always)]
    fn forget_set_overflow(&mut self, left: u32) {
        self.mechanism.head.ignore_overflows_until(self.time(left));
    }
}
