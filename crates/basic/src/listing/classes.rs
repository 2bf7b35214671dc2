//! What each part of a listing's text is, for colouring it. Each line is judged by itself, so that
//! half-typed text spoils no other.

use std::collections::HashSet;
use std::ops::Range;

use super::brackets::Brackets;
use super::directives::{Header, is_comment};
use super::file::{ListingFile, Text};
use super::jumps::{label, targets};
use super::log::Log;
use super::read::MAX_BYTES;
use super::shape::numbered;
use super::symbols::Spelling;
use super::tokenise::{Style, Tokeniser, tokenise_all};
use crate::keyword::{self, MINUS, PLUS, REM};
use crate::petscii::PI;
use crate::program::{Line, Zone};
use crate::syntax::line_references;

/// What a span of a listing is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Class {
    /// The number that starts a line.
    LineNumber,
    /// A line number in a jump.
    Target,
    /// A label, where it is defined or in a jump.
    Label,
    /// A keyword, however it is abbreviated, with its token: see [`keyword::spelling`].
    Keyword(u8),
    /// One of `+ - * / ^ < = >`.
    Operator,
    /// A number in code.
    Number,
    /// A variable's or a function's name.
    Variable,
    /// Text between quotes, with the quotes.
    String,
    /// A code such as `{clr}`, with its PETSCII.
    Code(u8),
    /// DATA outside quotes.
    Data,
    /// A REM with its text, a comment or a directive.
    Remark,
}

/// The spans of `text` that have a class, in order. Spaces and punctuation in code have none.
///
/// ```
/// use breadbin_basic::listing::{Class, classes};
///
/// let spans = classes("10 x=\"{clr}");
/// assert_eq!(spans[0], (0..2, Class::LineNumber));
/// assert_eq!(spans[4], (6..11, Class::Code(147)));
/// ```
pub fn classes(text: &str) -> Vec<(Range<usize>, Class)> {
    let file = ListingFile::new(&text[..text.floor_char_boundary(MAX_BYTES)]);
    let mut classes = vec![None; file.text().len()];
    let mut paint = |span: Range<usize>, class| classes[span].fill(Some(class));

    let lines = || file.text().split('\n').map(str::trim_start);
    let jumps = |line: &str| targets(line).into_iter().map(|target| target.name);
    let jumped_to: HashSet<String> = lines()
        .flat_map(|line| jumps(line).map(|name| line[name].to_ascii_lowercase()))
        .collect();
    let (mut header, mut labels, mut texts) = (Header::default(), HashSet::new(), Vec::new());
    for line in lines() {
        let statements = if let Some(own) = numbered(line) {
            paint(file.span_of(own.digits), Class::LineNumber);
            own.rest
        } else if is_comment(line) {
            paint(file.span_of(line), Class::Remark);
            // A wrong directive is for the reader to report.
            header
                .read(&file, line.trim_end(), &mut Log::default())
                .ok();
            continue;
        } else if let Some((name, rest)) = label(line)
            && (rest.trim().is_empty() || jumped_to.contains(&name.to_ascii_lowercase()))
        {
            paint(file.span_of(name), Class::Label);
            labels.insert(name.to_ascii_lowercase());
            rest
        } else {
            line
        };
        texts.push(Text::new(&file, statements));
    }

    let style = style(&file, &header, &texts);
    let (mut tokeniser, mut log) = (Tokeniser::new(&file, &style), Log::default());
    for text in &texts {
        let (mut line, mut spans) = (
            Line {
                number: 0,
                tokens: Vec::new(),
            },
            Vec::new(),
        );
        let mut before = None;
        let outcome = tokeniser.line(text, &mut log, |byte, zone, written| {
            before = class_of(byte, zone, written, before, line.tokens.last().copied());
            before.inspect(|&class| paint(written.span(), class));
            line.tokens.push(byte);
            spans.push(written.span());
        });
        if outcome.is_err() && log.is_full() {
            break;
        }
        for reference in line_references(&line) {
            (spans[reference.tokens].iter()).for_each(|span| paint(span.clone(), Class::Target));
        }
        for name in
            jumps(text).filter(|name| labels.contains(&text[name.clone()].to_ascii_lowercase()))
        {
            paint(text.span(name), Class::Label);
        }
    }

    let mut end = 0;
    let runs = classes.chunk_by(PartialEq::eq).filter_map(|run| {
        end += run.len();
        Some((file.in_original(end - run.len()..end), run[0]?))
    });
    runs.collect()
}

/// The file's notation, as far as it can be told from lines that may be half typed.
fn style(file: &ListingFile, header: &Header, texts: &[Text]) -> Style {
    let log = &mut Log::default();
    let mut style = Style::of(file);
    style.notation.brackets = Brackets::of(file, header, texts.iter(), log).unwrap_or_default();
    let all = tokenise_all(
        file,
        style.clone(),
        || texts.iter().map(|text| (0, text)),
        log,
    );
    all.map_or(style, |all| all.style)
}

/// The class of one token, given the class and the byte of the one before it.
fn class_of(
    byte: u8,
    zone: Zone,
    written: Spelling,
    before: Option<Class>,
    last: Option<u8>,
) -> Option<Class> {
    let is_in = |class| before == Some(class);
    Some(match (zone, byte) {
        (Zone::Remark, _) | (Zone::Code, REM) => Class::Remark,
        _ if written.plain.len() == 1 && written.character().is_none() => Class::Code(byte),
        (Zone::String | Zone::DataString, _) | (_, b'"') => Class::String,
        (Zone::Data, b':') => return None,
        (Zone::Data, _) => Class::Data,
        (_, b'E') if is_in(Class::Number) => Class::Number,
        (_, PLUS | MINUS) if is_in(Class::Number) && last == Some(b'E') => Class::Number,
        (_, b'0'..=b'9' | b'$' | b'%') if is_in(Class::Variable) => Class::Variable,
        (_, b'0'..=b'9' | b'.' | PI) => Class::Number,
        (_, b'A'..=b'Z') => Class::Variable,
        _ if keyword::spelling(byte)?.len() == 1 => Class::Operator,
        _ => Class::Keyword(byte),
    })
}
