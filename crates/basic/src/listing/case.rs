//! Works out what a file means by its capitals.

use std::collections::HashSet;

use super::source::Source;
use super::tokenise::Cell;
use crate::diagnostic::Diagnostic;
use crate::keyword::{self, REM};
use crate::petscii::SHIFT;
use crate::program::Zone;

/// What capitals mean in a listing's strings, remarks and DATA. A small letter is always plain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    /// A capital is a plain letter.
    Upper,
    /// A capital is typed with SHIFT: a graphic, or a capital in the lower-case character set.
    Lower,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    small: usize,
    capitals: usize,
}

impl Tally {
    fn of<'a>(cells: impl Iterator<Item = &'a Cell>) -> Self {
        cells.fold(Self::default(), |tally, cell| Self {
            small: tally.small + usize::from(cell.small_letters),
            capitals: tally.capitals + usize::from(cell.capitals),
        })
    }

    fn or(self, other: Self) -> Self {
        if self.small + self.capitals > 0 {
            self
        } else {
            other
        }
    }
}

fn in_zone(lines: &[Vec<Cell>], zone: Zone) -> impl Iterator<Item = &Cell> {
    lines.iter().flatten().filter(move |cell| cell.zone == zone)
}

/// Whether every capital in the code completes an abbreviation, given lines tokenised with them.
pub(super) fn abbreviates_throughout(lines: &[Vec<Cell>]) -> bool {
    in_zone(lines, Zone::Code).all(|cell| cell.capitals == 0)
}

/// A warning if most capitals in the code complete an abbreviation, though not all do.
pub(super) fn doubt_about_abbreviations(
    source: &Source,
    lines: &[Vec<Cell>],
) -> Option<Diagnostic> {
    let code = || in_zone(lines, Zone::Code);
    let stray = code().find(|cell| cell.capitals > 0)?;
    (code().filter(|cell| cell.abbreviated).count() > Tally::of(code()).capitals).then(|| {
        source
            .at(
                stray.span.clone(),
                "this capital completes no abbreviation, so none is read as one",
            )
            .hint("make it a small letter if the file abbreviates its keywords")
    })
}

/// The case of the two kinds of text.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    strings: Case,
    /// Remarks, and DATA outside quotes.
    unquoted: Case,
}

impl Reading {
    pub fn all(case: Case) -> Self {
        Self {
            strings: case,
            unquoted: case,
        }
    }

    /// With no letter in the code to go by, the case of the code is `otherwise`.
    pub fn of(lines: &[Vec<Cell>], otherwise: Case) -> Self {
        // A magazine's `:rem` is small in an upper-case listing.
        let code = Tally::of(in_zone(lines, Zone::Code).filter(|cell| cell.byte != REM))
            .or(Tally::of(in_zone(lines, Zone::Code)));
        let unquoted = match code {
            Tally {
                small: 0,
                capitals: 0,
            } => otherwise,
            _ if code.small > code.capitals => Case::Lower,
            _ => Case::Upper,
        };
        let mut strings = Tally::of(in_zone(lines, Zone::String));
        strings.small -= lines.iter().map(|line| small_answers(line)).sum::<usize>();
        let strings = strings.or(Tally::of(in_zone(lines, Zone::DataString)));
        let mixed = strings.small * 10 > strings.small + strings.capitals;
        Self {
            strings: if mixed { Case::Lower } else { unquoted },
            unquoted,
        }
    }

    pub fn shifts_strings(self) -> bool {
        self.strings == Case::Lower
    }

    pub fn byte(self, cell: &Cell) -> u8 {
        let case = match cell.zone {
            Zone::Code => Case::Upper,
            Zone::String | Zone::DataString => self.strings,
            Zone::Data | Zone::Remark => self.unquoted,
        };
        cell.byte
            | if case == Case::Lower && cell.capitals > 0 {
                SHIFT
            } else {
                0
            }
    }
}

/// Counts comparisons with `"n"` in a line that also compares with `"N"`. They accept an answer
/// in either case, and say nothing about the rest of the file.
fn small_answers(line: &[Cell]) -> usize {
    let answers = |capitals| {
        line.windows(4).filter_map(move |window| {
            let [operator, open, letter, close] = window else {
                return None;
            };
            let compared = matches!(keyword::spelling(operator.byte), Some("=" | ">"));
            let alone = open.byte == b'"' && close.byte == b'"' && letter.zone == Zone::String;
            let in_case = letter.capitals == capitals && letter.small_letters == 1 - capitals;
            (compared && alone && in_case).then_some(letter.byte)
        })
    };
    let mut in_capitals = [false; 256];
    answers(1).for_each(|letter| in_capitals[usize::from(letter)] = true);
    answers(0)
        .filter(|&letter| in_capitals[usize::from(letter)])
        .count()
}

/// If the strings seem to hold ordinary prose, whose capitals would print as graphics: the case
/// to read them in, and a note that says so. Where the code is in small letters, as petcat
/// writes it, a capital is likelier to be meant, and one Capitalised word is too little to go by.
pub(super) fn prose(
    source: &Source,
    lines: &[Vec<Cell>],
    reading: Reading,
) -> Option<(Case, Diagnostic)> {
    let is_letter = |cell: &Cell| cell.zone.is_string() && cell.small_letters + cell.capitals > 0;
    let words = || {
        lines
            .iter()
            .flat_map(|line| line.split(|cell| !is_letter(cell)))
    };
    // Nobody writes a capital four times running, except to draw with it.
    let draws = |word: &[Cell]| {
        word.windows(4).any(|run| {
            run.iter()
                .all(|cell| cell.capitals > 0 && cell.byte == run[0].byte)
        })
    };
    let shortest = if reading.unquoted == Case::Upper {
        2
    } else {
        3
    };
    let mut capitalised = words().filter(|word| word.len() >= shortest && is_capitalised(word));
    let first = capitalised.next();
    let word = first
        .or_else(|| words().find(|word| is_word_in_capitals(word)))
        .filter(|_| !words().any(draws))?;
    let about = |message| source.at(word[0].span.start..word[word.len() - 1].span.end, message);
    if first.is_some() && (reading.unquoted == Case::Upper || capitalised.next().is_some()) {
        let note =
            about("the strings look like prose, so their capitals are read as plain letters");
        let hint =
            "PRINT CHR$(14) shows both cases; if the capitals are graphics, use --case lower";
        Some((Case::Upper, note.hint(hint)))
    } else {
        let note =
            about("each capital here is read as a shifted letter, which prints as a graphic");
        let hint = "PRINT CHR$(14) shows both cases; for plain letters, use --case upper";
        Some((Case::Lower, note.hint(hint)))
    }
}

fn is_capitalised(word: &[Cell]) -> bool {
    word[0].capitals > 0 && word[1..].iter().all(|cell| cell.capitals == 0)
}

/// Whether capitals are likelier to be a word than a picture, which repeats a few graphics.
fn is_word_in_capitals(word: &[Cell]) -> bool {
    let letters: HashSet<u8> = word.iter().map(|cell| cell.byte).collect();
    word.iter().all(|cell| cell.capitals > 0) && letters.len() >= 4
}
