//! The command line.

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use crate::{bench, check, convert, debug, exec, live, programs, roms, streams};

/// The exit code for a wrong command line or file. Clap uses it too.
const BAD_INPUT: u8 = 2;

const EXAMPLES: &str = "\
Examples:
  breadbin lander                       Run the bundled lunar lander in a window
  breadbin game.bas --watch             Run a listing, and again whenever it is saved
  breadbin                              Sit at the READY prompt; F12 shows the keys
  breadbin exec primes.bas              Run at full speed and print the output
  echo 'PRINT 2^16' | breadbin exec     Use BASIC as a filter
  breadbin convert game.bas game.prg    Tokenise a listing";

/// A fast, cycle-exact Commodore 64 that needs no Commodore ROMs.
#[derive(Parser)]
#[command(name = "breadbin", version, args_conflicts_with_subcommands = true, args_override_self = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    live: live::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Run at full speed with no window, printing what the program prints
    Exec(Box<exec::Args>),
    /// Turn a listing into a .prg, or a .prg into a listing
    Convert(convert::Args),
    /// Report a listing's mistakes without running it
    Check(check::Args),
    /// Step through BASIC or machine code, forwards and backwards
    Debug(debug::Args),
    /// List the bundled programs, or print one to save and change
    Programs(programs::Args),
    /// Write the free firmware as the files kernal, basic and chargen
    Roms(roms::Args),
    /// Time the emulator
    Bench(bench::Args),
    /// Print a script that makes a shell complete breadbin's arguments
    #[command(after_help = "Example:\n  source <(breadbin completions bash)")]
    Completions {
        /// The shell to write it for
        shell: Shell,
    },
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    parse_convert()
        .map_or_else(|| run(Cli::parse()), convert::run)
        .unwrap_or_else(|error| {
            streams::report(format_args!("error: {error:#}"));
            ExitCode::from(BAD_INPUT)
        })
}

/// The arguments of `convert IN OUT` with no flag. To describe every command's flags to the
/// parser first would take about as long as to tokenise a large listing.
fn parse_convert() -> Option<convert::Args> {
    let words: Vec<OsString> = std::env::args_os().skip(1).collect();
    let [command, input, output] = words.try_into().ok()?;
    let is_path = |word: &OsString| {
        word.as_encoded_bytes()
            .first()
            .is_some_and(|&first| first != b'-')
    };
    (command == "convert" && is_path(&input) && is_path(&output))
        .then(|| convert::Args::without_flags(input.into(), output.into()))
}

fn run(cli: Cli) -> Result<ExitCode> {
    let Some(command) = cli.command else {
        return live::run(cli.live);
    };
    match command {
        Command::Exec(args) => exec::run(*args),
        Command::Convert(args) => convert::run(args),
        Command::Check(args) => check::run(args),
        Command::Debug(args) => debug::run(args),
        Command::Programs(args) => programs::run(args),
        Command::Roms(args) => roms::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Completions { shell } => print_completions(shell),
    }
}

fn print_completions(shell: Shell) -> Result<ExitCode> {
    // Through a buffer, because the generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "breadbin", &mut script);
    streams::print_result(&script)?;
    Ok(ExitCode::SUCCESS)
}
