//! The text file that the printer prints to.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use breadbin_session::disk::DiskNews;

use crate::files::{cannot_write, plainly, shown};
use crate::lock::FolderLock;
use crate::new_file;

const NAME: &str = "printout.txt";
/// A program that prints for ever must not fill the host's disk.
const MAX_MEBIBYTES: u64 = 16;

/// Adds to the printout in a folder, and says where that is.
pub fn print(folder: &Path, text: &str) -> DiskNews {
    let _turn = FolderLock::take(folder);
    let path = plainly(&folder.join(NAME));
    match add(&path, text) {
        Ok(()) => DiskNews::Note(format!("printer: printing to {}", shown(&path))),
        Err(error) => DiskNews::Trouble(format!("printer: {error:#}")),
    }
}

fn add(path: &Path, text: &str) -> Result<()> {
    if let Ok(old) = path.symlink_metadata() {
        ensure!(old.is_file(), "{} is in the way", shown(path));
        // The line that crosses the limit is kept, or a shorter one after it would leave a gap.
        ensure!(
            old.len() < MAX_MEBIBYTES << 20,
            "{} has reached the limit of {MAX_MEBIBYTES} MiB",
            shown(path)
        );
    }
    new_file::append(path, text.as_bytes()).with_context(|| cannot_write(path))
}
