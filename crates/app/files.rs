//! Reading and writing host files, with errors that name them.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::diagnostics::printable;

/// No file that breadbin reads has reason to be larger.
const MAX_MEBIBYTES: u64 = 16;
const PROGRAM_EXTENSIONS: [&str; 5] = ["bas", "prg", "d64", "t64", "crt"];

/// A path as it is safe to show in a terminal.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// The whole of a file. One past the limit is refused without reading the rest.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let limit = MAX_MEBIBYTES << 20;
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", shown(path)))?;
    ensure!(
        bytes.len() as u64 <= limit,
        "{} is too large: the limit is {MAX_MEBIBYTES} MiB",
        shown(path)
    );
    Ok(bytes)
}

/// Creates or replaces a file.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    fs::write(path, bytes).with_context(|| cannot_write(path))
}

/// Fails now if writing later would, leaving a file that exists as it is.
///
/// A program is not writable: it is only named as output by a slip such as `--gif game.bas`.
pub fn check_writable(path: &Path) -> Result<()> {
    let extension = path.extension().unwrap_or_default();
    let is_program = PROGRAM_EXTENSIONS
        .iter()
        .any(|program| extension.eq_ignore_ascii_case(program));
    ensure!(
        !(is_program && path.is_file()),
        "{} is a program, and would be replaced",
        shown(path)
    );
    File::options()
        .append(true)
        .create(true)
        .open(path)
        .map(drop)
        .with_context(|| cannot_write(path))
}

/// The context for an error in writing `path`.
pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", shown(path))
}
