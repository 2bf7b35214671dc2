use std::f64::consts::TAU;

use super::*;

const RATE: u32 = 48_000;
const CUTOFF_HIGH: u8 = CUTOFF_LOW + 1;
const RESONANCE_AND_ROUTING: u8 = CUTOFF_LOW + 2;
const THIRD_FILTERED: u8 = 0x04;
const LOW_PASS: u8 = 0x1f;
const BAND_PASS: u8 = 0x2f;
const HIGH_PASS: u8 = 0x4f;

fn hertz(frequency: u16) -> f64 {
    f64::from(frequency) * SECOND as f64 / f64::from(1 << 24)
}

fn frequency(hertz_wanted: f64) -> u16 {
    (hertz_wanted / hertz(1)).round() as u16
}

fn decibels(ratio: f64) -> f64 {
    20.0 * ratio.log10()
}

/// A chip at full volume, holding a note.
fn playing(model: Model, frequency: u16, waveforms: u8) -> Bench {
    let mut bench = Bench::new(model);
    bench.sid.set_sample_rate(Some(RATE));
    bench
        .write(MODE_AND_VOLUME, 0x0f)
        .set(SUSTAIN_RELEASE, 0xf0)
        .set_word(PULSE_WIDTH_LOW, 0x500);
    bench.start(frequency, waveforms | GATE);
    bench
}

impl Bench {
    fn samples(&mut self) -> Vec<i16> {
        let mut samples = Vec::new();
        self.sid.take_samples(&mut samples);
        samples
    }

    /// A quarter of a second, once the thumps of the last writes have died away.
    fn record(&mut self) -> Vec<i16> {
        self.wait(SECOND / 5).samples();
        self.wait(SECOND / 4).samples()
    }
}

/// The amplitude at `pitch`, in cycles per sample, through a window that leaks less than -90 dB
/// this far off.
fn amplitude(samples: &[i16], pitch: f64) -> f64 {
    let length = samples.len() as f64;
    let (mut real, mut imaginary) = (0.0, 0.0);
    for (index, &sample) in (0..).zip(samples) {
        let time = f64::from(index);
        let weighted = f64::from(sample) * (1.0 - (TAU * time / length).cos());
        let (sin, cos) = (TAU * pitch * time).sin_cos();
        (real, imaginary) = (real + weighted * cos, imaginary + weighted * sin);
    }
    2.0 * real.hypot(imaginary) / length
}

fn amplitude_at(samples: &[i16], hertz: f64) -> f64 {
    amplitude(samples, hertz / f64::from(RATE))
}

/// All that is not a harmonic below half the rate, as a share of the whole, in decibels.
fn aliasing(samples: &[i16], pitch: f64) -> f64 {
    let length = samples.len() as f64;
    let window = |index: usize| 1.0 - (TAU * index as f64 / length).cos();
    let mut rest: Vec<f64> = samples.iter().map(|&sample| sample.into()).collect();
    let power = |signal: &[f64]| signal.iter().map(|sample| sample * sample).sum::<f64>();
    let whole = power(&rest);
    for harmonic in (1..)
        .map(|number| f64::from(number) * pitch)
        .take_while(|&harmonic| harmonic < 0.5)
    {
        for shape in [f64::sin, f64::cos] {
            let wave = |index: usize| shape(TAU * harmonic * index as f64);
            let size = (0..rest.len())
                .map(|index| rest[index] * window(index) * wave(index))
                .sum::<f64>()
                * 2.0
                / length;
            rest.iter_mut()
                .enumerate()
                .for_each(|(index, sample)| *sample -= size * wave(index));
        }
    }
    decibels((power(&rest) / whole).sqrt())
}

/// The filter's gain in decibels at `pitch` hertz, with the cutoff set by the data sheet to 1 kHz.
fn response(model: Model, mode: u8, resonance: u8, pitch: f64) -> f64 {
    let mut bench = playing(model, frequency(pitch), TRIANGLE);
    let plain = amplitude_at(&bench.record(), hertz(frequency(pitch)));
    bench.write(CUTOFF_LOW, 167 % 8).write(CUTOFF_HIGH, 167 / 8);
    bench
        .write(RESONANCE_AND_ROUTING, resonance << 4 | THIRD_FILTERED)
        .write(MODE_AND_VOLUME, mode);
    decibels(amplitude_at(&bench.record(), hertz(frequency(pitch))) / plain)
}

#[test]
fn a_second_has_as_many_samples_as_the_rate() {
    for standard in [Standard::Pal, Standard::Ntsc] {
        let mut bench = Bench {
            sid: Sid::new(Model::C64, standard),
            now: 0,
        };
        assert_eq!(bench.wait(1000).samples(), []);
        bench.sid.set_sample_rate(Some(44_100));
        let samples = bench.wait(u64::from(standard.clock_hz()) + 1).samples();
        assert_eq!(samples, [0; 44_100]);
    }
}

#[test]
fn a_triangle_has_odd_harmonics_that_fall_with_their_square() {
    let samples = playing(Model::C64, 7493, TRIANGLE).record();
    let [first, second, third] = [440.0, 880.0, 1320.0].map(|pitch| amplitude_at(&samples, pitch));
    assert!(
        first > 4000.0 && second < 1.0 && (first / third - 9.0).abs() < 0.05,
        "{first} {second} {third}"
    );
}

#[test]
fn waveforms_alias_less_than_60_db() {
    for rate in [44_100, RATE] {
        for waveforms in [
            SAWTOOTH,
            PULSE,
            TRIANGLE,
            TRIANGLE | PULSE,
            SAWTOOTH | PULSE,
        ] {
            for frequency in [frequency(3010.0), u16::MAX] {
                let mut bench = playing(Model::C64c, frequency, waveforms);
                bench.sid.set_sample_rate(Some(rate));
                let aliasing = aliasing(&bench.record(), hertz(frequency) / f64::from(rate));
                println!("{waveforms:#x} at {frequency}, {rate} Hz: {aliasing:.1} dB");
                assert!(aliasing < -60.0);
            }
        }
    }
}

#[test]
fn the_sound_is_the_waveform_that_osc3_reads() {
    for model in MODELS {
        let modulated = [TRIANGLE | RING, TRIANGLE | PULSE | RING, SAWTOOTH | SYNC];
        for control in (1..8).map(|waveforms| waveforms << 4).chain(modulated) {
            let mut bench = playing(model, 0x1000, control);
            bench.write(
                voice::REGISTER_COUNT + FREQUENCY_HIGH,
                if control & SYNC == 0 { 0x20 } else { 0x08 },
            );
            let samples = bench.record();
            let readings = bench.readings::<0x8000>(OSC3, 1).map(i16::from);
            for harmonic in [1.0, 2.0, 3.0, 4.0, 15.0] {
                // Twelve bits swing by 6000 each way, and OSC3 has the top eight.
                let expected = amplitude(&readings, harmonic / 4096.0) * 6000.0 / 128.0;
                let heard = amplitude_at(&samples, harmonic * hertz(0x1000));
                assert!(
                    (heard - expected).abs() < 25.0,
                    "{control:#x}, harmonic {harmonic}: {heard}, not {expected}"
                );
            }
        }
    }
}

#[test]
fn the_filter_has_the_slopes_and_cutoff_of_the_data_sheet() {
    for model in MODELS {
        for (mode, expected) in [
            (LOW_PASS, [0.0, -3.0, -12.3, -23.5]),
            (BAND_PASS, [-12.0, -3.0, -6.3, -11.7]),
            (HIGH_PASS, [-24.1, -3.0, -0.3, 0.0]),
        ] {
            for (pitch, expected) in [250.0, 1000.0, 2000.0, 3800.0].into_iter().zip(expected) {
                let gain = response(model, mode, 0, pitch);
                assert!(
                    (gain - expected).abs() < 0.3,
                    "mode {mode:#x} at {pitch} Hz: {gain} dB"
                );
            }
        }
        assert!(response(model, LOW_PASS | HIGH_PASS, 0, 1000.0) < -40.0);
        assert!(response(model, LOW_PASS, 15, 1000.0) > response(model, LOW_PASS, 7, 1000.0) + 2.0);
    }
}

#[test]
fn the_highest_cutoff_is_12_khz() {
    let mut bench = playing(Model::C64, frequency(2975.0), SAWTOOTH);
    let fourth_harmonic = |bench: &mut Bench| amplitude_at(&bench.record(), 11_900.0);
    let plain = fourth_harmonic(&mut bench);
    bench
        .write(CUTOFF_LOW, 0xff)
        .write(CUTOFF_HIGH, 0xff)
        .write(RESONANCE_AND_ROUTING, THIRD_FILTERED);
    let gain = decibels(fourth_harmonic(bench.write(MODE_AND_VOLUME, LOW_PASS)) / plain);
    assert!((gain + 3.0).abs() < 0.1, "{gain} dB");
}

#[test]
fn volume_and_sustain_are_linear() {
    let mut bench = playing(Model::C64, 7493, TRIANGLE);
    let full = amplitude_at(&bench.record(), 440.0);
    let quiet = amplitude_at(
        &bench
            .write(MODE_AND_VOLUME, 5)
            .set(SUSTAIN_RELEASE, 0x30)
            .record(),
        440.0,
    );
    assert!((full / quiet - 15.0).abs() < 0.1, "{full} to {quiet}");
}

#[test]
fn the_third_voice_can_be_switched_off_unless_it_is_filtered() {
    let mut bench = playing(Model::C64, 7493, TRIANGLE);
    assert!(
        bench
            .write(MODE_AND_VOLUME, 0x80 | HIGH_PASS)
            .record()
            .iter()
            .all(|&sample| sample == 0)
    );
    assert!(
        amplitude_at(
            &bench.write(RESONANCE_AND_ROUTING, THIRD_FILTERED).record(),
            440.0
        ) > 4000.0
    );
}

#[test]
fn the_volume_register_plays_samples_loudly_on_the_6581_only() {
    let [old, new] = MODELS.map(|model| {
        let mut bench = Bench::new(model);
        bench.sid.set_sample_rate(Some(RATE));
        for volume in [0x0f, 0x00].repeat(200) {
            bench.write(MODE_AND_VOLUME, volume).wait(500);
        }
        amplitude_at(&bench.samples(), SECOND as f64 / 1000.0)
    });
    assert!(
        old > 5000.0 && (100.0..old / 10.0).contains(&new),
        "{old} and {new}"
    );
}

#[test]
fn noise_is_heard_and_its_release_ends_in_perfect_silence() {
    let mut bench = playing(Model::C64, 0x4000, NOISE);
    assert!(
        bench
            .record()
            .iter()
            .filter(|sample| sample.abs() > 2000)
            .count()
            > 5000
    );
    assert!(
        bench
            .control(NOISE)
            .record()
            .iter()
            .all(|&sample| sample == 0)
    );
}

#[test]
fn steering_the_rate_makes_no_click() {
    let [steady, steered] = [0, 50].map(|swing| {
        let mut bench = playing(Model::C64, 7493, TRIANGLE);
        bench.record();
        for rate in [RATE + swing, RATE - swing].repeat(20) {
            bench.wait(4321).sid.set_sample_rate(Some(rate));
        }
        bench
            .samples()
            .windows(2)
            .map(|pair| pair[0].abs_diff(pair[1]))
            .max()
            .unwrap()
    });
    assert!(
        steered.abs_diff(steady) <= 2,
        "the steepest step went from {steady} to {steered}"
    );
}
