//! Everything on the board but the CPU, and the keeping of lazy chips in step with it.

mod bus;
mod chips;
mod io;
mod schedule;

use std::collections::BTreeSet;

use breadbin_media::cartridge::Cartridge;
use serde::{Deserialize, Serialize};

use crate::cartridge::ExpansionPort;
use crate::controls::Controls;
use crate::memory::{Layout, Memory, Shortcut};
use crate::sid::Sid;
use crate::watch::Watches;
use crate::{Config, Cycle, NEVER, Roms, Stop};
use chips::Chips;
use schedule::Schedule;

/// The length of the pulse that RESTORE's timer chip gives.
const RESTORE_PULSE: Cycle = 29;

/// Programs often bank for only a few cycles, and remaking the shortcut costs as much as stepping this many.
const BANKING_PATIENCE: Cycle = 200;

/// All in one piece, so that the CPU's loop reaches memory through a single pointer.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "Saved")]
pub struct Board {
    pub now: Cycle,
    pub memory: Memory,
    pub chips: Chips,
    #[serde(skip)]
    pub layout: Layout,
    #[serde(skip)]
    pub shortcut: Shortcut,
    /// When the shortcut is to be remade, if it does not fit the layout.
    #[serde(skip)]
    pub shortcut_due: Option<Cycle>,
    /// The cycle at which the budget of the CPU's present run ends.
    #[serde(skip)]
    pub run_ends: Cycle,
    #[serde(skip)]
    pub schedule: Schedule,
    #[serde(skip)]
    pub watches: Watches,
    /// The CPU's program counter, for the cycle being stepped.
    #[serde(skip)]
    pub pc: u16,
    #[serde(skip)]
    drawing: bool,
    #[serde(skip)]
    sample_rate: Option<u32>,
}

/// The part of a board from which the rest is derived.
#[derive(Deserialize)]
struct Saved {
    now: Cycle,
    memory: Memory,
    chips: Chips,
}

impl From<Saved> for Board {
    fn from(Saved { now, memory, chips }: Saved) -> Self {
        let watches = Watches::default();
        let shortcut = Shortcut::new(&memory, &watches);
        let schedule = Schedule::default();
        let mut board = Self {
            now,
            layout: memory.layout(),
            memory,
            chips,
            shortcut,
            shortcut_due: None,
            run_ends: 0,
            schedule,
            watches,
            pc: 0,
            drawing: false,
            sample_rate: None,
        };
        board.plan_decay();
        board.set_drawing(false);
        board
    }
}

/// What the host does to the board between runs.
impl Board {
    pub fn new(config: Config, roms: Roms) -> Self {
        Saved {
            now: 0,
            memory: Memory::new(config.model, roms),
            chips: Chips::new(config),
        }
        .into()
    }

    pub fn reset(&mut self, config: Config) {
        self.chips.reset(config, self.now);
        self.memory.port.reset(self.now);
        self.memory.expansion.reset();
        self.follow_banking();
        self.follow_cia1();
        self.follow_cia2();
    }

    pub fn set_cartridge(&mut self, cartridge: Option<Cartridge>) {
        self.memory.expansion = ExpansionPort::new(cartridge);
        self.shortcut = Shortcut::new(&self.memory, &self.watches);
        self.follow_banking();
        self.plan_vic();
    }

    pub fn adopt_settings(&mut self, other: &Board) {
        self.watches = other.watches.clone();
        self.shortcut.set_watches(&self.watches);
        self.set_drawing(other.drawing);
        self.set_sample_rate(other.sample_rate);
    }

    pub fn set_watched(
        &mut self,
        kind: fn(&mut Watches) -> &mut BTreeSet<u16>,
        address: u16,
        watched: bool,
    ) {
        let addresses = kind(&mut self.watches);
        let changed = if watched {
            addresses.insert(address)
        } else {
            addresses.remove(&address)
        };
        if changed {
            self.shortcut.follow_watch(&self.watches, address);
        }
    }

    pub fn change_controls(&mut self, change: impl FnOnce(&mut Controls)) {
        change(&mut self.chips.controls);
        self.follow_cia1();
    }

    pub fn press_restore(&mut self) {
        self.chips.restore_ends = self.now + RESTORE_PULSE;
        self.plan_decay();
    }

    pub fn set_drawing(&mut self, on: bool) {
        self.drawing = on;
        self.chips.vic.set_drawing(on);
        self.plan_vic();
    }

    pub fn set_sample_rate(&mut self, hertz: Option<u32>) {
        self.sample_rate = hertz;
        self.chips.sid.set_sample_rate(hertz);
    }
}

/// Bringing chips up to `now`, and asking when they next need it.
impl Board {
    /// Attends to every chip whose moment has come.
    #[inline]
    pub fn attend(&mut self) {
        if self.now >= self.schedule.vic {
            self.catch_up_vic();
            self.plan_vic();
        }
        if self.now >= self.schedule.cia1 {
            self.chips.cia1.catch_up(self.now);
            self.schedule.cia1 = self.chips.cia1.next_irq();
        }
        if self.now >= self.schedule.cia2 {
            self.chips.cia2.catch_up(self.now);
            self.schedule.cia2 = self.chips.cia2.next_irq();
        }
        if self.now >= self.schedule.decay {
            self.plan_decay();
        }
    }

    /// Brings every chip up to date, as the host expects to find them between runs.
    pub fn catch_up(&mut self) {
        self.attend();
        self.catch_up_vic();
        self.chips.cia1.catch_up(self.now);
        self.chips.cia2.catch_up(self.now);
        self.sid();
    }

    /// Whether the CPU may run through the shortcut, which is remade if it is time to.
    #[inline]
    pub fn has_shortcut(&mut self) -> bool {
        if self.shortcut_due.take_if(|due| self.now >= *due).is_some() {
            self.shortcut.follow_layout(&self.memory);
        }
        self.shortcut_due.is_none()
    }

    /// The SID, caught up.
    pub fn sid(&mut self) -> &mut Sid {
        self.chips.sid.catch_up(self.now);
        &mut self.chips.sid
    }

    fn catch_up_vic(&mut self) {
        self.chips
            .vic
            .catch_up(self.now, &self.memory.video(&self.layout));
    }

    fn plan_vic(&mut self) {
        let vic = &self.chips.vic;
        self.schedule.stall = vic.next_stall();
        self.schedule.vic = vic.next_irq().min(self.schedule.stall.end);
        self.shortcut
            .guard_graphics(&self.memory, vic.graphics_on_show());
    }

    fn plan_decay(&mut self) {
        self.shortcut
            .set_port_registers(self.memory.port.registers(self.now));
        let restore_ends = if self.now < self.chips.restore_ends {
            self.chips.restore_ends
        } else {
            NEVER
        };
        self.schedule.decay = self.memory.port.next_fade(self.now).min(restore_ends);
    }

    fn follow_banking(&mut self) {
        self.layout = self.memory.layout();
        let due = self.shortcut_due.unwrap_or(self.now + BANKING_PATIENCE);
        self.shortcut_due = (!self.shortcut.fits(&self.layout)).then_some(due);
        self.plan_decay();
    }

    fn follow_cia1(&mut self) {
        self.schedule.cia1 = self.chips.cia1.next_irq();
        let light_pen_low = self.chips.light_pen_is_low();
        if std::mem::replace(&mut self.chips.light_pen_low, light_pen_low) != light_pen_low {
            self.catch_up_vic();
            self.chips.vic.set_light_pen(light_pen_low);
            self.plan_vic();
        }
    }

    fn follow_cia2(&mut self) {
        self.schedule.cia2 = self.chips.cia2.next_irq();
        self.chips.drive_serial_bus(self.now);
        if self.chips.serial.needs_disk() {
            self.watches.hit = Some(Stop::Drive);
        }
        if self.memory.video_bank != self.chips.video_bank() {
            self.catch_up_vic();
            self.memory.video_bank = self.chips.video_bank();
            self.plan_vic();
        }
    }
}
