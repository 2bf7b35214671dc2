//! The flags of every command that runs a machine, and the machine that they describe.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use breadbin_machine::{C64, Config, Cycle, Model, Standard};

use crate::diagnostics::ListingArgs;
use crate::firmware::RomFiles;
use crate::open::{Contents, Program};
use crate::runner::{NeverReady, Runner};

/// The choice of machine, and of how to read a listing.
#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Machine")]
pub struct MachineOptions {
    /// Be an NTSC machine, not PAL
    #[arg(long)]
    ntsc: bool,
    /// The generation of chips
    #[arg(long, default_value = "c64", ignore_case = true)]
    model: ModelName,
    /// What drive 8 holds [default: FILE's folder]
    #[arg(long, value_name = "IMAGE|FOLDER")]
    disk: Option<PathBuf>,
    #[command(flatten)]
    roms: RomFiles,
    #[command(flatten)]
    pub reading: ListingArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ModelName {
    /// 6569, 6526 and 6581
    C64,
    /// 8565, 8521 and 8580
    C64c,
}

impl MachineOptions {
    /// Opens FILE, if there is one.
    pub fn open(&self, file: Option<&Path>) -> Result<Option<Program>> {
        file.map(|file| Program::open(file, &self.reading))
            .transpose()
    }

    /// The machine for `program`, before its first cycle. [`launch`] comes next.
    pub fn power_on(&self, program: Option<&Program>) -> Result<Runner> {
        ensure!(self.disk.is_none(), "this build has no disk drive");
        let mut runner = Runner::new(C64::new(self.config(), self.roms.read()?));
        if let Some(Contents::State(saved)) = program.map(|program| &program.contents) {
            runner.restore(saved.as_ref().clone());
        }
        Ok(runner)
    }

    fn config(&self) -> Config {
        let model = match self.model {
            ModelName::C64 => Model::C64,
            ModelName::C64c => Model::C64c,
        };
        Config {
            model,
            standard: if self.ntsc {
                Standard::Ntsc
            } else {
                Standard::Pal
            },
        }
    }
}

/// Brings a machine from power-on to the moment at which `program` starts, idling at READY on the way.
pub fn launch(
    runner: &mut Runner,
    program: Option<&Program>,
    idle: Cycle,
) -> Result<(), NeverReady> {
    let prg = match program.map(|program| &program.contents) {
        None => return runner.boot(idle),
        Some(Contents::State(_)) => {
            runner.start_clock();
            return Ok(());
        }
        Some(Contents::Listing(listing)) => &listing.program.to_prg(),
        Some(Contents::Prg(prg)) => prg,
    };
    runner.boot(idle)?;
    runner.load(prg);
    runner.type_keys(b"RUN\r");
    Ok(())
}
