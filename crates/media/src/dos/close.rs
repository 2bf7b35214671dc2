//! CLOSE, which is when a file reaches the disk, and what becomes of one that is never closed.

use super::channel::{Channel, Writer};
use super::open::check_unlocked;
use super::records::Records;
use super::{Dos, RETURN, Report, SAVE_CHANNEL, Work, names};
use crate::status::{Fault, Result, Status};
use crate::storage::{Entry, File};

impl Work<'_> {
    pub(super) fn close(&mut self, number: u8) {
        self.store_records();
        if let Some(Channel::Writing(writer)) = self.dos.channels.remove(&number) {
            let name = writer.file.name.clone();
            match self.store(writer) {
                Ok(file) => self.reports.push(Report::Stored(file)),
                Err(fault) => self.lose(name, fault),
            }
        }
    }

    /// Closing the command channel closes every other.
    pub(super) fn close_all(&mut self) {
        while let Some(&number) = self.dos.channels.keys().next() {
            self.close(number);
        }
    }

    pub(super) fn reset(&mut self) {
        while let Some(&number) = self.dos.channels.keys().next() {
            self.abandon(number);
        }
        *self.dos = Dos::default();
    }

    /// Gives up a channel that was not closed. Its data is kept, but neither half a program nor
    /// half a file in place of a whole one.
    pub(super) fn abandon(&mut self, number: u8) {
        let mut exists = |name| {
            self.storage
                .entries()
                .is_ok_and(|entries| names::holder(&entries, name).is_some())
        };
        if let Some(Channel::Writing(Writer {
            file,
            appends_at: None,
            ..
        })) = self.dos.channels.get(&number)
            && (number == SAVE_CHANNEL || exists(&file.name))
        {
            let fault = Status::WRITE_FILE_OPEN.because("it was never finished and closed");
            self.reports
                .push(Report::NotStored(file.name.clone(), fault));
            self.dos.channels.remove(&number);
        }
        self.close(number);
    }

    /// Stores the changed records of every relative file.
    pub(super) fn store_records(&mut self) {
        let mut channels = std::mem::take(&mut self.dos.channels);
        for channel in channels.values_mut() {
            if let Channel::Relative(records) = channel
                && records.has_changes()
                && let Err(fault) = self.merge(records)
            {
                self.lose(records.file().name.clone(), fault);
            }
        }
        self.dos.channels = channels;
    }

    fn merge(&mut self, records: &mut Records) -> Result {
        let old = self.holder(&records.file().name)?;
        match old.as_ref().filter(|old| old.kind == records.file().kind) {
            Some(old) => {
                records.merge_into(self.storage.read(old)?);
                self.storage.update(records.file(), old)
            }
            None => {
                records.merge_into(records.file().contents.clone());
                self.storage.write(records.file(), old.as_ref())
            }
        }
    }

    fn store(
        &mut self,
        Writer {
            mut file,
            appends_at,
            ..
        }: Writer,
    ) -> Result<File> {
        match self.holder(&file.name)? {
            Some(old) if let Some(size) = appends_at => {
                let mut stored = self.storage.read(&old)?;
                // A run that ended with the file open has stored its share, and a save state from it goes on.
                if stored
                    .get(size..)
                    .is_some_and(|share| file.contents.starts_with(share))
                {
                    stored.truncate(size);
                }
                file.contents.splice(..0, stored);
                self.storage.update(&file, &old)?;
            }
            old => {
                // A 1541 cannot store an empty file.
                if file.contents.is_empty() {
                    file.contents.push(RETURN);
                }
                self.storage.write(&file, old.as_ref())?;
            }
        }
        Ok(file)
    }

    /// The file that has this name now, which is about to be changed.
    fn holder(&mut self, name: &[u8]) -> Result<Option<Entry>> {
        let entries = self.storage.entries()?;
        let holder = names::holder(&entries, name);
        check_unlocked(holder).map(|()| holder.cloned())
    }

    fn lose(&mut self, name: Vec<u8>, fault: Fault) {
        self.dos.set_status(fault.status);
        self.reports.push(Report::NotStored(name, fault));
    }
}
