//! A disk in memory, which the page stores whenever the drive has changed it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Context;
use breadbin_basic::listing::string_text;
use breadbin_media::d64::D64;
use breadbin_media::dos::Dos;
use breadbin_media::image::DiskImage;
use breadbin_media::storage::{File, FileKind, NAME_LENGTH, Storage};
use breadbin_session::disk::{DiskNews, DriveStorage, names};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{Thrown, objects, thrown};

const BLANK_NAME: &[u8] = b"BREADBIN";
const BLANK_ID: [u8; 2] = *b"64";

/// A file on a disk or a tape.
#[derive(Serialize, Tsify)]
pub struct ListedFile {
    pub name: String,
    pub extension: String,
    pub blocks: Option<u16>,
}

/// A disk. Clones are the same disk.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Disk(Arc<Mutex<Image>>);

struct Image {
    disk: DiskImage,
    /// The file as the page last had it.
    stored: Vec<u8>,
    has_been_used: bool,
}

impl Image {
    fn new(disk: DiskImage) -> Self {
        Self {
            stored: disk.to_bytes(),
            disk,
            has_been_used: false,
        }
    }
}

fn parse(name: &str, bytes: &[u8]) -> Thrown<DiskImage> {
    DiskImage::parse(bytes)
        .context(name.to_owned())
        .map_err(thrown)
}

pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

#[wasm_bindgen]
impl Disk {
    /// A newly formatted disk.
    pub fn blank() -> Self {
        let disk = D64::blank(BLANK_NAME, BLANK_ID);
        Self(Arc::new(Mutex::new(Image::new(disk.into()))))
    }

    /// Makes this the disk in the image called `name`.
    pub fn replace(&self, name: &str, bytes: &[u8]) -> Thrown<()> {
        *lock(&self.0) = Image::new(parse(name, bytes)?);
        Ok(())
    }

    /// The whole image, if it has changed since the last call.
    #[wasm_bindgen(js_name = takeChange)]
    pub fn take_change(&self) -> Option<Vec<u8>> {
        let mut image = lock(&self.0);
        let bytes = std::mem::take(&mut image.has_been_used).then(|| image.disk.to_bytes());
        let changed = bytes.filter(|bytes| *bytes != image.stored)?;
        image.stored.clone_from(&changed);
        Some(changed)
    }

    /// The directory of the image called `name`.
    pub fn files(name: &str, bytes: &[u8]) -> Thrown<Vec<Ts<ListedFile>>> {
        let entries = parse(name, bytes)?.blocks().clone().entries()?;
        objects(entries.iter().map(|entry| ListedFile {
            name: string_text(entry.name()),
            extension: entry.kind.letters().to_lowercase(),
            blocks: Some(entry.blocks),
        }))
    }

    /// The contents of one of the [`files`](Self::files).
    pub fn read(name: &str, bytes: &[u8], index: usize) -> Thrown<Vec<u8>> {
        let mut disk = parse(name, bytes)?.blocks().clone();
        let entry = disk.entries()?.into_iter().nth(index);
        Ok(disk.read(&entry.context("there is no such file").map_err(thrown)?)?)
    }

    /// The image of a new disk with one program on it.
    #[wasm_bindgen(js_name = imageWith)]
    pub fn image_with(name: &str, prg: Vec<u8>) -> Thrown<Vec<u8>> {
        let mut name = names::from_host(name);
        name.truncate(NAME_LENGTH);
        let file = File {
            name,
            kind: FileKind::Program,
            contents: prg,
        };
        let mut disk = D64::blank(&file.name, BLANK_ID);
        disk.write(&file, None)?;
        Ok(disk.to_bytes())
    }
}

/// A machine's drive, whose disk can be changed. Clones are the same drive.
#[derive(Clone)]
pub struct Drive {
    disk: Arc<Mutex<Disk>>,
    /// Whether the user asked for a drive, by opening a disk.
    is_wanted: bool,
    printout: Printout,
}

/// What the printer has printed and the page has not taken yet. Clones share it.
pub type Printout = Arc<Mutex<String>>;

impl Drive {
    pub fn holding(disk: &Disk, is_wanted: bool, printout: &Printout) -> Self {
        Self {
            disk: Arc::new(Mutex::new(disk.clone())),
            is_wanted,
            printout: printout.clone(),
        }
    }

    pub fn insert(&self, disk: &Disk) {
        *lock(&self.disk) = disk.clone();
    }
}

impl DriveStorage for Drive {
    fn serve(&mut self, dos: &mut Dos) -> Vec<DiskNews> {
        let disk = lock(&self.disk);
        let mut image = lock(&disk.0);
        image.has_been_used = true;
        DriveStorage::serve(&mut image.disk, dos)
    }

    fn print(&mut self, text: &str) -> DiskNews {
        lock(&self.printout).push_str(text);
        DiskNews::Note("printer: printing to a text file in Files".to_owned())
    }

    fn ignores_other_devices(&self) -> bool {
        !self.is_wanted
    }
}
