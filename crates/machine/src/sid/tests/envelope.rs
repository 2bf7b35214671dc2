use super::*;

/// The data sheet's attack times in milliseconds, at 1 MHz. Decay and release take three times as
/// long.
const ATTACK_TIMES: [u64; 16] = [
    2, 8, 16, 24, 38, 56, 68, 80, 100, 250, 500, 800, 1000, 3000, 5000, 8000,
];

/// A chip in the cycle in which its fastest attack has reached `level`.
fn risen_to(level: u8) -> Bench {
    let mut bench = Bench::new(Model::C64);
    bench.set(CONTROL, GATE).cycles_until_level(level);
    bench
}

#[test]
fn attack_decay_and_release_take_the_times_in_the_data_sheet() {
    for (rate, milliseconds) in (0..).zip(ATTACK_TIMES) {
        let assert_reaches = |bench: &mut Bench, level: u8, milliseconds: u64| {
            // The data sheet rounds its first figure from 2.3.
            let (expected, percent) = (milliseconds * 1000, if rate == 0 { 16 } else { 3 });
            let spent =
                (1..200).find(|_| bench.wait(expected / 100).env3() == level || bench.env3() == 0);
            assert!(
                spent.is_some_and(|spent: u64| spent.abs_diff(100) <= percent),
                "rate {rate}: {spent:?}%"
            );
        };
        let mut bench = Bench::new(Model::C64);
        bench
            .set(ATTACK_DECAY, rate * 0x11)
            .set(SUSTAIN_RELEASE, 0xf0 | rate)
            .set(CONTROL, GATE);
        assert_reaches(&mut bench, 0xff, milliseconds);
        assert_reaches(bench.clone().set(SUSTAIN_RELEASE, 0), 0, 3 * milliseconds);
        assert_reaches(bench.set(CONTROL, 0), 0, 3 * milliseconds);
    }
}

#[test]
fn the_fall_slows_at_five_levels() {
    let mut bench = risen_to(0xff);
    let ticks: Vec<u64> = (0..0xff)
        .rev()
        .map(|level| bench.cycles_until_level(level) / 9)
        .collect();
    let runs: Vec<_> = ticks
        .chunk_by(u64::eq)
        .map(|run| (run.len(), run[0]))
        .collect();
    assert_eq!(
        runs,
        [(162, 1), (39, 2), (28, 4), (12, 8), (8, 16), (6, 30)]
    );
}

#[test]
fn sustain_holds_at_its_nibble_twice_and_cannot_be_raised() {
    let mut bench = Bench::new(Model::C64);
    bench.set(CONTROL, GATE);
    for sustain in (8..16).rev() {
        assert_eq!(
            bench.set(SUSTAIN_RELEASE, sustain << 4).wait(SECOND).env3(),
            sustain * 0x11
        );
    }
    assert_eq!(bench.set(SUSTAIN_RELEASE, 0xf0).wait(SECOND).env3(), 0);
}

#[test]
fn a_rate_counter_past_its_period_goes_all_the_way_round() {
    let mut bench = Bench::new(Model::C64);
    bench
        .set(SUSTAIN_RELEASE, 0x0f)
        .wait(100)
        .set(CONTROL, GATE);
    assert_eq!(bench.cycles_until_level(1), 0x7fff - 100 + 9 + 3);
}

#[test]
fn a_note_starts_with_one_cycle_at_the_decay_rate() {
    let delays = [4, 5, 6, 7, 8, 9].map(|wait| {
        let mut bench = Bench::new(Model::C64);
        bench
            .set(ATTACK_DECAY, 0x01)
            .wait(wait)
            .set(CONTROL, GATE)
            .cycles_until_level(1)
    });
    assert_eq!(delays, [8, 7, 6, 5 + 0x7fff, 4, 12]);
}

#[test]
fn a_step_on_its_way_turns_round_with_the_gate() {
    // The next step is due nine cycles after the last. Below $36 a release takes several ticks to
    // make one.
    let levels = [4, 5, 6].map(|wait| risen_to(0x20).wait(wait).set(CONTROL, 0).wait(10).env3());
    assert_eq!(levels, [0x20, 0x1f, 0x21]);
}

#[test]
fn the_level_wraps_both_ways_and_freezes_at_zero() {
    let mut bench = Bench::new(Model::C64);
    bench.set(ATTACK_DECAY, 0x77).set(SUSTAIN_RELEASE, 0xf7);
    assert_eq!(bench.control(GATE).control(0).wait(313).env3(), 0xff);
    assert_eq!(bench.control(GATE).wait(313).env3(), 0x00);
    assert_eq!(bench.readings(ENV3, 1000), [0; 3]);
    assert_eq!(bench.control(0).control(GATE).wait(313).env3(), 0x01);
}

#[test]
fn only_a_tick_in_attack_restarts_the_divider() {
    let cycles_to_fall = |gate_at: u64| {
        let mut bench = risen_to(0x20);
        bench
            .set(CONTROL, 0)
            .wait(27 + gate_at)
            .set(CONTROL, GATE)
            .wait(2)
            .set(CONTROL, 0)
            .wait(9 - gate_at);
        let level = bench.wait(4).env3();
        bench.cycles_until_level(level - 1)
    };
    assert!(cycles_to_fall(0) < 4 * 9);
    assert!(cycles_to_fall(4) > 7 * 9);
}
