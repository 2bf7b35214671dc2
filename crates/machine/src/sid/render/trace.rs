//! Samples a signal made of straight lines as if it had first gone through a low-pass filter.
//!
//! Such a filter leaves a line as it is and only rounds the corners. So the lines are sampled
//! plainly, and around each corner a correction is added, scaled by its jump and by its change of
//! slope.

use std::array;
use std::f64::consts::{PI, TAU};
use std::ops::Range;
use std::sync::LazyLock;

/// A moment, counted from the start of the block in [`SAMPLE`]s.
pub type Position = i64;
pub const SAMPLE: Position = 1 << 32;

/// Samples that a trace holds at a time.
pub const BLOCK: usize = 256;
pub const BLOCK_END: Position = BLOCK as Position * SAMPLE;

/// Samples that a corner touches. The output runs half of this late, so that they all lie ahead.
const WIDTH: usize = 32;
const DELAY: usize = WIDTH / 2;

/// A block ends on a whole cycle, so its last corner may fall just beyond it.
const CAPACITY: usize = BLOCK + 2 + WIDTH;

/// Corrections are tabled for this many places between two samples, and interpolated.
const PLACES: usize = 32;

/// As a share of the sample rate: low enough for the filter to have closed by one half.
const CUTOFF: f64 = 0.42;

static CORRECTIONS: LazyLock<Corrections> = LazyLock::new(Corrections::new);

/// One signal, as far as it has been drawn.
#[derive(Clone)]
pub struct Trace {
    samples: [f32; CAPACITY],
    /// The current line: where it began, its value there, and its change per sample.
    start: Position,
    value: f32,
    slope: f32,
    /// Samples before this one have had their line added.
    drawn: usize,
    /// Samples from this one on are free of corrections.
    corrected: usize,
}

impl Trace {
    /// A signal that has always been at `value`.
    pub fn level(value: f32) -> Trace {
        Trace {
            samples: [0.0; CAPACITY],
            start: 0,
            value,
            slope: 0.0,
            drawn: 0,
            corrected: 0,
        }
    }

    /// Ends the current line at `position` and begins another.
    pub fn turn(&mut self, position: Position, value: f32, slope: f32) {
        let jump =
            value - (self.value + self.slope * in_samples(position.wrapping_sub(self.start)));
        let bend = slope - self.slope;
        if jump == 0.0 && bend == 0.0 {
            return;
        }
        let first = sample_at(position) + 1;
        let gap = SAMPLE - 1 - position.rem_euclid(SAMPLE);
        self.draw_line(first + DELAY);
        (self.start, self.value, self.slope, self.corrected) =
            (position, value, slope, first + WIDTH);

        let touched = self.samples[first..]
            .first_chunk_mut()
            .expect("the capacity allows for the last corner");
        let corrections = &*CORRECTIONS;
        corrections.jump.add(touched, gap, jump);
        if bend != 0.0 {
            corrections.bend.add(touched, gap, bend);
        }
    }

    /// The one value of all samples from `first` on, if they have one.
    pub fn steady_from(&self, first: usize) -> Option<f32> {
        (self.slope == 0.0 && self.corrected <= first).then_some(self.value)
    }

    /// Finished samples: no corner may come before `range.end` any more.
    pub fn samples(&mut self, range: Range<usize>) -> &[f32] {
        self.draw_line(range.end);
        &self.samples[range]
    }

    pub fn next_block(&mut self) {
        self.samples.copy_within(BLOCK.., 0);
        self.samples[CAPACITY - BLOCK..].fill(0.0);
        // Only a level line lasts long enough to wrap, and its start does not matter.
        self.start = self.start.wrapping_sub(BLOCK_END);
        self.drawn = self.drawn.saturating_sub(BLOCK);
        self.corrected = self.corrected.saturating_sub(BLOCK);
    }

    fn draw_line(&mut self, end: usize) {
        if end > self.drawn {
            let start = in_samples(self.start) + DELAY as f32;
            for (sample, index) in self.samples[self.drawn..end]
                .iter_mut()
                .zip(self.drawn as i32..)
            {
                *sample += self.value + self.slope * (index as f32 - start);
            }
            self.drawn = end;
        }
    }
}

/// The filtered corner less the plain one, for a jump of one and for a change of slope of one.
struct Corrections {
    jump: Correction,
    bend: Correction,
}

impl Corrections {
    fn new() -> Corrections {
        let impulse: Vec<f64> = (0..=WIDTH * PLACES)
            .map(|point| windowed_sinc(time_of(point)))
            .collect();
        let mut step = integral(&impulse);
        let area = step[WIDTH * PLACES];
        step.iter_mut().for_each(|value| *value /= area);
        Corrections {
            jump: Correction::new(&step, |_| 1.0),
            bend: Correction::new(&integral(&step), |time| time),
        }
    }
}

/// A row of samples for each gap between the corner and the first of them.
struct Correction([[f32; WIDTH]; PLACES + 1]);

impl Correction {
    /// `plain` is the unfiltered shape from the corner on.
    fn new(filtered: &[f64], plain: fn(f64) -> f64) -> Correction {
        Correction(array::from_fn(|place| {
            array::from_fn(|sample| {
                let point = sample * PLACES + place;
                (filtered[point]
                    - if sample < DELAY {
                        0.0
                    } else {
                        plain(time_of(point))
                    }) as f32
            })
        }))
    }

    fn add(&self, samples: &mut [f32; WIDTH], gap: Position, size: f32) {
        let place = gap * PLACES as Position;
        let row = sample_at(place);
        let far_share = size * in_samples(place % SAMPLE);
        let near_share = size - far_share;
        let (near, far) = (&self.0[row], &self.0[row + 1]);
        for index in 0..WIDTH {
            samples[index] += near[index] * near_share + far[index] * far_share;
        }
    }
}

/// The last sample that is not after `position`.
pub fn sample_at(position: Position) -> usize {
    position.div_euclid(SAMPLE) as usize
}

pub fn in_samples(distance: Position) -> f32 {
    distance as f32 / SAMPLE as f32
}

/// The time of a tabled point, in samples after the corner.
fn time_of(point: usize) -> f64 {
    point as f64 / PLACES as f64 - DELAY as f64
}

/// The filter's impulse response, up to scale, under a Blackman window.
fn windowed_sinc(time: f64) -> f64 {
    let (angle, across) = (TAU * CUTOFF * time, PI * time / DELAY as f64);
    let sinc = if time == 0.0 {
        1.0
    } else {
        angle.sin() / angle
    };
    sinc * (0.42 + 0.5 * across.cos() + 0.08 * (2.0 * across).cos())
}

/// By the trapezium rule.
fn integral(points: &[f64]) -> Vec<f64> {
    let mut areas = vec![0.0; points.len()];
    for point in 1..points.len() {
        areas[point] = areas[point - 1] + (points[point - 1] + points[point]) / (2 * PLACES) as f64;
    }
    areas
}
