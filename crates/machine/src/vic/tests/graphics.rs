//! The graphics modes, mid-line changes to them, and the tricks that are played with bad lines.

use super::*;

/// A screen in which each cell's first line is one dot, in the colour of the cell's number.
fn numbered_cells() -> Bench {
    let mut bench = Bench::pal();
    bench.ram[CHARACTERS] = 0x80;
    bench.colour = std::array::from_fn(|cell| cell as u8);
    bench
}

#[test]
fn each_mode_colours_a_cell_in_its_own_way() {
    const PATTERN: u8 = 0b0001_1011;
    let modes = [
        (0, 0x09, "66699699"),
        (MULTICOLOUR, 0x09, "66223311"),
        (MULTICOLOUR, 0x05, "66655655"),
        (EXTENDED, 0x09, "44499499"),
        (BITMAP, 0x09, "777cc7cc"),
        (BITMAP | MULTICOLOUR, 0x09, "66cc7799"),
        (EXTENDED | MULTICOLOUR, 0x09, "00000000"),
        (EXTENDED | BITMAP, 0x09, "00000000"),
        (EXTENDED | BITMAP | MULTICOLOUR, 0x09, "00000000"),
    ];
    for (mode, colour, pixels) in modes {
        let mut bench = Bench::pal();
        (bench.ram[MATRIX], bench.colour[0]) = (0xc7, colour);
        let index = if mode & BITMAP != 0 {
            0
        } else if mode & EXTENDED != 0 {
            0x07
        } else {
            0xc7
        };
        bench.ram[CHARACTERS + 8 * index] = PATTERN;
        bench.write(&[
            (BACKGROUND_0 + 1, 2),
            (BACKGROUND_0 + 2, 3),
            (BACKGROUND_3, 4),
        ]);
        bench.write(&[
            (CONTROL_Y, ROWS | mode),
            (CONTROL_X, COLUMNS | mode & MULTICOLOUR),
        ]);
        assert_eq!(
            bench.finish_frame().pixels(51, 24..32),
            pixels,
            "mode {mode:#x}"
        );
    }
}

#[test]
fn a_bitmap_runs_on_through_both_of_its_blocks() {
    let mut bench = Bench::pal();
    bench.ram[MATRIX..][..1000].fill(0x10);
    for cell in [511, 512, 999] {
        bench.ram[CHARACTERS + 8 * cell + 2] = 0x80;
    }
    bench.write(&[(CONTROL_Y, ROWS | BITMAP)]).finish_frame();
    assert_eq!(
        [31, 32, 39].map(|column| bench.lines_with(1, 24 + 8 * column)),
        [[149], [149], [245]]
    );
}

#[test]
fn scrolling_moves_the_picture_right_and_down() {
    let mut bench = numbered_cells();
    bench
        .write(&[(CONTROL_X, COLUMNS | 3), (CONTROL_Y, 0x1d)])
        .finish_frame();
    assert_eq!(bench.pixels(53, 23..37), "e6660666666616");
}

#[test]
fn a_new_scroll_reaches_the_cell_loaded_in_the_next_cycle() {
    let mut bench = Bench::pal();
    bench
        .fill_pattern(0xc0)
        .at(52, 23)
        .write(&[(CONTROL_X, COLUMNS | 3)])
        .finish_frame();
    assert_eq!(bench.pixels(52, 72..88), "1166666666611666");
}

#[test]
fn mode_changes_come_within_a_cell() {
    for (model, pixels) in [
        (Model::C64, ["1111000000", "0000001111"]),
        (Model::C64c, ["1111111100", "0000000001"]),
    ] {
        let mut bench = Bench::new(model, Standard::Pal);
        bench
            .fill_pattern(0xff)
            .write(&[(CONTROL_X, COLUMNS | MULTICOLOUR)]);
        bench
            .at(52, 24)
            .write(&[(CONTROL_Y, ROWS | EXTENDED)])
            .at(52, 34)
            .write(&[(CONTROL_Y, ROWS)])
            .finish_frame();
        assert_eq!([80..90, 160..170].map(|xs| bench.pixels(52, xs)), pixels);
    }
}

#[test]
fn two_mode_bits_fall_a_dot_sooner_than_one() {
    let mut bench = Bench::pal();
    bench.ram[CHARACTERS..].fill(0xff);
    bench
        .write(&[(CONTROL_Y, ROWS | EXTENDED | BITMAP)])
        .at(52, 24)
        .write(&[(CONTROL_Y, ROWS)]);
    assert_eq!(bench.finish_frame().pixels(52, 80..88), "00000111");
}

#[test]
fn multicolour_ends_a_dot_later_on_the_later_chips() {
    for (model, pixels) in [(Model::C64, "11119999"), (Model::C64c, "11111999")] {
        let mut bench = Bench::new(model, Standard::Pal);
        bench.colour.fill(0x09);
        bench
            .fill_pattern(0xff)
            .write(&[(CONTROL_X, COLUMNS | MULTICOLOUR)]);
        bench
            .at(52, 24)
            .write(&[(CONTROL_X, COLUMNS)])
            .finish_frame();
        assert_eq!(bench.pixels(52, 80..88), pixels);
    }
}

#[test]
fn a_pair_left_over_from_the_last_column_ends_with_it() {
    let mut bench = Bench::pal();
    bench.colour.fill(0x09);
    bench
        .fill_pattern(0x01)
        .write(&[(CONTROL_X, COLUMNS | 1), (BACKGROUND_0 + 2, 3)]);
    bench
        .at(52, 56)
        .write(&[(CONTROL_X, MULTICOLOUR)])
        .finish_frame();
    assert_eq!(bench.pixels(52, 343..347), "6366");
}

#[test]
fn a_new_character_set_is_used_from_the_next_fetch() {
    let mut bench = Bench::pal();
    bench
        .fill_pattern(0xff)
        .at(52, 24)
        .write(&[(POINTERS, 0x1a)])
        .finish_frame();
    assert_eq!(bench.pixels(52, 94..98), "1166");
}

#[test]
fn multicolour_reaches_the_colours_before_the_shift_register() {
    let mut bench = Bench::pal();
    bench.colour.fill(0x09);
    bench.fill_pattern(0xff).write(&[(BACKGROUND_0 + 2, 3)]);
    bench
        .at(52, 24)
        .write(&[(CONTROL_X, COLUMNS | MULTICOLOUR)])
        .finish_frame();
    assert_eq!(bench.pixels(52, 80..90), "9999333311");
}

#[test]
fn leaving_bitmap_mode_for_the_character_rom_mixes_the_two_addresses() {
    for (has_chargen, address) in [(true, 0x1079), (false, 0x0079)] {
        let mut bench = Bench::pal();
        (bench.has_chargen, bench.ram[address]) = (has_chargen, 0x42);
        bench
            .write(&[(POINTERS, 0x14), (CONTROL_Y, ROWS | BITMAP)])
            .at(52, 30)
            .write(&[(CONTROL_Y, ROWS)]);
        assert_eq!(bench.at(52, 31).last_fetch(), 0x42);
    }
}

#[test]
fn putting_off_a_bad_line_pushes_the_rows_down() {
    let mut bench = numbered_cells();
    bench.at(58, 60).write(&[(CONTROL_Y, 0x1f)]).finish_frame();
    assert_eq!(bench.lines_with(8, 24)[0], 63);
}

#[test]
fn a_bad_line_forced_in_cycle_14_refetches_all_but_three_cells() {
    let mut bench = Bench::pal();
    bench.fill_pattern(0xff).ram[CHARACTERS + 8 * 0xff + 1] = 0xf0;
    bench.at(52, 14).colour.fill(2);
    bench.write(&[(CONTROL_Y, 0x1c)]).finish_frame();
    assert_eq!(bench.pixels(52, 32..52), "99996666999966662222");
}

#[test]
fn a_delayed_first_bad_line_shifts_the_screen_right() {
    let mut bench = numbered_cells();
    // Line 48 ends the row that the last frame left off, after 30 cells, so the row of line 56 starts at cell 30.
    bench
        .finish_frame()
        .write(&[(CONTROL_Y, 0x19)])
        .at(48, 24)
        .write(&[(CONTROL_Y, 0x18)])
        .finish_frame();
    assert_eq!([24..25, 32..33].map(|xs| bench.pixels(56, xs)), ["e", "f"]);
}

#[test]
fn a_bad_line_cancelled_before_cycle_14_crunches_a_row_to_one_line() {
    let mut bench = numbered_cells();
    bench.at(59, 5).write(&[(CONTROL_Y, 0x1c)]).finish_frame();
    assert_eq!(bench.lines_with(0, 24)[..2], [51, 60]);
}
