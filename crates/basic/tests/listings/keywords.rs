//! Keywords and their abbreviations.

use super::*;

const ABBREVIATIONS: &str = "\
    eN=END fO=FOR nE=NEXT dA=DATA iN=INPUT# dI=DIM rE=READ lE=LET gO=GOTO rU=RUN reS=RESTORE \
    goS=GOSUB reT=RETURN sT=STOP wA=WAIT lO=LOAD sA=SAVE vE=VERIFY dE=DEF pO=POKE pR=PRINT# \
    cO=CONT lI=LIST cL=CLR cM=CMD sY=SYS oP=OPEN clO=CLOSE gE=GET tA=TAB( sP=SPC( tH=THEN \
    nO=NOT stE=STEP aN=AND sG=SGN aB=ABS uS=USR fR=FRE sQ=SQR rN=RND eX=EXP sI=SIN aT=ATN \
    pE=PEEK stR=STR$ vA=VAL aS=ASC cH=CHR$ leF=LEFT$ rI=RIGHT$ mI=MID$";

#[test]
fn every_keyword_has_its_token() {
    for (token, keyword) in (0x80..).zip(breadbin_basic::keyword::KEYWORDS) {
        assert_eq!(tokens(&format!("10 {keyword}")), [token]);
    }
    assert_eq!(tokens("10 END:PRINT:MID$:GO"), b"\x80:\x99:\xca:\xcb");
}

#[test]
fn keywords_ignore_word_boundaries() {
    assert_eq!(tokens("10 SCORE THENFOR"), b"SC\xb0E \xa7\x81");
}

#[test]
fn strings_remarks_and_data_hold_no_keywords() {
    assert_eq!(
        tokens("10 \"OR?\":DATA STORM,\":OR\":OR:REM:OR"),
        b"\"OR?\":\x83 STORM,\":OR\":\xb0:\x8f:OR"
    );
}

#[test]
fn a_question_mark_is_print_and_go_to_is_two_tokens() {
    assert_eq!(tokens("10 ?  1:GO TO 5"), b"\x99  1:\xcb \xa4 5");
}

#[test]
fn every_shortest_abbreviation() {
    for (short, keyword) in ABBREVIATIONS
        .split(' ')
        .filter_map(|pair| pair.split_once('='))
    {
        reads_as(format!("10 {short}"), &format!("10 {keyword}"));
    }
}

#[test]
fn abbreviations_count_when_they_explain_every_capital() {
    reads_as("10 gO10:pOs,1:NEXT", "10 GO10:POS,1:NEXT");
    reads_as("10 gO10:pOs,1:nEw:retuR", "10 GOTO10:POKES,1:NEXTW:RETURN");
    reads_as("10 pO1,2:?\"Q\"", "10 POKE1,2:PRINT\"{SHIFT-Q}\"");
    reads_as("10 P{SHIFT-O}1,2", "10 POKE1,2");
}

#[test]
fn one_stray_capital_among_abbreviations_is_reported() {
    warns(
        "10 pO1,2:gO10\n20 X=1",
        "10 PO1,2:GO10\n20 X=1",
        2,
        "abbreviation",
    );
}

#[test]
fn other_dialects_are_read_unchanged() {
    reads_as("10 CLS:MY_X=1 ELSE 20", "10 CLS:MY_X=1 ELSE 20");
}
