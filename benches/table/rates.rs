//! Work that never ends, in emulated megahertz.

use std::path::Path;
use std::{env, fs};

use anyhow::Result;

use crate::bench::{Bench, Line, PROGRAM};

/// VICE is timed for two lengths, and the slope leaves its start-up out.
const SHORT: u32 = 10_000_000;
const LONG: u32 = 35_000_000;
const RUNS: usize = 3;
const VICE_TIME_LIMIT: i32 = 1;

/// What is asked of each emulator besides running the program.
struct Outputs {
    ours: &'static str,
    /// The length of our run, which is timed whole, with its start-up and its compiling.
    cycles: u32,
    emulator: &'static str,
    theirs: &'static str,
}

/// With a screenshot to take, `exec` draws every frame.
const DRAWN: Outputs = Outputs {
    ours: "--screenshot shot.png",
    cycles: 1_000_000_000,
    emulator: "x64",
    theirs: "+sound",
};
const HEARD: Outputs = Outputs {
    ours: "--screenshot shot.png --wav sound.wav",
    cycles: 200_000_000,
    theirs: "-sound -sounddev wav -soundarg sound.wav -residsamp 2",
    ..DRAWN
};
const EXACT: Outputs = Outputs {
    emulator: "x64sc",
    ..DRAWN
};
const UNSEEN: Outputs = Outputs { ours: "", ..DRAWN };
const ANIMATED: Outputs = Outputs {
    ours: "--gif film.gif",
    cycles: 200_000_000,
    ..DRAWN
};
const PROFILED: Outputs = Outputs {
    ours: "--profile",
    ..DRAWN
};

const LOADING: Outputs = Outputs {
    ours: "--disk disk.d64 --screenshot shot.png",
    cycles: 200_000_000,
    theirs: "+sound -drive8type 1541 -dos1541 ./dos1541 -drive8truedrive -8 disk.d64",
    ..DRAWN
};
const LOADING_EXACTLY: Outputs = Outputs {
    emulator: "x64sc",
    ..LOADING
};

const FAST_LOADER: &str = "Loading through a fast loader";
const SPRITES: &[&str] = &["multiplexer.asm", "silence.asm"];

const ROWS: &[(&str, &[&str], Outputs)] = &[
    ("Busy BASIC: POKEs and scrolling", &["busy.bas"], DRAWN),
    ("Busy BASIC, against `x64sc`", &["busy.bas"], EXACT),
    ("Busy BASIC, no picture", &["busy.bas"], UNSEEN),
    ("Busy BASIC, recorded as a GIF", &["busy.bas"], ANIMATED),
    ("Busy BASIC, profiled, no picture", &["busy.bas"], PROFILED),
    ("Floating-point BASIC", &["floats.bas"], DRAWN),
    ("Floating-point BASIC, no picture", &["floats.bas"], UNSEEN),
    ("String BASIC", &["strings.bas"], DRAWN),
    ("String BASIC, no picture", &["strings.bas"], UNSEEN),
    ("Life in BASIC", &["life.bas"], DRAWN),
    ("Compiled C", &["compiled.c"], DRAWN),
    ("Compiled C, in its library", &["library.c"], DRAWN),
    ("A decruncher", &["decruncher.asm"], DRAWN),
    ("Scrolling text", &["scrolling.bas"], DRAWN),
    ("Bitmap drawing", &["bitmap.bas"], DRAWN),
    ("Idle prompt", &["idle.bas"], DRAWN),
    ("64 multiplexed sprites", SPRITES, DRAWN),
    ("64 sprites, against `x64sc`", SPRITES, EXACT),
    (
        "64 sprites and filtered music",
        &["multiplexer.asm", "music.asm"],
        HEARD,
    ),
    ("Filtered music", &["player.asm", "music.asm"], HEARD),
    ("FLI", &["fli.asm"], DRAWN),
    ("Polling `$D012`", &["raster-polling.asm"], DRAWN),
    ("Polling the CIAs", &["cia-polling.asm"], DRAWN),
];

pub fn print_table(bench: &Bench, wanted: impl Fn(&str) -> bool) -> Result<()> {
    println!(
        "| Work | breadbin, MHz | With `--interpret` | VICE, MHz | Ratio |\n|---|--:|--:|--:|--:|"
    );
    for (name, sources, outputs) in ROWS.iter().filter(|(name, ..)| wanted(name)) {
        bench.build(sources)?;
        print_row(bench, name, outputs)?;
    }
    // VICE cannot run a fast loader without a real drive's ROM.
    let dos = env::var_os("BREADBIN_ROMS")
        .and_then(|roms| fs::read(Path::new(&roms).join("dos1541")).ok());
    if let Some(dos) = dos.filter(|_| wanted(FAST_LOADER)) {
        bench.write("dos1541", dos)?;
        bench.make_disk(32)?;
        bench.assemble(&["roms-free/asm/6502.asm", "tests/drive/loader.asm"].map(String::from))?;
        print_row(bench, FAST_LOADER, &LOADING)?;
        let name = format!("{FAST_LOADER}, against `x64sc`");
        print_row(bench, &name, &LOADING_EXACTLY)?;
    }
    Ok(())
}

fn print_row(bench: &Bench, name: &str, outputs: &Outputs) -> Result<()> {
    let Outputs {
        ours,
        cycles,
        emulator,
        theirs,
    } = outputs;
    let interpreted = megahertz(bench, cycles / 10, &format!("{ours} --interpret"))?;
    let ours = megahertz(bench, *cycles, ours)?;
    let theirs = slope(bench, |cycles| {
        let flags = format!("-drive8type 0 {theirs} -limitcycles {cycles} {PROGRAM}");
        Line::vice(emulator, &flags).exiting(VICE_TIME_LIMIT)
    })?;
    println!(
        "| {name} | {ours:.0} | {interpreted:.0} | {theirs:.0} | {:.1} |",
        ours / theirs
    );
    Ok(())
}

fn megahertz(bench: &Bench, cycles: u32, flags: &str) -> Result<f64> {
    Ok(f64::from(cycles) / bench.best_of(RUNS, &Line::exec_for(cycles, flags))? / 1e6)
}

fn slope(bench: &Bench, line: impl Fn(u32) -> Line) -> Result<f64> {
    let seconds = bench.best_of(RUNS, &line(LONG))? - bench.best_of(RUNS, &line(SHORT))?;
    Ok(f64::from(LONG - SHORT) / seconds / 1e6)
}
