//! The graphics fetched for a line, and what each mode makes of them.

use std::ops::Range;

use breadbin_state::{Fields, Record};

use crate::vic::bits::{pixel_table, splat, split_pairs};
use crate::vic::registers::{BITMAP, COLOUR_BITS, EXTENDED, MULTICOLOUR, Mode, are_colours};
use crate::vic::timing::COLUMNS;

const TEXT: Mode = 0;
const MULTICOLOUR_BITMAP: Mode = MULTICOLOUR | BITMAP;

/// In multicolour text, the bit of its colour that makes a character multicoloured.
const MULTICOLOURED: u8 = 0x08;
const BLACK: u8 = 0;
/// Cells are compared this many at a time.
const GROUP: usize = 8;
const GROUPS: usize = COLUMNS / GROUP;

/// For each pattern, 1 in the lanes of the pixels that take an ink, so that multiplying by the ink paints them.
static STENCILS: [u64; 256] = pixel_table(1);

/// The stencils of the pairs 01, 10 and 11: first for the cells that cannot pair their bits, then for those that can.
static PAIR_STENCILS: [[u64; 512]; 3] = {
    let mut stencils = [[0; _]; _];
    let mut pattern = 0;
    while pattern < 256 {
        let (high, low) = split_pairs(pattern as u64);
        stencils[2][pattern] = STENCILS[pattern];
        stencils[0][256 + pattern] = STENCILS[(!high & low) as usize];
        stencils[1][256 + pattern] = STENCILS[(high & !low) as usize];
        stencils[2][256 + pattern] = STENCILS[(high & low) as usize];
        pattern += 1;
    }
    stencils
};

/// Eight pixels, and the two values from the matrix that colour them.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Cell {
    pub pattern: u8,
    pub code: u8,
    pub colour: u8,
}

impl Cell {
    pub fn emptied(self) -> Self {
        Self { pattern: 0, ..self }
    }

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

    #[inline(always)]
    fn pixels(self, mode: Mode, backgrounds: [u8; 4]) -> [u8; 8] {
        let [background, inks @ ..] = self.inks(mode, backgrounds);
        let tint = |stencil: u64, ink: u8| {
            stencil.wrapping_mul(u64::from(ink).wrapping_sub(background.into()))
        };
        let index = usize::from(self.pattern) | usize::from(self.can_pair(mode)) << 8;
        let pair = |pair: usize| tint(PAIR_STENCILS[pair][index], inks[pair]);
        let difference = match mode & MULTICOLOUR {
            0 => tint(STENCILS[usize::from(self.pattern)], inks[2]),
            _ => pair(0).wrapping_add(pair(1)).wrapping_add(pair(2)),
        };
        splat(background).wrapping_add(difference).to_le_bytes()
    }
}

/// A line's cells. Columns that have not been fetched yet hold an earlier line's.
#[derive(Clone, PartialEq)]
pub struct Cells {
    pub patterns: [u8; COLUMNS],
    pub codes: [u8; COLUMNS],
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

    /// Whether its codes and colours are the other line's.
    #[inline(always)]
    pub fn has_attributes_of(&self, other: &Self) -> bool {
        let differences = |ours: &[u8; COLUMNS], theirs: &[u8; COLUMNS]| {
            let words = ours.as_chunks().0.iter().zip(theirs.as_chunks().0);
            words.fold(0, |bits, (&our, &their)| {
                bits | u64::from_ne_bytes(our) ^ u64::from_ne_bytes(their)
            })
        };
        differences(&self.codes, &other.codes) | differences(&self.colours, &other.colours) == 0
    }

    /// The groups of cells from the first to the last that differs from the other line's, if any does.
    #[inline(always)]
    pub fn changed_groups(&self, other: &Self) -> Option<Range<usize>> {
        let mut groups = 0;
        for group in 0..GROUPS {
            let word = |bytes: &[u8; COLUMNS]| u64::from_ne_bytes(bytes.as_chunks().0[group]);
            let differences = (word(&self.patterns) ^ word(&other.patterns))
                | (word(&self.codes) ^ word(&other.codes))
                | (word(&self.colours) ^ word(&other.colours));
            groups |= u8::from(differences != 0) << group;
        }
        (groups != 0).then(|| groups.trailing_zeros() as usize..groups.ilog2() as usize + 1)
    }

    #[inline(always)]
    pub fn paint(
        &self,
        columns: Range<usize>,
        mode: Mode,
        backgrounds: [u8; 4],
        pixels: &mut [[u8; 8]],
    ) {
        if columns == (0..COLUMNS) {
            self.paint_groups(0..GROUPS, mode, backgrounds, pixels);
        } else {
            for (column, pixels) in columns.zip(pixels) {
                *pixels = self.get(column).pixels(mode, backgrounds);
            }
        }
    }

    /// `pixels` are those of the whole line.
    #[inline(always)]
    pub fn paint_groups(
        &self,
        groups: Range<usize>,
        mode: Mode,
        backgrounds: [u8; 4],
        pixels: &mut [[u8; 8]],
    ) {
        let paint = match mode {
            TEXT => Self::paint_in::<TEXT>,
            MULTICOLOUR => Self::paint_in::<MULTICOLOUR>,
            BITMAP => Self::paint_in::<BITMAP>,
            MULTICOLOUR_BITMAP => Self::paint_in::<MULTICOLOUR_BITMAP>,
            EXTENDED => Self::paint_in::<EXTENDED>,
            _ => Self::paint_in::<{ EXTENDED | BITMAP }>,
        };
        paint(self, groups, backgrounds, pixels);
    }

    fn paint_in<const MODE: Mode>(
        &self,
        groups: Range<usize>,
        backgrounds: [u8; 4],
        pixels: &mut [[u8; 8]],
    ) {
        /// With any more at a time, the compiler runs out of registers.
        const AT_A_TIME: usize = 4;
        let (pixels, _) = pixels[..COLUMNS].as_chunks_mut::<AT_A_TIME>();
        let [first, end] = [groups.start, groups.end.min(GROUPS)].map(|at| at * GROUP / AT_A_TIME);
        for part in first..end {
            for (offset, pixels) in pixels[part].iter_mut().enumerate() {
                *pixels = self
                    .get(AT_A_TIME * part + offset)
                    .pixels(MODE, backgrounds);
            }
        }
    }

    /// The pixels of each cell that sprites can collide with and hide behind.
    #[inline(always)]
    pub fn foreground(&self, mode: Mode) -> [u8; COLUMNS] {
        let mut foreground = self.patterns;
        if mode & MULTICOLOUR != 0 {
            for (column, pixels) in foreground.iter_mut().enumerate() {
                let (high, _) = split_pairs(u64::from(*pixels));
                *pixels = if self.get(column).can_pair(mode) {
                    high as u8
                } else {
                    *pixels
                };
            }
        }
        foreground
    }

    /// The vertical border lets no pixels through, and keeps the colours of the cell before.
    #[inline(always)]
    pub fn blank(&mut self, columns: Range<usize>, before: Cell) {
        self.patterns[columns.clone()].fill(0);
        self.codes[columns.clone()].fill(before.code);
        self.colours[columns].fill(before.colour);
    }
}

impl Record for Cell {
    fn fields(&mut self, fields: &mut Fields) {
        fields.any("pattern", &mut self.pattern);
        fields.any("code", &mut self.code);
        fields.bits("colour", &mut self.colour, COLOUR_BITS);
    }
}

impl Record for Cells {
    fn fields(&mut self, fields: &mut Fields) {
        fields.any("patterns", &mut self.patterns);
        fields.any("codes", &mut self.codes);
        fields.such_that("colours", &mut self.colours, are_colours);
    }
}
