//! Reading and writing host files, with errors that name them.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};
use breadbin_basic::printable;
use breadbin_session::open::{MAX_BYTES, size_limit};

use crate::new_file;

/// The files that this process has read. They are noted here, where every one passes, so that no
/// flag for a new kind of input can be left out of the check on outputs.
static INPUTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// A path as it is safe to show in a terminal.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// A path without any `./` before it.
pub(crate) fn plainly(path: &Path) -> PathBuf {
    path.strip_prefix(".").unwrap_or(path).to_owned()
}

/// A path's extension in lower case, which is empty if it has none.
pub fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

/// Whether a path is `-`, which stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path == "-"
}

/// The folder that a file is in.
pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// Whether two paths are, or would be, one file, by whatever links. Any number may share a device.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    let whole = |path: &Path| {
        let path = new_file::following_links(path).ok()?;
        Some(
            fs::canonicalize(folder_of(&path))
                .ok()?
                .join(path.file_name()?),
        )
    };
    if one.is_file() && other.is_file() {
        return same_file::is_same_file(one, other).unwrap_or(false);
    }
    !is_stream(one) && whole(one).is_some_and(|one| Some(one) == whole(other))
}

/// Whether a path names a pipe, a device or an open stream, which is written to and not replaced.
pub fn is_stream(path: &Path) -> bool {
    const OPEN_STREAMS: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];
    OPEN_STREAMS.iter().any(|name| path.starts_with(name))
        || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// The whole of a file, or of standard input for `-`. One past the limit is refused without reading the rest.
///
/// From then on it is an input, which [`output`](crate::output) lets nothing replace.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    inputs().insert(path.to_owned());
    read_again(path)
}

/// As [`read`], for a file that does not become an input by this.
pub(crate) fn read_again(path: &Path) -> Result<Vec<u8>> {
    let read = || -> io::Result<_> {
        let (mut file, length) = open(path)?;
        let mut bytes = Vec::with_capacity(length.min(MAX_BYTES as u64) as usize + 1);
        file.by_ref()
            .take(MAX_BYTES as u64 + 1)
            .read_to_end(&mut bytes)?;
        let rest = (size_limit(&bytes) + 1).saturating_sub(bytes.len());
        if bytes.len() > MAX_BYTES {
            file.take(rest as u64).read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    };
    let bytes = read().with_context(|| format!("cannot read {}", shown(path)))?;
    let limit = size_limit(&bytes);
    ensure!(
        bytes.len() <= limit,
        "{} is too large: the limit is {} MiB",
        shown(path),
        limit >> 20
    );
    Ok(bytes)
}

fn inputs() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether this process has [`read`] the file, or has it as its standard input.
pub(crate) fn was_read(path: &Path) -> bool {
    let is_stdin = || {
        let (stdin, file) = (
            same_file::Handle::stdin(),
            same_file::Handle::from_path(path),
        );
        matches!((stdin, file), (Ok(stdin), Ok(file)) if stdin == file)
    };
    path.is_file() && (is_stdin() || inputs().iter().any(|input| is_same_file(path, input)))
}

/// Gives the length to expect too.
fn open(path: &Path) -> io::Result<(Box<dyn Read>, u64)> {
    if is_standard_stream(path) {
        return Ok((Box::new(io::stdin()), 0));
    }
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    Ok((Box::new(file), length))
}

/// Creates or replaces a file, as a [`NewFile`](new_file::NewFile).
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    new_file::write(path, bytes).with_context(|| cannot_write(path))
}

/// The context for an error in writing `path`.
pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", shown(path))
}
