//! What the window shows, and how fast.

use std::ops::Range;
use std::time::Instant;

use super::{CLOCK, clock};
use crate::common::desktop::{SCALE, SCREEN, Window};
use crate::common::{Folder, eventually};

#[test]
fn the_white_lander_falls_on_black() {
    let folder = Folder::new();
    let Some(window) = Window::open(&folder, &["gravity"]) else {
        return;
    };
    let lander_is_in = |rows: Range<usize>| {
        eventually(|| {
            let pixels = window.pixels();
            let centre = |row: usize, column: usize| {
                pixels[((39 + 8 * row) * SCREEN.0 + 36 + 8 * column) * SCALE]
            };
            let text = window.text();
            // A slow host may miss a whole fall.
            if text.contains("SPEED: 88") {
                window.tap("ctrl+a");
            }
            rows.clone()
                .find(|&row| (centre(row, 20), centre(row, 21)) == (0xff_ffff, 0))
                .ok_or(text)
        })
    };
    lander_is_in(1..5);
    lander_is_in(5..22);
    window.shows("SPEED: 88\n\nREADY.");
}

#[test]
fn pixels_are_sharp_squares_at_any_size() {
    let folder = Folder::new();
    let Some(window) = Window::at_prompt(&folder, &[]) else {
        return;
    };
    let text_area_is_scaled_by = |scale: usize| {
        eventually(|| {
            let pixels = window.pixels();
            let inside = |pixel: &u32| *pixel != pixels[0] && *pixel != 0;
            // The area's last pixel is background, and the banner leaves its first so too.
            let ends = pixels
                .iter()
                .position(inside)
                .zip(pixels.iter().rposition(inside));
            let size = ends.map(|(first, last)| {
                ((last - first) % SCREEN.0 + 1, (last - first) / SCREEN.0 + 1)
            });
            let corner = |at: usize| {
                at / SCREEN.0 / scale * scale * SCREEN.0 + at % SCREEN.0 / scale * scale
            };
            let is_sharp = (0..pixels.len()).all(|at| pixels[at] == pixels[corner(at)]);
            if is_sharp && size == Some((320 * scale, 200 * scale)) {
                Ok(())
            } else {
                Err(format!("{size:?}"))
            }
        })
    };
    text_area_is_scaled_by(SCALE);
    window.resize(700, 500);
    text_area_is_scaled_by(1);
}

#[test]
fn the_machine_runs_no_faster_than_a_real_one() {
    let folder = Folder::with("clock.bas", CLOCK);
    let start = Instant::now();
    let Some(window) = Window::open(&folder, &["clock.bas"]) else {
        return;
    };
    let jiffies = clock(&window, |jiffies| jiffies >= 120);
    assert!(f64::from(jiffies) <= start.elapsed().as_secs_f64() * 60.0);
}

#[test]
fn each_launch_has_its_own_random_numbers() {
    let folder = Folder::with("dice.bas", "10 PRINT CHR$(147);RND(-TI);RND(0);\"DONE\"");
    let Some(window) = Window::open(&folder, &["dice.bas"]) else {
        return;
    };
    let first = window.shows("DONE\n\nREADY.");
    window.tap("ctrl+a");
    eventually(|| {
        Some(window.text())
            .filter(|text| text.contains("DONE\n\nREADY.") && *text != first)
            .ok_or(first.clone())
    });
}

#[test]
fn f12_shows_the_keys() {
    let folder = Folder::new();
    let Some(window) = Window::at_prompt(&folder, &[]) else {
        return;
    };
    window.tap("F12");
    for text in [
        "Esc     RUN/STOP",
        "Page Up RESTORE",
        "Tab     C=",
        "Ctrl+V paste",
        "Ctrl+Q quit",
        "with Tab  ┌",
    ] {
        window.overlay_shows(text);
    }
    window.tap("Escape");
    window.shows("READY.");
}

#[test]
fn a_basic_error_is_shown_with_its_source_line() {
    let folder = Folder::with("p.bas", "10 REM\n20 GOTO 99");
    let Some(window) = Window::open(&folder, &["p.bas"]) else {
        return;
    };
    window.overlay_shows("p.bas:2");
    window.says("20 GOTO 99");
}
