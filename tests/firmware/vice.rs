//! The images that `breadbin roms` writes work in another emulator.

use std::fs;
use std::process::Command;

use breadbin::basic::listing;

use crate::tools::{breadbin, rom_flags, run_if_installed};

/// After its fall the lander is in row 20. A write to 55295 is VICE's exit code.
const REPORT_ROW: &str = "100 IF Y>21 THEN POKE 55295,R";

#[test]
fn the_lander_falls_in_vice() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let lander =
        include_str!("../../programs/gravity.bas").replace("100 IF Y>21 THEN END", REPORT_ROW);
    let lander = listing::read(lander.as_bytes(), None).unwrap().program;
    fs::write(folder.join("lander.prg"), lander.to_prg()).unwrap();
    assert!(
        breadbin(folder)
            .args(["roms", "."])
            .status()
            .unwrap()
            .success()
    );

    let mut vice = Command::new("x64sc");
    vice.current_dir(folder).env("HOME", folder);
    vice.args(["-default", "-console"])
        .args(rom_flags("-", folder));
    vice.args([
        "-warp",
        "+sound",
        "+drive8truedrive",
        "-drive8type",
        "0",
        "-debugcart",
    ]);
    vice.args([
        "-autostartprgmode",
        "1",
        "-limitcycles",
        "20000000",
        "lander.prg",
    ]);
    if let Some(done) = run_if_installed(&mut vice) {
        assert_eq!(done.status.code(), Some(20));
    }
}
