//! `breadbin bench`: how fast the emulator runs, in emulated megahertz.

mod bare;
mod race;
mod whole;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use bare::{Image, Length};
use breadbin_host::files::{self, shown};
use breadbin_machine::{C64, Cycle};
use breadbin_session::launch::launch;
use breadbin_session::open::{Reading, Software};
use breadbin_session::runner::Runner;
use breadbin_session::typed::number;
use race::Speed;

use crate::options::MachineOptions;

/// By now the built-in work has been typed and is under way.
const WARM_UP: Cycle = 200_000;

const EXAMPLES: &str = "\
Examples:
  breadbin bench                             Time the bare CPU and the machine on built-in BASIC
  breadbin bench game.prg                    Time the machine on a program
  breadbin bench test.bin --start 0x400      Time the bare CPU on a memory image";

/// The arguments of `breadbin bench`.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A program, or with --start a 64 KiB memory image
    file: Option<PathBuf>,
    /// Where the code in the memory image starts, as 1024 or 0x400
    #[arg(long, value_name = "ADDRESS", requires = "file", value_parser = address)]
    start: Option<u16>,
    /// The length of each run
    #[arg(long, value_name = "N", default_value_t = 50_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    cycles: Cycle,
    #[command(flatten)]
    machine: MachineOptions,
}

fn address(text: &str) -> Result<u16, &'static str> {
    number(text)
        .and_then(|number| number.try_into().ok())
        .ok_or("an address is 0 to 65535, or 0x0 to 0xffff")
}

/// Times what the arguments name, and prints a line for each figure.
// Inlined, its memory images would be on the stack of every command, whose start they would slow.
#[inline(never)]
pub fn run(
    Args {
        file,
        start,
        cycles,
        machine,
    }: Args,
) -> Result<ExitCode> {
    match (file, start) {
        (Some(path), Some(start)) => {
            let image = read_image(&path, start)?;
            print(bare_speeds(&image, cycles).with_context(|| shown(&path))?)?;
        }
        (Some(path), None) => {
            let program = machine.reading.open(&path)?;
            let runner = started(&program, &machine)?;
            print(whole::speeds(&runner, cycles).context(program.name)?)?;
        }
        (None, _) => {
            let program = Software::from_bytes(
                "the built-in work",
                include_bytes!("work.bas"),
                Reading::default(),
            )?;
            let mut runner = started(&program, &machine)?;
            runner.skip_to(runner.c64.now() + WARM_UP);
            print(bare_speeds(&freeze(runner.c64.clone()), cycles)?)?;
            print(whole::speeds(&runner, cycles)?)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn bare_speeds(image: &Image, cycles: u64) -> Result<Vec<Speed>> {
    bare::speeds(image, Length::comparable(image, cycles)?, &[])
}

fn read_image(path: &Path, start: u16) -> Result<Image> {
    let ram = files::read(path)?.try_into().map_err(|bytes: Vec<u8>| {
        let (name, size) = (shown(path), bytes.len());
        anyhow!("{name} has {size} bytes, but a memory image has 65536")
    })?;
    Ok(Image::starting_at(start, ram))
}

fn started(program: &Software, machine: &MachineOptions) -> Result<Runner> {
    let mut runner = machine.power_on(Some(program))?;
    runner.c64.set_translating(true);
    launch(&mut runner, Some(program), 0)?;
    Ok(runner)
}

/// All that a machine's CPU sees, firmware included, as flat RAM on which its program can go on.
fn freeze(mut c64: C64) -> Image {
    while !c64.starts_instruction() && !c64.is_jammed() {
        c64.run_until(c64.now() + 1);
    }
    let registers = c64.registers();
    let ram = Box::new(std::array::from_fn(|address| c64.peek(address as u16)));
    Image { ram, registers }
}

fn print(speeds: Vec<Speed>) -> io::Result<()> {
    speeds
        .into_iter()
        .try_for_each(|speed| writeln!(io::stdout(), "{speed}"))
}
