//! The graphics fetched for a line, and what each mode makes of them.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::registers::{BITMAP, COLOUR_BITS, EXTENDED, MULTICOLOUR, Mode};
use super::timing::COLUMNS;

pub const TEXT: Mode = 0;
pub const MULTICOLOUR_BITMAP: Mode = MULTICOLOUR | BITMAP;

/// In multicolour text, the bit of its colour that makes a character multicoloured.
const MULTICOLOURED: u8 = 0x08;
const BLACK: u8 = 0;

/// Eight pixels, and the two values from the matrix that colour them.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub pattern: u8,
    pub code: u8,
    pub colour: u8,
}

impl Cell {
    /// Whether multicolour mode takes the pattern's bits in pairs.
    #[inline(always)]
    pub fn can_pair(self, mode: Mode) -> bool {
        mode & BITMAP != 0 || self.colour & MULTICOLOURED != 0
    }

    /// The colours of the four pairs of bits, of which the last two are foreground. Single bits use the outer two.
    #[inline(always)]
    pub fn inks(self, mode: Mode, backgrounds: [u8; 4]) -> [u8; 4] {
        let Self { code, colour, .. } = self;
        let (high, low) = (code >> 4, code & COLOUR_BITS);
        let two = |background, foreground| [background, background, foreground, foreground];
        match mode {
            TEXT => two(backgrounds[0], colour),
            EXTENDED => two(backgrounds[usize::from(code >> 6)], colour),
            BITMAP => two(low, high),
            MULTICOLOUR => [
                backgrounds[0],
                backgrounds[1],
                backgrounds[2],
                colour & !MULTICOLOURED,
            ],
            MULTICOLOUR_BITMAP => [backgrounds[0], high, low, colour],
            _ => [BLACK; 4],
        }
    }
}

/// A line's cells. Columns that have not been fetched yet hold an earlier line's.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Cells {
    #[serde(with = "serde_bytes")]
    pub patterns: [u8; COLUMNS],
    #[serde(with = "serde_bytes")]
    pub codes: [u8; COLUMNS],
    #[serde(with = "serde_bytes")]
    pub colours: [u8; COLUMNS],
}

impl Default for Cells {
    fn default() -> Self {
        Self {
            patterns: [0; _],
            codes: [0; _],
            colours: [0; _],
        }
    }
}

impl Cells {
    #[inline(always)]
    pub fn get(&self, column: usize) -> Cell {
        Cell {
            pattern: self.patterns[column],
            code: self.codes[column],
            colour: self.colours[column],
        }
    }

    /// The vertical border lets no pixels through, and keeps the colours of the cell before.
    #[inline(always)]
    pub fn blank(&mut self, columns: Range<usize>, before: Cell) {
        self.patterns[columns.clone()].fill(0);
        self.codes[columns.clone()].fill(before.code);
        self.colours[columns].fill(before.colour);
    }
}
