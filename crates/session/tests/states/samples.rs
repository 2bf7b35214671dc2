//! Files that earlier releases wrote. They never change: a new section or version adds a sample of its own.

use breadbin_session::runner::{Event, Runner};
use breadbin_session::state;

use crate::{open, sample};

/// Each state was saved in the middle of its program, which goes on to print this.
pub const SAMPLES: &[(&str, &str)] = &[
    ("version-1/basic", " 5343.12754  4870.09663 1922 "),
    ("version-1/sprites-and-sound", " 51989  318 "),
    ("version-1/ntsc-c64c", " 51943  310 "),
    ("version-1/cartridge", "BC"),
    ("version-1/disk-writing", " 2686700 "),
    ("version-1/disk-reading", " 2686700 "),
    ("version-1/channels", "SECBLOCKFILEM"),
    ("version-2/sprites-and-sound", " 51989  318 "),
    ("version-2/ntsc-c64c", " 51943  310 "),
    ("version-2/cartridge", "BC"),
    ("version-2/disk-reading", " 2686700 "),
    ("version-2/channels", "SECBLOCKFILEM"),
    ("version-2/reu", " 7  9  64 "),
    ("version-2/georam", " 2  1 "),
    ("version-2/easyflash", " 42  5 "),
    ("version-2/gmod2", " 4660 "),
    ("version-2/drive-job", " 1  1 "),
    ("version-2/tape-reading", " 5050 "),
];

/// The next line that is printed.
fn next_line(mut runner: Runner) -> String {
    const RETURN: u8 = 0x0d;
    const CURSOR_RIGHT: u8 = 0x1d;
    let end = runner.c64.now() + 60 * u64::from(runner.clock_hz());
    let mut line = String::new();
    while let Some(event) = runner.next_event(end) {
        match event {
            Event::Printed(RETURN) | Event::Jammed => break,
            Event::Printed(CURSOR_RIGHT) => line.push(' '),
            Event::Printed(byte) => line.push(byte.into()),
            _ => {}
        }
    }
    line
}

#[test]
fn every_sample_carries_on() {
    for (name, printed) in SAMPLES {
        let runner = open(&sample(&format!("{name}.state"))).expect(name);
        assert_eq!(next_line(runner), *printed, "{name}");
    }
}

#[test]
fn every_sample_carries_on_after_being_saved_again() {
    for (name, printed) in SAMPLES {
        let runner = state::decode(&sample(&format!("{name}.state"))).expect(name);
        let saved = state::encode(&runner);
        assert!(state::encode(&state::decode(&saved).expect(name)) == saved);
        assert_eq!(next_line(open(&saved).expect(name)), *printed, "{name}");
    }
}
