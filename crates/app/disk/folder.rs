//! A folder on the host as a store of C64 files.
//!
//! Only plain files directly in it are shown, and only those are ever read or changed: no link is
//! followed. One that is scratched or replaced is kept in the trash.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use breadbin_basic::{Case, Program, listing};
use breadbin_media::d64::D64;
use breadbin_media::status::{Fault, Result, Status};
use breadbin_media::storage::{BLOCK_PAYLOAD, Directory, Entry, File, FileKind, Storage};

use super::names;
use crate::files::{self, cannot_write, shown};
use crate::trash;

/// More than any Commodore disk holds.
const MAX_BYTES: usize = 1 << 20;
const LISTING: &str = "bas";
/// Where several files have one name, the first of these keeps it. A `.rel` begins with the length of its records.
const EXTENSIONS: [(&str, FileKind); 5] = [
    ("prg", FileKind::Program),
    ("seq", FileKind::Sequential),
    ("usr", FileKind::User),
    ("rel", FileKind::Relative(0)),
    (LISTING, FileKind::Program),
];

pub struct Folder {
    path: PathBuf,
    case: Option<Case>,
    /// The files as last listed, by their entries' slots.
    files: Vec<HostFile>,
    /// The files that this run has written, whose earlier contents are therefore in the trash.
    written: HashSet<PathBuf>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct HostFile {
    /// Its name without the extension, in PETSCII.
    stem: Vec<u8>,
    /// Its place in [`EXTENSIONS`].
    rank: usize,
    path: PathBuf,
    size: u64,
    read_only: bool,
}

impl HostFile {
    /// `None` for anything that the drive does not show.
    fn new(found: fs::DirEntry) -> Option<Self> {
        let name = found.file_name();
        let name = name.to_string_lossy();
        let (stem, extension) = name.rsplit_once('.').filter(|_| !name.starts_with('.'))?;
        let rank = EXTENSIONS
            .iter()
            .position(|(known, _)| known.eq_ignore_ascii_case(extension))?;
        // This does not follow a link.
        let metadata = found.metadata().ok().filter(fs::Metadata::is_file)?;
        Some(Self {
            stem: names::from_host(stem),
            rank,
            path: found.path(),
            size: metadata.len(),
            read_only: metadata.permissions().readonly(),
        })
    }

    fn extension(&self) -> &'static str {
        EXTENSIONS[self.rank].0
    }

    fn kind(&self) -> FileKind {
        match EXTENSIONS[self.rank].1 {
            FileKind::Relative(_) => {
                let first = fs::File::open(&self.path).and_then(|mut file| {
                    let mut first = [0];
                    io::Read::read_exact(&mut file, &mut first).map(|()| first[0])
                });
                FileKind::Relative(first.unwrap_or(1))
            }
            kind => kind,
        }
    }

    /// Its entry, under the best name that is not `taken`.
    fn entry(&self, slot: usize, taken: &mut BTreeSet<Vec<u8>>) -> Entry {
        let extension = names::from_host(&format!(".{}", self.extension()));
        let numbers = (slot + 1..).map(|number| format!("#{number}").into_bytes());
        let label = [Vec::new(), extension.clone()]
            .into_iter()
            .chain(numbers)
            .map(|ending| names::ending_with(&self.stem, &ending))
            .find(|name| taken.insert(name.clone()))
            .unwrap_or_default();
        Entry {
            slot,
            label,
            aliases: vec![self.stem.clone(), [&self.stem[..], &extension].concat()],
            kind: self.kind(),
            blocks: blocks(self.size),
            closed: true,
            locked: self.read_only,
        }
    }
}

fn blocks(size: u64) -> u16 {
    size.div_ceil(BLOCK_PAYLOAD as u64)
        .try_into()
        .unwrap_or(u16::MAX)
}

/// A failure of the host's as one of the drive's.
fn write_fault(doing: String, error: io::Error) -> Fault {
    let status = match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            Status::DISK_FULL
        }
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => Status::WRITE_PROTECT_ON,
        _ => Status::WRITE_ERROR,
    };
    status.because(format!("{doing}: {error}"))
}

impl Folder {
    pub fn new(path: PathBuf, case: Option<Case>) -> Self {
        Self {
            path,
            case,
            files: Vec::new(),
            written: HashSet::new(),
        }
    }

    fn file(&self, entry: &Entry) -> Result<&HostFile> {
        Ok(self.files.get(entry.slot).ok_or(Status::FILE_NOT_FOUND)?)
    }

    /// The path for a new file. Something that the drive does not show may be there already.
    fn vacant_path(&self, name: &[u8], extension: &str) -> Result<PathBuf> {
        let path = self
            .path
            .join(format!("{}.{extension}", names::to_host(name)));
        match path.symlink_metadata() {
            Ok(_) => Err(Status::FILE_EXISTS.because(format!("{} is in the way", shown(&path)))),
            Err(_) => Ok(path),
        }
    }

    /// The extension and the bytes that the host stores. A listing stays one if nothing is lost by that.
    fn encode(&self, file: &File, old: Option<&HostFile>) -> (&'static str, Vec<u8>) {
        let was_listing = old.is_some_and(|old| old.extension() == LISTING);
        if was_listing
            && file.kind == FileKind::Program
            && let Some(program) = Program::from_prg(&file.contents)
            && let text = listing::write(&program, self.case).into_bytes()
            && listing::read(&text, self.case)
                .is_ok_and(|listing| listing.program.to_prg() == file.contents)
        {
            return (LISTING, text);
        }
        let is_for_kind = |(_, kind): &(_, FileKind)| kind.letters() == file.kind.letters();
        let (extension, _) = EXTENSIONS
            .into_iter()
            .find(is_for_kind)
            .unwrap_or(EXTENSIONS[0]);
        match file.kind {
            FileKind::Relative(length) => (extension, [&[length], &file.contents[..]].concat()),
            _ => (extension, file.contents.clone()),
        }
    }

    /// Stores a file. At every moment the old one or the new one is there, whole.
    fn store(&mut self, file: &File, old: Option<&Entry>, keep_old: bool) -> Result {
        let old = old.map(|old| self.file(old)).transpose()?;
        let (extension, bytes) = self.encode(file, old);
        let write = |path: &Path| {
            trash::write_atomically(path, &bytes)
                .map_err(|error| write_fault(cannot_write(path), error))
        };
        let path = match old {
            Some(old) if old.extension() == extension => {
                if keep_old {
                    trash::keep_copy(&old.path)
                        .map_err(|error| write_fault(trash::cannot_keep(&old.path), error))?;
                }
                write(&old.path)?;
                old.path.clone()
            }
            _ => {
                let path = self.vacant_path(&file.name, extension)?;
                write(&path)?;
                old.map_or(Ok(()), discard)?;
                path
            }
        };
        self.written.insert(path);
        Ok(())
    }
}

fn discard(file: &HostFile) -> Result {
    trash::discard(&file.path).map_err(|error| write_fault(trash::cannot_keep(&file.path), error))
}

impl Storage for Folder {
    fn entries(&mut self) -> Result<Vec<Entry>> {
        let found = fs::read_dir(&self.path).map_err(|error| {
            Status::DRIVE_NOT_READY.because(format!("cannot read {}: {error}", shown(&self.path)))
        })?;
        self.files = found
            .filter_map(|found| HostFile::new(found.ok()?))
            .collect();
        self.files.sort();
        let mut taken = BTreeSet::new();
        let files = self.files.iter().enumerate();
        Ok(files
            .map(|(slot, file)| file.entry(slot, &mut taken))
            .collect())
    }

    fn directory(&mut self) -> Result<Directory> {
        let mut entries = self.entries()?;
        for entry in &mut entries {
            if self.file(entry)?.extension() == LISTING
                && let Ok(program) = self.read(entry)
            {
                entry.blocks = blocks(program.len() as u64);
            }
        }
        let full_path = self.path.canonicalize().unwrap_or_default();
        let name = full_path.file_name().unwrap_or_default().to_string_lossy();
        Ok(Directory {
            name: names::from_host(&name),
            id: *b"00 2A",
            entries,
            blocks_free: (MAX_BYTES / BLOCK_PAYLOAD) as u16,
        })
    }

    fn read(&mut self, entry: &Entry) -> Result<Vec<u8>> {
        let file = self.file(entry)?;
        let name = shown(&file.path);
        let unreadable = |cause| Status::READ_ERROR.because(cause);
        let is_listing = file.extension() == LISTING;
        let header_size = usize::from(matches!(entry.kind, FileKind::Relative(_)));
        if !is_listing && file.size > (header_size + MAX_BYTES) as u64 {
            return Err(unreadable(format!(
                "{name} is larger than the drive's limit of 1 MiB"
            )));
        }
        let mut bytes =
            files::read(&file.path).map_err(|error| unreadable(format!("{error:#}")))?;
        if !is_listing {
            return Ok(bytes.split_off(header_size.min(bytes.len())));
        }
        let listing = listing::read(&bytes, self.case).map_err(|refusal| {
            let line = refusal
                .line()
                .map(|line| format!(":{line}"))
                .unwrap_or_default();
            unreadable(format!("{name}{line}: {}", refusal.message))
        })?;
        Ok(listing.program.to_prg())
    }

    fn room(&mut self, _: Option<&Entry>) -> Result<usize> {
        if self
            .path
            .metadata()
            .is_ok_and(|metadata| metadata.permissions().readonly())
        {
            return Err(Status::WRITE_PROTECT_ON
                .because(format!("the folder {} is read-only", shown(&self.path))));
        }
        Ok(MAX_BYTES)
    }

    fn write(&mut self, file: &File, old: Option<&Entry>) -> Result {
        self.store(file, old, true)
    }

    /// A log or a relative file may change thousands of times, so the trash gets it only once in a run.
    fn update(&mut self, file: &File, old: &Entry) -> Result {
        let is_kept = self.written.contains(&self.file(old)?.path);
        self.store(file, Some(old), !is_kept)
    }

    fn scratch(&mut self, entry: &Entry) -> Result {
        discard(self.file(entry)?)
    }

    fn rename(&mut self, entry: &Entry, name: &[u8]) -> Result {
        let file = self.file(entry)?;
        let path = self.vacant_path(name, file.extension())?;
        fs::rename(&file.path, &path).map_err(|error| write_fault(cannot_write(&path), error))
    }

    fn image(&mut self) -> Result<&mut D64> {
        Err(Status::UNKNOWN_COMMAND.because(
            "the drive holds a folder, which has no tracks and sectors; give --disk a .d64",
        ))
    }
}
