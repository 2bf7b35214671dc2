//! Wrong arguments and files, and the small commands.

use crate::common::Folder;

#[test]
fn a_missing_file_is_named() {
    for args in [&["exec", "nowhere.bas"][..], &["nowhere.bas"]] {
        let ran = Folder::new().run(args);
        ran.is_refused_with(&["nowhere.bas", "No such file"]);
        assert_eq!(ran.stderr.lines().count(), 1);
    }
}

#[test]
fn a_bad_line_is_named() {
    let folder = Folder::with("bad.bas", "10 PRINT 1\n70000 PRINT 2\n");
    folder
        .run(["exec", "bad.bas"])
        .is_refused_with(&["bad.bas:2", "70000"]);
    folder
        .run(["bad.bas"])
        .is_refused_with(&["bad.bas:2", "70000"]);
}

#[test]
fn a_rom_of_the_wrong_size_is_named() {
    let folder = Folder::with("short", [0; 100]);
    folder
        .run(["exec", "--chargen", "short"])
        .is_refused_with(&["short", "4096", "100"]);
    folder
        .run(["--kernal", "short", "--basic", "short"])
        .is_refused_with(&["short", "8192", "100"]);
}

#[test]
fn kernal_and_basic_go_together() {
    for flag in ["--kernal", "--basic"] {
        Folder::with("rom", [0; 8192])
            .run(["exec", flag, "rom"])
            .is_refused_with(&["go together", "one program"]);
    }
}

#[test]
fn roms_that_never_start_basic_do_not_hang() {
    let folder = Folder::with("rom", [0; 8192]);
    folder
        .run(["exec", "--kernal", "rom", "--basic", "rom"])
        .is_refused_with(&["did not reach READY"]);
}

#[test]
fn a_file_name_cannot_command_the_terminal() {
    let ran = Folder::new().run(["exec", "\x1b[2Jgame.bas"]);
    ran.is_refused_with(&["game.bas"]);
    assert!(!ran.stderr.contains('\x1b'));
}

#[test]
fn the_written_roms_run_as_anyones_would() {
    let folder = Folder::new();
    folder.run(["roms", "free"]).exits(0);
    let args = [
        "exec",
        "--kernal=free/kernal",
        "--basic=free/basic",
        "--chargen=free/chargen",
    ];
    assert_eq!(
        folder.run_with_input(args, "PRINT 6*7\n").exits(0),
        " 42 \n"
    );
    folder.run(["roms", "free"]).exits(0);
}

#[test]
fn other_roms_are_replaced_only_by_force() {
    let folder = Folder::with("basic", "the only copy");
    folder
        .run(["roms", "."])
        .is_refused_with(&["basic", "--force"]);
    assert_eq!(folder.text("basic"), "the only copy");
    folder.run(["roms", ".", "--force"]).exits(0);
    assert_eq!(folder.read("basic"), breadbin::free_roms().basic);
}

#[test]
fn with_no_display_or_terminal_the_final_screen_is_printed() {
    let folder = Folder::new();
    assert_eq!(
        folder.run(["gravity"]).exits(0),
        folder.run(["exec", "gravity", "--screen"]).exits(0)
    );
}

#[test]
fn a_file_wins_over_a_bundled_program() {
    assert_eq!(
        Folder::with("gravity", "10 PRINT \"MINE\"")
            .run(["exec", "gravity"])
            .exits(0),
        "MINE\n"
    );
}

#[test]
fn a_repeated_flag_takes_its_last_value() {
    let args = [
        "exec",
        "--ntsc",
        "--ntsc",
        "--keys=?1\n",
        "--keys=?PEEK(678)\n",
    ];
    assert_eq!(Folder::new().run(args).exits(0), " 0 \n");
}

#[test]
fn help_has_examples() {
    assert!(
        Folder::new()
            .run(["--help"])
            .exits(0)
            .contains("breadbin game.bas --watch")
    );
    assert!(
        Folder::new()
            .run(["exec", "--help"])
            .exits(0)
            .contains("breadbin exec gravity")
    );
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(
            Folder::new()
                .run(["completions", shell])
                .exits(0)
                .contains("debug-cart"),
            "{shell}"
        );
    }
}
