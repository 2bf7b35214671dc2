//! Agreement with VICE's petcat, in both directions.

use std::io::{self, Write};
use std::process::{Command, Stdio};

use breadbin_basic::{Line, Program};

use super::*;

/// What petcat makes of `input`; or, where it is missing, says that the test is skipped.
fn petcat(args: &[&str], input: &[u8]) -> Option<Vec<u8>> {
    let Ok(mut petcat) = Command::new("petcat")
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
    else {
        // Past the test harness, which would hide it.
        io::stderr()
            .write_all(b"a comparison with petcat is skipped: it is not installed\n")
            .unwrap();
        return None;
    };
    petcat.stdin.take().unwrap().write_all(input).unwrap();
    Some(petcat.wait_with_output().unwrap().stdout)
}

/// Every token, and every byte of a string.
fn everything() -> Program {
    let strings = (1..=u8::MAX)
        .filter(|&byte| byte != b'"')
        .map(|byte| vec![0x99, b'"', byte, b'"']);
    let keywords = (0x80..=0xcb)
        .map(|token| vec![token, b' ', b'A', 0xb2, 0xff])
        .filter(|line| ![0x83, 0x8f].contains(&line[0]));
    let text = [
        &b"\x83 STORM,\"A:\xc2\""[..],
        b"\x8f ANY TEXT, OR+NOT",
        b"\x99\"[HOME] \xd7ELL \xc4ONE",
    ]
    .map(<[u8]>::to_vec);
    let lines = (0..)
        .zip(strings.chain(keywords).chain(text))
        .map(|(number, tokens)| Line { number, tokens });
    Program {
        lines: lines.collect(),
        ..Program::default()
    }
}

#[test]
fn its_listing_reads_back_to_the_same_bytes() {
    let mut program = everything();
    program.lines.push(Line {
        number: 1000,
        tokens: b"\x99\"A\r\rB\r2 C\":\x99\"D".to_vec(),
    });
    program.lines.push(Line {
        number: 65535,
        tokens: b"  \x9e2061  ".to_vec(),
    });
    let Some(text) = petcat(&["-2", "-h"], &program.to_prg()) else {
        return;
    };
    assert_eq!(read(&text).program, program);
    assert_eq!(read(&text).warnings, []);
}

#[test]
fn it_reads_our_lower_case_listing_to_the_same_bytes() {
    let text = listing::write(&everything(), Some(Case::Lower));
    let Some(prg) = petcat(&["-w2"], text.as_bytes()) else {
        return;
    };
    assert_eq!(Program::from_prg(&prg).unwrap(), everything());
}
