//! Expands the codes in braces and square brackets, with their repeats.

use std::ops::Range;

use super::log::Log;
use super::names;
use super::source::{Source, Text};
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

/// One character of a line, before it is known whether it is in code, a string or a remark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Value {
    /// Written as itself.
    Character(char),
    /// A named code: it acts as that key would when typed.
    Key(u8),
    /// A code in decimal: as `Key`, but it may stand for a token.
    Decimal(u8),
    /// A code in hex or binary: exactly this byte, and never part of a keyword.
    Exact(u8),
}

#[derive(Clone, Debug)]
pub(super) struct Symbol {
    pub value: Value,
    /// Where it is in the source.
    pub span: Range<usize>,
}

/// The forms of code that one file uses.
#[derive(Clone, Copy, Default)]
pub(super) struct Notation {
    /// `[CLEAR]` and `[3"[DOWN]"]`.
    brackets: bool,
    /// `[<A>]` for Commodore-A, and `_A_` for Shift-A.
    gazette: bool,
}

impl Notation {
    /// Brackets and underscores are ordinary text unless a file shows otherwise.
    pub fn of(text: &str) -> Self {
        let bracketed = || {
            text.split('[')
                .skip(1)
                .filter_map(|rest| Some(rest.split_once(']')?.0))
        };
        let is_sign = |inner: &str| {
            let counted = split_count(inner).is_some_and(|(_, name)| {
                ["UP", "DOWN", "LEFT", "RIGHT", "SPACES"].contains(&name.trim())
            });
            let named = ["CLEAR", "CLR", "HOME", "DOWN", "RVSON"];
            counted || named.iter().any(|name| inner.eq_ignore_ascii_case(name))
        };
        let has_repeat = text
            .match_indices('[')
            .any(|(at, _)| quoted_repeat(&text[at..]).is_some());
        Self {
            brackets: has_repeat || bracketed().any(is_sign),
            gazette: bracketed().any(|inner| gazette_key(inner).is_some())
                || text
                    .lines()
                    .any(|line| super::shape::checksum(line).is_some()),
        }
    }
}

pub(super) struct Expander<'a> {
    source: &'a Source,
    notation: Notation,
    log: &'a mut Log,
    room: usize,
}

/// A code that was found at the start of some text.
struct Code {
    length: usize,
    value: Value,
    count: usize,
}

impl<'a> Expander<'a> {
    pub fn new(source: &'a Source, notation: Notation, log: &'a mut Log) -> Self {
        Self {
            source,
            notation,
            log,
            room: MAX_SYMBOLS,
        }
    }

    /// A brace that starts no known code stays a character: whether that matters depends on its zone.
    pub fn expand(&mut self, text: &Text) -> Result<Vec<Symbol>, Diagnostic> {
        let mut symbols = Vec::with_capacity(text.len());
        let mut at = 0;
        while let Some(character) = text[at..].chars().next() {
            let code = self.notation.code(&text[at..]).unwrap_or_else(|| Code {
                length: character.len_utf8(),
                value: Value::Character(character),
                count: 1,
            });
            let written = &text[at..at + code.length];
            let span = text.span(at..at + code.length);
            at += code.length;
            if code.count > MAX_REPEAT {
                let message = format!("a code can be repeated at most {MAX_REPEAT} times");
                return Err(self.source.at(span, message));
            }
            self.room = self.room.checked_sub(code.count).ok_or_else(|| {
                self.source
                    .at(span.clone(), "the program is too big for BASIC's memory")
            })?;
            if let Some(letter) = lone_letter(written) {
                let message = format!("{written} is read as Control-{letter}, as in COMPUTE!");
                let hint = format!("write {{ctrl {letter}}} or {{shift {letter}}} to be sure");
                self.log
                    .warn(self.source.at(span.clone(), message).hint(hint))?;
            }
            symbols.extend(std::iter::repeat_n(
                Symbol {
                    value: code.value,
                    span,
                },
                code.count,
            ));
        }
        Ok(symbols)
    }
}

impl Notation {
    fn code(self, text: &str) -> Option<Code> {
        let (inner, (value, count)) = match text.as_bytes() {
            [b'{', ..] => {
                let inner = enclosed(text, '}')?;
                (inner, braced(inner)?)
            }
            [b'[', ..] => {
                if let Some(repeat) = quoted_repeat(text).filter(|_| self.brackets) {
                    return Some(repeat);
                }
                let inner = enclosed(text, ']')?;
                let gazette = gazette_key(inner).filter(|_| self.gazette);
                (
                    inner,
                    gazette.or_else(|| counted(inner, key).filter(|_| self.brackets))?,
                )
            }
            [b'_', b'A'..=b'Z', b'_', ..] if self.gazette => {
                (&text[1..2], (key(&format!("shift {}", &text[1..2]))?, 1))
            }
            _ => return None,
        };
        Some(Code {
            length: inner.len() + 2,
            value,
            count,
        })
    }
}

/// What lies between the first byte of `text` and the next `closer`.
fn enclosed(text: &str, closer: char) -> Option<&str> {
    Some(
        text[1..text.floor_char_boundary(MAX_CODE)]
            .split_once(closer)?
            .0,
    )
}

/// Ahoy!'s `[4"[UP]"]` or `[9" "]`.
fn quoted_repeat(text: &str) -> Option<Code> {
    let near = &text[1..text.floor_char_boundary(MAX_CODE)];
    let (count, rest) = split_count(near)?;
    let (quoted, after) = rest.strip_prefix('"')?.split_once("\"]")?;
    let value = match quoted
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'))
    {
        Some(name) => key(name)?,
        None => literal(quoted)?,
    };
    Some(Code {
        length: 1 + near.len() - after.len(),
        value,
        count,
    })
}

/// Gazette's `<A>`, with any count before or inside the angle brackets.
fn gazette_key(inner: &str) -> Option<(Value, usize)> {
    let (before, rest) = inner.strip_suffix('>')?.split_once('<')?;
    let commodore = |name: &str| key(&format!("cbm {}", name.trim()));
    match before.trim() {
        "" => counted(rest, commodore),
        count => Some((commodore(rest)?, whole_count(count)?)),
    }
}

fn braced(inner: &str) -> Option<(Value, usize)> {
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
fn counted(text: &str, item: impl Fn(&str) -> Option<Value>) -> Option<(Value, usize)> {
    item(text).map(|value| (value, 1)).or_else(|| {
        let (count, name) = split_count(text.trim_start())?;
        Some((item(name).or_else(|| item(name.strip_prefix('*')?))?, count))
    })
}

/// The number that `text` starts with, and the rest. One too big to hold becomes the biggest.
fn split_count(text: &str) -> Option<(usize, &str)> {
    let rest = text.trim_start_matches(|character: char| character.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    (!digits.is_empty()).then(|| (digits.parse().unwrap_or(usize::MAX), rest))
}

fn whole_count(text: &str) -> Option<usize> {
    split_count(text).and_then(|(count, rest)| rest.is_empty().then_some(count))
}

fn key(name: &str) -> Option<Value> {
    names::code(name).map(Value::Key)
}

fn literal(text: &str) -> Option<Value> {
    text.parse().ok().map(Value::Character)
}

fn letter(text: &str) -> Option<char> {
    text.trim().parse().ok().filter(char::is_ascii_alphabetic)
}

/// The letter of a code such as `{A}` or `{3 A}`, on whose meaning publishers disagree.
fn lone_letter(written: &str) -> Option<char> {
    let inner = written.strip_prefix('{')?.strip_suffix('}')?;
    letter(split_count(inner).map_or(inner, |(_, rest)| rest))
}

fn number(text: &str) -> Option<Value> {
    let in_radix = |(prefix, radix)| u8::from_str_radix(text.strip_prefix(prefix)?, radix).ok();
    let exact = [("$", 16), ("0x", 16), ("%", 2), ("0b", 2)]
        .into_iter()
        .find_map(in_radix);
    let decimal = || whole_count(text).and_then(|number| u8::try_from(number).ok());
    exact
        .map(Value::Exact)
        .or_else(|| decimal().map(Value::Decimal))
}

/// Explains the brace at `span`, which starts no known code.
pub(super) fn unknown(source: &Source, span: Range<usize>) -> Diagnostic {
    let rest = &source.text()[span.start..];
    let rest = rest[..rest.floor_char_boundary(MAX_CODE)]
        .lines()
        .next()
        .unwrap_or_default();
    if let Some(refusal) = c64list_directive(source, rest) {
        return refusal;
    }
    let inner = rest.get(1..).unwrap_or_default();
    let name = inner.split(['}', '{', '"']).next().unwrap_or_default();
    if !inner[name.len()..].starts_with('}') {
        let name = name.split([')', ']']).next().unwrap_or_default();
        return source
            .about(&rest[..name.len() + 1], "this code has no closing brace")
            .hint(format!(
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
    source
        .about(written, format!("unknown code {written}"))
        .hint(hint)
}

/// Refuses the label or directive of C64List's that `text` starts with.
pub(super) fn c64list_directive(source: &Source, text: &str) -> Option<Diagnostic> {
    let (word, _) = text.strip_prefix('{')?.split_once([':', '}'])?;
    let known = C64LIST_DIRECTIVES
        .iter()
        .any(|directive| word.trim().eq_ignore_ascii_case(directive));
    (known && !text.starts_with("{}")).then(|| {
        let written = text.split_inclusive('}').next().unwrap_or(text);
        source
            .about(
                written,
                "this is a C64List label or directive, which is not supported",
            )
            .hint("build a .prg with C64List and open that")
    })
}
