//! The live session with its debugger, as one object for the page.

mod input;
mod insight;
mod output;
mod time;

use std::collections::HashMap;

use breadbin_basic::{Listing, Program, listing};
use breadbin_debugger::Debugger;
use breadbin_machine::{Config, Cycle, Model, Standard};
use breadbin_media::cartridge::Cartridge;
use breadbin_session::Setup;
use breadbin_session::launch::launch;
use breadbin_session::live::{Hold, Session};
use breadbin_session::open::{Contents, Reading, Software};
use breadbin_session::runner::{Input, Runner};
use breadbin_session::script::to_cycles;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::cassette::Cassette;
use crate::disk::{Disk, Drive, Printout, lock};
use crate::drafts::{DraftNews, DraftQueue};
use crate::saved_games::{self, SaveQueue, SavedCartridge};
use crate::spans::Offsets;
use crate::{Thrown, objects, thrown};

/// How long the machine may idle before a program starts, which gives RND a new seed at each launch.
const IDLE_SECONDS: f64 = 3.0;

/// The choice of chips, and any ROMs of the user's own.
#[derive(Default, Serialize, Deserialize, Tsify)]
pub struct Hardware {
    ntsc: bool,
    c64c: bool,
    #[tsify(optional, type = "Uint8Array")]
    kernal: Option<ByteBuf>,
    #[tsify(optional, type = "Uint8Array")]
    basic: Option<ByteBuf>,
    #[tsify(optional, type = "Uint8Array")]
    chargen: Option<ByteBuf>,
    #[tsify(optional, type = "Uint8Array")]
    dos: Option<ByteBuf>,
}

fn rom<const SIZE: usize>(bytes: Option<&ByteBuf>) -> Thrown<Option<[u8; SIZE]>> {
    let image = bytes.map(|bytes| bytes[..].try_into()).transpose();
    image.map_err(|_| JsError::new("a ROM has the wrong size"))
}

/// A C64 with a person at it.
#[wasm_bindgen]
pub struct Emulator {
    session: Session<Debugger>,
    setup: Setup,
    drive: Drive,
    drafts: DraftQueue,
    saves: SaveQueue,
    printout: Printout,
    /// What each of the user's keys and fingers holds down, by the page's name for it.
    holds: HashMap<String, Hold>,
    pace: time::Pace,
    /// The frame that the page was last given.
    shown: Vec<u8>,
    /// The cycle at which that frame was drawn for a stopped program, if it was.
    still_at: Option<Cycle>,
    gif: output::Gif,
    /// For the listing that was launched.
    offsets: Offsets,
    names: insight::Names,
}

#[wasm_bindgen]
impl Emulator {
    /// A machine that has just been switched on, with no disk.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        let (setup, drafts) = (Setup::default(), DraftQueue::default());
        let printout = Printout::default();
        Self {
            session: Session::new(
                setup.power_on(None),
                None,
                drafts.clone(),
                Debugger::default(),
            ),
            setup,
            drive: Drive::holding(&Disk::blank(), false, &printout),
            drafts,
            saves: SaveQueue::default(),
            printout,
            holds: HashMap::new(),
            pace: time::Pace::default(),
            shown: Vec::new(),
            still_at: None,
            gif: output::Gif::Off,
            offsets: Offsets::default(),
            names: insight::Names::default(),
        }
    }

    /// Chooses what the next machine is made of. ROMs that do not reach READY are refused.
    pub fn configure(&mut self, hardware: Ts<Hardware>) -> Thrown<()> {
        let hardware = hardware.to_rust()?;
        let mut setup = Setup::default();
        setup.config = Config {
            model: if hardware.c64c {
                Model::C64c
            } else {
                Model::C64
            },
            standard: if hardware.ntsc {
                Standard::Ntsc
            } else {
                Standard::Pal
            },
        };
        let roms = &mut setup.roms;
        roms.kernal = rom(hardware.kernal.as_ref())?.unwrap_or(roms.kernal);
        roms.basic = rom(hardware.basic.as_ref())?.unwrap_or(roms.basic);
        roms.chargen = rom(hardware.chargen.as_ref())?.unwrap_or(roms.chargen);
        setup.dos = rom(hardware.dos.as_ref())?.map(Box::new);
        if hardware.kernal.is_some() {
            setup.power_on(None).boot(0)?;
        }
        self.setup = setup;
        Ok(())
    }

    /// The chips that were chosen, without the ROMs.
    pub fn chips(&self) -> Thrown<Ts<Hardware>> {
        let chips = Hardware {
            ntsc: self.setup.config.standard == Standard::Ntsc,
            c64c: self.setup.config.model == Model::C64c,
            ..Hardware::default()
        };
        Ok(chips.into_ts()?)
    }

    /// Starts a file on a fresh machine. If that fails, the old machine carries on.
    ///
    /// `saved` is the file's cartridge as it was last saved. Returns whether that was plugged in,
    /// which it is not for a save state, since that holds a cartridge of its own.
    pub fn run(
        &mut self,
        name: &str,
        bytes: &[u8],
        disk: &Disk,
        tape: &Cassette,
        saved: Option<Vec<u8>>,
    ) -> Thrown<bool> {
        let software = Software::from_bytes(name, bytes, Reading::default()).map_err(thrown)?;
        let saved = saved.filter(|_| matches!(software.contents, Contents::Cartridge(_)));
        let cartridge = (saved.as_ref())
            .map(|bytes| saved_games::parse(name, bytes))
            .transpose()?;
        let (runner, drive) = self.launch(Some(&software), disk, tape, cartridge)?;
        self.change_to(runner, drive, Some(software))?;
        Ok(saved.is_some())
    }

    /// Leaves a fresh machine at READY, with a listing in its memory if there is one.
    pub fn load(
        &mut self,
        name: &str,
        bytes: Option<Vec<u8>>,
        disk: &Disk,
        tape: &Cassette,
    ) -> Thrown<()> {
        let read = |bytes: Vec<u8>| Software::from_bytes(name, &bytes, Reading::default());
        let software = bytes.map(read).transpose().map_err(thrown)?;
        let (mut runner, drive) = self.launch(None, disk, tape, None)?;
        if let Some(listing) = software.as_ref().and_then(Software::listing) {
            let program = Program {
                start: Program::START,
                ..listing.program.clone()
            };
            runner.load(&program.to_prg());
        }
        self.change_to(runner, drive, software)
    }

    /// Changes the disk in the drive.
    pub fn insert(&mut self, disk: &Disk) {
        self.drive.insert(disk);
        // The drive has a set of one, and must see it come out and go in again.
        self.session.enqueue(Input::Disk(1));
    }

    /// Stores the files that the program has left open, because the page is going away.
    pub fn close(&mut self) -> Thrown<()> {
        Ok(self.session.close()?)
    }

    /// Pulls the reset line.
    pub fn reset(&mut self) -> Thrown<()> {
        Ok(self.session.reset()?)
    }

    /// The BASIC program in memory, as a listing. It is empty if there is none.
    #[wasm_bindgen(js_name = listProgram)]
    pub fn list_program(&self) -> String {
        let program = Program::from_memory(self.session.runner().c64.ram());
        if program.lines.is_empty() {
            return String::new();
        }
        listing::write(&program, None)
    }

    /// What has become of the program that is being typed, since the last call.
    #[wasm_bindgen(js_name = takeDraftNews)]
    pub fn take_draft_news(&mut self) -> Thrown<Vec<Ts<DraftNews>>> {
        objects(self.drafts.take())
    }

    /// The cartridge as it was after each save since the last call.
    #[wasm_bindgen(js_name = takeSavedGames)]
    pub fn take_saved_games(&mut self) -> Thrown<Vec<Ts<SavedCartridge>>> {
        objects(self.saves.take())
    }

    /// What the printer has printed since the last call.
    #[wasm_bindgen(js_name = takePrinted)]
    pub fn take_printed(&mut self) -> String {
        std::mem::take(&mut lock(&self.printout))
    }
}

impl Emulator {
    fn launch(
        &self,
        software: Option<&Software>,
        disk: &Disk,
        tape: &Cassette,
        saved: Option<Cartridge>,
    ) -> Thrown<(Runner, Drive)> {
        let mut setup = self.setup.clone();
        setup.cartridge = saved;
        if software.and_then(Software::tune).is_some() {
            setup.config = Setup::for_software(software).config;
        }
        let mut runner = setup.power_on(software);
        runner.set_tape_storage(tape.clone());
        runner.keep_saved_games(self.saves.clone());
        let is_disk =
            software.is_some_and(|software| matches!(software.contents, Contents::Disk(_)));
        let drive = Drive::holding(disk, is_disk, &self.printout);
        runner.insert_disk(drive.clone());
        let idle = to_cycles(js_sys::Math::random() * IDLE_SECONDS, runner.clock_hz());
        launch(&mut runner, software, idle)?;
        Ok((runner, drive))
    }

    fn change_to(
        &mut self,
        runner: Runner,
        drive: Drive,
        software: Option<Software>,
    ) -> Thrown<()> {
        if runner.c64.config().standard != self.session.runner().c64.config().standard {
            self.complete_gif();
        }
        let text = software
            .as_ref()
            .and_then(Software::listing)
            .map(Listing::text);
        self.offsets = Offsets::of(text.unwrap_or_default());
        self.session.replace(runner, software)?;
        (self.drive, self.names) = (drive, insight::Names::default());
        self.holds.clear();
        self.set_paused(false);
        Ok(())
    }
}
