//! Positions within a raster line, and what differs between PAL and NTSC.
//!
//! Cycles count from 1, as in Christian Bauer's article. Each has eight dots, which count from 0.

use std::ops::Range;

use crate::Standard;

/// A pixel's position in its raster line.
pub type Dot = usize;

pub const DOTS_PER_CYCLE: Dot = 8;
pub const SPRITES: usize = 8;
pub const COLUMNS: usize = 40;

/// The dot that sprites know as X = 0.
pub const X_ORIGIN: Dot = 104;
/// The dots of the 40 columns, unscrolled.
pub const COLUMN_DOTS: Range<Dot> = X_ORIGIN + 24..X_ORIGIN + 344;
/// The dots that a frame holds.
pub const VISIBLE_DOTS: Range<Dot> = COLUMN_DOTS.start - 32..COLUMN_DOTS.end + 32;

/// The CPU may make three writes in a row, so BA warns it three cycles before the bus is taken.
pub const BA_WARNING: usize = 3;

const LONGEST_LINE: usize = Standard::Ntsc.cycles_per_line() as usize;

/// The first dot of a cycle. The dots leave the chip during the cycle after it.
pub const fn first_dot(cycle: usize) -> Dot {
    (cycle - 1) * DOTS_PER_CYCLE
}

/// Cycles of one line in which no register changes. Never empty.
#[derive(Clone, Copy)]
pub struct Span {
    pub first: usize,
    pub last: usize,
}

impl Span {
    #[inline]
    pub fn new(first: usize, last: usize) -> Self {
        Self { first, last }
    }

    #[inline]
    pub fn has(self, cycle: usize) -> bool {
        self.first <= cycle && cycle <= self.last
    }

    /// The columns that the span reaches of an access that is made once for each, from `first_cycle` on.
    #[inline]
    pub fn columns(self, first_cycle: usize) -> Range<usize> {
        let column = |cycle: usize| cycle.saturating_sub(first_cycle).min(COLUMNS);
        column(self.first)..column(self.last + 1)
    }
}

/// The shape of a television standard's raster.
pub struct Timing {
    pub cycles: usize,
    /// The share of a line that one cycle is, with 32 bits below the point. Multiplying is quicker than dividing.
    lines_per_cycle: u64,
    pub lines: u16,
    pub first_visible_line: u16,
    pub visible_lines: u16,
    /// The cycle in which sprite 0's pointer is fetched. Every sprite takes two.
    pub first_sprite_cycle: usize,
    /// For each cycle, the sprites whose fetch has ended in this line by then.
    sprites_fetched: [u8; LONGEST_LINE + 1],
}

pub const PAL: Timing = Timing::new(Standard::Pal, 16, 272, 58);
pub const NTSC: Timing = Timing::new(Standard::Ntsc, 28, 247, 59);

impl Timing {
    /// The X coordinate of the first dot of a PAL line.
    const FIRST_X: usize = 0x190;
    /// NTSC has 520 dots for 512 coordinates, and uses the eight from here twice.
    const REPEATED_X: usize = 0x180;

    const fn new(
        standard: Standard,
        first_visible_line: u16,
        visible_lines: u16,
        first_sprite_cycle: usize,
    ) -> Self {
        let mut timing = Self {
            cycles: standard.cycles_per_line() as usize,
            lines_per_cycle: (1_u64 << u32::BITS).div_ceil(standard.cycles_per_line() as u64),
            lines: standard.lines() as u16,
            first_visible_line,
            visible_lines,
            first_sprite_cycle,
            sprites_fetched: [0; _],
        };
        let mut sprite = 0;
        while sprite < SPRITES {
            let mut cycle = timing.sprite_data_cycle(sprite);
            while cycle <= LONGEST_LINE {
                timing.sprites_fetched[cycle] |= 1 << sprite;
                cycle += 1;
            }
            sprite += 1;
        }
        timing
    }

    #[inline]
    pub fn of(standard: Standard) -> &'static Self {
        match standard {
            Standard::Pal => &PAL,
            Standard::Ntsc => &NTSC,
        }
    }

    pub const fn dots(&self) -> Dot {
        self.cycles * DOTS_PER_CYCLE
    }

    /// So many cycles from the start of a line, as whole lines and the cycle in the next. It is exact for a minute.
    #[inline]
    pub fn split(&self, elapsed: usize) -> (usize, usize) {
        let lines = ((elapsed as u64 * self.lines_per_cycle) >> u32::BITS) as usize;
        (lines, elapsed - lines * self.cycles + 1)
    }

    /// A line's row of the picture. The vertical blank comes after the last visible row.
    #[inline]
    pub fn picture_row(&self, line: u16) -> u16 {
        self.lines_between(self.first_visible_line, line)
    }

    #[inline]
    pub fn line_after(&self, line: u16) -> u16 {
        if line + 1 == self.lines { 0 } else { line + 1 }
    }

    /// What the raster counter holds. It returns to 0 a cycle late.
    #[inline]
    pub fn raster_counter(&self, line: u16, cycle: usize) -> u16 {
        match (line, cycle) {
            (0, 1) => self.lines - 1,
            _ => line,
        }
    }

    /// The number of lines from `from` to the next `to`, or 0 if they are the same.
    #[inline]
    pub fn lines_between(&self, from: u16, to: u16) -> u16 {
        if to >= from {
            to - from
        } else {
            to + self.lines - from
        }
    }

    /// The line at whose start a frame is complete.
    pub const fn first_hidden_line(&self) -> u16 {
        (self.first_visible_line + self.visible_lines) % self.lines
    }

    /// The first of the two cycles in which a sprite's DMA can begin.
    pub const fn sprite_start_cycle(&self) -> usize {
        self.first_sprite_cycle - BA_WARNING
    }

    /// The second of a sprite's two cycles.
    pub const fn sprite_data_cycle(&self, sprite: usize) -> usize {
        let cycle = self.first_sprite_cycle + 2 * sprite + 1;
        if cycle > self.cycles {
            cycle - self.cycles
        } else {
            cycle
        }
    }

    /// The sprites whose fetch ends within the span.
    #[inline]
    pub fn sprites_fetched_in(&self, span: Span) -> u8 {
        self.sprites_fetched[span.last] & !self.sprites_fetched[span.first - 1]
    }

    /// How long after the first of the sprites' cycles this one is. Each sprite has two, in order.
    #[inline]
    pub fn sprite_slot(&self, cycle: usize) -> usize {
        let slot = cycle.wrapping_sub(self.first_sprite_cycle);
        slot.min(slot.wrapping_add(self.cycles))
    }

    /// The X coordinate of a dot.
    pub fn x_at(&self, dot: Dot) -> usize {
        match dot.checked_sub(X_ORIGIN) {
            None => Self::FIRST_X + self.repeated_dots() + dot,
            Some(x) if x < Self::REPEATED_X + DOTS_PER_CYCLE => x,
            Some(x) => x - self.repeated_dots(),
        }
    }

    /// The first of the dots to have the X coordinate. PAL has none from $1F8 up.
    #[inline]
    pub fn find_x(&self, x: usize, dots: &Range<Dot>) -> Option<Dot> {
        let repeat = self.repeated_dots();
        let is_it = |dot: &Dot| dots.contains(dot) && self.x_at(*dot) == x;
        [
            x + X_ORIGIN,
            x + X_ORIGIN + repeat,
            x.wrapping_sub(Self::FIRST_X + repeat),
        ]
        .into_iter()
        .find(is_it)
    }

    /// Of the dots by which a line is longer than PAL's, half have new coordinates and half repeat some.
    const fn repeated_dots(&self) -> Dot {
        (self.dots() - PAL.dots()) / 2
    }
}
