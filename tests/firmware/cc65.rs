//! C programs, built by cc65 with its own library for the C64.

use std::process::Command;

use crate::common::{Folder, have_tools};
use crate::console::{Console, PATIENCE};

/// Builds a program and runs it on each firmware, then has `check` look at the machine.
fn run_c(source: &str, keys: &[u8], check: impl Fn(&Console)) {
    if !have_tools(&["cl65"]) {
        return;
    }
    let folder = Folder::with("main.c", source);
    let mut compiler = Command::new("cl65");
    compiler
        .current_dir(folder.path())
        .args(["-t", "c64", "-o", "main.prg", "main.c"]);
    assert!(compiler.status().unwrap().success());
    for mut console in Console::each() {
        console.runner.load(&folder.read("main.prg"));
        console.hush();
        console.enter(&[b"\x93RUN\r", keys].concat(), PATIENCE);
        check(&console);
    }
}

#[test]
fn stdio_reads_and_prints() {
    let source = r#"
        #include <stdio.h>
        int main(void) {
            int a, b;
            printf("two numbers? ");
            scanf("%d %d", &a, &b);
            printf("%d times %d is %ld\n", a, b, (long)a * b);
            return 0;
        }"#;
    run_c(source, b"300 400\r", |console| {
        assert_eq!(
            console.screen(),
            "RUN\nTWO NUMBERS? 300 400\n300 TIMES 400 IS 120000\n\nREADY.\n"
        );
    });
}

#[test]
fn conio_places_text_and_takes_keys() {
    let source = r#"
        #include <conio.h>
        int main(void) {
            unsigned char columns, rows;
            screensize(&columns, &rows);
            clrscr();
            textcolor(COLOR_YELLOW);
            gotoxy(5, 2);
            cprintf("%dx%d key ", columns, rows);
            cputc(cgetc());
            cprintf(" at %d,%d", wherex(), wherey());
            gotoxy(0, 3);
            return 0;
        }"#;
    run_c(source, b"Q", |console| {
        assert_eq!(console.screen(), "\n\n     40X25 KEY Q AT 16,2\n\nREADY.\n");
        assert_eq!(console.peek(0xd800 + 2 * 40 + 5) & 0x0f, 7);
    });
}
