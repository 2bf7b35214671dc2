//! Turns FILE into something that a machine can run.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use breadbin_basic::listing::{self, Listing};
use breadbin_media::cartridge::Cartridge;
use breadbin_media::d64::D64;
use breadbin_media::prg::Prg;
use breadbin_media::storage::{FileKind, Storage};
use breadbin_media::{crt, t64};

use crate::diagnostics::{ListingArgs, basic_error, printable, read_listing};
use crate::disk::read_image;
use crate::files::{self, shown};
use crate::runner::{BasicError, Runner};
use crate::start::as_program;
use crate::{bundled, state};

/// Formats that people have C64 programs in, and that would otherwise be taken for listings.
const UNSUPPORTED: [&str; 10] = [
    "7z", "d71", "d81", "g64", "gz", "nib", "p64", "sid", "tap", "zip",
];

/// An opened FILE.
pub struct Program {
    /// What to call it in messages.
    pub name: String,
    /// Where it is, unless it is bundled.
    pub path: Option<PathBuf>,
    /// What it holds.
    pub contents: Contents,
}

/// The kinds of thing that FILE can hold.
pub enum Contents {
    /// BASIC, read from text.
    Listing(Listing),
    /// A program by itself, or the first on a tape.
    Prg(Prg),
    /// A disk, with its first program if it has any.
    Disk(Option<Prg>),
    /// A cartridge.
    Cartridge(Cartridge),
    /// A whole machine.
    State(Box<Runner>),
}

impl Program {
    /// Opens a file or, where there is none of that name, a bundled program.
    pub fn open(path: &Path, reading: &ListingArgs) -> Result<Self> {
        let name = shown(path);
        if let Some(text) = bundled::listing(&name).filter(|_| !path.is_file()) {
            let contents = Contents::Listing(read_listing(&name, text.as_bytes(), reading)?);
            return Ok(Self {
                name,
                path: None,
                contents,
            });
        }
        let bytes = files::read(path)?;
        let extension = path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let contents = match read_binary(&extension, &bytes).context(name.clone())? {
            Some(contents) => contents,
            None => Contents::Listing(read_listing(&name, &bytes, reading)?),
        };
        Ok(Self {
            name,
            path: Some(path.to_owned()),
            contents,
        })
    }

    /// The text that it came from, if any.
    pub fn listing(&self) -> Option<&Listing> {
        match &self.contents {
            Contents::Listing(listing) => Some(listing),
            _ => None,
        }
    }
}

/// What a file holds, unless its extension leaves it to be a listing.
fn read_binary(extension: &str, bytes: &[u8]) -> Result<Option<Contents>> {
    let read: fn(&[u8]) -> Result<Contents> = match extension {
        "prg" | "p00" => |bytes| Ok(Contents::Prg(whole(Prg::parse(bytes)?)?)),
        "t64" => |bytes| Ok(Contents::Prg(whole(t64::first_program(bytes)?)?)),
        "d64" => |bytes| Ok(Contents::Disk(first_program(read_image(bytes)?)?)),
        "crt" => |bytes| Ok(Contents::Cartridge(crt::parse(bytes)?)),
        state::EXTENSION => |bytes| Ok(Contents::State(Box::new(state::decode(bytes)?))),
        _ if UNSUPPORTED.contains(&extension) => {
            bail!("a .{extension} is not supported: FILE is a listing, .prg, .d64, .t64 or .crt")
        }
        _ => return Ok(None),
    };
    ensure!(!bytes.is_empty(), "the file is empty");
    read(bytes).map(Some)
}

/// The program that `LOAD "*",8,1` would load. Entries of no size only decorate the directory.
fn first_program(mut disk: D64) -> Result<Option<Prg>> {
    let mut programs = disk.entries()?;
    programs.retain(|entry| entry.kind == FileKind::Program && entry.closed);
    let Some(entry) = programs
        .iter()
        .find(|entry| entry.blocks > 0)
        .or(programs.first())
    else {
        return Ok(None);
    };
    let name = printable(&listing::string_text(entry.name()));
    let mut load = || whole(Prg::parse(&disk.read(entry)?)?);
    load().map(Some).with_context(|| {
        format!("its first program, \"{name}\", cannot be started (--disk only inserts a disk)")
    })
}

/// Refuses BASIC that breaks off in the middle of a line, as a download does that was cut short.
fn whole(prg: Prg) -> Result<Prg> {
    const LONGEST_LINE: usize = 256;
    let program = as_program(&prg);
    let end = usize::from(prg.start()) + prg.body().len();
    if let (Some(last), [low, high, _, _, text @ ..]) = (program.lines.last(), &program.tail[..])
        && (end + 1..end + LONGEST_LINE).contains(&u16::from_le_bytes([*low, *high]).into())
        && !text.contains(&0)
    {
        bail!("the program is cut short after line {}", last.number);
    }
    Ok(prg)
}

/// A BASIC error that has just happened, with its place in the program's source.
pub fn describe_error(program: Option<&Program>, error: BasicError, runner: &Runner) -> String {
    let name = program.map_or("the typed program", |program| &program.name);
    basic_error(
        name,
        program.and_then(Program::listing),
        error.number,
        runner.c64.ram(),
    )
}
