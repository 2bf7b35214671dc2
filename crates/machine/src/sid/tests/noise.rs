use super::*;

/// A chip whose noise register has faded to all ones, with the test bit still set.
fn all_ones(model: Model) -> Bench {
    let mut bench = Bench::new(model);
    bench.control(NOISE | TEST).wait(10 * SECOND);
    bench
}

/// Shifts once by the test bit, and reads the noise.
fn shift(bench: &mut Bench) -> u8 {
    bench.control(NOISE | TEST).control(NOISE).osc3()
}

/// The outputs that were cleared by going from `old` with the test bit to `new` without: those in
/// the shift itself, then those after it. Outputs 0 and 7 are left out, since what they lose cannot
/// be told this way.
fn losses(model: Model, old: u8, new: u8) -> [u8; 2] {
    let mut bench = all_ones(model);
    bench.control(NOISE | TEST | old).control(NOISE | new);
    // Each output's cell comes to the next output after this many shifts.
    let distances = [(1, 3), (2, 4), (3, 2), (4, 3), (5, 4), (6, 2)];
    let readings = [(); 4].map(|()| shift(&mut bench));
    [2, 1].map(|lag| {
        distances
            .iter()
            .map(|(output, shifts)| !readings[shifts - lag] >> 1 & 1 << output)
            .sum()
    })
}

#[test]
fn the_noise_shifts_two_cycles_after_bit_19_rises() {
    for model in MODELS {
        let mut bench = all_ones(model);
        bench.set_word(FREQUENCY_LOW, 0xffff).set(CONTROL, NOISE);
        assert_eq!(bench.wait(25).readings(OSC3, 1), [0xfe, 0xfc]);
    }
}

#[test]
fn the_noise_repeats_after_all_states_but_zero() {
    let mut bench = all_ones(Model::C64);
    bench.set_word(FREQUENCY_LOW, 0x8000).control(NOISE);
    let first: [u8; 200] = bench.clone().readings(OSC3, 32);
    assert_ne!(bench.wait(32 * 1_000_000).clone().readings(OSC3, 32), first);
    assert_eq!(
        bench
            .wait(32 * ((1 << 23) - 1 - 1_000_000))
            .readings(OSC3, 32),
        first
    );
}

#[test]
fn the_test_bit_resets_the_noise_only_slowly() {
    for (model, fades) in [(Model::C64, SECOND), (Model::C64c, 10 * SECOND)] {
        let mut bench = Bench::new(model);
        let before = bench.start(0x8000, NOISE).wait(5000).osc3();
        assert_eq!(bench.control(NOISE | TEST).wait(40_000).osc3(), before);
        assert_eq!(
            [before == 0xff, bench.wait(fades).osc3() == 0xff],
            [false, true]
        );
    }
}

#[test]
fn another_waveform_silences_the_noise_until_the_test_bit_revives_it() {
    for model in MODELS {
        for other in [TRIANGLE, SAWTOOTH, PULSE] {
            let mut bench = Bench::new(model);
            bench
                .start(0x1234, NOISE | other)
                .wait(SECOND / 10)
                .control(NOISE);
            assert_eq!(bench.readings(OSC3, 500), [0; 30]);
            assert_eq!(shift(&mut bench), 0x01);
        }
    }
}

#[test]
fn noise_shows_through_a_triangle_for_the_cycle_of_its_shift() {
    let readings = MODELS.map(|model| {
        all_ones(model)
            .control(NOISE | TRIANGLE)
            .set(FREQUENCY_LOW, 0xff)
            .wait(4)
            .set(FREQUENCY_HIGH, 0xff)
            .wait(10)
            .osc3()
    });
    assert_eq!(readings, [0x14, 0x12]);
}

#[test]
fn setting_the_test_bit_along_with_a_combination_writes_back() {
    for model in MODELS {
        assert_eq!(
            all_ones(model)
                .control(NOISE)
                .control(NOISE | RAMPS | TEST)
                .control(NOISE | TEST)
                .osc3(),
            0
        );
        assert_eq!(
            all_ones(model)
                .control(NOISE | RAMPS | TEST)
                .control(NOISE | TEST)
                .osc3(),
            0xff
        );
    }
}

#[test]
fn releasing_the_test_bit_writes_back_according_to_both_waveforms() {
    const ALL: u8 = 0x7e;
    for (old, new, on_6581, on_8580) in [
        (0, TRIANGLE, [0, ALL], [0, ALL]),
        (TRIANGLE, 0, [0, 0], [0, 0]),
        (TRIANGLE, TRIANGLE, [ALL, ALL], [ALL, ALL]),
        (SAWTOOTH, TRIANGLE, [0, ALL], [ALL, ALL]),
        (PULSE, PULSE, [0, 0], [0, 0]),
        (PULSE | TRIANGLE, PULSE, [0x06, 0], [0, 0]),
        (PULSE, SAWTOOTH, [0, ALL], [0, ALL]),
        (PULSE, TRIANGLE, [0, ALL], [0x02, ALL]),
        (PULSE, PULSE | RAMPS, [0, ALL], [ALL, ALL]),
    ] {
        assert_eq!(
            MODELS.map(|model| losses(model, old, new)),
            [on_6581, on_8580],
            "{old:#x} to {new:#x}"
        );
    }
}

#[test]
fn a_high_pulse_drags_the_noise_down_from_its_low_end() {
    let readings = MODELS.map(|model| {
        let mut bench = all_ones(model);
        [
            bench.control(NOISE | PULSE | TEST).osc3(),
            bench.control(NOISE | PULSE).osc3(),
        ]
    });
    assert_eq!(readings, [[0xfc, 0x00], [0xf8, 0xf8]]);
}
