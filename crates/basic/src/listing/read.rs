//! Takes a file through the reader's stages.

use std::collections::BTreeMap;

use encoding_rs::{UTF_8, WINDOWS_1252};

use super::case::{self, Case, Reading};
use super::codes::{Expander, Notation, Symbol};
use super::layout::{Entry, Layout};
use super::source::{Source, Text};
use super::tokenise::{Cell, Tokeniser};
use super::{Listing, Place};
use crate::diagnostic::Diagnostic;
use crate::petscii::RETURN;
use crate::program::{Line, Program, Zone};

/// The largest file that is read: room for a full memory of long codes, in UTF-16.
pub const MAX_BYTES: usize = 2 << 20;
/// The machine walks a line with one index register.
const MAX_LINE_SIZE: usize = 255;

/// Reads a listing in UTF-8, in UTF-16 with a byte-order mark, or in Windows-1252.
///
/// `case` says what capitals mean; with `None` that is worked out from the file.
pub fn read(bytes: &[u8], case: Option<Case>) -> Result<Listing, Diagnostic> {
    within_limit(bytes.len())?;
    let encoding = if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    };
    read_source(Source::new(&encoding.decode(bytes).0), case)
}

/// As [`read`], for a listing that is text already.
pub fn read_text(text: &str, case: Option<Case>) -> Result<Listing, Diagnostic> {
    within_limit(text.len())?;
    read_source(Source::new(text), case)
}

/// The PETSCII for keys written as inside a listing's string, where a newline is RETURN.
///
/// Letters of either case are plain, so that `Yes` and `run` both do what is meant.
pub fn keys(text: &str) -> Result<Vec<u8>, Diagnostic> {
    within_limit(text.len())?;
    let source = Source::new(text);
    let warnings = &mut Vec::new();
    let symbols = Expander::new(&source, Notation::default(), warnings)
        .expand(&Text::new(&source, source.text()))?;
    let tokeniser = Tokeniser::new(&source);
    let key = |symbol: &Symbol| match &source.text()[symbol.span.clone()] {
        "\n" => Ok(RETURN),
        _ => tokeniser.key(symbol, Zone::String, false, warnings),
    };
    symbols.iter().map(key).collect()
}

fn within_limit(length: usize) -> Result<(), Diagnostic> {
    if length > MAX_BYTES {
        return Err(Diagnostic::new(format!(
            "too big for a listing: the limit is {} MiB",
            MAX_BYTES >> 20
        )));
    }
    Ok(())
}

fn read_source(source: Source, case: Option<Case>) -> Result<Listing, Diagnostic> {
    let mut warnings = Vec::new();
    let layout = Layout::of(&source, &mut warnings)?;
    let cells = tokenise(&source, &layout, &mut warnings)?;
    let kept = arrange(&source, &layout, &cells, &mut warnings);
    let header = &layout.header;
    let program_in = |reading: Reading| Program {
        start: header.start.unwrap_or(Program::START),
        lines: (kept.iter())
            .map(|&index| Line {
                number: layout.entries[index].number,
                tokens: cells[index].iter().map(|cell| reading.byte(cell)).collect(),
            })
            .collect(),
        tail: header.tail.clone().unwrap_or(Program::END_MARK.to_vec()),
    };

    let stated = case.or(header.case);
    let usual = if header.titled {
        Case::Lower
    } else {
        Case::Upper
    };
    let reading = stated.map_or_else(|| Reading::of(&cells, usual), Reading::all);
    let mut program = program_in(reading);
    let in_doubt = stated.is_none()
        && !header.titled
        && reading.shifts_strings()
        && !program.selects_lowercase();
    if let Some(warning) = case::prose(&source, &cells).filter(|_| in_doubt) {
        warnings.push(warning);
        program = program_in(Reading::all(Case::Upper));
    }
    check_size(&source, &layout, &program, &kept, &mut warnings)?;

    let place = |(&index, line): (&usize, &Line)| {
        let Entry { number, span, .. } = &layout.entries[index];
        let tokens = cells[index].iter().map(|cell| cell.span.clone()).collect();
        (
            *number,
            Place {
                line: line.clone(),
                number: span.clone(),
                tokens,
            },
        )
    };
    let places = kept.iter().zip(&program.lines).map(place).collect();
    warnings.sort_by_key(Diagnostic::line);
    Ok(Listing {
        program,
        warnings,
        source,
        places,
        numbers: layout.entries.iter().map(|entry| entry.number).collect(),
    })
}

/// Tokenises every entry: with abbreviations if they explain every capital in the code.
fn tokenise(
    source: &Source,
    layout: &Layout,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Vec<Cell>>, Diagnostic> {
    let generated = layout.header.titled || layout.header.verbatim;
    let notation = if generated {
        Notation::default()
    } else {
        Notation::of(source.text())
    };
    let mut expander = Expander::new(source, notation, warnings);
    let lines: Vec<Vec<Symbol>> = layout
        .entries
        .iter()
        .map(|entry| expander.expand(&entry.text))
        .collect::<Result<_, _>>()?;
    let attempt = |abbreviations, warnings: &mut Vec<Diagnostic>| {
        let tokeniser = Tokeniser {
            abbreviations,
            apostrophe_comments: !generated && is_c64list(source.text()),
            keep_spaces: layout.untouched,
            ..Tokeniser::new(source)
        };
        lines
            .iter()
            .map(|symbols| tokeniser.line(symbols, warnings))
            .collect::<Result<Vec<_>, _>>()
    };
    // Capitals hide REM and DATA from this attempt, so its errors may not be real.
    let mut own_warnings = Vec::new();
    if let Ok(cells) = attempt(true, &mut own_warnings) {
        if case::abbreviates_throughout(&cells) {
            warnings.append(&mut own_warnings);
            return Ok(cells);
        }
        warnings.extend(case::doubt_about_abbreviations(source, &cells));
    }
    attempt(false, warnings)
}

/// Whether a file has C64List's comment lines, or spells a code as only C64List does.
fn is_c64list(text: &str) -> bool {
    let repeats = |code: &str| {
        code.rsplit_once(':')
            .is_some_and(|(_, count)| count.parse::<u8>().is_ok())
    };
    let mut codes = text
        .split('{')
        .skip(1)
        .filter_map(|rest| Some(rest.split_once('}')?.0));
    text.lines().any(|line| line.trim_start().starts_with('\''))
        || codes.any(|code| code.starts_with("rvrs") || code.starts_with("lt.") || repeats(code))
}

/// The entries that typing them all would leave, in the order in which they would be stored.
fn arrange(
    source: &Source,
    layout: &Layout,
    cells: &[Vec<Cell>],
    warnings: &mut Vec<Diagnostic>,
) -> Vec<usize> {
    if layout.header.verbatim {
        return (0..cells.len()).collect();
    }
    let mut kept = BTreeMap::new();
    for (index, Entry { number, span, .. }) in layout.entries.iter().enumerate() {
        let mut warn = |message: String| warnings.push(source.at(span.clone(), message));
        if layout.untouched && kept.last_key_value().is_some_and(|(last, _)| last > number) {
            warn(format!(
                "line {number} is moved into order, which petcat would not do"
            ));
        }
        if cells[index].is_empty() {
            if kept.remove(number).is_none() {
                warn(format!(
                    "a number alone deletes its line, so there is no line {number}"
                ));
            }
        } else if let Some(earlier) = kept.insert(*number, index) {
            let earlier = source.line_at(layout.entries[earlier].span.start);
            warn(format!(
                "line number {number} is used twice; this replaces line {earlier} of the file"
            ));
        }
    }
    kept.into_values().collect()
}

fn check_size(
    source: &Source,
    layout: &Layout,
    program: &Program,
    kept: &[usize],
    warnings: &mut Vec<Diagnostic>,
) -> Result<(), Diagnostic> {
    if program.lines.is_empty() && !layout.header.verbatim {
        return Err(match warnings.first() {
            Some(first) => Diagnostic {
                excerpt: first.excerpt.clone(),
                ..Diagnostic::new("there is no BASIC program here")
                    .hint("each line starts with its number, as in 10 PRINT")
            },
            None => Diagnostic::new("the listing is empty"),
        });
    }
    let memory = 0x10000 - usize::from(program.start);
    let for_basic = if layout.header.verbatim {
        memory
    } else {
        usize::from(Program::LIMIT - Program::START)
    };
    let mut size = Program::END_MARK.len().min(program.tail.len());
    for (line, &index) in program.lines.iter().zip(kept) {
        let at = |message: String| source.at(layout.entries[index].span.clone(), message);
        size += line.size();
        if size > for_basic {
            let total = program.size();
            return Err(at(format!(
                "the program is too big for BASIC's memory: {total} bytes, with room for {for_basic}"
            )));
        }
        if line.size() > MAX_LINE_SIZE && !layout.header.verbatim {
            let message = format!(
                "line {} takes {} bytes, and BASIC can hang on more than {MAX_LINE_SIZE}",
                line.number,
                line.size()
            );
            warnings.push(at(message).hint("split it in two"));
        }
    }
    if program.size() > memory {
        return Err(Diagnostic::new(
            "the program is too big: it runs past the end of memory",
        ));
    }
    Ok(())
}
