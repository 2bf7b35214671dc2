//! The raster counter, interrupts, bad lines, the light pen and the bus.

use super::*;

#[test]
fn frames_have_their_standards_size_and_length() {
    for (standard, rows, cycles) in [(Standard::Pal, 272, 19_656), (Standard::Ntsc, 247, 17_095)] {
        let mut bench = Bench::new(Model::C64, standard);
        let first = bench.finish_frame().vic.now();
        assert_eq!(bench.finish_frame().vic.now() - first, cycles);
        assert_eq!(
            (bench.vic.frame_count(), bench.vic.frame().len()),
            (2, 384 * rows)
        );
    }
}

#[test]
fn the_picture_is_black_until_a_frame_is_drawn() {
    for (standard, rows) in [(Standard::Pal, 272), (Standard::Ntsc, 247)] {
        assert_eq!(Vic::new(Model::C64, standard).frame(), vec![0; 384 * rows]);
    }
}

#[test]
fn a_frame_with_rows_left_out_is_never_shown() {
    let mut bench = Bench::pal();
    bench.finish_frame().write(&[(BACKGROUND_0, 2)]).at(100, 1);
    bench.vic.set_drawing(false);
    bench.at(120, 1).vic.set_drawing(true);
    assert_eq!(bench.finish_frame().lines_with(BACKGROUND, 100).len(), 200);
    assert_eq!(bench.finish_frame().lines_with(2, 100).len(), 200);
}

#[test]
fn missing_bits_read_as_ones() {
    let mut bench = Bench::pal();
    let values = [
        CONTROL_X,
        POINTERS,
        IRQ_LATCH,
        IRQ_ENABLE,
        BORDER_COLOUR,
        0x2f,
        0x3f,
    ]
    .map(|register| bench.read(register));
    assert_eq!(values, [0xc8, 0x19, 0x70, 0xf0, 0xfe, 0xff, 0xff]);
}

#[test]
fn the_raster_interrupt_comes_in_cycle_1_but_a_cycle_late_in_line_0() {
    let mut bench = Bench::pal();
    bench.write(&[(RASTER, 100), (IRQ_ENABLE, 1)]);
    assert!(!bench.at(99, 63).vic.irq());
    assert_eq!(bench.at(100, 1).read(IRQ_LATCH), 0xf1);

    bench.write(&[(RASTER, 0), (IRQ_LATCH, 1)]).at(0, 1);
    assert_eq!(
        [RASTER, CONTROL_Y, IRQ_LATCH].map(|register| bench.read(register)),
        [0x37, 0x9b, 0x70]
    );
    assert!(bench.at(0, 2).vic.irq());
}

#[test]
fn only_the_start_of_a_raster_match_interrupts() {
    let mut bench = Bench::pal();
    bench
        .write(&[(RASTER, 200), (IRQ_ENABLE, 1)])
        .at(100, 30)
        .write(&[(RASTER, 100)]);
    assert!(bench.at(100, 31).vic.irq());
    bench.at(100, 63).write(&[(IRQ_LATCH, 1), (RASTER, 101)]);
    assert!(!bench.at(102, 1).vic.irq());
}

#[test]
fn a_bad_line_holds_the_bus_from_cycle_12_to_54() {
    let mut bench = Bench::pal();
    assert_eq!(bench.stall(), (51, 12..55));
    assert_eq!(bench.at(51, 55).stall(), (59, 12..55));
    assert_eq!(
        bench
            .at(60, 30)
            .write(&[(CONTROL_Y, 0x1c)])
            .at(60, 31)
            .stall(),
        (60, 31..55)
    );
}

#[test]
fn bad_lines_need_the_display_enabled_at_some_time_in_line_48() {
    for (line, cycle, has_bad_lines) in [(48, 1, true), (48, 63, true), (49, 1, false)] {
        let mut bench = Bench::pal();
        bench
            .write(&[(CONTROL_Y, 0x0b)])
            .at(line, cycle)
            .write(&[(CONTROL_Y, ROWS)])
            .at(50, 1);
        assert_eq!(
            bench.vic.next_stall().start < bench.vic.next_frame(),
            has_bad_lines,
            "{line}, {cycle}"
        );
    }
}

#[test]
fn each_cycle_leaves_its_own_fetch_on_the_bus() {
    let mut bench = Bench::pal();
    bench.ram[0x3f00..]
        .iter_mut()
        .zip(0..=255)
        .for_each(|(byte, value)| *byte = value);
    bench.fill_pattern(0x42);
    let fetches = [1, 2, 11, 15, 16, 55, 56, 58].map(|cycle| bench.at(51, cycle).last_fetch());
    assert_eq!(fetches, [0x20, 0xff, 0x00, 0xfc, 0x42, 0x42, 0xff, 0x20]);
}

#[test]
fn ending_the_idle_state_in_mid_line_disturbs_one_fetch() {
    for (model, address) in [(Model::C64, 0x38ff), (Model::C64c, 0x3807)] {
        let mut bench = Bench::new(model, Standard::Pal);
        bench.ram[address] = 0x42;
        assert_eq!(
            bench
                .at(50, 30)
                .write(&[(CONTROL_Y, 0x1a)])
                .at(50, 31)
                .last_fetch(),
            0x42
        );
    }
}

#[test]
fn the_light_pen_latches_once_a_frame() {
    for (model, x) in [(Model::C64, 0x46), (Model::C64c, 0x45)] {
        let mut bench = Bench::new(model, Standard::Pal);
        for line in [100, 200] {
            bench.at(line, 30).vic.set_light_pen(true);
            bench.at(line, 40).vic.set_light_pen(false);
        }
        assert_eq!(
            [LIGHT_PEN_X, LIGHT_PEN_Y, IRQ_LATCH].map(|register| bench.read(register)),
            [x, 100, 0x79]
        );
    }
}

#[test]
fn a_light_pen_held_low_triggers_at_the_start_of_each_frame() {
    for (standard, x) in [(Standard::Pal, 0xd1), (Standard::Ntsc, 0xd5)] {
        let mut bench = Bench::new(Model::C64, standard);
        bench.at(100, 30).vic.set_light_pen(true);
        bench.at(1, 1);
        assert_eq!(
            [LIGHT_PEN_X, LIGHT_PEN_Y].map(|register| bench.read(register)),
            [x, 0]
        );
    }
}
