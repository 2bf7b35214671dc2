//! The frame being drawn and the last complete one.

use std::mem;
use std::ops::Range;

use super::bits::{blend, pixel_lanes};
use super::repaint::Painted;
use super::timing::{Dot, PAL, Timing, VISIBLE_DOTS};

const WIDTH: usize = VISIBLE_DOTS.end - VISIBLE_DOTS.start;
/// A line's dots, and room for a sprite that starts at the last of them.
const ROW_REACH: usize = 640;

#[derive(Clone, Default)]
pub struct Screen {
    drawing: bool,
    /// Whether no row of `next` has been left out.
    unbroken: bool,
    next: Frame,
    complete: Frame,
}

#[derive(Clone, Default)]
struct Frame {
    /// Padded so that a `Row` can be indexed by dot.
    pixels: Vec<u8>,
    /// For each row, what it was last painted from.
    painted: Vec<Painted>,
}

impl Screen {
    pub fn set_drawing(&mut self, on: bool, timing: &Timing) {
        self.drawing = on;
        self.unbroken &= on;
        // A machine that never draws is quicker to make and to copy without its frames.
        if on && self.complete.pixels.is_empty() {
            let rows = usize::from(timing.visible_lines);
            self.next = Frame {
                pixels: vec![0; rows * WIDTH + ROW_REACH],
                painted: vec![Painted::default(); rows],
            };
            self.complete = self.next.clone();
        }
    }

    #[inline]
    pub fn is_drawing(&self) -> bool {
        self.drawing
    }

    pub fn start_frame(&mut self) {
        self.unbroken = self.drawing;
    }

    pub fn finish_frame(&mut self) {
        if mem::take(&mut self.unbroken) {
            mem::swap(&mut self.next, &mut self.complete);
        }
    }

    /// Where a raster line is to be painted, if anywhere, and what is there now.
    #[inline]
    pub fn row(&mut self, line: u16, timing: &Timing) -> Option<(Row<'_>, &mut Painted)> {
        let row = usize::from(timing.picture_row(line));
        let painted = self.next.painted.get_mut(row).filter(|_| self.unbroken)?;
        Some((
            Row(self.next.pixels[row * WIDTH..].first_chunk_mut()?),
            painted,
        ))
    }

    /// The last complete frame, which is black if none has been drawn.
    pub fn frame(&self, timing: &Timing) -> &[u8] {
        static BLACK: [u8; PAL.visible_lines as usize * WIDTH] = [0; _];
        let pixels = self.complete.pixels.get(VISIBLE_DOTS.start..);
        &pixels.unwrap_or(&BLACK)[..usize::from(timing.visible_lines) * WIDTH]
    }
}

/// One line of the frame, by dot. Dots beyond the visible ones belong to its neighbours, and must keep their colours.
pub struct Row<'a>(&'a mut [u8; ROW_REACH]);

impl Row<'_> {
    #[inline]
    pub fn set(&mut self, dot: Dot, colour: u8) {
        self.0[dot] = colour;
    }

    #[inline]
    pub fn fill(&mut self, dots: Range<Dot>, colour: u8) {
        // A side border is too short to be worth a call.
        match &mut self.0[dots] {
            side if side.len() == 32 => side.copy_from_slice(&[colour; 32]),
            other => other.fill(colour),
        }
    }

    /// The dots from `start` in groups of eight.
    #[inline]
    pub fn cells(&mut self, start: Dot, count: usize) -> &mut [[u8; 8]] {
        self.0[start..start + 8 * count].as_chunks_mut().0
    }

    /// Paints the set ones of the 64 pixels from `start`. `colours` gives each group of eight in turn.
    #[inline(always)]
    pub fn overlay(&mut self, start: Dot, mut pixels: u64, mut colours: impl FnMut() -> u64) {
        // Three cells are the width of most sprites.
        for three in self.cells(start, 9).as_chunks_mut::<3>().0 {
            for (cell, pattern) in three.iter_mut().zip(pixels.to_be_bytes()) {
                *cell =
                    blend(pixel_lanes(pattern), colours(), u64::from_le_bytes(*cell)).to_le_bytes();
            }
            pixels <<= 24;
            if pixels == 0 {
                break;
            }
        }
    }
}
