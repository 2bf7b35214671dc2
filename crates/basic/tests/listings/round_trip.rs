//! Every program is written as text that reads back to the same bytes.

use breadbin_basic::{Line, Program};
use fastrand::Rng;

use super::*;

/// Bytes that are likely to meet in awkward ways.
pub fn awkward_tokens(rng: &mut Rng) -> Vec<u8> {
    const PIECES: [&[u8]; 16] = [
        b"\"",
        b" ",
        b":",
        b"OR",
        b"F",
        b"TO",
        b"#",
        b"\x99",
        b"\xcb",
        b"\xa4",
        b"\x83",
        b"\x8f",
        b"[HOME]",
        b"12",
        b"?'",
        b":\x8f 12",
    ];
    let piece = |rng: &mut Rng| {
        if rng.bool() {
            PIECES[rng.usize(..PIECES.len())].to_vec()
        } else {
            vec![rng.u8(1..)]
        }
    };
    (0..rng.usize(..12)).flat_map(|_| piece(rng)).collect()
}

#[track_caller]
fn round_trips(prg: &[u8]) {
    for case in [None, Some(Case::Upper), Some(Case::Lower)] {
        let text = listing::write(&Program::from_prg(prg).unwrap(), case);
        assert!(
            text.bytes()
                .all(|byte| byte.is_ascii_graphic() || b" \n".contains(&byte))
        );
        assert_eq!(read(&text).program.to_original_prg(), prg, "{text}");
    }
}

#[test]
fn any_lines_in_any_order_with_any_tail() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..1500 {
        let mut program = Program::default();
        for index in 0..rng.u16(..4) {
            let number = if rng.u8(..8) == 0 { rng.u16(..) } else { index };
            program.lines.push(Line {
                number,
                tokens: awkward_tokens(&mut rng),
            });
        }
        if rng.u8(..8) == 0 {
            program.start = rng.u16(0x100..0xf000);
        }
        if rng.u8(..8) == 0 {
            program
                .tail
                .extend((0..rng.usize(..40)).map(|_| rng.u8(..)));
        }
        round_trips(&program.to_prg());
    }
}

#[test]
fn machine_code_that_overlaps_or_replaces_the_end_mark() {
    let stub = b"\x01\x08\x0b\x08\x0a\0\x9e2059\0";
    for tail in [
        &b"\xa0\0\x60"[..],
        b"\xee\x20\xd0\x4c\x0b\x08\0\0",
        b"\0",
        b"",
    ] {
        round_trips(&[&stub[..], tail].concat());
    }
    round_trips(b"\0\xc0\xee\x20\xd0\x60\0\0");
}

#[test]
fn a_program_that_fills_ram() {
    let mut prg = read("10 SYS2061").program.to_prg();
    prg.resize(2 + 0x10000 - 0x801, 0xea);
    round_trips(&prg);
    prg.push(0xea);
    assert_eq!(Program::from_prg(&prg), None);
}

#[test]
fn wrong_links_are_kept_in_a_file_and_rebuilt_for_memory() {
    let prg = b"\x01\x08\x01\x01\x0a\0\x80\0\x01\x01\x14\0\x80\0\0\0";
    round_trips(prg);
    assert_eq!(
        Program::from_prg(prg).unwrap().to_prg(),
        read("10 END\n20 END").program.to_prg()
    );
}

#[test]
fn a_plain_program_is_written_plainly() {
    let written = |text, case| listing::write(&read(text).program, case);
    assert_eq!(written("10 ?\"{clear}hi\"", None), "10 PRINT\"{clr}HI\"\n");
    assert_eq!(
        written("10 ?\"hi\"", Some(Case::Lower)),
        "; ==0801==\n10 print\"hi\"\n"
    );
    assert_eq!(
        written("10 ?\"{swlc}Hi\"", None),
        "; ==0801==\n10 print\"{swlc}Hi\"\n"
    );
}
