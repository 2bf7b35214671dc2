//! OPEN: `[@][0:]NAME[,TYPE][,MODE]`, `NAME,L,` and a record length, `$` and `#`.

use super::blocks::Buffer;
use super::channel::{Channel, Loss, Reader, Writer};
use super::records::Records;
use super::{LOAD_CHANNEL, Report, SAVE_CHANNEL, Work, listing, names, require};
use crate::d64::{Block, D64};
use crate::status::{Result, Status};
use crate::storage::{BLOCK_PAYLOAD, Entry, File, FileKind};

/// As many as the KERNAL can have open. A 1541 runs out of buffers sooner.
const MAX_CHANNELS: usize = 10;
/// The record length of a relative file that is opened without one.
const ANY_LENGTH: u8 = 0;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Read,
    /// Reading, even of a file that was never closed.
    Salvage,
    Write,
    Append,
}

struct Request<'a> {
    name: &'a [u8],
    replaces: bool,
    kind: Option<FileKind>,
    mode: Mode,
}

impl<'a> Request<'a> {
    fn parse(channel: u8, text: &'a [u8]) -> Self {
        let bare = names::without_return(text);
        let (name, mut options) = names::split(text, b',').unwrap_or((bare, b""));
        let (mut kind, mut mode) = (None, Mode::Read);
        while let Some(letter) = options.first() {
            options = names::split(options, b',').map_or(b"", |(_, rest)| rest);
            match letter {
                b'S' => kind = Some(FileKind::Sequential),
                b'P' => kind = Some(FileKind::Program),
                b'U' => kind = Some(FileKind::User),
                // The length is one byte, which may be anything.
                b'L' => {
                    let length = std::mem::take(&mut options).first();
                    kind = Some(FileKind::Relative(*length.unwrap_or(&ANY_LENGTH)));
                }
                b'R' => mode = Mode::Read,
                b'M' => mode = Mode::Salvage,
                b'W' => mode = Mode::Write,
                b'A' => mode = Mode::Append,
                _ => {}
            }
        }
        let program = kind.or(Some(FileKind::Program));
        (kind, mode) = match channel {
            LOAD_CHANNEL if mode != Mode::Salvage => (program, Mode::Read),
            SAVE_CHANNEL if mode != Mode::Append => (program, Mode::Write),
            _ => (kind, mode),
        };
        let replaces = name.starts_with(b"@") && name.contains(&b':');
        Self {
            name,
            replaces,
            kind,
            mode,
        }
    }

    fn accepts(&self, entry: &Entry) -> bool {
        self.kind
            .is_none_or(|kind| kind.letters() == entry.kind.letters())
    }

    /// The best of the files that `pattern` stands for.
    fn find(&self, entries: &[Entry], pattern: &[u8]) -> Result<Entry> {
        require(!pattern.is_empty(), Status::NO_FILE_NAME)?;
        let candidates = names::candidates(entries, pattern);
        require(!candidates.is_empty(), Status::FILE_NOT_FOUND)?;
        let entry = candidates.into_iter().find(|entry| self.accepts(entry));
        let entry = entry.ok_or(Status::FILE_TYPE_MISMATCH)?;
        require(
            entry.closed || self.mode == Mode::Salvage,
            Status::WRITE_FILE_OPEN,
        )?;
        Ok(entry.clone())
    }
}

impl Work<'_> {
    pub(super) fn open(&mut self, number: u8, text: &[u8]) {
        self.abandon(number);
        self.store_records();
        let request = Request::parse(number, text);
        let name = names::split(request.name, b':').map_or(request.name, |(_, name)| name);
        match self.channel_for(number, text, &request) {
            Ok(channel) => {
                self.dos.channels.insert(number, channel);
                self.dos.set_status(Status::OK);
            }
            Err(fault) => {
                let name = name.to_vec();
                if matches!(request.mode, Mode::Write | Mode::Append)
                    || matches!(request.kind, Some(FileKind::Relative(_)))
                {
                    self.dos.set_status(fault.status);
                    let loss = Loss::None;
                    self.dos
                        .channels
                        .insert(number, Channel::Refused { name, fault, loss });
                } else {
                    self.fail(fault, |fault| Report::NotOpened(name, fault));
                }
            }
        }
    }

    fn channel_for(&mut self, number: u8, text: &[u8], request: &Request) -> Result<Channel> {
        let is_open = |channel: &&Channel| !matches!(channel, Channel::Refused { .. });
        let open_channels = self.dos.channels.values().filter(is_open).count();
        require(open_channels < MAX_CHANNELS, Status::NO_CHANNEL)?;
        match text {
            [b'$', selection @ ..] if number == LOAD_CHANNEL => {
                let directory = self.storage.directory()?;
                listing::program(&directory, names::without_return(selection)).map(reading)
            }
            [b'$', ..] if request.mode == Mode::Read => self.raw_directory().map(reading),
            [b'#', ..] if number > SAVE_CHANNEL => Ok(Channel::Direct(Buffer::default())),
            _ => self.open_file(number, request),
        }
    }

    /// The header and the directory as they lie on a disk.
    fn raw_directory(&mut self) -> Result<Vec<u8>> {
        match self.storage.image() {
            Ok(disk) => disk.read_chain(Block::HEADER),
            Err(_) => D64::with_directory(&self.storage.directory()?).read_chain(Block::HEADER),
        }
    }

    fn open_file(&mut self, number: u8, request: &Request) -> Result<Channel> {
        let entries = self.storage.entries()?;
        let is_last_program = |name: &Vec<u8>| {
            number == LOAD_CHANNEL
                && request.name == b"*"
                && names::holder(&entries, name).is_some()
        };
        let last_program = self.dos.last_program.clone().filter(is_last_program);
        let pattern = names::without_drive(last_program.as_deref().unwrap_or(request.name))?;
        let pattern = names::resolved(&entries, pattern);
        let is_unfinished = self
            .dos
            .channels
            .values()
            .any(|channel| is_writing(channel, pattern));
        require(
            !is_unfinished || names::holder(&entries, pattern).is_some(),
            Status::WRITE_FILE_OPEN,
        )?;
        let found = request.find(&entries, pattern);
        let is_missing = found
            .as_ref()
            .is_err_and(|fault| fault.status == Status::FILE_NOT_FOUND);
        let (channel, name) = match (request.kind, request.mode) {
            (Some(FileKind::Relative(length @ 1..)), _) if is_missing => {
                return self.create_records(names::plain(pattern)?, length);
            }
            (
                None | Some(FileKind::Sequential | FileKind::Program | FileKind::User),
                Mode::Write,
            ) => {
                let old = found
                    .ok()
                    .filter(|_| request.replaces && names::has_wildcard(pattern));
                let name = old
                    .as_ref()
                    .map_or_else(|| names::plain(pattern), |old| Ok(old.name()))?;
                (
                    self.create(request, name, names::holder(&entries, name))?,
                    name.to_vec(),
                )
            }
            _ => {
                let entry = found?;
                (self.open_entry(request, &entry)?, entry.name().to_vec())
            }
        };
        if number <= SAVE_CHANNEL {
            self.dos.last_program = Some(name);
        }
        Ok(channel)
    }

    fn create(&mut self, request: &Request, name: &[u8], old: Option<&Entry>) -> Result<Channel> {
        require(old.is_none() || request.replaces, Status::FILE_EXISTS)?;
        let file = File {
            name: name.to_vec(),
            kind: request.kind.unwrap_or(FileKind::Sequential),
            contents: Vec::new(),
        };
        Ok(Channel::Writing(Writer {
            file,
            appends_at: None,
            room: self.room(old)?,
        }))
    }

    fn create_records(&mut self, name: &[u8], length: u8) -> Result<Channel> {
        require(
            usize::from(length) <= BLOCK_PAYLOAD,
            Status::OVERFLOW_IN_RECORD,
        )?;
        let room = self.room(None)?;
        let file = Records::blank_file(name.to_vec(), length);
        self.storage.write(&file, None)?;
        Ok(Channel::Relative(Records::new(file, Ok(room))))
    }

    fn open_entry(&mut self, request: &Request, entry: &Entry) -> Result<Channel> {
        let mut file = File {
            name: entry.name().to_vec(),
            kind: entry.kind,
            contents: self.storage.read(entry)?,
        };
        Ok(match (entry.kind, request.mode) {
            (FileKind::Relative(_), _) => {
                let suits = |kind| [entry.kind, FileKind::Relative(ANY_LENGTH)].contains(&kind);
                require(request.kind.is_none_or(suits), Status::RECORD_NOT_PRESENT)?;
                Channel::Relative(Records::new(file, self.room(Some(entry))))
            }
            (_, Mode::Append) => {
                let size = std::mem::take(&mut file.contents).len();
                Channel::Writing(Writer {
                    file,
                    appends_at: Some(size),
                    room: self.room(Some(entry))?.saturating_sub(size),
                })
            }
            _ => reading(file.contents),
        })
    }

    fn room(&mut self, old: Option<&Entry>) -> Result<usize> {
        check_unlocked(old)?;
        self.storage.room(old)
    }
}

pub(super) fn check_unlocked(entry: Option<&Entry>) -> Result {
    if entry.is_some_and(|entry| entry.locked) {
        return Err(Status::WRITE_PROTECT_ON.because("the file is locked, or read-only"));
    }
    Ok(())
}

fn reading(bytes: Vec<u8>) -> Channel {
    Channel::Reading(Reader::new(bytes))
}

fn is_writing(channel: &Channel, name: &[u8]) -> bool {
    matches!(channel, Channel::Writing(Writer { file, .. }) if file.name == name)
}
