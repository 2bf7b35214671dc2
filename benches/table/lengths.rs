//! What translating costs or saves a run of each length, compiling included.

use std::iter::successors;

use anyhow::Result;

use crate::bench::{Bench, Line};

const MILLIONS: [u32; 4] = [3, 30, 100, 300];
const RUNS: usize = 5;

const ROWS: &[(&str, &[&str])] = &[
    ("Lengths of busy BASIC", &["busy.bas"]),
    ("Lengths of Life in BASIC", &["life.bas"]),
    ("Lengths of the idle prompt", &["idle.bas"]),
    ("Lengths of compiled C", &["compiled.c"]),
    ("Lengths of C in its library", &["library.c"]),
    ("Lengths of a decruncher", &["decruncher.asm"]),
    ("Lengths of FLI", &["fli.asm"]),
];

pub fn print_table(bench: &Bench, wanted: impl Fn(&str) -> bool) -> Result<()> {
    let headings = MILLIONS
        .map(|millions| format!(" {millions} million |"))
        .concat();
    println!(
        "| Time, × `--interpret` |{headings} Worst |\n|---|{}--:|",
        "--:|".repeat(MILLIONS.len())
    );
    for (name, sources) in ROWS.iter().filter(|(name, _)| wanted(name)) {
        bench.build(sources)?;
        print!("| {name} |");
        for millions in MILLIONS {
            print!(" {:.2} |", ratio(bench, millions)?);
        }
        println!(" {:.2} |", worst_ratio(bench)?);
    }
    Ok(())
}

/// The worst run ends just after a compilation, so it is found only by trying many lengths.
fn worst_ratio(bench: &Bench) -> Result<f64> {
    successors(Some(70), |millions| Some(millions + millions / 25))
        .take_while(|&millions| millions < 300)
        .try_fold(
            0.0,
            |worst, millions| Ok(ratio(bench, millions)?.max(worst)),
        )
}

/// The two take turns, so that a busy spell of the host slows both.
fn ratio(bench: &Bench, millions: u32) -> Result<f64> {
    let time = |flags| bench.best_of(1, &Line::exec_for(millions * 1_000_000, flags));
    let (mut translated, mut interpreted) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..RUNS {
        translated = translated.min(time("")?);
        interpreted = interpreted.min(time("--interpret")?);
    }
    Ok(translated / interpreted)
}
