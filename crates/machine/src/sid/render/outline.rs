//! A voice's output as a chain of straight stretches.

use std::iter;
use std::sync::OnceLock;

use crate::Model;
use crate::sid::FOREVER;
use crate::sid::control::{NOISE, PULSE, SAWTOOTH, TRIANGLE};
use crate::sid::oscillator::{HALF_TURN, Oscillator, STEP, TURN};
use crate::sid::voice::Voice;
use crate::sid::waveform::{self, ALL_LINES, Lines};

/// Half the converter's range: a full waveform at full level swings by one each way.
const UNIT: f32 = 2048.0;

/// A combined waveform's detail is averaged over at least this many cycles; anything finer is
/// ultrasonic.
const FINEST_DETAIL: u32 = 12;

/// One cycle, as an [`age`](Stretch::age).
pub const CYCLE: u32 = 1 << 16;

/// A part of a voice's output that is a straight line.
pub struct Stretch {
    /// How long before this cycle it began, in parts of a [`CYCLE`]. Edges placed so finely do not
    /// alias against the chip's clock.
    pub age: u32,
    /// The output at that moment, and its change per cycle.
    pub value: f32,
    pub slope: f32,
    /// Cycles until the next stretch.
    pub cycles: u64,
}

impl Stretch {
    /// The stretch that `voice` is on, for as long as its level stays.
    pub fn of(voice: &Voice) -> Stretch {
        let Voice {
            oscillator,
            envelope,
        } = voice;
        if envelope.level() == 0 {
            return Stretch::flat(0.0, FOREVER);
        }
        let control = oscillator.control();
        let lines = if control.waveforms() == 0 || control.has(NOISE) {
            Stretch::flat(oscillator.lines().into(), oscillator.cycles_to_change())
        } else {
            Stretch::of_tone(oscillator)
        };
        // The 6581's waveforms are off centre, so its envelopes thump.
        let silent_lines = match oscillator.model() {
            Model::C64 => 896.0,
            Model::C64c => UNIT,
        };
        let gain = f32::from(envelope.level()) * (1.0 / (f32::from(u8::MAX) * UNIT));
        Stretch {
            value: (lines.value - silent_lines) * gain,
            slope: lines.slope * gain,
            ..lines
        }
    }

    fn flat(value: f32, cycles: u64) -> Stretch {
        Stretch {
            age: 0,
            value,
            slope: 0.0,
            cycles,
        }
    }

    fn of_tone(oscillator: &Oscillator) -> Stretch {
        let (phase, speed) = (oscillator.phase(), oscillator.speed());
        let piece = Piece::under(oscillator);
        let travelled = phase - piece.start;
        let (age, value) = if travelled < speed {
            (travelled * CYCLE / speed, piece.lines)
        } else {
            (0, piece.lines + travelled as f32 * piece.gradient)
        };
        Stretch {
            age,
            value,
            slope: piece.gradient * speed as f32,
            cycles: oscillator.cycles_to_cover(piece.end - phase),
        }
    }
}

/// A range of the phase over which a waveform is straight.
struct Piece {
    start: u32,
    end: u32,
    /// The waveform at `start`, and its change per unit of phase.
    lines: f32,
    gradient: f32,
}

impl Piece {
    fn under(oscillator: &Oscillator) -> Piece {
        const FULL: f32 = ALL_LINES as f32;
        let (phase, control) = (oscillator.phase(), oscillator.control());
        let pulse_start = if control.has(PULSE) {
            oscillator.pulse_start()
        } else {
            0
        };
        if phase < pulse_start {
            return Piece {
                start: 0,
                end: pulse_start.min(oscillator.period()),
                lines: 0.0,
                gradient: 0.0,
            };
        }
        match control.waveforms() {
            PULSE => Piece {
                start: pulse_start,
                end: TURN,
                lines: FULL,
                gradient: 0.0,
            },
            SAWTOOTH => Piece {
                start: 0,
                end: TURN,
                lines: 0.0,
                gradient: FULL / TURN as f32,
            },
            TRIANGLE => {
                let start = phase & HALF_TURN;
                let (lines, rise) = if oscillator.step_at(start) == 0 {
                    (0.0, FULL)
                } else {
                    (FULL, -FULL)
                };
                Piece {
                    start,
                    end: start + HALF_TURN,
                    lines,
                    gradient: rise / HALF_TURN as f32,
                }
            }
            waveforms => {
                // Equal parts of the period, so the result is as periodic as the original and
                // cannot alias.
                let length = (oscillator.speed() * FINEST_DETAIL)
                    .next_power_of_two()
                    .max(STEP);
                let start = phase & !(length - 1);
                let sums = running_sums(oscillator.model(), waveforms);
                let (first, steps) = (
                    usize::from(oscillator.step_at(start)),
                    (length / STEP) as usize,
                );
                let lines = (sums[first + steps] - sums[first]) as f32 / steps as f32;
                Piece {
                    start: start.max(pulse_start),
                    end: start + length,
                    lines,
                    gradient: 0.0,
                }
            }
        }
    }
}

/// For each step of a combined waveform, the sum of the steps before it; worked out when first
/// heard.
fn running_sums(model: Model, waveforms: u8) -> &'static [u32] {
    static SUMS: [[OnceLock<Vec<u32>>; 8]; 2] = [const { [const { OnceLock::new() }; 8] }; 2];
    SUMS[model as usize][usize::from(waveforms / TRIANGLE)].get_or_init(|| {
        let add = |sum: &mut u32, step: Lines| {
            *sum += u32::from(waveform::tone(model, waveforms, step));
            Some(*sum)
        };
        iter::once(0).chain((0..=ALL_LINES).scan(0, add)).collect()
    })
}
