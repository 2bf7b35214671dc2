//! Characters that ASCII lacks, and encodings.

use super::*;

#[test]
fn pi_in_code() {
    for pi in ["~", "π", "{pi}", "{126}", "{255}", "{$ff}", "\u{ee5e}"] {
        assert_eq!(tokens(&format!("10 {pi}")), [255], "{pi}");
    }
    assert_eq!(tokens("10 PI"), b"PI");
}

#[test]
fn power_is_a_token_in_code_and_an_arrow_in_a_string() {
    for power in ["^", "\u{ee1e}", "↑", "{up arrow}"] {
        assert_eq!(
            tokens(&format!("10 {power}\"{power}")),
            [174, b'"', 94],
            "{power}"
        );
    }
}

#[test]
fn pound() {
    assert_eq!(string("{pound}£\\"), [92; 3]);
}

#[test]
fn left_arrow() {
    assert_eq!(string("_←{arrow left}{back arrow}"), [95; 4]);
}

#[test]
fn studio_private_use_characters() {
    assert_eq!(string("\u{ee00}\u{ee1f}\u{ee20}\u{ee3f}"), [64, 95, 32, 63]);
    assert_eq!(
        string("\u{ee40}\u{ee5f}\u{ee60}\u{ee7f}"),
        [192, 223, 160, 191]
    );
    assert_eq!(
        string("\u{ee81}\u{ee9f}\u{eec0}\u{eedf}"),
        [1, 31, 128, 159]
    );
    refuses("10 ?\"\u{eea0}\"", 1, "U+EEA0");
}

#[test]
fn raw_petscii_that_passed_through_windows() {
    assert_eq!(
        string("“ž¦’–\u{90}\x07\u{a0}"),
        [147, 158, 166, 146, 150, 144, 7, 160]
    );
    reads_as(
        b"10 PRINT \"\x93\x9e\xa6\x11\"",
        "10 PRINT \"{clr}{yel}{CBM-+}{down}\"",
    );
}

#[test]
fn a_letter_that_may_be_raw_petscii_is_reported() {
    warns(
        "10 PRINT \"CAFÉ\"",
        "10 PRINT \"CAF{SHIFT-I}\"",
        1,
        "no `É`",
    );
}

#[test]
fn curly_quotes_delimit_strings_outside_straight_ones() {
    reads_as(
        "10 PRINT “IT’S 1–2”;\"“\":END",
        "10 PRINT \"IT'S 1-2\";\"{clr}\":END",
    );
}

#[test]
fn punctuation_from_a_web_page() {
    reads_as(
        "\u{a0}10\u{a0}A=B\u{a0}–\u{200b}1−2:PR\u{feff}INT \"IT’S\"",
        "10 A=B -1-2:PRINT \"IT'S\"",
    );
}

#[test]
fn unicode_graphics() {
    assert_eq!(
        string("─│┼┌┐└┘├┤┬┴╭╮╰╯╱╲╳●○♠♥♣♦▌▄▔▁▏▒▕◤◥▗▖▝▘▚"),
        [
            192, 221, 219, 176, 174, 173, 189, 171, 179, 178, 177, 213, 201, 202, 203, 206, 205,
            214, 209, 215, 193, 211, 216, 218, 161, 162, 163, 164, 165, 166, 167, 169, 223, 172,
            187, 188, 190, 191
        ]
    );
}

#[test]
fn a_character_with_no_meaning_is_refused_unless_in_a_remark() {
    refuses("10 END\n20 PRINT \"😀\"", 2, "U+1F600");
    refuses("10 É=1", 1, "no `É`");
    warns("10 REM © 1984", "10 REM ? 1984", 1, "no `©`");
}

#[test]
fn utf_16_in_either_order() {
    let units = || "\u{feff}10 PRINT \"♥\"\r\n".encode_utf16();
    reads_as(
        Vec::from_iter(units().flat_map(u16::to_le_bytes)),
        "10 PRINT \"{SHIFT-S}\"",
    );
    reads_as(
        Vec::from_iter(units().flat_map(u16::to_be_bytes)),
        "10 PRINT \"{SHIFT-S}\"",
    );
    refuses(
        Vec::from_iter("10 END".encode_utf16().flat_map(u16::to_le_bytes)),
        1,
        "byte-order mark",
    );
}
