//! The real window, under Xvfb.

mod drive;
mod joystick;
mod picture;
mod shortcuts;
mod typing;
mod work;

use crate::common::desktop::Window;
use crate::common::eventually;

/// Shows the jiffy clock, counted from the program's start.
const CLOCK: &str =
    "10 PRINT CHR$(147):TI$=\"000000\"\n20 PRINT CHR$(19);\"CLOCK\";STR$(TI);\" END\":GOTO 20";

/// Waits until the [`CLOCK`] on show passes a test.
#[track_caller]
fn clock(window: &Window, test: impl Fn(u32) -> bool) -> u32 {
    eventually(|| {
        let text = window.text();
        let jiffies = text
            .strip_prefix("CLOCK ")
            .and_then(|rest| rest.split_once(" END")?.0.parse().ok());
        jiffies.filter(|&jiffies| test(jiffies)).ok_or(text)
    })
}
