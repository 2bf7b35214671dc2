//! Writing a program: the clipboard, export, `--watch`, and never losing what was typed.

use std::fs;

use crate::common::desktop::Window;
use crate::common::{Folder, eventually, eventually_holds};

#[test]
fn a_pasted_listing_equals_the_loaded_file() {
    let line = |number| {
        format!(
            "{number} t=t+{number}:a$=\"{{red}}♥ a line of more than the eighty characters that the editor takes\"\n"
        )
    };
    let listing = (1..300).map(line).collect::<String>() + "300 print \"total\";t\n";
    let folder = Folder::with("long.bas", &listing);
    let Some(window) = Window::at_prompt(&folder, &[]) else {
        return;
    };
    window.set_clipboard(&listing);
    window.tap("ctrl+v ctrl+e");
    window.type_text("run\n");
    window.shows("TOTAL 44850");
    folder.run(["convert", "long.bas", "loaded.prg"]).exits(0);
    folder
        .run(["convert", "breadbin-1.bas", "pasted.prg"])
        .exits(0);
    assert_eq!(folder.read("pasted.prg"), folder.read("loaded.prg"));
    assert!(!window.quit().contains("Kept") && !folder.has("breadbin-unsaved-1.bas"));
}

#[test]
fn pasted_lines_join_the_program_and_other_text_is_typed() {
    let folder = Folder::with("p.bas", "10 END\n20 INPUT A$\n30 PRINT \"OLD\"");
    let Some(window) = Window::open(&folder, &["p.bas"]) else {
        return;
    };
    window.shows("RUN\n\nREADY.");
    window.set_clipboard("30 PRINT A$;\"NEW\"\r\n10 REM\r\n");
    window.tap("ctrl+v");
    window.overlay_shows("Pasted 2 lines");
    window.set_clipboard("run\nan answer of more than ten keys \n");
    window.tap("ctrl+v");
    window.shows("\nAN ANSWER OF MORE THAN TEN KEYSNEW\n");
    window.set_clipboard("10 PRINT \"{nonsense}\"");
    window.tap("ctrl+v");
    window.says("nonsense");
}

#[test]
fn copy_takes_the_screen_as_text() {
    let folder = Folder::with("p.bas", "10 PRINT \"{clr}  ONE ♥\":PRINT \"TWO\"");
    let Some(window) = Window::open(&folder, &["p.bas"]) else {
        return;
    };
    window.shows("TWO\n\nREADY.");
    window.tap("ctrl+c");
    assert_eq!(
        eventually_holds("ONE", || window.clipboard()),
        "  ONE ♥\nTWO\n\nREADY.\n"
    );
}

#[test]
fn watch_reruns_each_save_and_outlasts_a_broken_one() {
    let folder = Folder::with("p.bas", "10 PRINT \"FIRST\"");
    let Some(window) = Window::open(&folder, &["p.bas", "--watch"]) else {
        return;
    };
    window.shows("FIRST");
    folder.write("p.bas", "10 PRINT \"AGAIN\"");
    window.shows("AGAIN");
    folder.write("p.bas", "10 PRINT\n70000 PRINT");
    window.overlay_shows("p.bas:2");
    window.says("70000");
    window.shows("AGAIN");
    folder.write("p.bas.new", "10 PRINT \"RENAMED\"");
    fs::rename(folder.path().join("p.bas"), folder.path().join("p.bas~")).unwrap();
    fs::rename(folder.path().join("p.bas.new"), folder.path().join("p.bas")).unwrap();
    window.shows("RENAMED");
    assert!(!window.quit().contains("Kept"));
}

#[test]
fn a_program_that_writes_to_its_watched_disk_is_not_restarted() {
    let folder = Folder::with("d.d64", include_bytes!("../../conformance/blank.d64"));
    let program = "10 OPEN 2,8,2,\"@0:SCORE,S,W\":PRINT#2,TI:CLOSE 2\n20 FOR I=1 TO 999:NEXT:PRINT \"DONE\"\nSAVE \"P\",8\n";
    folder
        .run_with_input(["exec", "--disk", "d.d64"], program)
        .exits(0);
    let Some(window) = Window::open(&folder, &["d.d64", "--watch"]) else {
        return;
    };
    window.shows("DONE\n");
}

#[test]
fn a_typed_program_is_kept_on_reload_reset_and_close() {
    let folder = Folder::with("p.bas", "10 PRINT \"FIRST\"");
    let Some(window) = Window::open(&folder, &["p.bas", "--watch"]) else {
        return;
    };
    window.shows("FIRST\n\nREADY.");
    window.type_text("20 rem before reload\n");
    window.shows("RELOAD\n");
    folder.write("p.bas", "10 PRINT \"SECOND\"");
    window.says("Kept the typed program in p-unsaved-1.bas");
    window.shows("SECOND\n\nREADY.");
    window.type_text("20 rem before reset\n");
    window.tap("ctrl+r");
    window.overlay_shows("p-unsaved-2.bas");
    window.shows(&format!("READY.{}", "\n".repeat(18)));
    window.type_text("20 rem before close\n");
    window.shows("CLOSE\n");
    assert!(window.terminate().contains("p-unsaved-3.bas"));
    assert_eq!(
        folder.text("p-unsaved-1.bas"),
        "10 PRINT \"FIRST\"\n20 REM BEFORE RELOAD\n"
    );
    assert_eq!(
        folder.text("p-unsaved-2.bas"),
        "10 PRINT \"SECOND\"\n20 REM BEFORE RESET\n"
    );
    assert_eq!(folder.text("p-unsaved-3.bas"), "20 REM BEFORE CLOSE\n");
}

#[test]
fn a_typed_program_outlives_a_window_that_is_destroyed() {
    let folder = Folder::new();
    let Some(window) = Window::at_prompt(&folder, &[]) else {
        return;
    };
    window.type_text("10 rem one\n20 rem two\n");
    window.says("copied to breadbin-unsaved-1.bas");
    window.type_text("sys 64738\n");
    window.shows(&format!("FREE\n\nREADY.{}", "\n".repeat(20)));
    window.xdotool(&["getwindowfocus", "windowkill"]);
    eventually_holds("10 REM ONE\n20 REM TWO\n", || {
        folder.text("breadbin-unsaved-1.bas")
    });
}

#[test]
fn only_a_save_that_succeeds_ends_the_keeping() {
    let folder = Folder::new();
    let Some(window) = Window::at_prompt(&folder, &[]) else {
        return;
    };
    window.type_text("10 rem\nsave \"p\",8\n");
    window.shows("SAVING P\nREADY.");
    eventually(|| {
        (!folder.has("breadbin-unsaved-1.bas"))
            .then_some(())
            .ok_or("the draft is still there".to_owned())
    });
    // The name is taken now.
    window.type_text("20 rem\nsave \"p\",8:?6*7\n");
    window.shows(" 42\n");
    assert!(window.quit().contains("Kept"));
}

#[test]
fn nothing_is_kept_of_a_program_that_changes_itself_or_is_discarded() {
    let folder = Folder::with("p.bas", "10 REM X\n20 POKE 2055,89:LIST 10");
    let Some(window) = Window::open(&folder, &["p.bas"]) else {
        return;
    };
    window.shows("10 REM Y\n\nREADY.");
    window.tap("Return ctrl+a");
    window.shows("10 REM Y\n\nREADY.");
    window.type_text("30 rem\nnew\n");
    assert!(!window.quit().contains("Kept"));
    assert!(!folder.has("p-unsaved-1.bas"));
}
