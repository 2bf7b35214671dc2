//! The runner as the link between the machine's drive and the host's disk.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{DISK_DEVICE, Runner};
use crate::disk::{Disk, DiskNews};

/// The disk, which a copy of the runner shares, and the news that has not been taken.
#[derive(Clone, Default)]
pub struct DiskSlot {
    disk: Option<Arc<Mutex<Disk>>>,
    news: Vec<DiskNews>,
}

impl DiskSlot {
    fn disk(&self) -> Option<MutexGuard<'_, Disk>> {
        let disk = self.disk.as_ref()?;
        Some(disk.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// Drive 8.
impl Runner {
    /// Connects drive 8, with this in it.
    pub fn insert_disk(&mut self, disk: Disk) {
        self.c64.connect_drive();
        self.slot.disk = Some(Arc::new(Mutex::new(disk)));
    }

    /// What [`Event::Disk`](super::Event::Disk) announced.
    pub fn take_disk_news(&mut self) -> Vec<DiskNews> {
        std::mem::take(&mut self.slot.news)
    }

    /// Stores what a program wrote to files that it did not close, and gives the last news. Do this
    /// when the machine's run is over for good: no moment of it is replayed afterwards.
    pub fn release_disk(&mut self) -> Vec<DiskNews> {
        self.serve_drive();
        let now = self.c64.now();
        let is_behind = self.slot.disk().is_some_and(|mut disk| disk.end_run(now));
        if !is_behind {
            self.c64.reset_drive();
            self.serve_drive();
        }
        self.take_disk_news()
    }

    /// Every drive answers the start of a call to any device, which hides from the KERNAL that a
    /// printer is missing. A drive that nobody asked for must not do that.
    pub(super) fn overhear_call(&mut self, device: u8) {
        let is_unasked = self.slot.disk().is_some_and(|disk| disk.is_unasked());
        self.c64
            .set_drive_aloof(is_unasked && device != DISK_DEVICE);
    }

    /// Does the drive's job if it has one, and says whether that made news.
    pub(super) fn serve_drive(&mut self) -> bool {
        let now = self.c64.now();
        let Some(dos) = self.c64.waiting_dos() else {
            return false;
        };
        let news = self.slot.disk().map(|mut disk| disk.serve(dos, now));
        let before = self.slot.news.len();
        self.slot.news.extend(news.into_iter().flatten());
        self.slot.news.len() > before
    }
}
