//! Expands the codes in braces and square brackets, with their repeats.

use std::collections::BTreeMap;
use std::ops::Range;

use super::brackets::Brackets;
use super::file::{ListingFile, Text};
use super::log::Log;
use super::names;
use super::symbols::{Meaning, Symbol, Symbols};
use crate::byte_set::is_among;
use crate::code::Code;
use crate::diagnostic::Diagnostic;

/// No string or line holds more than this.
const MAX_REPEAT: usize = 255;
/// Longer than any code, so the search for a closing brace can stop here.
const MAX_CODE: usize = 48;
/// Far more than fits in memory; a listing's repeats cannot expand without bound.
const MAX_SYMBOLS: usize = 1 << 19;

/// What C64List writes in braces to steer its converter.
const C64LIST_DIRECTIVES: [&str; 17] = [
    "",
    "include",
    "uses",
    "ifdef",
    "ifndef",
    "endif",
    "def",
    "quoter",
    "alpha",
    "asm",
    "number",
    "step",
    "nice",
    "renumber",
    "crunch",
    "remremoval",
    "loadaddr",
];

/// The forms of code that one file uses. Brackets and underscores are otherwise ordinary text.
#[derive(Clone, Default)]
pub(super) struct Notation {
    /// `[CLEAR]` and `[3"[DOWN]"]`.
    pub brackets: Brackets,
    /// `[<A>]` for Commodore-A, and `_A_` for Shift-A.
    pub gazette: bool,
}

impl Notation {
    pub fn has_gazette_key(text: &str) -> bool {
        (text.match_indices('[')).any(|(at, _)| gazette_code(&text[at..]).is_some())
    }
}

/// A code that was found at the start of some text.
#[derive(Clone, Copy)]
pub(super) struct Expansion {
    /// How many bytes spell it.
    pub length: usize,
    meaning: Meaning,
    count: usize,
}

impl Expansion {
    /// For `inner` with a sign on each side.
    fn around(inner: &str, (meaning, count): (Meaning, usize)) -> Self {
        Self {
            length: inner.len() + 2,
            meaning,
            count,
        }
    }
}

pub(super) struct Expander<'a> {
    file: &'a ListingFile,
    notation: &'a Notation,
    room: usize,
    /// The names in braces that have been met. A listing uses the same few again and again.
    known: BTreeMap<String, Expansion>,
}

impl<'a> Expander<'a> {
    pub fn new(file: &'a ListingFile, notation: &'a Notation) -> Self {
        Self {
            file,
            notation,
            room: MAX_SYMBOLS,
            known: BTreeMap::new(),
        }
    }

    /// Adds the symbols of `text`. A brace that starts no known code stays a character: whether
    /// that matters depends on its zone.
    pub fn expand(
        &mut self,
        text: &Text,
        symbols: &mut Symbols,
        log: &mut Log,
    ) -> Result<(), Diagnostic> {
        let mut at = 0;
        loop {
            at = self.ordinary_run(text, at, symbols);
            let Some(character) = text[at..].chars().next() else {
                return Ok(());
            };
            let code = self.code(text, at).unwrap_or(Expansion {
                length: character.len_utf8(),
                meaning: Meaning::Character(character),
                count: 1,
            });
            let written = &text[at..at + code.length];
            let span = text.span(at..at + code.length);
            at += code.length;
            if code.count > MAX_REPEAT {
                let message = format!("a code can be repeated at most {MAX_REPEAT} times");
                return Err(self.file.at(span, Code::TooBig, message));
            }
            self.room = self.room.checked_sub(code.count).ok_or_else(|| {
                self.file.at(
                    span.clone(),
                    Code::TooBig,
                    "the program is too big for BASIC's memory",
                )
            })?;
            if let Some(letter) = lone_letter(written) {
                let message = format!("{written} is read as Control-{letter}, as in COMPUTE!");
                let hint = format!("write {{ctrl {letter}}} or {{shift {letter}}} to be sure");
                log.warn(
                    self.file
                        .at(span.clone(), Code::AmbiguousCode, message)
                        .with_hint(hint),
                )?;
            }
            let meaning = code.meaning;
            symbols.push_repeated(Symbol { meaning, span }, code.count);
        }
    }

    /// Adds the plain characters from `start` on that can begin no code, and says where they end.
    fn ordinary_run(&mut self, text: &Text, start: usize, symbols: &mut Symbols) -> usize {
        let is_ordinary = |byte: &&u8| is_among!(**byte, b' '..=b'Z' | b'a'..=b'z');
        let rest = &text.as_bytes()[start..];
        let length = rest.iter().take_while(is_ordinary).count().min(self.room);
        self.room -= length;
        symbols.push_ordinary(text, start..start + length);
        start + length
    }

    /// The code at this offset in `text`, if one starts there.
    fn code(&mut self, text: &Text, at: usize) -> Option<Expansion> {
        let rest = &text[at..];
        match rest.as_bytes() {
            [b'{', ..] => {
                let inner = enclosed(rest, '}')?;
                self.known.get(inner).copied().or_else(|| {
                    let code = Expansion::around(inner, braced(inner)?);
                    self.known.insert(inner.to_owned(), code);
                    Some(code)
                })
            }
            [b'[', ..] => {
                let is_code = self.notation.brackets.is_code(text.span(at..at + 1).start);
                let gazette = self.notation.gazette.then(|| gazette_code(rest)).flatten();
                gazette
                    .or_else(|| is_code.then(|| quoted_repeat(rest).or_else(|| bracketed(rest)))?)
            }
            [b'_', b'A'..=b'Z', b'_', ..] if self.notation.gazette => {
                let letter = &rest[1..2];
                Some(Expansion::around(
                    letter,
                    (key(&format!("shift {letter}"))?, 1),
                ))
            }
            _ => None,
        }
    }
}

/// Ahoy!'s `[DOWN]` or COMPUTE!'s `[3 DOWN]`.
pub(super) fn bracketed(text: &str) -> Option<Expansion> {
    let inner = text.starts_with('[').then(|| enclosed(text, ']'))??;
    Some(Expansion::around(inner, counted(inner, key)?))
}

fn gazette_code(text: &str) -> Option<Expansion> {
    let inner = enclosed(text, ']')?;
    Some(Expansion::around(inner, gazette_key(inner)?))
}

/// What lies between the first byte of `text` and the next `closer`.
fn enclosed(text: &str, closer: char) -> Option<&str> {
    let near = &text[1..text.floor_char_boundary(MAX_CODE)];
    let (end, _) = near.char_indices().find(|&(_, found)| found == closer)?;
    Some(&near[..end])
}

/// Ahoy!'s `[4"[UP]"]` or `[9" "]`.
pub(super) fn quoted_repeat(text: &str) -> Option<Expansion> {
    let near = text[..text.floor_char_boundary(MAX_CODE)].strip_prefix('[')?;
    let (count, rest) = split_count(near)?;
    let (quoted, after) = rest.strip_prefix('"')?.split_once("\"]")?;
    let meaning = match quoted
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'))
    {
        Some(name) => key(name)?,
        None => literal(quoted)?,
    };
    Some(Expansion {
        length: 1 + near.len() - after.len(),
        meaning,
        count,
    })
}

/// Gazette's `<A>`, with any count before or inside the angle brackets.
fn gazette_key(inner: &str) -> Option<(Meaning, usize)> {
    let (before, rest) = inner.strip_suffix('>')?.split_once('<')?;
    let commodore = |name: &str| key(&format!("cbm {}", name.trim()));
    match before.trim() {
        "" => counted(rest, commodore),
        count => Some((commodore(rest)?, whole_count(count)?)),
    }
}

fn braced(inner: &str) -> Option<(Meaning, usize)> {
    let item = |name: &str| number(name.trim()).or_else(|| key(name));
    let with_suffix = || {
        let (name, count) = inner.rsplit_once(['*', ':'])?;
        Some((
            item(name).or_else(|| literal(name))?,
            whole_count(count.trim())?,
        ))
    };
    let control = |name: &str| key(&format!("ctrl {}", letter(name)?));
    with_suffix().or_else(|| counted(inner, |name| item(name).or_else(|| control(name))))
}

/// An item alone, or after a magazine's count, as in `3 DOWN` or `3*DOWN`.
fn counted(text: &str, item: impl Fn(&str) -> Option<Meaning>) -> Option<(Meaning, usize)> {
    item(text).map(|meaning| (meaning, 1)).or_else(|| {
        let (count, name) = split_count(text.trim_start())?;
        Some((item(name).or_else(|| item(name.strip_prefix('*')?))?, count))
    })
}

/// The number that `text` starts with, and the rest. One too big to hold becomes the biggest.
pub(super) fn split_count(text: &str) -> Option<(usize, &str)> {
    let rest = text.trim_start_matches(|character: char| character.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    (!digits.is_empty()).then(|| (digits.parse().unwrap_or(usize::MAX), rest))
}

fn whole_count(text: &str) -> Option<usize> {
    split_count(text).and_then(|(count, rest)| rest.is_empty().then_some(count))
}

fn key(name: &str) -> Option<Meaning> {
    names::code(name).map(Meaning::Key)
}

fn literal(text: &str) -> Option<Meaning> {
    text.parse().ok().map(Meaning::Character)
}

fn letter(text: &str) -> Option<char> {
    text.trim().parse().ok().filter(char::is_ascii_alphabetic)
}

/// The letter of a code such as `{A}` or `{3 A}`, on whose meaning publishers disagree.
fn lone_letter(written: &str) -> Option<char> {
    let inner = written.strip_prefix('{')?.strip_suffix('}')?;
    letter(split_count(inner).map_or(inner, |(_, rest)| rest))
}

fn number(text: &str) -> Option<Meaning> {
    let in_radix = |(prefix, radix)| u8::from_str_radix(text.strip_prefix(prefix)?, radix).ok();
    let exact = [("$", 16), ("0x", 16), ("%", 2), ("0b", 2)]
        .into_iter()
        .find_map(in_radix);
    let decimal = || whole_count(text).and_then(|number| u8::try_from(number).ok());
    exact
        .map(Meaning::Exact)
        .or_else(|| decimal().map(Meaning::Decimal))
}

/// Explains the brace at `span`, which starts no known code.
pub(super) fn unknown(file: &ListingFile, span: Range<usize>) -> Diagnostic {
    let rest = &file.text()[span.start..];
    let rest = rest[..rest.floor_char_boundary(MAX_CODE)]
        .lines()
        .next()
        .unwrap_or_default();
    if let Some(refusal) = c64list_directive(file, rest) {
        return refusal;
    }
    let inner = rest.get(1..).unwrap_or_default();
    let name = inner.split(['}', '{', '"']).next().unwrap_or_default();
    if !inner[name.len()..].starts_with('}') {
        let name = name.split([')', ']']).next().unwrap_or_default();
        return file
            .about(
                &rest[..name.len() + 1],
                Code::UnknownCode,
                "this code has no closing brace",
            )
            .with_hint(format!(
                "the nearest known code is {{{}}}",
                names::nearest(name)
            ));
    }
    let written = &rest[..name.len() + 2];
    let bare = name
        .trim_matches(|character: char| character.is_ascii_digit() || "*: ".contains(character));
    let hint = if bare.is_empty() {
        "a number in braces is a byte, 0 to 255".to_owned()
    } else {
        format!("the nearest known code is {{{}}}", names::nearest(bare))
    };
    file.about(
        written,
        Code::UnknownCode,
        format!("unknown code {written}"),
    )
    .with_hint(hint)
}

/// Refuses the label or directive of C64List's that `text` starts with.
pub(super) fn c64list_directive(file: &ListingFile, text: &str) -> Option<Diagnostic> {
    let (word, _) = text.strip_prefix('{')?.split_once([':', '}'])?;
    let known = C64LIST_DIRECTIVES
        .iter()
        .any(|directive| word.trim().eq_ignore_ascii_case(directive));
    (known && !text.starts_with("{}")).then(|| {
        let written = text.split_inclusive('}').next().unwrap_or(text);
        file.about(
            written,
            Code::Unsupported,
            "this is a C64List label or directive, which is not supported",
        )
        .with_hint("build a .prg with C64List and open that")
    })
}
