//! What an OPEN asks for: `[@][0:]NAME[,TYPE][,MODE]`, or `NAME,L,` and a record length.

use super::{LOAD_CHANNEL, SAVE_CHANNEL, names, require};
use crate::status::{Result, Status};
use crate::storage::{Entry, FileKind};

/// The record length of a relative file that is opened without one.
pub const ANY_LENGTH: u8 = 0;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Read,
    /// Reading, even of a file that was never closed.
    Salvage,
    Write,
    Append,
}

pub struct Request<'a> {
    pub name: &'a [u8],
    pub replaces: bool,
    pub kind: Option<FileKind>,
    pub mode: Mode,
}

impl<'a> Request<'a> {
    pub fn parse(channel: u8, text: &'a [u8]) -> Self {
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

    pub fn is_relative(&self) -> bool {
        matches!(self.kind, Some(FileKind::Relative(_)))
    }

    fn accepts(&self, entry: &Entry) -> bool {
        self.kind
            .is_none_or(|kind| kind.letters() == entry.kind.letters())
    }

    /// The best of the files that `pattern` stands for.
    pub fn find(&self, entries: &[Entry], pattern: &[u8]) -> Result<Entry> {
        require(!pattern.is_empty(), Status::NO_FILE_NAME)?;
        // One who asks for no type wants data, which must not be mistaken for a program named alike.
        let has_alias = |entry: &&Entry| {
            entry.has_alias(pattern) && (self.kind.is_some() || entry.kind != FileKind::Program)
        };
        let mut candidates =
            names::matching(entries, pattern).chain(entries.iter().filter(has_alias));
        let Some(entry) = candidates.find(|entry| self.accepts(entry)) else {
            let other_type = names::matching(entries, pattern).next();
            return Err(other_type
                .map_or(Status::FILE_NOT_FOUND, |_| Status::FILE_TYPE_MISMATCH)
                .into());
        };
        require(
            entry.closed || self.mode == Mode::Salvage,
            Status::WRITE_FILE_OPEN,
        )?;
        Ok(entry.clone())
    }
}
