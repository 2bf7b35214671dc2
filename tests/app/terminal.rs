//! The terminal view.

use crate::common::tmux::Terminal;
use crate::common::{Folder, eventually, eventually_holds};

const ROOMY: (u16, u16) = (80, 40);

fn at_prompt(folder: &Folder, size: (u16, u16)) -> Option<Terminal> {
    Terminal::open(folder, "", size).inspect(|terminal| drop(terminal.shows("READY.")))
}

#[test]
fn the_lander_falls_white_on_black() {
    let folder = Folder::new();
    let Some(terminal) = Terminal::open(&folder, "--terminal gravity", ROOMY) else {
        return;
    };
    eventually(|| {
        let text = terminal.coloured_text();
        // A slow host may miss a whole fall.
        if text.contains("SPEED: 88") {
            terminal.tap("C-a");
        }
        let is_falling = ["●", "SPEED", "38;5;231", "48;5;16"]
            .iter()
            .all(|part| text.contains(part));
        is_falling.then_some(()).ok_or(text)
    });
    terminal.tap("C-c");
    assert!(!terminal.exits(0).contains("SPEED"));
}

#[test]
fn esc_stops_a_program_and_reversed_text_needs_no_colour() {
    let folder = Folder::with("p.bas", "10 PRINT \"{rvon}LOOPING\"\n20 GOTO 20");
    let Some(terminal) = Terminal::with_environment(&folder, "NO_COLOR=1", "p.bas", ROOMY) else {
        return;
    };
    eventually_holds("\x1b[7mLOOPING", || terminal.coloured_text());
    terminal.tap("Escape");
    terminal.shows("BREAK IN");
}

#[test]
fn signals_leave_the_terminal_as_it_was() {
    for signals in ["TERM", "HUP", "QUIT", "INT TERM"] {
        let folder = Folder::new();
        let Some(terminal) = at_prompt(&folder, ROOMY) else {
            return;
        };
        terminal.signal(signals);
        terminal.exits(0);
    }
}

#[test]
fn a_listings_warnings_do_not_spoil_the_picture() {
    let folder = Folder::with("p.bas", "10 PRINT \"FIRST\"");
    let Some(terminal) = Terminal::open(&folder, "p.bas --watch", ROOMY) else {
        return;
    };
    terminal.shows("FIRST");
    folder.write("p.bas", "10 PRINT 1\n10 PRINT \"SECOND\"");
    assert!(!terminal.shows("SECOND").contains('|'));
    terminal.paste("20 REM\n20 END\n");
    terminal.shows("the clipboard:2");
    terminal.tap("C-q");
    assert!(terminal.exits(0).contains("p.bas:2"));
}

#[test]
fn a_program_is_typed_edited_and_kept() {
    let folder = Folder::new();
    let Some(terminal) = at_prompt(&folder, ROOMY) else {
        return;
    };
    terminal.type_text("10 ?\"yz@*+:;=$#()♥\";2^4\n");
    terminal.tap("Up Right Right Right Right Right Tab a M-q Enter");
    terminal.type_text("run\n");
    terminal.shows("\n  ┌●@*+:;=$#()♥ 16");
    terminal.tap("C-q");
    assert!(
        terminal
            .exits(0)
            .contains("Kept the typed program in breadbin-unsaved-1.bas")
    );
    assert_eq!(
        folder.run(["exec", "breadbin-unsaved-1.bas"]).exits(0),
        "┌●@*+:;=$#()♥ 16 \n"
    );
}

#[test]
fn a_listing_is_pasted_and_steered_with_the_arrows() {
    let folder = Folder::new();
    let Some(terminal) = at_prompt(&folder, ROOMY) else {
        return;
    };
    terminal.paste("10 j=peek(56320):print \"{home}\";tab(30);\"stick\"\n20 if j=127 then 10\n30 print \"{clr}got\";j\n");
    terminal.type_text("run\n");
    terminal.shows("STICK");
    terminal.tap("Left");
    terminal.shows("GOT 123");
}

#[test]
fn a_recording_never_replaces_a_listing() {
    let folder = Folder::with("game.txt", "10 PRINT 1");
    let Some(terminal) = Terminal::open(&folder, "--record game.txt", ROOMY) else {
        return;
    };
    assert!(
        terminal
            .exits(2)
            .contains("game.txt is not an input script")
    );
    assert_eq!(folder.text("game.txt"), "10 PRINT 1");
}

#[test]
fn a_short_terminal_follows_the_cursor() {
    let folder = Folder::new();
    let Some(terminal) = at_prompt(&folder, (80, 24)) else {
        return;
    };
    terminal.type_text("fori=1to30:?i:next\nbottom row");
    terminal.shows("BOTTOM ROW");
    terminal.tap("F12");
    assert!(!terminal.shows("with Alt  ●").contains("copy the screen"));
}

#[test]
fn a_closed_terminal_ends_the_run_and_keeps_the_typed_program() {
    let folder = Folder::new();
    let Some(terminal) = at_prompt(&folder, ROOMY) else {
        return;
    };
    terminal.type_text("10 rem precious\n?6*7\n");
    terminal.shows(" 42");
    terminal.close();
    assert_eq!(folder.text("breadbin-unsaved-1.bas"), "10 REM PRECIOUS\n");
}

#[test]
fn half_an_escape_sequence_does_not_hold_the_machine_up() {
    let folder = Folder::new();
    let Some(terminal) = at_prompt(&folder, ROOMY) else {
        return;
    };
    terminal.type_text("?6*7\n\x1b[");
    terminal.shows(" 42");
    terminal.close();
}
