//! The triangle and sawtooth, and what becomes of them in combination.
//!
//! Selected waveforms are wired together onto twelve lines, so a low bit in any of them wins. The
//! selectors also join each line to its neighbours, and a high line falls if enough low ones lie
//! near it.

use super::control::{PULSE, RAMPS, SAWTOOTH, TRIANGLE};
use crate::Model;

/// The twelve lines from the waveform selector to the converter.
pub type Lines = u16;

const LINE_COUNT: usize = 12;
pub const ALL_LINES: Lines = (1 << LINE_COUNT) - 1;
const TOP_LINE: Lines = 1 << (LINE_COUNT - 1);

/// The lines that the triangle and sawtooth among `waveforms` leave high at `step`, the phase's top
/// twelve bits.
pub fn ramps(waveforms: u8, step: Lines) -> Lines {
    match waveforms & RAMPS {
        TRIANGLE if step & TOP_LINE != 0 => !step << 1 & ALL_LINES,
        TRIANGLE => step << 1,
        SAWTOOTH => step,
        // The sawtooth's selector switches off the inverters that fold the triangle.
        RAMPS => step & step << 1,
        _ => ALL_LINES,
    }
}

/// The output at `step` for any choice of triangle, sawtooth and a pulse that is high.
pub fn tone(model: Model, waveforms: u8, step: Lines) -> Lines {
    let lines = ramps(waveforms, step);
    Drag::of(model, waveforms).map_or(lines, |drag| drag.apply(lines))
}

/// How low lines pull on a high one, in one combination of waveforms.
struct Drag {
    /// The share of a pull that is left after each line on its way up, and on its way down.
    upward: f32,
    downward: f32,
    /// The total pull that a line withstands.
    strength: f32,
}

impl Drag {
    /// These figures are least-squares fits to OSC3 readings of one real chip of each kind.
    fn of(model: Model, waveforms: u8) -> Option<Drag> {
        let (upward, downward, strength) = match (model, waveforms & RAMPS, waveforms & PULSE != 0)
        {
            (Model::C64, RAMPS, false) => (0.3, 0.1, 0.041),
            (Model::C64, TRIANGLE, true) => (0.9, 1.0, 2.361),
            (Model::C64, SAWTOOTH, true) => (1.0, 1.0, 3.5),
            (Model::C64, RAMPS, true) => (0.8, 0.7, 0.991),
            (Model::C64c, RAMPS, false) => (0.5, 0.5, 0.521),
            (Model::C64c, TRIANGLE, true) => (0.7, 0.8, 1.531),
            (Model::C64c, SAWTOOTH, true) => (0.7, 0.8, 1.431),
            (Model::C64c, RAMPS, true) => (0.7, 1.0, 1.431),
            _ => return None,
        };
        Some(Drag {
            upward,
            downward,
            strength,
        })
    }

    fn apply(&self, lines: Lines) -> Lines {
        let low = |line: usize| f32::from(!lines >> line & 1);
        let mut from_below = [0.0; LINE_COUNT];
        for line in 1..LINE_COUNT {
            from_below[line] = (from_below[line - 1] + low(line - 1)) * self.upward;
        }
        let (mut from_above, mut standing) = (0.0, 0);
        for line in (0..LINE_COUNT).rev() {
            standing |= Lines::from(from_below[line] + from_above < self.strength) << line;
            from_above = (from_above + low(line)) * self.downward;
        }
        lines & standing
    }
}
