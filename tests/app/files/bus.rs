//! The drive's timing on the serial bus.

use super::prg;
use crate::common::{Folder, commodore_roms};

#[test]
fn files_cross_the_bus_while_eight_sprites_steal_cycles() {
    let listing = "\
10 IF A THEN SAVE \"COPY\",8:VERIFY \"COPY\",8:PRINT ST:END
20 FOR I=0 TO 7:POKE 53249+2*I,99:NEXT:POKE 53271,255:POKE 53269,255:A=1:LOAD \"DATA\",8,1";
    let mut data = vec![0; 0x1000];
    fastrand::Rng::with_seed(1).fill(&mut data);
    for roms in [Some(Vec::new()), commodore_roms()].into_iter().flatten() {
        for standard in ["--model=c64", "--ntsc"] {
            let folder = Folder::with("main.bas", listing);
            folder.write("data.prg", [&[0x00, 0xc0], &data[..]].concat());
            let args = ["exec", "main.bas", "--memory=ram", "--seconds=20", standard];
            let ran = folder.run(args.map(String::from).iter().chain(&roms));
            assert_eq!(ran.exits(0).trim(), "OK\n 64");
            assert!(
                folder.read("ram")[0xc000..0xd000] == data
                    && folder.read("copy.prg") == prg(listing)
            );
        }
    }
}

#[test]
fn choosing_a_video_bank_carelessly_does_not_confuse_the_drive() {
    let listing = "10 FOR I=1 TO 3000:POKE 56576,RND(1)*256:NEXT:POKE 56576,23\n20 OPEN 15,8,15,\"I\":INPUT#15,E,E$:PRINT E$";
    assert_eq!(
        Folder::with("a.bas", listing)
            .run(["exec", "a.bas", "--seconds=99"])
            .exits(0),
        "OK\n"
    );
}

#[test]
fn a_missing_device_is_noticed_unless_a_real_drive_would_hide_it() {
    let listing = "10 SAVE \"@:A\",8:OPEN 4,5:PRINT#4,1:PRINT ST";
    for roms in [Some(Vec::new()), commodore_roms()].into_iter().flatten() {
        let folder = Folder::with("main.bas", listing);
        let run = |flag: &str| {
            folder.run(
                ["exec", "main.bas", flag]
                    .map(String::from)
                    .iter()
                    .chain(&roms),
            )
        };
        assert_eq!(run("--disk=.").exits(0).trim(), "-128");
        assert!(
            run("--keys=SAVE\"B\",8\n")
                .exits(1)
                .contains("DEVICE NOT PRESENT")
                && folder.has("b.prg")
        );
    }
}

#[test]
fn device_4_prints_to_a_text_file_and_says_so_once() {
    let listing = "10 OPEN 4,4,7:PRINT#4,\"{$c8}I\";1:CLOSE 4\n20 OPEN 4,4:CMD 4:LIST 30\n30 PRINT \"{clr}\"\n";
    for roms in [Some(Vec::new()), commodore_roms()].into_iter().flatten() {
        let folder = Folder::with("main.bas", listing);
        folder.write("printout.txt", "Earlier\n");
        let ran = folder.run(["exec", "main.bas"].map(String::from).iter().chain(&roms));
        assert_eq!(
            (ran.code, &ran.stderr[..]),
            (0, "printer: printing to printout.txt\n")
        );
        let printed = folder.text("printout.txt");
        assert!(
            printed.starts_with("Earlier\nHi 1 \n\n\n30 PRINT \"{clr}\"\n"),
            "{printed:?}"
        );
    }
}

#[test]
fn a_full_printout_ends_with_no_gap() {
    let listing = "10 OPEN 4,4:PRINT#4,\"ONE\":PRINT#4,\"A LONG LINE\":PRINT#4,\"3\":CLOSE 4";
    let folder = Folder::with("main.bas", listing);
    let nearly_full = "\n".repeat((16 << 20) - 8);
    folder.write("printout.txt", &nearly_full);
    let ran = folder.run(["exec", "main.bas"]);
    assert!(
        ran.stderr.contains("printout.txt has reached the limit"),
        "{}",
        ran.stderr
    );
    let printed = folder.text("printout.txt");
    assert_eq!(&printed[nearly_full.len()..], "ONE\nA LONG LINE\n");
}
