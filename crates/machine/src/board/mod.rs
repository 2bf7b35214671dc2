//! Everything on the board but the CPU.

mod bus;
mod chips;
mod coast;
mod expansion;
mod io;
mod schedule;
mod serial;
mod tape;

use std::collections::BTreeSet;

use crate::controls::Controls;
use crate::entry_guard::EntryGuard;
use crate::memory::{Layout, Memory, Shortcut};
use crate::watch::Watches;
use crate::{Config, Cycle, Deck, Roms};
pub use chips::{CIA1, CIA2, Chips};
use coast::Coasting;
use schedule::Schedule;

/// The length of the pulse that RESTORE's timer chip gives.
const RESTORE_PULSE: Cycle = 29;

/// The memory, the chips and their schedule, in one allocation so that the CPU's loop needs only one pointer.
#[derive(Clone)]
pub struct Board {
    pub now: Cycle,
    pub memory: Memory,
    pub chips: Chips,
    pub layout: Layout,
    pub shortcut: Shortcut,
    /// When the shortcut is to be remade, if it does not fit the layout.
    pub shortcut_due: Option<Cycle>,
    /// The cycle at which the budget of the CPU's present run ends.
    pub run_ends: Cycle,
    pub schedule: Schedule,
    coasting: Coasting,
    pub watches: Watches,
    pub entry_guard: EntryGuard,
    /// The CPU's program counter, for the cycle being stepped.
    pub pc: u16,
    drawing: bool,
    sample_rate: Option<u32>,
}

impl Board {
    /// Makes anew all that is derived from the hardware's state.
    ///
    /// The board is large enough that building it on the stack would add a tenth to a short run.
    #[inline(always)]
    pub fn from_hardware(now: Cycle, mut memory: Memory, mut chips: Chips) -> Box<Self> {
        memory.video_bank = chips.video_bank();
        chips.light_pen_low = chips.light_pen_is_low();
        let layout = memory.layout();
        let place = Box::new_uninit();
        let mut board = Box::write(
            place,
            Self {
                now,
                layout,
                memory,
                chips,
                shortcut: Shortcut::empty(layout),
                shortcut_due: None,
                run_ends: 0,
                schedule: Schedule::default(),
                coasting: Coasting::default(),
                watches: Watches::default(),
                entry_guard: EntryGuard::default(),
                pc: 0,
                drawing: false,
                sample_rate: None,
            },
        );
        board.shortcut.remake(&board.memory, &board.watches);
        board.plan_tape();
        board.plan_decay();
        board.set_drawing(false);
        board
    }
}

/// What the host does to the board between runs.
impl Board {
    pub fn new(config: Config, roms: Roms) -> Box<Self> {
        Self::from_hardware(0, Memory::new(config.model, roms), Chips::new(config))
    }

    pub fn reset(&mut self, config: Config) {
        self.chips.reset(config, self.now);
        self.memory.port.reset(self.now);
        let now = self.now;
        self.change_expansion(|port| port.reset(now));
        self.follow_tape_lines();
        self.chips.deck.iter_mut().for_each(Deck::stop_and_rewind);
        self.plan_tape();
        self.follow_banking();
        self.follow_cia(CIA1);
        self.follow_cia(CIA2);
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
