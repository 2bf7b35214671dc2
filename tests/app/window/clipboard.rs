//! Paste, copy and export.

use crate::common::desktop::Window;
use crate::common::{Folder, eventually_holds};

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
    window.says("copied to p-unsaved-1.bas");
    window.set_clipboard("run\nan answer of more than ten keys \n");
    window.tap("ctrl+v");
    window.shows("\nAN ANSWER OF MORE THAN TEN KEYSNEW\n");
    window.set_clipboard("10 PRINT \"{nonsense}\"");
    window.tap("ctrl+v");
    window.says("nonsense");
}

#[test]
fn a_pasted_number_continues_the_line_being_typed() {
    let folder = Folder::new();
    let Some(window) = Window::at_prompt(&folder, &[]) else {
        return;
    };
    window.set_clipboard("53280+1");
    window.type_text("print ");
    window.tap("ctrl+v");
    window.shows("PRINT 53280+1");
    window.tap("Return");
    window.shows("\n 53281\n");
}

#[test]
fn new_and_run_around_a_pasted_listing_are_obeyed() {
    let folder = Folder::new();
    let Some(window) = Window::at_prompt(&folder, &[]) else {
        return;
    };
    window.set_clipboard("NEW\n20 PRINT \"PASTED\"\nRUN\n");
    window.type_text("10 ?\"typed\"\n");
    window.tap("ctrl+v");
    window.shows("RUN\nPASTED\n");
    assert_eq!(folder.text("breadbin-unsaved-1.bas"), "10 PRINT\"TYPED\"\n");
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
