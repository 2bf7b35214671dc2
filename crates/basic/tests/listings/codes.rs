//! Codes in braces and square brackets.

use super::*;

const NAMES: [(u8, &str); 48] = [
    (3, "stop, run/stop, run stop"),
    (5, "wht, white, whi, WH"),
    (8, "dish, up/lo lock on, shift c= off"),
    (9, "ensh, up/lo lock off, shift c= on"),
    (13, "return, ret"),
    (14, "swlc, lower, lowercase, cset1, shift c="),
    (17, "down, cursor down, crsr down, cur down, CD"),
    (18, "rvon, rvs, rvs on, rvrs on, reverse on, RV"),
    (19, "home, hom, clr/home, HM"),
    (20, "del, delete"),
    (27, "esc"),
    (28, "red, RD"),
    (29, "right, rght, cursor right, crsr right, cur right, CR"),
    (30, "grn, green, GN"),
    (31, "blu, blue, BL"),
    (32, "space, spaces"),
    (92, "pound, EP"),
    (94, "up arrow, arrow up"),
    (95, "back arrow, left arrow, arrow left"),
    (129, "orng, orange, orn, OR"),
    (133, "f1"),
    (134, "f3"),
    (135, "f5"),
    (136, "f7"),
    (137, "f2"),
    (138, "f4"),
    (139, "f6"),
    (140, "f8"),
    (141, "sret, shift return, sh ret, s return"),
    (142, "swuc, upper, uppercase, upcase, cset0"),
    (144, "blk, black, BK"),
    (145, "up, cursor up, crsr up, cur up, sh cursor down, CU"),
    (146, "rvof, off, rvs off, rvrs off, reverse off, RO"),
    (147, "clr, clear, SC"),
    (148, "inst, insert, ins, IN"),
    (149, "brn, brown, BR"),
    (150, "lred, pink, light red, lt red, lig.red, lrd, LR"),
    (151, "gry1, gray1, dark gray, gr1, G1"),
    (152, "gry2, gray2, gray, medium gray, gr2, G2"),
    (153, "lgrn, light green, lt green, lig.green, lgr, LG"),
    (154, "lblu, light blue, lt blue, lig.blue, lbl, LB"),
    (155, "gry3, gray3, light gray, gr3, G3"),
    (156, "pur, purple, PU"),
    (157, "left, cursor left, crsr left, cur left, CL"),
    (158, "yel, yellow, YL"),
    (159, "cyn, cyan, CY"),
    (160, "shift space, sh space, s space, sspc, SS"),
    (255, "pi"),
];

#[test]
fn every_name_gives_its_byte_however_it_is_spaced() {
    for (byte, names) in NAMES {
        for name in names.split(", ") {
            for spelling in [
                name.to_owned(),
                name.to_uppercase().replace(' ', "_"),
                name.replace("gray", "grey"),
            ] {
                assert_eq!(string(&format!("{{{spelling}}}")), [byte], "{spelling}");
            }
        }
    }
    assert_eq!(
        string("{lightblue}{lt. blue}{Cursor Down}{rvs-on}"),
        [154, 154, 17, 18]
    );
}

/// Checks keys that are separated by spaces, under each spelling of a modifier.
#[track_caller]
fn combines(modifiers: &[&str], keys: &str, bytes: impl IntoIterator<Item = u8> + Clone) {
    for modifier in modifiers {
        for separator in [" ", "-", "+"] {
            let codes: String = keys
                .split(' ')
                .map(|key| format!("{{{modifier}{separator}{key}}}"))
                .collect();
            assert_eq!(string(&codes), Vec::from_iter(bytes.clone()), "{codes}");
        }
    }
}

const LETTERS: &str = "A B C D E F G H I J K L M N O P Q R S T U V W X Y z";

#[test]
fn commodore_combinations() {
    let modifiers = &["cbm", "CM", "c", "c="];
    combines(modifiers, "K I T @ G + M £", 161..=168);
    combines(modifiers, "N Q D Z S P A E R W H J L Y U O", 170..=185);
    combines(
        modifiers,
        "F C X V B - * ↑",
        [187, 188, 189, 190, 191, 220, 223, 222],
    );
    combines(
        modifiers,
        "1 2 3 4 5 6 7 8",
        [129, 149, 150, 151, 152, 153, 154, 155],
    );
    assert_eq!(
        string("{c=a}{cm pound}{c EP}{cbm asterisk}{cbm up arrow}"),
        [176, 168, 168, 223, 222]
    );
}

#[test]
fn shift_combinations() {
    combines(&["shift", "SH", "s"], LETTERS, 193..=218);
    combines(
        &["shift"],
        "£ @ * + - ↑ space return",
        [169, 186, 192, 219, 221, 222, 160, 141],
    );
}

#[test]
fn control_combinations() {
    combines(&["ctrl", "ct", "CONTROL"], LETTERS, 1..=26);
    combines(
        &["ctrl"],
        "1 2 3 4 5 6 7 8 9 0",
        [144, 5, 28, 159, 156, 30, 31, 158, 18, 146],
    );
    combines(&["ctrl"], "; ↑ : £ =", [29, 30, 27, 28, 31]);
}

#[test]
fn a_combination_is_not_the_name_with_the_same_letters() {
    assert_eq!(
        string("[CLEAR][s C]{SC}[c R]{CR}[s S]{SS}"),
        [147, 195, 147, 178, 29, 211, 160]
    );
}

#[test]
fn numbers() {
    assert_eq!(string("{147}{$93}{0x93}{%10010011}{0b10010011}"), [147; 5]);
    refuses("10 ?\"{256}\"", 1, "0 to 255");
    refuses("10 ?\"{$00}\"", 1, "byte 0");
}

#[test]
fn repeats_after_the_item() {
    assert_eq!(
        string("{down*3}{[*2}{17*2}{cm +*2}{ *2}"),
        b"\x11\x11\x11[[\x11\x11\xa6\xa6  "
    );
    assert_eq!(string("{down:3}{$a2:2}"), b"\x11\x11\x11\xa2\xa2");
    assert_eq!(string_in("10 print \"{Q*2}{q*2}\""), b"\xd1\xd1QQ");
}

#[test]
fn repeats_before_the_item() {
    assert_eq!(string("{3 down}{2DOWN}{2*down}"), [17; 7]);
    assert_eq!(string("{2 SPACES}{2CBM-*}"), b"  \xdf\xdf");
}

#[test]
fn a_star_without_digits_is_a_key() {
    assert_eq!(string("{cm *}{SHIFT-*}"), [223, 192]);
}

#[test]
fn a_huge_repeat_is_refused() {
    refuses("10 ?\"{down*4000000000}\"", 1, "at most 255");
    refuses(
        "10 ?\"[99999999999999999999999\"[UP]\"]\"",
        1,
        "at most 255",
    );
}

#[test]
fn a_lone_letter_is_control_with_a_warning() {
    warns("10 PRINT \"{A}\"", "10 PRINT \"{CTRL-A}\"", 1, "Control-A");
}

#[test]
fn codes_work_in_remarks_and_data() {
    reads_as("10 DATA {red}:REM {del*2}", "10 DATA {red}:REM {del}{del}");
}

#[test]
fn an_unknown_code_is_refused_with_the_nearest_name() {
    refuses("10 END\n20 ?\"{claer}\"", 2, "{clear}");
    refuses(
        "10 ?\"{black)X{red}\"",
        1,
        "no closing brace; the nearest known code is {black}",
    );
    refuses("10 SYS {JUMP_ADDRESS}", 1, "unknown code {JUMP_ADDRESS}");
    refuses("10 ?\"clr}\"", 1, "closes no code");
    warns("10 REM {TO DO}", "10 REM (TO DO)", 1, "unknown code");
}

#[test]
fn a_control_code_outside_quotes_does_not_become_a_keyword() {
    refuses("10 PRINT {clr}\"", 1, "between quotes");
}

#[test]
fn brackets_are_codes_after_a_clear_sign() {
    for (sign, byte) in [
        ("[CLEAR]", 147),
        ("[HOME]", 19),
        ("[DOWN]", 17),
        ("[RVSON]", 18),
        ("[1 LEFT]", 157),
        ("[1\"A\"]", b'A'),
    ] {
        assert_eq!(
            string(&format!("{sign}[RED][1][WHAT]")),
            [&[byte, 28], &b"[1][WHAT]"[..]].concat()
        );
    }
}

#[test]
fn brackets_are_otherwise_text() {
    assert_eq!(string("[1] [RED] [UP]"), b"[1] [RED] [UP]");
    assert_eq!(string_in(";a ==0801==\n10 ?\"[home]\""), b"[HOME]");
}

#[test]
fn quoted_repeats_do_not_end_the_string() {
    reads_as(
        "10 PRINT\"[2\"[UP]\"][3\" \"][2\"*\"]OR\":END",
        "10 PRINT\"{up}{up}   **OR\":END",
    );
}

#[test]
fn gazette_keys() {
    assert_eq!(
        string("[<A>][<7>][<2 A>][2<7>]_A_"),
        [176, 154, 176, 176, 154, 154, 193]
    );
    assert_eq!(string("_A_"), b"_A_");
}

#[test]
fn each_family_reads_the_same() {
    for text in [
        "\n\n;a.prg ==0801==\n   10 print\"{clr}{down}{down}{CBM-A}hi\"\n",
        "!- made with a studio\n10 PRINT\"{clear}{down*2}{cm a}hi\"",
        "start tok64 a.prg\n10 print\"{clear}{down*2}{cm a}hi\"\nstop tok64",
        "#RetroDevStudio.MetaData.BASIC:2049,BASIC V2\n10 PRINT\"\u{eed3}{2DOWN}\u{ee70}HI\"",
        "# a comment\n#linestep 10\nStart:\n  print\"{clr}{2 down}{176}hi\"",
        "' a comment\n10 print\"{clear}{down:2}{$b0}hi\" ' another",
        "10 PRINT\"{CLR}{2 DOWN}[<A>]\n   HI\"      :rem 123",
        "10 PRINT\"{SC}{CD}{CD}{c A}HI\"",
        "10 PRINT\"[CLEAR][2\"[DOWN]\"][c A]HI\"",
    ] {
        reads_as(text, "10 PRINT\"{clr}{down}{down}{CBM-A}HI\"");
    }
}
