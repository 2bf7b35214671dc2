//! Everything on the board but the CPU.

mod bus;
mod chips;
mod coast;
mod io;
mod schedule;

use std::collections::BTreeSet;

use breadbin_media::cartridge::Cartridge;
use serde::{Deserialize, Serialize};

use crate::cartridge::ExpansionPort;
use crate::controls::Controls;
use crate::memory::{Layout, Memory, Shortcut};
use crate::watch::Watches;
use crate::{Config, Cycle, Roms};
use chips::{CIA1, CIA2, Chips};
use coast::Coasting;
use schedule::Schedule;

/// The length of the pulse that RESTORE's timer chip gives.
const RESTORE_PULSE: Cycle = 29;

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
    coasting: Coasting,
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
            coasting: Coasting::default(),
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
        self.follow_cia(CIA1);
        self.follow_cia(CIA2);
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
        self.follow_cia(CIA1);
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
