//! OPEN: a file, the directory as `$`, or a buffer as `#`.

use super::blocks::Buffer;
use super::channel::{Channel, Loss, Reader, Writer};
use super::records::Records;
use super::request::{ANY_LENGTH, Mode, Request};
use super::{LOAD_CHANNEL, Report, SAVE_CHANNEL, Work, listing, names, require};
use crate::d64::{Block, D64};
use crate::status::{Result, Status};
use crate::storage::{BLOCK_PAYLOAD, Entry, File, FileKind};

/// As many as the KERNAL can have open. A 1541 runs out of buffers sooner.
const MAX_CHANNELS: usize = 10;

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
                if matches!(request.mode, Mode::Write | Mode::Append) || request.is_relative() {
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
        let pattern = self.pattern(number, request, &entries)?;
        let is_unfinished = self
            .dos
            .channels
            .values()
            .any(|channel| is_writing(channel, &pattern));
        require(
            !is_unfinished || names::holder(&entries, &pattern).is_some(),
            Status::WRITE_FILE_OPEN,
        )?;

        let (channel, name) = match request.find(&entries, &pattern) {
            Err(fault)
                if fault.status == Status::FILE_NOT_FOUND
                    && let Some(FileKind::Relative(length @ 1..)) = request.kind =>
            {
                return self.create_records(names::plain(&pattern)?, length);
            }
            found if request.mode == Mode::Write && !request.is_relative() => {
                let name = match found {
                    Ok(old) if request.replaces && names::has_wildcard(&pattern) => {
                        old.name().to_vec()
                    }
                    _ => names::plain(&pattern)?.to_vec(),
                };
                (
                    self.create(request, &name, names::holder(&entries, &name))?,
                    name,
                )
            }
            found => {
                let entry = found?;
                (self.open_entry(request, &entry)?, entry.name().to_vec())
            }
        };
        if number <= SAVE_CHANNEL {
            self.dos.last_program = Some(name);
        }
        Ok(channel)
    }

    /// What to look for in the directory.
    fn pattern(&self, number: u8, request: &Request, entries: &[Entry]) -> Result<Vec<u8>> {
        if (number, request.name) == (LOAD_CHANNEL, b"*")
            && let Some(name) = &self.dos.last_program
            && names::holder(entries, name).is_some()
        {
            return Ok(name.clone());
        }
        Ok(names::resolved(entries, names::without_drive(request.name)?).to_vec())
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
