//! Runs the cases in `tests/conformance` through `breadbin exec`.
//!
//! A case has a `listing`, `keys` or both; `cycles` if it is meant to be cut off; `disk` to attach
//! a blank disk; and results that Commodore's ROMs gave under emulation:
//!
//! - `output`: the printed bytes, `$20` to `$5F` as ASCII, RETURN as a new line, the rest as `{$xx}`;
//! - `screen`: screen RAM, in the form of [`screen_text`];
//! - `colour`: colour RAM, a hex digit for each cell that is not blank;
//! - `jiffies`: the last number printed, within 10% or the case's `tolerance`.
//!
//! The programs are model-written.

use std::path::{Path, PathBuf};
use std::{env, fs};

use serde::Deserialize;

use crate::common::{Folder, commodore_roms};
use crate::console::{COLOURS, SCREEN, grid, screen_text};

const DEFAULT_CYCLES: u64 = 300_000_000;
const TIMING_TOLERANCE: f64 = 0.10;
const MEDIAN_TIMING_TOLERANCE: f64 = 0.03;
const OUT_OF_CYCLES: i32 = 3;

#[derive(Deserialize)]
struct Cases {
    case: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    name: String,
    listing: Option<String>,
    keys: Option<String>,
    cycles: Option<u64>,
    #[serde(default)]
    disk: bool,
    output: Option<String>,
    screen: Option<String>,
    colour: Option<String>,
    jiffies: Option<f64>,
    tolerance: Option<f64>,
}

/// What a case printed, and the 64 KiB that it left behind.
struct Outcome {
    printed: Vec<u8>,
    memory: Vec<u8>,
}

fn case_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/conformance")
        .join(name)
}

impl Case {
    fn run(&self, rom_flags: &[String]) -> Result<Outcome, String> {
        let folder = Folder::new();
        let cycles = self.cycles.unwrap_or(DEFAULT_CYCLES).to_string();
        let mut args = vec![
            "exec",
            "--petscii",
            "--memory",
            "memory",
            "--cycles",
            &cycles,
        ];
        args.extend(rom_flags.iter().map(String::as_str));
        if let Some(listing) = &self.listing {
            folder.write("case.bas", listing);
            args.push("case.bas");
        }
        if let Some(keys) = &self.keys {
            args.extend(["--keys", keys]);
        }
        if self.disk {
            folder.write("disk.d64", fs::read(case_file("blank.d64")).unwrap());
            args.extend(["--disk", "disk.d64"]);
        }
        let ran = folder.run(args);
        if !folder.has("memory") {
            return Err(ran.stderr);
        }
        if ran.code == OUT_OF_CYCLES && self.cycles.is_none() {
            return Err("never finished".to_owned());
        }
        Ok(Outcome {
            printed: ran.bytes,
            memory: without_cursor(folder.read("memory")),
        })
    }

    /// Returns the relative error of the case's timing, if it is timed.
    fn check(&self, outcome: &Outcome) -> Result<Option<f64>, String> {
        let texts = [
            (&self.output, outcome.output()),
            (&self.screen, outcome.screen()),
            (&self.colour, outcome.colour()),
        ];
        assert!(
            self.jiffies.is_some() || texts.iter().any(|text| text.0.is_some()),
            "{} expects nothing",
            self.name
        );
        for (wanted, seen) in texts {
            if let Some(wanted) = wanted.as_ref().filter(|&wanted| *wanted != seen) {
                return Err(format!("wanted\n{wanted}but got\n{seen}"));
            }
        }
        let Some(wanted) = self.jiffies else {
            return Ok(None);
        };
        let seen = outcome
            .last_number()
            .ok_or_else(|| format!("no time in\n{}", outcome.output()))?;
        let error = (seen - wanted).abs() / wanted;
        if error > self.tolerance.unwrap_or(TIMING_TOLERANCE) {
            return Err(format!(
                "took {seen} jiffies, where a real C64 takes {wanted}"
            ));
        }
        Ok(Some(error))
    }
}

/// Puts out the cursor, whose phase depends on the exact moment of the stop.
fn without_cursor(mut memory: Vec<u8>) -> Vec<u8> {
    let [lit, line_low, line_high, column, covered_colour] =
        [0xcf, 0xd1, 0xd2, 0xd3, 0x287].map(|at| memory[at]);
    let cell = u16::from_le_bytes([line_low, line_high]).wrapping_add(column.into());
    if lit != 0 && SCREEN.contains(&cell) {
        memory[usize::from(cell)] ^= 0x80;
        memory[usize::from(cell - SCREEN.start + COLOURS.start)] = covered_colour;
    }
    memory
}

impl Outcome {
    fn output(&self) -> String {
        let text = self.printed.iter().map(|&byte| match byte {
            b'\n' => String::new(),
            b'\r' => "\n".to_owned(),
            0x20..0x60 => char::from(byte).to_string(),
            _ => format!("{{${byte:02x}}}"),
        });
        text.collect::<String>().trim_matches('\n').to_owned() + "\n"
    }

    fn cells(&self) -> &[u8] {
        &self.memory[SCREEN.start.into()..SCREEN.end.into()]
    }

    fn screen(&self) -> String {
        screen_text(self.cells())
    }

    fn colour(&self) -> String {
        let cells = self
            .cells()
            .iter()
            .zip(&self.memory[COLOURS.start.into()..]);
        grid(cells.map(|(&code, colour)| {
            if code == b' ' {
                " ".to_owned()
            } else {
                format!("{:x}", colour & 0x0f)
            }
        }))
    }

    fn last_number(&self) -> Option<f64> {
        let digits = self
            .printed
            .split(|byte| !byte.is_ascii_digit())
            .rfind(|run| !run.is_empty())?;
        let number = String::from_utf8_lossy(digits).parse().ok();
        number.filter(|_| !self.output().contains("ERROR"))
    }
}

/// Runs one file of cases, and returns the errors of those that are timed.
fn conform(subject: &str, rom_flags: &[String]) -> Vec<f64> {
    let text = fs::read_to_string(case_file(&format!("{subject}.toml"))).unwrap();
    let Cases { case: cases } = toml::from_str(&text).unwrap();
    let (mut timing_errors, mut failures) = (Vec::new(), String::new());
    for case in cases {
        match case.run(rom_flags).and_then(|outcome| case.check(&outcome)) {
            Ok(error) => timing_errors.extend(error),
            Err(failure) => failures += &format!("\n{subject}/{}: {failure}", case.name),
        }
    }
    assert!(failures.is_empty(), "with ROMs {rom_flags:?}:{failures}");
    timing_errors
}

/// As [`conform`] for the free firmware, after trying Commodore's if that is at hand.
fn conform_on_each(subject: &str) -> Vec<f64> {
    if let Some(rom_flags) = env::var_os("BREADBIN_ROMS").and_then(|_| commodore_roms()) {
        conform(subject, &rom_flags);
    }
    conform(subject, &[])
}

macro_rules! subjects {
    ($($subject:ident)*) => {$(
        #[test]
        fn $subject() {
            conform_on_each(stringify!($subject));
        }
    )*};
}

subjects!(control disk editor errors functions io kernal lander numbers programs strings variables);

#[test]
fn timing() {
    let mut errors = conform_on_each("timing");
    errors.sort_by(f64::total_cmp);
    let (median, worst) = (errors[errors.len() / 2], errors[errors.len() - 1]);
    println!(
        "timing error: median {:.1}%, worst {:.1}%",
        100.0 * median,
        100.0 * worst
    );
    assert!(median < MEDIAN_TIMING_TOLERANCE);
}
