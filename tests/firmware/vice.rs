//! The images that `breadbin roms` writes work in another emulator.

use std::process::Command;

use breadbin::basic::listing;

use crate::common::{Folder, have_tools};

/// The flags in `docs/firmware.md`, among those that run VICE unattended. `-console` must come early.
const VICE_FLAGS: &str = "-default -console -kernal ./kernal -basic ./basic -chargen ./chargen \
    +drive8truedrive -drive8type 0 -autostartprgmode 1 \
    -warp +sound -debugcart -limitcycles 20000000";

/// Runs a listing, and returns what it POKEs to 55295.
fn run_in_vice(text: &str, more_flags: &[&str]) -> Option<i32> {
    let program = listing::read(text.as_bytes(), None).unwrap().program;
    let folder = Folder::with("program.prg", program.to_prg());
    folder.write("disk.d64", include_bytes!("../conformance/blank.d64"));
    folder.run(["roms", "."]).exits(0);
    let mut vice = Command::new("x64sc");
    vice.current_dir(folder.path()).env("HOME", folder.path());
    vice.args(VICE_FLAGS.split_whitespace())
        .args(more_flags)
        .arg("program.prg");
    vice.output().unwrap().status.code()
}

#[test]
fn the_lander_falls_to_row_20() {
    if have_tools(&["x64sc"]) {
        let lander =
            include_str!("../../programs/gravity.bas").replace("THEN END", "THEN POKE 55295,R");
        assert_eq!(run_in_vice(&lander, &[]), Some(20));
    }
}

#[test]
fn a_file_goes_over_the_serial_bus_and_back() {
    let listing = "10 OPEN 2,8,2,\"F,S,W\":PRINT#2,42:CLOSE 2\n\
        20 OPEN 2,8,2,\"F,S,R\":INPUT#2,A:POKE 55295,A+ST";
    if have_tools(&["x64sc"]) {
        assert_eq!(
            run_in_vice(listing, &["-iecdevice8", "-8", "disk.d64"]),
            Some(42 + 64)
        );
    }
}
