//! The filter, the volume control and the capacitor that couples them to the socket.

use std::array;
use std::f32::consts::{FRAC_1_SQRT_2, PI, TAU};
use std::iter;
use std::ops::Range;

use super::trace::Trace;
use crate::Model;
use crate::sid::voice::VOICE_COUNT;

/// Bits of `$D418`.
const VOLUME: u8 = 0x0f;
const LOW_PASS: u8 = 0x10;
const BAND_PASS: u8 = 0x20;
const HIGH_PASS: u8 = 0x40;
const THIRD_VOICE_OFF: u8 = 0x80;

/// The data sheet's line from 30 Hz to 12 kHz. Real 6581s stray far from it, each in its own way.
const LOWEST_CUTOFF_HZ: f32 = 30.0;
const CUTOFF_HZ_PER_STEP: f32 = 5.8;

/// As a share of the sample rate; only very low rates meet it.
const HIGHEST_CUTOFF: f32 = 0.45;

const COUPLING_HZ: f32 = 16.0;

/// One voice's peak in the output, which leaves room for three and for resonance.
const VOICE_PEAK: f32 = 6000.0;

/// Far below the last bit of a sample, and far above the tiny floats that processors are slow on.
const INAUDIBLE: f32 = 1e-9;

/// Everything after the voices.
#[derive(Clone)]
pub struct Mixer {
    model: Model,
    sample_rate: u32,
    registers: [u8; 4],
    circuit: Circuit,
    charges: Charges,
}

impl Mixer {
    /// A mixer that has come to rest with the voices silent.
    pub fn new(model: Model, sample_rate: u32, registers: [u8; 4]) -> Mixer {
        let circuit = Circuit::new(model, sample_rate, registers);
        let mut mixer = Mixer {
            model,
            sample_rate,
            registers,
            circuit,
            charges: Charges::default(),
        };
        mixer.charges.amplified = mixer.circuit.bias * mixer.volume();
        mixer
    }

    /// Whether `registers` would change more than the volume, which goes by its own trace.
    pub fn differs_beyond_volume(&self, registers: [u8; 4]) -> bool {
        registers[..3] != self.registers[..3] || (registers[3] ^ self.registers[3]) & !VOLUME != 0
    }

    pub fn set(&mut self, sample_rate: u32, registers: [u8; 4]) {
        if sample_rate != self.sample_rate || self.differs_beyond_volume(registers) {
            self.circuit = Circuit::new(self.model, sample_rate, registers);
        }
        (self.sample_rate, self.registers) = (sample_rate, registers);
    }

    /// The gain from a voice to a sample.
    pub fn volume(&self) -> f32 {
        f32::from(self.registers[3] & VOLUME) * (VOICE_PEAK / f32::from(VOLUME))
    }

    pub fn mix(
        &mut self,
        voices: [&mut Trace; VOICE_COUNT],
        volume: &mut Trace,
        range: Range<usize>,
        into: &mut Vec<i16>,
    ) {
        if let Some(sample) = self.at_rest(&voices, volume, range.start) {
            return into.extend(iter::repeat_n(sample, range.len()));
        }
        let [first, second, third] = voices.map(|voice| voice.samples(range.clone()));
        let inputs = first
            .iter()
            .zip(second)
            .zip(third)
            .zip(volume.samples(range));
        let (circuit, mut charges) = (self.circuit, self.charges);
        into.extend(
            inputs.map(|(((&a, &b), &c), &volume)| circuit.sample(&mut charges, [a, b, c], volume)),
        );
        self.charges = charges;
    }

    /// Ends decays that would otherwise never quite finish, so that the mixer can come to rest.
    pub fn forget_the_inaudible(&mut self) {
        let Charges {
            band, low, output, ..
        } = &mut self.charges;
        for charge in [band, low, output]
            .into_iter()
            .filter(|charge| charge.abs() < INAUDIBLE)
        {
            *charge = 0.0;
        }
    }

    /// The sample that will repeat from `first` on, if the inputs are steady and it changes
    /// nothing.
    fn at_rest(
        &self,
        voices: &[&mut Trace; VOICE_COUNT],
        volume: &Trace,
        first: usize,
    ) -> Option<i16> {
        let [a, b, c] = voices.each_ref().map(|voice| voice.steady_from(first));
        let mut charges = self.charges;
        let sample = self
            .circuit
            .sample(&mut charges, [a?, b?, c?], volume.steady_from(first)?);
        (charges == self.charges).then_some(sample)
    }
}

/// What the capacitors remember.
#[derive(Clone, Copy, Default, PartialEq)]
struct Charges {
    band: f32,
    low: f32,
    /// The two sides of the coupling capacitor.
    amplified: f32,
    output: f32,
}

/// The registers as gains. The filter is two integrators in a loop, as on the chip, stepped by the
/// trapezium rule and tuned so that the cutoff is exact at any sample rate.
#[derive(Clone, Copy)]
struct Circuit {
    to_filter: [f32; VOICE_COUNT],
    past_filter: [f32; VOICE_COUNT],
    /// What an integrator gains per half sample.
    rate: f32,
    /// Solves the loop: what is left of the band-pass integrator once it has fed back on itself.
    loop_gain: f32,
    damping: f32,
    low_pass: f32,
    band_pass: f32,
    high_pass: f32,
    /// The steady voltage on the volume control, which makes writes to it audible.
    bias: f32,
    /// What the coupling capacitor lets stay of the output per sample.
    retention: f32,
}

impl Circuit {
    fn new(
        model: Model,
        sample_rate: u32,
        [cutoff_low, cutoff_high, routing, mode]: [u8; 4],
    ) -> Circuit {
        let (highest_quality, bias) = match model {
            Model::C64 => (1.8, 1.5),
            Model::C64c => (2.6, 0.1),
        };
        let cutoff = u16::from(cutoff_high) << 3 | u16::from(cutoff_low & 0b111);
        let cutoff_hz = LOWEST_CUTOFF_HZ + CUTOFF_HZ_PER_STEP * f32::from(cutoff);
        let rate = (PI * (cutoff_hz / sample_rate as f32).min(HIGHEST_CUTOFF)).tan();
        let resonance = f32::from(routing >> 4) / 15.0;
        let damping = 1.0 / (FRAC_1_SQRT_2 + (highest_quality - FRAC_1_SQRT_2) * resonance);

        let filtered = |voice: usize| routing >> voice & 1 != 0;
        // The switch only cuts the third voice's direct path.
        let muted = |voice: usize| voice == 2 && mode & THIRD_VOICE_OFF != 0;
        let [low_pass, band_pass, high_pass] =
            [LOW_PASS, BAND_PASS, HIGH_PASS].map(|bit| f32::from(mode & bit != 0));
        Circuit {
            to_filter: array::from_fn(|voice| filtered(voice).into()),
            past_filter: array::from_fn(|voice| (!filtered(voice) && !muted(voice)).into()),
            rate,
            loop_gain: 1.0 / (1.0 + rate * (rate + damping)),
            damping,
            low_pass,
            band_pass,
            high_pass,
            bias,
            retention: (-TAU * COUPLING_HZ / sample_rate as f32).exp(),
        }
    }

    #[inline]
    fn sample(&self, charges: &mut Charges, voices: [f32; VOICE_COUNT], volume: f32) -> i16 {
        let sum = |gains: [f32; VOICE_COUNT]| {
            gains[0] * voices[0] + gains[1] * voices[1] + gains[2] * voices[2]
        };
        let input = sum(self.to_filter);
        let band =
            self.loop_gain * charges.band + self.loop_gain * self.rate * (input - charges.low);
        let low = charges.low + self.rate * band;
        let high = input - self.damping * band - low;
        charges.band = 2.0 * band - charges.band;
        charges.low += 2.0 * self.rate * band;

        let filtered = self.low_pass * low + self.band_pass * band + self.high_pass * high;
        let amplified = (filtered + sum(self.past_filter) + self.bias) * volume;
        charges.output = charges.output * self.retention + (amplified - charges.amplified);
        charges.amplified = amplified;
        charges.output as i16
    }
}
