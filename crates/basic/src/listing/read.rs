//! Takes a file through the reader's stages.

use std::collections::BTreeMap;

use encoding_rs::{UTF_8, WINDOWS_1252};

use super::case::{self, Case, Reading};
use super::codes::{Expander, Notation, Symbol};
use super::layout::{Entry, Layout};
use super::log::Log;
use super::source::{Source, Text};
use super::tokenise::{Cell, Tokeniser};
use super::{Listing, Place};
use crate::diagnostic::{Diagnostic, Severity};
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
    let encoding = if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    };
    read_source(Source::new(&encoding.decode(bytes).0), case)
}

/// The PETSCII for keys written as inside a listing's string, where a newline is RETURN.
///
/// Letters of either case are plain, so that `Yes` and `run` both do what is meant.
pub fn keys(text: &str) -> Result<Vec<u8>, Diagnostic> {
    within_limit(text.len())?;
    let source = Source::new(text);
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
    if let Some(note) = case::prose(&source, &cells).filter(|_| in_doubt) {
        log.add(Severity::Note, note)?;
        program = program_in(Reading::all(Case::Upper));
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

/// The entries that typing them all would leave, in the order in which they would be stored.
fn arrange(
    source: &Source,
    layout: &Layout,
    cells: &[Vec<Cell>],
    log: &mut Log,
) -> Result<Vec<usize>, Diagnostic> {
    if layout.untouched
        && let Some([_, late]) = layout
            .entries
            .array_windows()
            .find(|[first, second]| first.number >= second.number)
    {
        let message = format!(
            "line {} is out of order, and stays so because petcat wrote this file",
            late.number
        );
        log.warn(
            source
                .at(late.span.clone(), message)
                .hint("remove the title line to have the lines sorted"),
        )?;
    }
    if layout.untouched || layout.header.verbatim {
        return Ok((0..cells.len()).collect());
    }
    let mut kept = BTreeMap::new();
    for (index, Entry { number, span, .. }) in layout.entries.iter().enumerate() {
        let mut warn = |message: String| log.warn(source.at(span.clone(), message));
        if cells[index].is_empty() {
            if kept.remove(number).is_none() {
                warn(format!(
                    "a number alone deletes its line, so there is no line {number}"
                ))?;
            }
        } else if let Some(earlier) = kept.insert(*number, index) {
            let earlier = source.line_at(layout.entries[earlier].span.start);
            warn(format!(
                "line number {number} is used twice; this replaces line {earlier} of the file"
            ))?;
        }
    }
    Ok(kept.into_values().collect())
}

fn check_size(
    source: &Source,
    layout: &Layout,
    program: &Program,
    kept: &[usize],
    log: &mut Log,
) -> Result<(), Diagnostic> {
    if program.lines.is_empty() && !layout.header.verbatim {
        return Err(match log.first() {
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
            log.warn(at(message).hint("split it in two"))?;
        }
    }
    if program.size() > memory {
        return Err(Diagnostic::new(
            "the program is too big: it runs past the end of memory",
        ));
    }
    Ok(())
}
