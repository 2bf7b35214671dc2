//! The one driver of the machine, shared by the window, the terminal, `exec` and the debugger.
//!
//! It gives meaning to watched firmware addresses and applies input at emulated moments, so how a
//! front end slices time has no effect on a run.

pub mod addresses;
mod event;
mod firmware;
mod input;
mod missing_rom;
mod saved;
mod watches;

use std::collections::{BTreeMap, VecDeque};

use addresses::*;
use breadbin_basic::memory::{self, NEXT_STATEMENT, pointers};
use breadbin_machine::{C64, Cycle, Stop};
use breadbin_media::tape::Tape;
pub use event::{BasicError, Event, Wait};
use input::Playback;
pub use input::{Input, SCAN_CYCLES};
use missing_rom::RomWatch;
pub use missing_rom::{MissingRom, RomUsage};
pub use watches::{Owner, Watch};

use crate::disk::DiskSlot;
use crate::saved_games::SavedGames;
use crate::tape::TapeSlot;

pub(crate) const DISK_DEVICE: u8 = 8;
/// The bit of the CPU's status register that masks interrupts.
const INTERRUPTS_MASKED: u8 = 0x04;
/// Commodore's firmware needs under three seconds.
const BOOT_SECONDS: u32 = 10;
/// How often an empty keyboard buffer is refilled for programs that only look at its length.
const FEED_PERIOD: Cycle = 1_000;

/// The firmware did not reach its first READY.
#[derive(Debug, thiserror::Error)]
#[error(
    "the firmware did not reach READY within {BOOT_SECONDS} seconds: are those C64 ROMs, or has a cartridge taken over?"
)]
pub struct NeverReady;

/// A machine, with the input that is on its way to it.
#[derive(Clone)]
pub struct Runner {
    /// The machine. Run it, and set its watches, only through the runner.
    pub c64: C64,
    /// The moment from which [`elapsed`](Self::elapsed) counts.
    origin: Cycle,
    keys: VecDeque<u8>,
    /// Nothing has been printed since BASIC asked for a line, so a wait is the prompt's.
    at_prompt: bool,
    /// When the editor was last seen waiting.
    waited: Option<Cycle>,
    /// When the editor's wait is to be watched again.
    wait_unwatched_until: Option<Cycle>,
    inputs: VecDeque<(Cycle, Input)>,
    script: Playback,
    watches: BTreeMap<Watch, Vec<Owner>>,
    /// A watch that fired together with another event.
    unreported_watch: Option<u16>,
    rom_watch: RomWatch,
    pub(crate) slot: DiskSlot,
    pub(crate) tape_slot: TapeSlot,
    pub(crate) saved_games: SavedGames,
}

/// Starting.
impl Runner {
    /// Takes charge of a machine.
    pub fn new(c64: C64) -> Self {
        let mut runner = Self {
            origin: c64.now(),
            c64,
            keys: VecDeque::new(),
            at_prompt: false,
            waited: None,
            wait_unwatched_until: None,
            inputs: VecDeque::new(),
            script: Playback::default(),
            watches: BTreeMap::new(),
            unreported_watch: None,
            rom_watch: RomWatch::default(),
            slot: DiskSlot::default(),
            tape_slot: TapeSlot::new(Tape::default()),
            saved_games: SavedGames::default(),
        };
        runner.update_own_watches();
        runner.guard_free_firmware();
        runner
    }

    /// Runs to the first READY, idles there for `idle` cycles, and starts the clock.
    pub fn boot(&mut self, idle: Cycle) -> Result<(), NeverReady> {
        let deadline = self.c64.now() + Cycle::from(BOOT_SECONDS * self.clock_hz());
        self.run_to_prompt(deadline)?;
        self.skip_to(self.c64.now() + idle);
        self.start_clock();
        Ok(())
    }

    fn run_to_prompt(&mut self, deadline: Cycle) -> Result<(), NeverReady> {
        loop {
            match self.run_until(deadline) {
                Event::Waiting(Wait::Prompt) => return Ok(()),
                Event::Reached | Event::Jammed => return Err(NeverReady),
                _ => {}
            }
        }
    }

    /// Makes [`elapsed`](Self::elapsed) count from now.
    pub fn start_clock(&mut self) {
        self.origin = self.c64.now();
    }

    /// Puts a `.prg` in memory and leaves BASIC's pointers as a LOAD from drive 8 does.
    pub fn load(&mut self, prg: &[u8]) {
        let Some((&start, body)) = prg.split_first_chunk() else {
            return;
        };
        let start = u16::from_le_bytes(start);
        let end = start.wrapping_add(body.len() as u16).to_le_bytes();
        self.c64.write_ram(LOAD_END, &end);
        self.c64.write_ram(LAST_DEVICE, &[DISK_DEVICE]);
        // Machine code that loads elsewhere would leave BASIC with no memory.
        let basic_start = self.word(pointers::PROGRAM);
        if start <= basic_start && usize::from(start) + body.len() > usize::from(basic_start) {
            pointers::PROGRAM_END
                .into_iter()
                .for_each(|pointer| self.c64.write_ram(pointer, &end));
        }
        self.c64.write_ram(start, body);
    }

    /// Takes on a saved state, keeping this runner's watches, disk and tape storage, and the machine's settings.
    pub fn restore(&mut self, saved: Runner) {
        let before = std::mem::replace(self, saved);
        let hardware = std::mem::replace(&mut self.c64, before.c64);
        self.c64.restore(hardware);
        (self.watches, self.slot) = (before.watches, before.slot);
        (self.tape_slot, self.saved_games) = (before.tape_slot, before.saved_games);
        self.note_restored_cartridge();
        self.update_own_watches();
    }
}

/// Running.
impl Runner {
    /// Runs until the machine's cycle `end`, or the first event before it.
    pub fn run_until(&mut self, end: Cycle) -> Event {
        if let Some(address) = self.unreported_watch.take() {
            return Event::Watch(address);
        }
        loop {
            if let Some(missing) = self.rom_watch.unreported.take() {
                return Event::MissingRom(missing);
            }
            if let Some(address) = self.c64.take_missing_drive_routine() {
                return Event::MissingRom(MissingRom::in_drive(address));
            }
            self.serve_tape_deck();
            self.store_finished_save();
            if self.serve_drive() || self.slot.take_announcement() {
                return Event::Disk;
            }
            if self.c64.now() >= end {
                return Event::Reached;
            }
            self.do_what_is_due();
            match self.c64.run_until(end.min(self.next_due())) {
                Stop::Reached | Stop::Drive | Stop::Tape => {}
                Stop::Watch(address) => {
                    let watched = self.is_watched_from_outside(address).then_some(address);
                    if let Some(event) = self.interpret(address) {
                        self.unreported_watch = watched;
                        return event;
                    } else if watched.is_some() {
                        return Event::Watch(address);
                    }
                }
                Stop::Write { address, value } => return Event::Write { address, value },
                Stop::Read { address } => return Event::Read(address),
                Stop::StrayEntry(stray) => {
                    if let Some(event) = self.report_stray_entry(stray) {
                        return event;
                    }
                }
                Stop::Jammed => return Event::Jammed,
            }
        }
    }

    /// The next event before the machine's cycle `end`, or `None` once that has come.
    pub fn next_event(&mut self, end: Cycle) -> Option<Event> {
        Some(self.run_until(end)).filter(|&event| event != Event::Reached)
    }

    /// Runs until the machine's cycle `end`, whatever happens on the way.
    pub fn skip_to(&mut self, end: Cycle) {
        while self.next_event(end).is_some() {}
    }

    fn next_due(&self) -> Cycle {
        let feed =
            (!self.keys.is_empty()).then(|| (self.c64.now() + 1).next_multiple_of(FEED_PERIOD));
        let input = self.inputs.front().map(|&(at, _)| at);
        [
            feed,
            input,
            self.script.next_due(),
            self.wait_unwatched_until,
        ]
        .into_iter()
        .flatten()
        .fold(self.next_look_for_patch(), Cycle::min)
    }

    fn do_what_is_due(&mut self) {
        let now = self.c64.now();
        while let Some(input) = self.script.take_due(now) {
            self.apply(input);
        }
        while let Some((_, input)) = self.inputs.pop_front_if(|(at, _)| *at <= now) {
            self.apply(input);
        }
        if self
            .wait_unwatched_until
            .take_if(|until| *until <= now)
            .is_some()
        {
            self.update_own_watches();
        }
        self.look_for_patch_if_due();
        // The firmware masks interrupts while the buffer is half changed.
        if now.is_multiple_of(FEED_PERIOD) && !self.interrupts_masked() {
            self.feed_key();
        }
    }
}

/// Inspection.
impl Runner {
    /// The machine's cycle at which the program was started.
    pub fn origin(&self) -> Cycle {
        self.origin
    }

    /// The cycles that have run since the program was started.
    pub fn elapsed(&self) -> Cycle {
        self.c64.now().saturating_sub(self.origin)
    }

    /// [`elapsed`](Self::elapsed), in seconds.
    pub fn seconds(&self) -> f64 {
        self.elapsed() as f64 / f64::from(self.clock_hz())
    }

    /// The machine's cycles in one second.
    pub fn clock_hz(&self) -> u32 {
        self.c64.config().standard.clock_hz()
    }

    /// Whether a BASIC statement is about to begin.
    pub fn is_between_statements(&self) -> bool {
        self.c64.registers().pc == NEXT_STATEMENT && self.c64.starts_instruction()
    }

    /// Whether the CPU is ignoring IRQ.
    fn interrupts_masked(&self) -> bool {
        self.c64.registers().p & INTERRUPTS_MASKED != 0
    }

    /// The byte of RAM at `address`.
    pub fn byte(&self, address: u16) -> u8 {
        self.c64.ram()[usize::from(address)]
    }

    /// The two bytes of RAM at `address`, low first.
    pub fn word(&self, address: u16) -> u16 {
        memory::word(self.c64.ram(), address)
    }
}
