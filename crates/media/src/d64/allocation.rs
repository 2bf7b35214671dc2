//! The block availability map: for each track a count of free blocks, then a bit for each.

use super::block::{BlockSet, DIRECTORY_TRACK, STANDARD_TRACKS, sectors, track_blocks};
use super::{Block, D64};
use crate::status::{Result, Status};

const BYTES_PER_TRACK: usize = 4;
/// A 1541 leaves this many sectors between a file's blocks, to be ready when the next comes round.
const FILE_INTERLEAVE: u8 = 10;
const DIRECTORY_INTERLEAVE: u8 = 3;

/// The tracks for files, nearest to the directory first.
fn file_tracks() -> impl Iterator<Item = u8> {
    (1..DIRECTORY_TRACK).flat_map(|away| [DIRECTORY_TRACK - away, DIRECTORY_TRACK + away])
}

fn mapped_blocks() -> impl Iterator<Item = Block> {
    (1..=STANDARD_TRACKS).flat_map(track_blocks)
}

/// Where the map has a block's count, its byte and its bit. It leaves out tracks past the 35th.
fn place_in_map(block: Block) -> Option<(usize, usize, u8)> {
    let count = BYTES_PER_TRACK * usize::from(block.track);
    let byte = count + 1 + usize::from(block.sector / 8);
    (block.index().is_some() && block.track <= STANDARD_TRACKS)
        .then(|| (count, byte, 1 << (block.sector % 8)))
}

/// The given blocks of one track, in the order in which a 1541 would fill them from `sector` on.
fn interleaved(mut blocks: Vec<Block>, mut sector: u8, interleave: u8) -> Vec<Block> {
    let mut ordered = Vec::new();
    while let Some(first) = blocks.first() {
        sector %= sectors(first.track).end;
        let nearest = blocks.iter().position(|block| block.sector >= sector);
        let block = blocks.remove(nearest.unwrap_or(0));
        sector = block.sector + interleave;
        ordered.push(block);
    }
    ordered
}

impl D64 {
    /// Marks a block as used. If it already is, the error names the next that is free.
    pub fn allocate_block(&mut self, block: Block) -> Result {
        self.check_mapped(block)?;
        if !self.is_free(block) {
            let next = mapped_blocks().find(|&other| other > block && self.is_free(other));
            return Err(next
                .map_or(Status::NO_BLOCK, |next| next.status(Status::NO_BLOCK))
                .into());
        }
        self.set_free(block, false);
        Ok(())
    }

    /// Marks a block as free.
    pub fn free_block(&mut self, block: Block) -> Result {
        self.check_mapped(block)?;
        self.set_free(block, true);
        Ok(())
    }

    fn check_mapped(&self, block: Block) -> Result {
        place_in_map(block).ok_or(block.status(Status::ILLEGAL_TRACK_OR_SECTOR))?;
        self.check_writable()
    }

    fn is_free(&self, block: Block) -> bool {
        place_in_map(block).is_some_and(|(_, byte, bit)| self[Block::HEADER][byte] & bit != 0)
    }

    pub(super) fn set_free(&mut self, block: Block, free: bool) {
        let Some((count, byte, bit)) = place_in_map(block) else {
            return;
        };
        let map = &mut self[Block::HEADER];
        map[byte] = if free {
            map[byte] | bit
        } else {
            map[byte] & !bit
        };
        let bytes = &map[count + 1..count + BYTES_PER_TRACK];
        map[count] = bytes.iter().map(|byte| byte.count_ones() as u8).sum();
    }

    /// Makes the map show as used just those blocks that the directory and its files have.
    pub(super) fn rebuild_map(&mut self) {
        let in_use = self.blocks_in_use();
        let end = BYTES_PER_TRACK * usize::from(STANDARD_TRACKS + 1);
        self[Block::HEADER][BYTES_PER_TRACK..end].fill(0);
        for block in mapped_blocks().filter(|&block| !in_use.contains(block)) {
            self.set_free(block, true);
        }
    }

    /// The number that the directory ends with.
    pub(super) fn blocks_free(&self) -> u16 {
        let count = |track| self[Block::HEADER][BYTES_PER_TRACK * usize::from(track)];
        file_tracks().map(|track| u16::from(count(track))).sum()
    }

    /// The blocks that a new file can have, best first.
    pub(super) fn spare_file_blocks(&self) -> Vec<Block> {
        let in_use = self.blocks_in_use();
        file_tracks()
            .flat_map(|track| interleaved(self.spare_on(track, &in_use), 0, FILE_INTERLEAVE))
            .collect()
    }

    /// The block for the directory to go on in after `last`.
    pub(super) fn spare_directory_block(&self, last: Block) -> Option<Block> {
        let spare = self.spare_on(DIRECTORY_TRACK, &self.blocks_in_use());
        let sector = last.sector + DIRECTORY_INTERLEAVE;
        interleaved(spare, sector, DIRECTORY_INTERLEAVE)
            .first()
            .copied()
    }

    /// Many images have a map that calls their files' blocks free, so it is not trusted alone.
    fn spare_on(&self, track: u8, in_use: &BlockSet) -> Vec<Block> {
        track_blocks(track)
            .filter(|&block| self.is_free(block) && !in_use.contains(block))
            .filter(|&block| self.check_readable(block).is_ok())
            .collect()
    }
}
