//! A disk as a store of files.

use super::directory::Slot;
use super::{Block, D64};
use crate::status::{Result, Status};
use crate::storage::{BLOCK_PAYLOAD, Directory, Entry, File, FileKind, Storage};

/// A relative file's side sectors list its blocks, so that a record can be found at once.
const BLOCKS_PER_SIDE_SECTOR: usize = 120;
/// Each side sector also lists all of them.
const MAX_SIDE_SECTORS: usize = 6;

impl Storage for D64 {
    fn entries(&mut self) -> Result<Vec<Entry>> {
        Ok(self.list())
    }

    fn directory(&mut self) -> Result<Directory> {
        Ok(Directory {
            name: self.name().to_vec(),
            id: self.id(),
            entries: self.list(),
            blocks_free: self.blocks_free(),
        })
    }

    fn read(&mut self, entry: &Entry) -> Result<Vec<u8>> {
        self.read_chain(self.slot(entry)?.first_block())
    }

    fn room(&mut self, old: Option<&Entry>) -> Result<usize> {
        Ok(self.without(old)?.spare_file_blocks().len() * BLOCK_PAYLOAD)
    }

    fn write(&mut self, file: &File, old: Option<&Entry>) -> Result {
        let mut disk = self.without(old)?;
        let number = old.map_or_else(|| disk.unused_slot(), |old| Ok(old.slot))?;
        let slot = disk.write_blocks(file)?;
        disk.set_slot(number, slot);
        *self = disk;
        Ok(())
    }

    fn scratch(&mut self, entry: &Entry) -> Result {
        self.check_writable()?;
        let slot = self.slot(entry)?;
        self.set_slot(entry.slot, slot.scratched());
        // Several entries may share blocks.
        let in_use = self.blocks_in_use();
        let chains: Vec<_> = slot.chains().map(|first| self.chain(first)).collect();
        for block in chains.into_iter().flat_map(|chain| chain.blocks) {
            self.set_free(block, !in_use.contains(block));
        }
        Ok(())
    }

    fn rename(&mut self, entry: &Entry, name: &[u8]) -> Result {
        self.check_writable()?;
        self.set_slot(entry.slot, self.slot(entry)?.named(name));
        Ok(())
    }

    fn image(&mut self) -> Result<&mut D64> {
        Ok(self)
    }
}

impl D64 {
    /// Scratches the files that were never closed, and frees every block that no file has.
    pub fn validate(&mut self) -> Result {
        self.check_writable()?;
        for entry in self.list().iter().filter(|entry| !entry.closed) {
            self.set_slot(entry.slot, self.slot(entry)?.scratched());
        }
        self.rebuild_map();
        Ok(())
    }

    /// A copy of the disk to write a file on, in place of `old`.
    fn without(&self, old: Option<&Entry>) -> Result<Self> {
        self.check_writable()?;
        let mut disk = self.clone();
        old.map_or(Ok(()), |old| disk.scratch(old))?;
        Ok(disk)
    }

    /// Puts a file in spare blocks, and gives its place in the directory.
    fn write_blocks(&mut self, file: &File) -> Result<Slot> {
        let count = file.contents.len().div_ceil(BLOCK_PAYLOAD).max(1);
        let side_count = match file.kind {
            FileKind::Relative(_) => count.div_ceil(BLOCKS_PER_SIDE_SECTOR),
            _ => 0,
        };
        let spare = self.spare_file_blocks();
        let taken = spare.get(..count + side_count).ok_or(Status::DISK_FULL)?;
        let (blocks, sides) = taken.split_at(count);
        self.write_chain(blocks, &file.contents);
        if let FileKind::Relative(record_length) = file.kind {
            self.write_chain(sides, &side_sectors(sides, blocks, record_length));
        }
        let side = sides.first().copied();
        Ok(Slot::new(
            &file.name,
            file.kind,
            taken.len() as u16,
            blocks[0],
            side,
        ))
    }

    fn write_chain(&mut self, blocks: &[Block], contents: &[u8]) {
        let mut pieces = contents.chunks(BLOCK_PAYLOAD);
        for (index, &block) in blocks.iter().enumerate() {
            let piece = pieces.next().unwrap_or_default();
            let last_byte = [0, piece.len() as u8 + 1];
            let link = blocks.get(index + 1).map_or(last_byte, |next| next.link());
            let sector = &mut self[block];
            sector.fill(0);
            sector[..2].copy_from_slice(&link);
            sector[2..][..piece.len()].copy_from_slice(piece);
            self.set_free(block, false);
        }
    }
}

/// What the chain of side sectors holds.
fn side_sectors(sides: &[Block], blocks: &[Block], record_length: u8) -> Vec<u8> {
    let links = |blocks: &[Block]| {
        blocks
            .iter()
            .flat_map(|block| block.link())
            .collect::<Vec<_>>()
    };
    let mut all_sides = links(sides);
    all_sides.resize(2 * MAX_SIDE_SECTORS, 0);
    (0..)
        .zip(blocks.chunks(BLOCKS_PER_SIDE_SECTOR))
        .flat_map(|(number, blocks)| {
            [&[number, record_length], &all_sides[..], &links(blocks)].concat()
        })
        .collect()
}
