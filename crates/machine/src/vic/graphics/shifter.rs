//! The graphics shift register, dot by dot, for the cells that a write cuts in two.

use super::cells::Cell;
use crate::vic::registers::Mode;

#[derive(Default)]
pub struct Shifter {
    cell: Cell,
    pixel: u8,
    pairs: bool,
    /// The next dot is the second of a pair, and repeats `pixel`.
    repeats: bool,
}

impl Shifter {
    pub fn new(cell: Cell) -> Self {
        Self {
            cell,
            ..Self::default()
        }
    }

    pub fn cell(&self) -> Cell {
        self.cell
    }

    pub fn set_pairs(&mut self, pairs: bool) {
        self.repeats |= pairs && !self.pairs;
        self.pairs = pairs;
    }

    pub fn load(&mut self, cell: Cell) {
        (self.cell, self.repeats) = (cell, false);
    }

    /// As after loading the cell and shifting it out.
    pub fn exhaust(&mut self, cell: Cell) {
        self.load(cell.emptied());
        self.pixel = if self.pairs {
            cell.pattern & 3
        } else {
            2 * (cell.pattern & 1)
        };
    }

    /// Whether nothing but background is left to come.
    pub fn is_empty(&self) -> bool {
        self.cell.pattern == 0 && (!self.repeats || self.pixel == 0)
    }

    /// As after shifting out some of that background.
    pub fn drain(&mut self) {
        self.pixel = 0;
    }

    pub fn shift(&mut self, mode: Mode) -> u8 {
        let top = self.cell.pattern >> 6;
        self.pixel = match (self.cell.can_pair(mode), self.pairs) {
            (true, true) if self.repeats => self.pixel,
            (true, true) => top,
            (true, false) => top & 2,
            (false, _) => 3 * (top >> 1),
        };
        self.cell.pattern <<= 1;
        self.repeats = !self.repeats;
        self.pixel
    }
}
