//! Works out what a file's bytes hold: a listing, a program, a disk, a cartridge or a save state.

mod archive;
mod error;
mod sets;
mod tape;

use std::borrow::Cow;
use std::path::PathBuf;

pub use archive::ArchiveError;
use archive::Unpacked;
use breadbin_basic::{Case, Listing, Program, listing, printable};
use breadbin_media::cartridge::Cartridge;
use breadbin_media::image::{self, DiskImage};
use breadbin_media::prg::Prg;
use breadbin_media::storage::{FileKind, Storage};
use breadbin_media::tape::Tape;
use breadbin_media::tune::Tune;
use breadbin_media::{crt, pc64};
pub use error::{Cause, OpenError};
pub use sets::set_of;
pub use tape::{TapeImage, TapeImageError};

use crate::diagnostics::warnings;
use crate::runner::Runner;
use crate::state;

/// The extensions of the software that can be opened, beginning with a listing's.
pub const EXTENSIONS: &[&str] = &[
    "bas", "prg", "p00", "d64", "d71", "d81", "g64", "t64", "tap", "crt", "sid", "zip",
];
/// Formats that people have C64 programs in, and that would otherwise be taken for listings.
const UNSUPPORTED: &[&str] = &["7z", "gz", "nib", "p64", "rar"];
/// The most that a file may hold, or an archive unpack to. A save state may be larger.
pub const MAX_BYTES: usize = 16 << 20;

/// The most bytes that a file which begins with `start` may have.
pub fn size_limit(start: &[u8]) -> usize {
    if start.starts_with(state::SIGNATURE) {
        state::MAX_MEBIBYTES << 20
    } else {
        MAX_BYTES
    }
}

/// Whether an extension in lower case is one that programs, disks, tapes or cartridges have.
pub fn is_software_extension(extension: &str) -> bool {
    EXTENSIONS.contains(&extension)
        || UNSUPPORTED.contains(&extension)
        || pc64::kind(extension).is_some()
}

fn is_disk_extension(extension: &str) -> bool {
    image::EXTENSIONS.contains(&extension)
}

/// A name's extension in lower case, which is empty if it has none.
fn extension(name: &str) -> String {
    name.rsplit_once('.').unwrap_or_default().1.to_lowercase()
}

/// How to read a listing.
#[derive(Clone, Copy, Default)]
pub struct Reading {
    /// What capitals mean in its strings, unless that is to be worked out.
    pub case: Option<Case>,
    /// Whether to carry on past errors, and keep them among the listing's warnings.
    pub lenient: bool,
}

/// Something that a C64 can run, and where it came from.
pub struct Software {
    /// What to call it in messages.
    pub name: String,
    /// The file that holds it, if the host has one.
    pub path: Option<PathBuf>,
    /// What it is.
    pub contents: Contents,
    /// What belongs in drive 8: the disk that it is, the set in an archive, or a disk of the files that came with it there.
    pub disks: Vec<NamedDisk>,
    /// What the user should know of how it was opened.
    pub notes: Vec<String>,
}

/// A disk that came as software, or with it.
#[derive(Clone)]
pub struct NamedDisk {
    /// The name of its file, which is safe in a terminal.
    pub name: String,
    /// The disk.
    pub image: DiskImage,
}

/// The kinds of software.
pub enum Contents {
    /// BASIC, read from text.
    Listing(Listing),
    /// A program by itself.
    Prg(Prg),
    /// A tape.
    Tape(TapeImage),
    /// A disk, with its first program if it has any.
    Disk(Option<Prg>),
    /// A cartridge.
    Cartridge(Cartridge),
    /// A `.sid` tune.
    Tune(Tune),
    /// A whole machine.
    State(Box<Runner>),
}

impl Software {
    /// Reads the bytes of the file called `name`, whose extension is a guide to their format.
    pub fn from_bytes(name: &str, bytes: &[u8], reading: Reading) -> Result<Self, OpenError> {
        let name = printable(name);
        let extension = extension(&name);
        let in_file = |cause: Cause| cause.in_file(&name);
        if bytes.len() > size_limit(bytes) {
            Err(in_file(Cause::TooLarge(size_limit(bytes))))
        } else if extension == "zip" {
            Self::from_archive(&name, bytes, reading)
        } else if is_disk_extension(&extension) {
            let image = read_image(bytes).map_err(in_file)?;
            Self::from_disks(
                &name,
                vec![NamedDisk {
                    name: name.clone(),
                    image,
                }],
            )
        } else {
            let contents = match read_binary(&extension, bytes).map_err(in_file)? {
                Some(contents) => contents,
                None => Contents::Listing(read_listing(&name, bytes, reading)?),
            };
            Ok(Self::new(&name, contents))
        }
    }

    /// A set of disks, which is run by the first program on the first.
    pub fn from_disks(name: &str, disks: Vec<NamedDisk>) -> Result<Self, OpenError> {
        let program = disks
            .first()
            .map_or(Ok(None), |disk| first_program(&disk.image));
        let contents = Contents::Disk(program.map_err(|cause| cause.in_file(name))?);
        Ok(Self {
            disks,
            ..Self::new(name, contents)
        })
    }

    fn from_archive(name: &str, bytes: &[u8], reading: Reading) -> Result<Self, OpenError> {
        match unpack(name, bytes)? {
            (None, disks) => Self::from_disks(name, disks),
            (Some(member), disks) => Ok(Self {
                disks,
                ..Self::from_bytes(&format!("{name}/{}", member.name), &member.bytes, reading)?
            }),
        }
    }

    fn new(name: &str, contents: Contents) -> Self {
        Self {
            name: name.to_owned(),
            path: None,
            contents,
            disks: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// Its notes and the first few warnings about its text, ready to show.
    pub fn warnings(&self) -> Option<String> {
        let notes = self.notes.iter().map(|note| format!("note: {note}"));
        let warnings = self
            .listing()
            .and_then(|listing| warnings(&self.name, listing));
        notes.chain(warnings).reduce(|all, next| all + "\n" + &next)
    }

    /// The text that it came from, if any.
    pub fn listing(&self) -> Option<&Listing> {
        match &self.contents {
            Contents::Listing(listing) => Some(listing),
            _ => None,
        }
    }

    /// Its pulses, if it is a tape.
    pub fn tape(&self) -> Option<&Tape> {
        match &self.contents {
            Contents::Tape(image) => Some(&image.tape),
            _ => None,
        }
    }

    /// The tune that it is, if it is one.
    pub fn tune(&self) -> Option<&Tune> {
        match &self.contents {
            Contents::Tune(tune) => Some(tune),
            _ => None,
        }
    }

    /// The BASIC program that it holds.
    pub fn tokens(&self) -> Result<Cow<'_, Program>, OpenError> {
        let program = match &self.contents {
            Contents::Listing(listing) => return Ok(Cow::Borrowed(&listing.program)),
            Contents::Prg(prg) | Contents::Disk(Some(prg)) => Some(as_program(prg)),
            Contents::Tape(image) => image.first_program().as_ref().map(as_program),
            Contents::Disk(None) | Contents::Cartridge(_) | Contents::Tune(_) => None,
            Contents::State(runner) => Some(Program::from_memory(runner.c64.ram())),
        };
        program
            .map(Cow::Owned)
            .ok_or_else(|| Cause::NoBasic.in_file(&self.name))
    }
}

/// Reads the listing called `name`.
pub fn read_listing(name: &str, bytes: &[u8], reading: Reading) -> Result<Listing, OpenError> {
    let read = if reading.lenient {
        listing::read_leniently
    } else {
        listing::read
    };
    read(bytes, reading.case).map_err(|refusal| Cause::Listing(refusal.into()).in_file(name))
}

/// The disks that [`Software::from_bytes`] would find in an archive, whether or not they can be run.
pub fn disks_in_archive(name: &str, bytes: &[u8]) -> Result<Vec<NamedDisk>, OpenError> {
    unpack(name, bytes).map(|(_, disks)| disks)
}

/// An archive's file to run, unless that is its first disk, and its disks.
fn unpack(
    name: &str,
    bytes: &[u8],
) -> Result<(Option<archive::Member>, Vec<NamedDisk>), OpenError> {
    let disk = |member: archive::Member| {
        let own_name = printable(&member.name);
        let image = read_image(&member.bytes)
            .map_err(|cause| cause.in_file(&format!("{name}/{own_name}")))?;
        Ok(NamedDisk {
            name: own_name,
            image,
        })
    };
    match archive::unpack(name, bytes).map_err(|error| Cause::from(error).in_file(name))? {
        Unpacked::Disks(members) => Ok((
            None,
            members.into_iter().map(disk).collect::<Result<_, _>>()?,
        )),
        Unpacked::File(member, image) => {
            let disks = image.map(|image| NamedDisk {
                name: format!("files.{}", image.extension()),
                image,
            });
            Ok((Some(member), disks.into_iter().collect()))
        }
    }
}

/// What a file holds, unless it is a listing. Programs are often misnamed: tokenised ones are
/// called `.bas`, or have no extension once they are taken off a disk.
fn read_binary(extension: &str, bytes: &[u8]) -> Result<Option<Contents>, Cause> {
    let read: fn(&[u8]) -> Result<Contents, Cause> = match extension {
        "prg" if is_numbered_text(bytes) => return Ok(None),
        "prg" => read_prg,
        _ if pc64::kind(extension) == Some(FileKind::Program) => read_prg,
        "t64" => |bytes| read_tape(bytes, "t64"),
        "tap" => |bytes| read_tape(bytes, "tap"),
        "crt" => |bytes| Ok(Contents::Cartridge(crt::parse(bytes)?)),
        "sid" => |bytes| Ok(Contents::Tune(Tune::parse(bytes)?)),
        state::EXTENSION => read_state,
        _ if UNSUPPORTED.contains(&extension) => return Err(Cause::Unsupported(extension.into())),
        _ if bytes.starts_with(&Program::START.to_le_bytes()) => read_prg,
        _ if bytes.starts_with(state::SIGNATURE) => read_state,
        _ => return Ok(None),
    };
    bytes.first().ok_or(Cause::Empty)?;
    read(bytes).map(Some)
}

fn is_numbered_text(bytes: &[u8]) -> bool {
    let is_text = |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    bytes.iter().all(is_text) && bytes.trim_ascii().first().is_some_and(u8::is_ascii_digit)
}

fn read_prg(bytes: &[u8]) -> Result<Contents, Cause> {
    Ok(Contents::Prg(whole(Prg::parse(bytes)?)?))
}

fn read_tape(bytes: &[u8], extension: &str) -> Result<Contents, Cause> {
    let image = TapeImage::parse(bytes, extension)?;
    if image.tape.end() == 0 {
        return Err(Cause::BlankTape);
    }
    if let Some((prg, _)) = &image.quick_start {
        whole(prg.clone())?;
    }
    Ok(Contents::Tape(image))
}

fn read_state(bytes: &[u8]) -> Result<Contents, Cause> {
    Ok(Contents::State(Box::new(state::decode(bytes)?)))
}

/// The program that `LOAD "*",8,1` would load.
fn first_program(image: &DiskImage) -> Result<Option<Prg>, Cause> {
    let mut disk = image.blocks().clone();
    let Some(entry) = &disk.first_program() else {
        return Ok(None);
    };
    let name = printable(&listing::string_text(entry.name()));
    let mut load = || whole(Prg::parse(&disk.read(entry)?)?);
    load()
        .map(Some)
        .map_err(|cause| Cause::FirstProgram(name, cause.into()))
}

/// Refuses BASIC that breaks off in the middle of a line, as a download does that was cut short.
fn whole(prg: Prg) -> Result<Prg, Cause> {
    const LONGEST_LINE: usize = 256;
    let program = as_program(&prg);
    let end = usize::from(prg.start()) + prg.body().len();
    if let (Some(last), [low, high, _, _, text @ ..]) = (program.lines.last(), &program.tail[..])
        && (end + 1..end + LONGEST_LINE).contains(&u16::from_le_bytes([*low, *high]).into())
        && !text.contains(&0)
    {
        return Err(Cause::CutShort(last.number));
    }
    Ok(prg)
}

/// The disk in a file that the user has named.
pub fn read_image(bytes: &[u8]) -> Result<DiskImage, Cause> {
    bytes.first().ok_or(Cause::Empty)?;
    let disk = DiskImage::parse(bytes)?;
    disk.blocks()
        .check_directory()
        .map_err(image::Error::from)?;
    Ok(disk)
}

/// The BASIC at the front of a `.prg`, and whatever follows.
pub fn as_program(prg: &Prg) -> Program {
    Program::from_bytes(prg.start(), prg.body())
}
