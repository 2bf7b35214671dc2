//! The border unit: two flip-flops, switched only when the beam is exactly at an edge.

use std::ops::Range;

use breadbin_state::{Fields, Record};

use super::registers::{COLOUR_BITS, Registers};
use super::screen::Row;
use super::timeline::{Recolouring, Timeline};
use super::timing::{COLUMN_DOTS, Dot, Span, VISIBLE_DOTS};

pub const TALL_LINES: Range<u16> = 51..251;
pub const SHORT_LINES: Range<u16> = 55..247;

/// A side of the display window, and the cycle in which the beam is compared with it.
struct Edge {
    cycle: usize,
    dot: Dot,
}

const WIDE_EDGES: [Edge; 2] = [
    Edge {
        cycle: 17,
        dot: COLUMN_DOTS.start,
    },
    Edge {
        cycle: 57,
        dot: COLUMN_DOTS.end,
    },
];
const NARROW_EDGES: [Edge; 2] = [
    Edge {
        cycle: 18,
        dot: COLUMN_DOTS.start + 7,
    },
    Edge {
        cycle: 56,
        dot: COLUMN_DOTS.end - 9,
    },
];

const CLOSED: Range<Dot> = VISIBLE_DOTS.end..VISIBLE_DOTS.end;

#[derive(Clone, PartialEq)]
pub struct Border {
    /// The main flip-flop, which covers everything with the border's colour.
    covering: bool,
    /// The vertical flip-flop, which blanks the graphics and keeps the main one set.
    vertical: bool,
    /// The bottom line has been seen; `vertical` follows at the left edge or the next line.
    bottom_seen: bool,
    /// The visible dots of this line that are not covered.
    window: Range<Dot>,
    colour: Timeline<u8>,
}

impl Default for Border {
    fn default() -> Self {
        Self {
            covering: true,
            vertical: true,
            bottom_seen: true,
            window: CLOSED,
            colour: Timeline::default(),
        }
    }
}

impl Border {
    /// Returns the cycle from which the span's graphics are blanked, which may lie beyond it.
    #[inline(always)]
    pub fn advance(&mut self, span: Span, raster: u16, registers: &Registers) -> usize {
        let lines = if registers.has_25_rows() {
            TALL_LINES
        } else {
            SHORT_LINES
        };
        if raster == lines.start && registers.display_enabled() {
            (self.vertical, self.bottom_seen) = (false, false);
        }
        self.bottom_seen |= raster == lines.end;
        if span.has(1) {
            self.vertical = self.bottom_seen;
            self.window = if self.covering { CLOSED } else { VISIBLE_DOTS };
        }

        let mut blank_from = if self.vertical {
            span.first
        } else {
            span.last + 1
        };
        let [left, right] = if registers.has_40_columns() {
            WIDE_EDGES
        } else {
            NARROW_EDGES
        };
        if span.has(left.cycle) {
            self.vertical = self.bottom_seen;
            if self.vertical {
                blank_from = blank_from.min(left.cycle);
            } else if self.covering {
                (self.covering, self.window.start) = (false, left.dot);
            }
        }
        if span.has(right.cycle) && !self.covering {
            (self.covering, self.window.end) = (true, right.dot);
        }
        blank_from
    }

    /// Leaves it as the end of an undisturbed line does.
    #[inline]
    pub fn pass_right_edge(&mut self) {
        self.covering = true;
    }

    #[inline]
    pub fn is_covering(&self) -> bool {
        self.covering
    }

    #[inline]
    pub fn is_blanking(&self) -> bool {
        self.vertical
    }

    pub fn recolour(&mut self, write: Recolouring) {
        write.apply(&mut self.colour, |colour| colour);
    }

    #[inline]
    pub fn window(&self) -> &Range<Dot> {
        &self.window
    }

    /// Its colour, unless that changes in this line.
    #[inline]
    pub fn steady_colour(&self) -> Option<u8> {
        self.colour.steady().copied()
    }

    #[inline(always)]
    pub fn paint(&self, row: &mut Row) {
        if let Some(&colour) = self.colour.steady() {
            row.fill(VISIBLE_DOTS.start..self.window.start, colour);
            row.fill(self.window.end..VISIBLE_DOTS.end, colour);
        } else {
            self.paint_stretches(row);
        }
    }

    fn paint_stretches(&self, row: &mut Row) {
        for side in [
            VISIBLE_DOTS.start..self.window.start,
            self.window.end..VISIBLE_DOTS.end,
        ] {
            for (dots, &colour) in self.colour.stretches(side) {
                row.fill(dots, colour);
            }
        }
    }

    #[inline]
    pub fn rewind(&mut self) {
        self.colour.rewind();
    }
}

impl Record for Border {
    fn fields(&mut self, fields: &mut Fields) {
        let visible = VISIBLE_DOTS.start..=VISIBLE_DOTS.end;
        fields.any("covering", &mut self.covering);
        fields.any("vertical", &mut self.vertical);
        fields.any("bottom_seen", &mut self.bottom_seen);
        fields.group("window", |fields| {
            fields.within("start", &mut self.window.start, visible.clone());
            fields.within("end", &mut self.window.end, visible);
        });
        fields.such_that("colour", &mut self.colour, |colours| {
            colours.values().all(|&colour| colour <= COLOUR_BITS)
        });
    }
}
