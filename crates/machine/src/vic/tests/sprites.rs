//! Sprites: their shapes, priorities, collisions and DMA.

use super::*;

/// Sprite 0 at (100, 100), with the same first byte in every line and nothing else.
fn one_sprite(model: Model, pattern: u8) -> Bench {
    let mut bench = Bench::new(model, Standard::Pal);
    bench.ram[SPRITE_DATA..][..63]
        .as_chunks_mut()
        .0
        .fill([pattern, 0, 0]);
    bench
        .place_sprite(0, 100, 100)
        .write(&[(SHARED_COLOUR_0, 2), (SHARED_COLOUR_1, 3)]);
    bench
}

#[test]
fn a_sprite_can_be_multicoloured_and_wide() {
    let looks = [
        (0, 0, "6668868866666666"),
        (1, 0, "6622883366666666"),
        (0, 1, "6666668888668888"),
        (1, 1, "6666222288883333"),
    ];
    for (multicolour, wide, pixels) in looks {
        let mut bench = one_sprite(Model::C64, 0b0001_1011);
        bench
            .write(&[(SPRITE_MULTICOLOUR, multicolour), (SPRITE_WIDE, wide)])
            .finish_frame();
        assert_eq!(bench.pixels(101, 100..116), pixels);
    }
}

#[test]
fn a_sprite_has_21_lines_or_twice_that_from_the_line_after_its_y() {
    for (tall, lines) in [(0, 101..122), (1, 101..143)] {
        let mut bench = one_sprite(Model::C64, 0xff);
        assert_eq!(
            bench
                .write(&[(SPRITE_TALL, tall)])
                .finish_frame()
                .lines_with(8, 100),
            Vec::from_iter(lines)
        );
    }
}

#[test]
fn a_sprite_can_be_used_again_further_down() {
    let mut bench = one_sprite(Model::C64, 0xff);
    bench.at(110, 1).write(&[(1, 121)]).finish_frame();
    assert_eq!(bench.lines_with(8, 100), Vec::from_iter(101..143));
}

#[test]
fn a_sprite_behind_the_foreground_still_hides_later_ones() {
    let mut bench = Bench::pal();
    bench
        .fill_pattern(0xcc)
        .place_sprite(0, 96, 100)
        .place_sprite(1, 100, 100)
        .write(&[(SPRITE_BEHIND, 1)]);
    assert_eq!(
        bench.finish_frame().pixels(101, 112..128),
        "1188118899991166"
    );
}

#[test]
fn the_border_covers_sprites_but_they_collide_under_it() {
    let mut bench = Bench::pal();
    bench
        .place_sprite(0, 2, 100)
        .place_sprite(1, 0, 100)
        .finish_frame();
    assert_eq!(bench.pixels(101, 22..28), "ee8866");
    assert_eq!(
        [SPRITE_COLLISIONS, SPRITE_COLLISIONS].map(|register| bench.read(register)),
        [3, 0]
    );
}

#[test]
fn only_the_upper_two_multicolour_pairs_are_foreground() {
    for (pattern, mode, collisions) in
        [(0x55, 0, 1), (0x55, MULTICOLOUR, 0), (0xaa, MULTICOLOUR, 1)]
    {
        let mut bench = one_sprite(Model::C64, 0xff);
        bench.colour.fill(0x09);
        bench
            .fill_pattern(pattern)
            .write(&[(CONTROL_X, COLUMNS | mode)])
            .vic
            .set_drawing(false);
        assert_eq!(bench.finish_frame().read(BACKGROUND_COLLISIONS), collisions);
    }
}

#[test]
fn the_first_collision_interrupts_in_the_cycle_after_its_dot() {
    let mut bench = Bench::pal();
    bench
        .place_sprite(0, 100, 100)
        .place_sprite(1, 104, 100)
        .write(&[(IRQ_ENABLE, 4)]);
    assert!(!bench.at(101, 27).vic.irq());
    assert!(bench.at(101, 28).vic.irq());
    assert!(!bench.write(&[(IRQ_LATCH, 4)]).finish_frame().vic.irq());
}

#[test]
fn a_collision_register_misses_twelve_dots_after_it_is_read() {
    for (x, collisions) in [(107, 0), (108, 3)] {
        let mut bench = one_sprite(Model::C64, 0x80);
        bench
            .place_sprite(0, x, 100)
            .place_sprite(1, x, 100)
            .at(101, 26)
            .read(SPRITE_COLLISIONS);
        assert_eq!(bench.at(101, 40).read(SPRITE_COLLISIONS), collisions);
    }
}

#[test]
fn sprites_take_two_cycles_each_after_three_of_warning() {
    let stalls = [
        (Standard::Pal, 0x01, 55..60),
        (Standard::Pal, 0x05, 55..64),
        (Standard::Pal, 0xff, 55..74),
        (Standard::Ntsc, 0x08, 62..67),
    ];
    for (standard, sprites, cycles) in stalls {
        let mut bench = Bench::new(Model::C64, standard);
        for sprite in (0..8).filter(|sprite| sprites >> sprite & 1 != 0) {
            bench.place_sprite(sprite, 100, 20);
        }
        assert_eq!(bench.stall(), (20, cycles));
    }
}

#[test]
fn a_sprite_enabled_at_the_last_moment_loses_its_first_byte() {
    for (cycle, pixels) in [(54, "6666"), (55, "8888")] {
        let mut bench = one_sprite(Model::C64, 0);
        bench
            .write(&[(SPRITE_ENABLE, 0)])
            .at(100, cycle)
            .write(&[(SPRITE_ENABLE, 1)])
            .finish_frame();
        assert_eq!(bench.pixels(101, 100..104), pixels);
    }
}

#[test]
fn ending_expansion_in_cycle_15_crunches_the_counter() {
    // From 0, with the counter at 3, the crunch lands on 1: the sprite then needs two laps to reach 63.
    for (cycle, lines) in [(14, 21), (15, 43), (17, 22)] {
        let mut bench = Bench::pal();
        bench
            .place_sprite(0, 100, 100)
            .write(&[(SPRITE_TALL, 1)])
            .at(101, cycle)
            .write(&[(SPRITE_TALL, 0)]);
        assert_eq!(
            bench.finish_frame().lines_with(8, 100).len(),
            lines,
            "{cycle}"
        );
    }
}

#[test]
fn a_new_x_is_compared_from_the_next_cycle() {
    for (cycle, pixels) in [(25, "6688"), (26, "6666")] {
        let mut bench = one_sprite(Model::C64, 0xff);
        bench
            .write(&[(0, 200)])
            .at(101, cycle)
            .write(&[(0, 100)])
            .finish_frame();
        assert_eq!(bench.pixels(101, 98..102), pixels);
    }
}

#[test]
fn widening_takes_effect_within_a_sprite() {
    let mut bench = one_sprite(Model::C64, 0xaa);
    bench.at(101, 26).write(&[(SPRITE_WIDE, 1)]).finish_frame();
    assert_eq!(bench.pixels(101, 100..114), "86886688668866");
}

#[test]
fn turning_multicolour_on_within_a_sprite_upsets_its_pairs() {
    for (model, pixels) in [(Model::C64, "66883366"), (Model::C64c, "66333366")] {
        let mut bench = one_sprite(model, 0b0011_1100);
        bench
            .at(101, 26)
            .write(&[(SPRITE_MULTICOLOUR, 1)])
            .finish_frame();
        assert_eq!(bench.pixels(101, 100..108), pixels);
    }
}

#[test]
fn priority_changes_within_a_sprite() {
    let mut bench = one_sprite(Model::C64, 0xff);
    bench
        .fill_pattern(0xff)
        .at(101, 26)
        .write(&[(SPRITE_BEHIND, 1)])
        .at(101, 40)
        .write(&[(SPRITE_BEHIND, 0)]);
    assert_eq!(bench.finish_frame().pixels(101, 100..105), "88111");
}

#[test]
fn a_sprite_cannot_start_while_it_is_being_fetched_nor_beyond_the_last_pal_coordinate() {
    for (x, collisions) in [
        (0x162, 3),
        (0x163, 0),
        (0x17e, 0),
        (0x17f, 3),
        (0x1f7, 3),
        (0x1f8, 0),
    ] {
        let mut bench = Bench::pal();
        bench
            .place_sprite(0, x, 100)
            .place_sprite(1, x, 100)
            .at(105, 30)
            .read(SPRITE_COLLISIONS);
        assert_eq!(
            bench.at(110, 30).read(SPRITE_COLLISIONS),
            collisions,
            "{x:#x}"
        );
    }
}

#[test]
fn a_sprite_in_the_right_border_starts_a_line_early_with_what_was_on_the_bus() {
    let mut bench = Bench::pal();
    bench.ram[0x3fff] = 0x0f;
    bench
        .place_sprite(4, 0x164, 100)
        .at(100, 3)
        .write(&[(0x3f, 0xa0)]);
    bench.at(100, 56).write(&[(CONTROL_X, 0)]).finish_frame();
    assert_eq!(bench.pixels(100, 0x164..0x178), "c6c666666666cccccccc");
}
