//! `breadbin convert`: a listing to a `.prg`, and back.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use breadbin_basic::{self as basic, listing};

use crate::diagnostics::ListingArgs;
use crate::files::{self, cannot_write, shown};
use crate::open::{Contents, Program};
use crate::start::as_program;
use crate::{exec, state, trash};

/// What breadbin or another emulator would not expect to find a listing in.
const OTHER_FORMATS: [&str; 9] = [
    "d64",
    "d71",
    "d81",
    "g64",
    "t64",
    "tap",
    "crt",
    "p00",
    state::EXTENSION,
];

const HELP: &str = "\
A file that OUT replaces is kept in the folder .trash beside it.
--case also chooses the case that a listing is written in; petcat reads only lower.

Examples:
  breadbin convert game.bas game.prg
  breadbin convert game.prg -";

/// The arguments of `breadbin convert`.
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// A listing, a .prg, or anything else that holds a BASIC program
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// A .prg, a listing such as game.bas, or - to print the listing
    #[arg(value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    reading: ListingArgs,
}

/// Writes IN's program in the form that OUT's extension names.
pub fn run(
    Args {
        input,
        output,
        reading,
    }: Args,
) -> Result<ExitCode> {
    let extension = output
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    if OTHER_FORMATS.contains(&extension.as_str()) {
        bail!(
            "{}: convert writes a .prg or a listing, not a .{extension}",
            shown(&output)
        );
    }
    let opened = Program::open(&input, &reading)?;
    let program = tokens(&opened)?;
    let bytes = if extension == "prg" {
        program.to_original_prg()
    } else {
        let extra = program
            .tail
            .len()
            .saturating_sub(basic::Program::END_MARK.len());
        if extra > 0 {
            eprintln!(
                "note: {}: {extra} bytes of machine code or data follow the BASIC; they are kept in #bytes lines",
                opened.name
            );
        }
        listing::write(&program, reading.case()).into_bytes()
    };
    if output == Path::new("-") {
        exec::unless_closed(exec::print(&bytes))?;
    } else if let Some(kept) = replace(&output, &bytes).with_context(|| cannot_write(&output))? {
        eprintln!(
            "note: the earlier {} is kept as {}",
            shown(&output),
            shown(&kept)
        );
    }
    Ok(ExitCode::SUCCESS)
}

/// The BASIC program that a file holds.
pub fn tokens(opened: &Program) -> Result<basic::Program> {
    let program = match &opened.contents {
        Contents::Listing(listing) => Some(listing.program.clone()),
        Contents::Prg(prg) | Contents::Disk(Some(prg)) => Some(as_program(prg)),
        Contents::Disk(None) | Contents::Cartridge(_) => None,
        Contents::State(runner) => Some(basic::Program::from_memory(runner.c64.ram())),
    };
    program.with_context(|| format!("{} holds no BASIC program", opened.name))
}

/// Writes a file, and says where any different one that was there has gone.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<Option<PathBuf>> {
    let Ok(old) = fs::metadata(path) else {
        return trash::write_atomically(path, bytes).map(|()| None);
    };
    if !old.is_file() {
        // A pipe or a device is written to, not replaced.
        return fs::write(path, bytes).map(|()| None);
    }
    if files::read(path).is_ok_and(|old| old == bytes) {
        return Ok(None);
    }
    if old.permissions().readonly() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let path = if path.is_symlink() {
        &fs::canonicalize(path)?
    } else {
        path
    };
    let kept = (old.len() > 0)
        .then(|| trash::keep_copy(path))
        .transpose()?;
    trash::write_atomically(path, bytes).map(|()| kept)
}
