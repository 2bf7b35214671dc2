//! File names as programs give them: `0:NAME`, with `?` for any character and `*` for any ending.

use super::{RETURN, require};
use crate::status::{Result, Status};
use crate::storage::{Entry, FileKind, NAME_LENGTH, unpadded};

/// Splits `text` at the first `separator`.
pub fn split(text: &[u8], separator: u8) -> Option<(&[u8], &[u8])> {
    let at = text.iter().position(|&byte| byte == separator)?;
    Some((&text[..at], &text[at + 1..]))
}

/// `text` without the RETURN that PRINT# ends it with.
pub fn without_return(text: &[u8]) -> &[u8] {
    text.strip_suffix(&[RETURN]).unwrap_or(text)
}

/// Fails if what comes before a colon names the second drive, which a 1541 does not have.
pub fn check_drive(prefix: &[u8]) -> Result {
    require(prefix.last() != Some(&b'1'), Status::DRIVE_NOT_READY)
}

/// What follows the colon, or all of `text` if it has none.
pub fn without_drive(text: &[u8]) -> Result<&[u8]> {
    let (prefix, name) = split(text, b':').unwrap_or((b"", text));
    check_drive(prefix).map(|()| name)
}

/// The names in a list such as `A,0:B`.
pub fn list(text: &[u8]) -> Result<Vec<&[u8]>> {
    text.split(|&byte| byte == b',')
        .map(without_drive)
        .collect()
}

/// A name that a file can be given.
pub fn plain(name: &[u8]) -> Result<&[u8]> {
    let name = shortened(name);
    require(!name.is_empty(), Status::NO_FILE_NAME)?;
    require(!has_wildcard(name), Status::BAD_FILE_NAME)?;
    Ok(name)
}

pub fn has_wildcard(name: &[u8]) -> bool {
    name.iter().any(|byte| b"*?".contains(byte))
}

/// As much of a name as a directory can hold.
fn shortened(name: &[u8]) -> &[u8] {
    unpadded(&name[..name.len().min(NAME_LENGTH)])
}

pub fn matches(pattern: &[u8], entry: &Entry) -> bool {
    let (pattern, name) = (shortened(pattern), entry.name());
    let (fixed, is_long_enough) = match split(pattern, b'*') {
        Some((fixed, _)) => (fixed, name.len() >= fixed.len()),
        None => (pattern, name.len() == pattern.len()),
    };
    let agrees = |(&wanted, &found)| wanted == b'?' || wanted == found;
    is_long_enough && fixed.iter().zip(name).all(agrees)
}

/// The files that `pattern` stands for.
pub fn matching<'a>(entries: &'a [Entry], pattern: &'a [u8]) -> impl Iterator<Item = &'a Entry> {
    let pattern = resolved(entries, pattern);
    entries
        .iter()
        .filter(move |entry| entry.kind != FileKind::Deleted && matches(pattern, entry))
}

/// The directory's name for a file that is given by a long alias, which if cut short might be another's.
pub fn resolved<'a>(entries: &'a [Entry], name: &'a [u8]) -> &'a [u8] {
    let is_meant = |entry: &&Entry| name.len() > NAME_LENGTH && entry.has_alias(name);
    entries.iter().find(is_meant).map_or(name, Entry::name)
}

/// The file that a new one of this name would take the place of.
pub fn holder<'a>(entries: &'a [Entry], name: &[u8]) -> Option<&'a Entry> {
    entries.iter().find(|entry| entry.name() == name)
}
