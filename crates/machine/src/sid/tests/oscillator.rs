use super::*;

/// The third voice just started along with its leader, whose period is `0x1000` cycles.
fn following(model: Model, frequency: u16, control: u8) -> Bench {
    const LEADER: u8 = voice::REGISTER_COUNT;
    let mut bench = Bench::new(model);
    bench
        .write(LEADER + FREQUENCY_HIGH, 0x10)
        .write(LEADER + CONTROL, TEST);
    bench.start(frequency, control).write(LEADER + CONTROL, 0);
    bench
}

#[test]
fn each_waveform_has_its_value_at_power_on() {
    for model in MODELS {
        let mut bench = Bench::new(model);
        let readings =
            [0, NOISE, PULSE, SAWTOOTH, TRIANGLE].map(|waveform| bench.control(waveform).osc3());
        assert_eq!(readings, [0x00, 0xfe, 0xff, 0x55, 0xaa]);
    }
}

#[test]
fn the_sawtooth_climbs_and_the_triangle_folds() {
    let mut bench = Bench::new(Model::C64);
    assert_eq!(
        bench.start(0x1000, SAWTOOTH).readings(OSC3, 0x300),
        [0x30, 0x60, 0x90, 0xc0, 0xf0, 0x20]
    );
    assert_eq!(
        bench.start(0x1000, TRIANGLE).readings(OSC3, 0x300),
        [0x60, 0xc0, 0xdf, 0x7f, 0x1f, 0x40]
    );
}

#[test]
fn the_8580_reads_its_sawtooth_a_cycle_late() {
    assert_eq!(
        MODELS.map(|model| Bench::new(model).start(0xffff, SAWTOOTH).wait(4).osc3()),
        [3, 2]
    );
}

#[test]
fn the_pulse_rises_a_cycle_after_the_phase_reaches_its_width() {
    for model in MODELS {
        let mut bench = Bench::new(model);
        bench.set_word(PULSE_WIDTH_LOW, 0xf003).start(0x1000, PULSE);
        assert_eq!(bench.readings(OSC3, 1), [0, 0, 0, 0xff, 0xff]);
    }
}

#[test]
fn the_test_bit_holds_the_phase_at_zero_and_the_pulse_high() {
    let mut bench = Bench::new(Model::C64);
    bench
        .set_word(PULSE_WIDTH_LOW, 0xfff)
        .set_word(FREQUENCY_LOW, 0x4321);
    assert_eq!(bench.control(TEST | SAWTOOTH).wait(500).osc3(), 0);
    assert_eq!(bench.control(TEST | PULSE).osc3(), 0xff);
}

#[test]
fn ring_modulation_inverts_the_triangle_while_the_leader_is_low() {
    for (model, delay) in [(Model::C64, 0), (Model::C64c, 1)] {
        let mut bench = following(model, 0, TRIANGLE | RING);
        assert_eq!(bench.wait(0x7fe + delay).readings(OSC3, 1), [0xff, 0x00]);
        assert_eq!(bench.wait(0x7fe).readings(OSC3, 1), [0x00, 0xff]);
    }
}

#[test]
fn sync_restarts_the_phase_when_the_leader_rises() {
    let mut bench = following(Model::C64, 0x0800, SAWTOOTH | SYNC);
    assert_eq!(bench.wait(0x7fe).readings(OSC3, 1), [0x3f, 0x00]);
    assert_eq!(bench.wait(0xffe).readings(OSC3, 1), [0x7f, 0x00]);
}

#[test]
fn a_combined_sawtooth_pulls_down_the_top_bit_of_the_6581_only() {
    for other in [TRIANGLE, PULSE, NOISE] {
        let readings = MODELS.map(|model| {
            Bench::new(model)
                .start(0x0100, SAWTOOTH)
                .wait(0x8800)
                .control(SAWTOOTH | other)
                .control(SAWTOOTH)
                .osc3()
        });
        assert_eq!(readings, [0x08, 0x88]);
    }
}

#[test]
fn only_the_8580_gets_a_triangle_with_sawtooth_past_half_way() {
    let peaks = MODELS.map(|model| {
        Bench::new(model)
            .start(0x1000, RAMPS)
            .readings::<4096>(OSC3, 1)
            .into_iter()
            .max()
    });
    assert_eq!(peaks, [Some(0x3f), Some(0xff)]);
}

#[test]
fn a_combination_is_weaker_than_the_and_of_its_parts() {
    for model in MODELS {
        let [alone, combined] = [TRIANGLE, TRIANGLE | PULSE].map(|control| {
            Bench::new(model)
                .start(0x1000, control)
                .readings::<4096>(OSC3, 1)
        });
        assert!(
            alone
                .iter()
                .zip(combined)
                .all(|(alone, combined)| combined & !alone == 0)
        );
        assert_eq!(
            [alone[0x2aa], combined[0x2aa], combined[0x7ff]],
            [0x55, 0x00, 0xff]
        );
    }
}

#[test]
fn with_no_waveform_the_output_holds_and_then_fades() {
    for (model, fades) in [(Model::C64, SECOND), (Model::C64c, 5 * SECOND)] {
        let mut bench = Bench::new(model);
        assert_eq!(
            bench
                .control(SAWTOOTH)
                .control(0)
                .set_word(FREQUENCY_LOW, 999)
                .wait(fades / 10)
                .osc3(),
            0x55
        );
        assert_eq!(bench.wait(fades).osc3(), 0);
    }
}
