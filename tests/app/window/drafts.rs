//! A typed program is never lost.

use crate::common::desktop::Window;
use crate::common::{Folder, eventually, eventually_holds};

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
    window.says("Kept the typed program in p-unsaved-2.bas");
    window.shows(&format!("READY.{}", "\n".repeat(18)));
    window.type_text("20 rem before close\n");
    window.says("copied to p-unsaved-3.bas");
    assert!(
        window
            .terminate()
            .contains("Kept the typed program in p-unsaved-3.bas")
    );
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

#[test]
fn work_on_a_program_that_took_its_place_leaves_the_typed_one_alone() {
    let folder = Folder::with("other.bas", "10 REM OTHER");
    let Some(window) = Window::at_prompt(&folder, &[]) else {
        return;
    };
    window.type_text("10 rem first\nload\"$\",8\n");
    window.shows("LOADING\nREADY.");
    window.type_text("new\n10 rem second\nload\"other\",8\n");
    window.shows("OTHER\nLOADING\nREADY.");
    window.type_text("20 rem third\n");
    window.quit();
    let drafts = [1, 2, 3].map(|number| folder.text(&format!("breadbin-unsaved-{number}.bas")));
    assert_eq!(
        drafts,
        [
            "10 REM FIRST\n",
            "10 REM SECOND\n",
            "10 REM OTHER\n20 REM THIRD\n"
        ]
    );
}

#[test]
fn lines_that_are_rewound_away_are_kept() {
    let folder = Folder::new();
    let Some(window) = Window::at_prompt(&folder, &[]) else {
        return;
    };
    window.type_text("10 rem undone\n");
    window.says("copied to");
    window.shows("UNDONE");
    window.hold("ctrl+z");
    window.stops_showing("UNDONE");
    window.release("ctrl+z");
    window.tap("shift+Home");
    window.type_text("20 rem\n");
    window.quit();
    let drafts = [1, 2].map(|number| folder.text(&format!("breadbin-unsaved-{number}.bas")));
    assert_eq!(drafts, ["10 REM UNDONE\n", "20 REM\n"]);
}
