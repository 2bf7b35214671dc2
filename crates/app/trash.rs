//! Replaces a user's file without destroying it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::Builder;

/// The folder, beside a file, in which its earlier versions are kept.
pub const FOLDER: &str = ".trash";

fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// Copies a file into the trash beside it, under a name that is new there, and says where.
pub fn keep_copy(path: &Path) -> io::Result<PathBuf> {
    let mut original = File::open(path)?;
    let trash = path.with_file_name(FOLDER);
    fs::create_dir_all(&trash)?;
    let first = trash.join(path.file_name().unwrap_or_default());
    let extension = path.extension().unwrap_or_default();
    let mut kept = first.clone();
    for version in 2.. {
        match File::create_new(&kept) {
            Ok(mut copy) => {
                copy.set_permissions(original.metadata()?.permissions())?;
                io::copy(&mut original, &mut copy)?;
                copy.sync_all()?;
                break;
            }
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                kept = first
                    .with_extension(version.to_string())
                    .with_added_extension(extension);
            }
            Err(error) => return Err(error),
        }
    }
    Ok(kept)
}

/// Creates or replaces a file in one step: whatever happens, the old one or the new one is there, whole.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Made as any new file is, since a temporary one would be private to its owner.
    let mut file = Builder::new()
        .prefix(".breadbin")
        .make_in(folder_of(path), |path| File::create_new(path))?;
    if let Ok(old) = fs::metadata(path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|error| error.error)
}
