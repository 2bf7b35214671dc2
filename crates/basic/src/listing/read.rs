//! Takes a file through the reader's stages.

use std::sync::OnceLock;

use super::Listing;
use super::brackets::Brackets;
use super::capitals::{Evidence, Verdict};
use super::case::{Case, Reading};
use super::codes::{Expander, Notation};
use super::file::{ListingFile, Text};
use super::layout::Layout;
use super::log::Log;
use super::places::{Place, Places};
use super::storage::{arrange, check_size};
use super::symbols::Symbols;
use super::tokenise::{Style, Tokenised, Tokeniser, tokenise_all};
use crate::code::Code;
use crate::diagnostic::{Diagnostic, Severity};
use crate::petscii::{RETURN, SHIFT};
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
    let file = ListingFile::decode(bytes);
    let mut log = Log::default();
    let layout = Layout::of(&file, &mut log)?;
    let (program, _) = read_program(&file, &layout, case, &mut log)?;
    Ok(Listing {
        program,
        warnings: log.in_file_order(),
        file,
        case,
        places: OnceLock::new(),
    })
}

/// Reads a file again, to find where each token came from. Most uses of a listing never ask.
pub(super) fn places(file: &ListingFile, case: Option<Case>) -> Result<Places, Diagnostic> {
    let log = &mut Log::default();
    let layout = Layout::of(file, log)?;
    let (program, Choices { style, kept }) = read_program(file, &layout, case, log)?;
    let mut tokeniser = Tokeniser::new(file, &style);
    let mut places: Vec<Place> = (layout.entries.iter())
        .map(|entry| Place::new(entry, tokeniser.spans(&entry.text)))
        .collect();
    for (index, line) in kept.into_iter().zip(program.lines) {
        places[index].stored = Some(line);
    }
    Ok(Places::new(places))
}

/// The PETSCII for keys written as inside a listing's string, where a newline is RETURN.
///
/// Letters of either case are plain, so that `Yes` and `run` both do what is meant.
pub fn keys(text: &str) -> Result<Vec<u8>, Diagnostic> {
    read_keys(text).map_err(|error| Diagnostic {
        // A single line is often part of a file, whose reader knows its real place.
        location: error.location.filter(|_| text.contains('\n')),
        ..error
    })
}

fn read_keys(text: &str) -> Result<Vec<u8>, Diagnostic> {
    within_limit(text.len())?;
    let file = ListingFile::new(text);
    let (log, style) = (&mut Log::default(), Style::of(&file));
    let (text, mut symbols) = (Text::new(&file, file.text()), Symbols::default());
    Expander::new(&file, &style.notation).expand(&text, &mut symbols, log)?;
    let (tokeniser, symbols) = (Tokeniser::new(&file, &style), symbols.all(&text));
    let key = |index| {
        let symbol = symbols.get(index);
        match &file.text()[symbol.span.clone()] {
            "\n" => Ok(RETURN),
            _ => tokeniser.key(&symbol, Zone::String, false, log),
        }
    };
    let keys = (0..symbols.plain.len()).map(key).collect();
    log.first_error().and(keys)
}

fn within_limit(length: usize) -> Result<(), Diagnostic> {
    if length > MAX_BYTES {
        let message = format!(
            "too big for a listing: the limit is {} MiB",
            MAX_BYTES >> 20
        );
        return Err(Diagnostic::new(Code::TooBig, message));
    }
    Ok(())
}

/// How a file was tokenised, and which of its entries became the program's lines.
struct Choices {
    style: Style,
    kept: Vec<usize>,
}

fn read_program(
    file: &ListingFile,
    layout: &Layout,
    case: Option<Case>,
    log: &mut Log,
) -> Result<(Program, Choices), Diagnostic> {
    let header = &layout.header;
    let texts = || (layout.entries.iter()).map(|entry| (entry.number, &entry.text));
    let mut all = tokenise_all(file, style_of(file, layout, log)?, texts, log)?;
    let stated = case.or(header.case);
    let usual = if header.titled {
        Case::Lower
    } else {
        Case::Upper
    };
    let reading = stated.map_or_else(|| Reading::of(&all, usual), Reading::all);
    all.capitals
        .retain(|run| reading.of_zone(run.zone) == Case::Lower);
    let kept = arrange(file, layout, &all.lines, log)?;
    all.keep(&kept);

    let mut verdict = Verdict::default();
    if stated.is_none() && !header.titled && all.capitals.iter().any(|run| run.zone != Zone::Remark)
    {
        let written: Vec<Line> = (0..kept.len()).map(|index| all.as_written(index)).collect();
        let evidence = Evidence {
            plain: &all.lines,
            written: &written,
            reading,
            looks_generated: layout.has_petcat_numbers,
        };
        verdict = evidence.verdict();
    }
    for (piece, note) in verdict.notes.drain(..) {
        let spans = Tokeniser::new(file, &all.style).spans(&layout.entries[kept[piece.line]].text);
        let spans = &spans[piece.tokens()];
        let span = spans[0].start..spans[spans.len() - 1].end;
        log.add(Severity::Note, note.at(file.locate(span)))?;
    }
    shift_capitals(&mut all, &verdict);

    let program = Program {
        start: header.start.unwrap_or(Program::START),
        lines: all.lines,
        tail: header.tail.clone().unwrap_or(Program::END_MARK.to_vec()),
        wrong_links: header.links.clone(),
    };
    check_size(file, layout, &program, &kept, log)?;
    let style = all.style;
    Ok((program, Choices { style, kept }))
}

/// Shifts the capitals that are left, but for those that the verdict makes plain.
fn shift_capitals(all: &mut Tokenised, verdict: &Verdict) {
    if verdict.everywhere {
        return;
    }
    let mut pieces = verdict.pieces.clone();
    pieces.sort();
    for run in &all.capitals {
        // A piece is a whole string or item, or ends at punctuation, so it never splits a run.
        let before = pieces.partition_point(|piece| {
            (piece.line, piece.tokens().start) <= (run.line, run.tokens.start)
        });
        let mut nearest = pieces[..before].iter().rev().take(2);
        if !nearest
            .any(|piece| piece.line == run.line && piece.tokens().contains(&run.tokens.start))
        {
            let letters = &mut all.lines[run.line].tokens[run.tokens.clone()];
            letters.iter_mut().for_each(|letter| *letter |= SHIFT);
        }
    }
}

/// The notation that a file shows itself to be in.
fn style_of(file: &ListingFile, layout: &Layout, log: &mut Log) -> Result<Style, Diagnostic> {
    let header = &layout.header;
    let is_generated = header.is_generated();
    let texts = || layout.entries.iter().map(|entry| &entry.text);
    let brackets = Brackets::of(file, header, texts(), log)?;
    let has_gazette_keys =
        || file.text().contains('[') && texts().any(|text| Notation::has_gazette_key(text));
    Ok(Style {
        notation: Notation {
            brackets,
            gazette: !is_generated && (layout.has_checksums || has_gazette_keys()),
        },
        apostrophe_comments: !is_generated
            && file.text().contains('\'')
            && (layout.has_apostrophe_lines || texts().any(|text| has_c64list_code(text))),
        keep_spaces: layout.untouched,
        ..Style::of(file)
    })
}

/// Whether a line spells a code as only C64List does.
fn has_c64list_code(text: &str) -> bool {
    let repeats = |code: &str| {
        code.rsplit_once(':')
            .is_some_and(|(_, count)| count.parse::<u8>().is_ok())
    };
    let mut codes = text
        .split('{')
        .skip(1)
        .filter_map(|rest| Some(rest.split_once('}')?.0));
    codes.any(|code| code.starts_with("rvrs") || code.starts_with("lt.") || repeats(code))
}
