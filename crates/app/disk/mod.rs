//! What drive 8 holds: a `.d64` or a folder on the host.
//!
//! It is no part of the machine's state. Every copy of a runner shares it, and going back in time
//! leaves it as it is.

mod folder;
mod host_file;
mod image;
mod journal;
mod names;
mod notices;

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use breadbin_basic::Case;
use breadbin_machine::Cycle;
use breadbin_media::dos::{Dos, Report};
use breadbin_media::storage::FileKind;

pub use image::read_image;

use crate::files::shown;
use crate::trash::folder_of;
use folder::Folder;
use image::Image;
use journal::Journal;

/// A disk image or a folder, for [`Runner::insert_disk`](crate::Runner::insert_disk).
pub struct Disk {
    store: Store,
    journal: Journal,
    is_unasked: bool,
}

enum Store {
    Image(Image),
    Folder(Folder),
}

/// What the drive has to tell its user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DiskNews {
    /// This `.prg` is now on the host's disk.
    Saved(Vec<u8>),
    /// Something has gone wrong. The text is safe to show in a terminal.
    Trouble(String),
}

/// Prints the trouble among the news on standard error.
pub fn complain(news: Vec<DiskNews>) {
    for news in news {
        if let DiskNews::Trouble(text) = news {
            // The program carries on whether or not anyone hears.
            writeln!(io::stderr(), "{text}").ok();
        }
    }
}

impl Disk {
    /// Opens a `.d64` or a folder. `case` says how to read the listings in a folder.
    pub fn open(path: &Path, case: Option<Case>) -> Result<Self> {
        let metadata = path
            .metadata()
            .with_context(|| format!("cannot read {}", shown(path)))?;
        Ok(if metadata.is_dir() {
            Self::new(Store::Folder(Folder::new(path.to_owned(), case)))
        } else {
            Self::new(Store::Image(Image::open(path)?))
        })
    }

    /// For a user who has asked for no disk: the folder of the `running` file, or else the current one.
    pub(crate) fn unasked(running: Option<&Path>, case: Option<Case>) -> Self {
        let mut folder = Folder::new(running.map_or(Path::new("."), folder_of).to_owned(), case);
        folder.running = running.and_then(Path::file_name).map(Into::into);
        Self {
            is_unasked: true,
            ..Self::new(Store::Folder(folder))
        }
    }

    fn new(store: Store) -> Self {
        Self {
            store,
            journal: Journal::default(),
            is_unasked: false,
        }
    }

    pub(crate) fn is_unasked(&self) -> bool {
        self.is_unasked
    }

    /// Does the job that `dos` has in cycle `now`.
    pub(crate) fn serve(&mut self, dos: &mut Dos, now: Cycle) -> Vec<DiskNews> {
        let reports = self
            .journal
            .replay_or(dos, now, |dos| match &mut self.store {
                Store::Image(image) => image.serve(dos),
                Store::Folder(folder) => dos.work(folder),
            });
        let news = |report| match report {
            Report::Stored(file) if file.kind == FileKind::Program => {
                Some(DiskNews::Saved(file.contents))
            }
            report => notices::text(&report).map(DiskNews::Trouble),
        };
        let warning = match &mut self.store {
            Store::Folder(folder) => folder.warning.take(),
            Store::Image(_) => None,
        };
        let warning = warning.map(|text| DiskNews::Trouble(notices::from_drive(&text)));
        reports
            .into_iter()
            .filter_map(news)
            .chain(warning)
            .collect()
    }

    /// Ends a run in cycle `now`: no job of it will be replayed. Says whether the machine had gone
    /// back in time, so that the disk is newer than what it holds.
    pub(crate) fn end_run(&mut self, now: Cycle) -> bool {
        std::mem::take(&mut self.journal).reaches_past(now)
    }
}
