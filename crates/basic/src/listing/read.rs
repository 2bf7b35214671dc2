//! Takes a file through the reader's stages.

use super::case::{self, Case, Reading};
use super::codes::{Expander, Notation, Symbol};
use super::layout::{Entry, Layout};
use super::log::Log;
use super::source::{Source, Text};
use super::storage::{arrange, check_size};
use super::tokenise::{Cell, Tokeniser};
use super::{Listing, Place};
use crate::diagnostic::{Diagnostic, Severity};
use crate::petscii::RETURN;
use crate::program::{Line, Program, Zone};

/// The largest file that is read: room for a full memory of long codes, in UTF-16.
pub const MAX_BYTES: usize = 2 << 20;

/// Reads a listing in UTF-8, in UTF-16 with a byte-order mark, or in Windows-1252.
///
/// `case` says what capitals mean; with `None` that is worked out from the file.
pub fn read(bytes: &[u8], case: Option<Case>) -> Result<Listing, Diagnostic> {
    let listing = read_leniently(bytes, case)?;
    match listing
        .warnings
        .iter()
        .find(|entry| entry.severity == Severity::Error)
    {
        Some(error) => Err(error.clone()),
        None => Ok(listing),
    }
}

/// As [`read`], for a listing that is text already.
pub fn read_text(text: &str, case: Option<Case>) -> Result<Listing, Diagnostic> {
    read(text.as_bytes(), case)
}

/// As [`read`], but the errors that it can read past are left among the warnings.
pub fn read_leniently(bytes: &[u8], case: Option<Case>) -> Result<Listing, Diagnostic> {
    within_limit(bytes.len())?;
    read_source(Source::new(bytes), case)
}

/// The PETSCII for keys written as inside a listing's string, where a newline is RETURN.
///
/// Letters of either case are plain, so that `Yes` and `run` both do what is meant.
pub fn keys(text: &str) -> Result<Vec<u8>, Diagnostic> {
    read_keys(text).map_err(|error| Diagnostic {
        // A single line is often part of a file, whose reader knows its real place.
        excerpt: error.excerpt.filter(|_| text.contains('\n')),
        ..error
    })
}

fn read_keys(text: &str) -> Result<Vec<u8>, Diagnostic> {
    within_limit(text.len())?;
    let source = Source::new(text.as_bytes());
    let log = &mut Log::default();
    let symbols = Expander::new(&source, Notation::default(), log)
        .expand(&Text::new(&source, source.text()))?;
    let tokeniser = Tokeniser::new(&source);
    let key = |symbol: &Symbol| match &source.text()[symbol.span.clone()] {
        "\n" => Ok(RETURN),
        _ => tokeniser.key(symbol, Zone::String, false, log),
    };
    let keys = symbols.iter().map(key).collect();
    log.first_error().and(keys)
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
    let mut log = Log::default();
    let layout = Layout::of(&source, &mut log)?;
    let cells = tokenise(&source, &layout, &mut log)?;
    let kept = arrange(&source, &layout, &cells, &mut log)?;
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
        wrong_links: header.links.clone(),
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
    if in_doubt && let Some((case, note)) = case::prose(&source, &cells, reading) {
        log.add(Severity::Note, note)?;
        if case == Case::Upper {
            program = program_in(Reading::all(case));
        }
    }
    check_size(&source, &layout, &program, &kept, &mut log)?;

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

    Ok(Listing {
        program,
        warnings: log.in_file_order(),
        source,
        places,
        numbers: layout.entries.iter().map(|entry| entry.number).collect(),
    })
}

/// Tokenises every entry: with abbreviations if they explain every capital in the code.
fn tokenise(source: &Source, layout: &Layout, log: &mut Log) -> Result<Vec<Vec<Cell>>, Diagnostic> {
    let generated = layout.header.titled || layout.header.verbatim;
    let notation = if generated {
        Notation::default()
    } else {
        Notation::of(&layout.program_text)
    };
    let mut expander = Expander::new(source, notation, log);
    let lines: Vec<Vec<Symbol>> = layout
        .entries
        .iter()
        .map(|entry| expander.expand(&entry.text))
        .collect::<Result<_, _>>()?;
    let attempt = |abbreviations, log: &mut Log| {
        let tokeniser = Tokeniser {
            abbreviations,
            apostrophe_comments: !generated && is_c64list(&layout.program_text),
            keep_spaces: layout.untouched,
            ..Tokeniser::new(source)
        };
        lines
            .iter()
            .map(|symbols| tokeniser.line(symbols, log))
            .collect::<Result<Vec<_>, _>>()
    };
    // Capitals hide REM and DATA from this attempt, so its errors may not be real.
    let mut own_log = Log::default();
    if let Ok(cells) = attempt(true, &mut own_log) {
        if case::abbreviates_throughout(&cells) {
            log.absorb(own_log);
            return Ok(cells);
        }
        case::doubt_about_abbreviations(source, &cells).map_or(Ok(()), |doubt| log.warn(doubt))?;
    }
    attempt(false, log)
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
