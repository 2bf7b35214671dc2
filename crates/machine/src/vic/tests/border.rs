//! The border's edges, and the ways to open it.

use super::*;

#[test]
fn the_window_has_two_widths_and_two_heights() {
    let mut bench = Bench::pal();
    bench.finish_frame();
    assert_eq!(
        [22..26, 342..346].map(|xs| bench.pixels(51, xs)),
        ["ee66", "66ee"]
    );
    assert_eq!(
        [50, 51, 250, 251].map(|line| bench.pixels(line, 99..100)),
        ["e", "6", "6", "e"]
    );

    bench
        .write(&[(CONTROL_Y, 0x13), (CONTROL_X, 0)])
        .finish_frame();
    assert_eq!(
        [29..33, 333..337].map(|xs| bench.pixels(55, xs)),
        ["ee66", "66ee"]
    );
    assert_eq!(bench.lines_with(BACKGROUND, 99), Vec::from_iter(55..247));
}

#[test]
fn a_disabled_display_is_all_border() {
    let mut bench = Bench::pal();
    bench.write(&[(CONTROL_Y, 0x0b)]).finish_frame();
    assert!(bench.vic.frame().iter().all(|&pixel| pixel == BORDER));
}

#[test]
fn narrowing_the_window_in_cycle_56_opens_the_sides() {
    for (cycle, side) in [(55, "ee"), (56, "66"), (57, "ee")] {
        let mut bench = Bench::pal();
        bench
            .at(100, cycle)
            .write(&[(CONTROL_X, 0)])
            .at(100, 62)
            .write(&[(CONTROL_X, COLUMNS)])
            .finish_frame();
        assert_eq!(
            [bench.pixels(100, 360..362), bench.pixels(101, 0..2)],
            [side; 2],
            "{cycle}"
        );
    }
}

#[test]
fn shortening_the_window_past_its_end_opens_the_bottom_to_the_idle_byte() {
    let mut bench = Bench::pal();
    bench.ram[0x3fff] = 0xf0;
    bench.at(249, 1).write(&[(CONTROL_Y, 0x13)]).finish_frame();
    assert_eq!(bench.pixels(270, 22..32), "ee00006666");
}

#[test]
fn a_bottom_line_seen_after_the_left_edge_closes_the_next_line() {
    for (cycle, last_line) in [(15, 246), (17, 247)] {
        let mut bench = Bench::pal();
        bench
            .at(247, cycle)
            .write(&[(CONTROL_Y, 0x13)])
            .at(247, cycle + 1)
            .write(&[(CONTROL_Y, ROWS)])
            .finish_frame();
        assert_eq!(
            bench.lines_with(BACKGROUND, 99).last(),
            Some(&last_line),
            "{cycle}"
        );
    }
}

#[test]
fn an_open_side_shows_the_background_of_the_last_bitmap_cell() {
    let mut bench = Bench::pal();
    bench.ram[MATRIX + 39] = 0x05;
    bench
        .write(&[(CONTROL_Y, ROWS | BITMAP)])
        .at(52, 56)
        .write(&[(CONTROL_X, 0)])
        .finish_frame();
    assert_eq!(
        [bench.pixels(52, 360..362), bench.pixels(53, 22..26)],
        ["55", "5500"]
    );
}

#[test]
fn a_colour_changes_a_dot_into_its_cycle_and_the_later_chips_show_that_dot_grey() {
    for (model, pixels) in [(Model::C64, "eee22"), (Model::C64c, "eef22")] {
        let mut bench = Bench::new(model, Standard::Pal);
        bench.at(30, 24).write(&[(BORDER_COLOUR, 2)]).finish_frame();
        assert_eq!(bench.pixels(30, 78..83), pixels);
    }
}
