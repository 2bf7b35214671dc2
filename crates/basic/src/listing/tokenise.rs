//! Turns a line's symbols into tokens as the machine would, leaving letter case open.

use std::ops::Range;

use super::characters::{self, before_typesetting, before_windows, is_curly_quote};
use super::codes::{self, Symbol, Value};
use super::log::Log;
use super::source::Source;
use crate::diagnostic::{Diagnostic, Severity};
use crate::keyword::{self, PRINT};
use crate::petscii::{PI, PI_KEY, SHIFT, SHIFT_SPACE, is_shifted_letter};
use crate::program::Zone;

/// The code that some editors write for pi, which prints as pi but is not BASIC's.
const PRINTED_PI: u8 = 126;
/// What ends each page in text from a printer or a PDF.
const FORM_FEED: char = '\x0c';

/// One byte of a tokenised line, with how it was written.
#[derive(Clone, Debug)]
pub(super) struct Cell {
    /// A letter here is unshifted, whatever its case.
    pub byte: u8,
    pub zone: Zone,
    pub span: Range<usize>,
    pub small_letters: u8,
    /// Not counting the one that completes an abbreviation.
    pub capitals: u8,
    pub abbreviated: bool,
}

/// How one file is tokenised.
#[derive(Clone, Copy)]
pub(super) struct Tokeniser<'a> {
    pub source: &'a Source,
    /// Whether a capital after small letters completes a keyword.
    pub abbreviations: bool,
    /// Whether an apostrophe in code starts a comment, as in C64List.
    pub apostrophe_comments: bool,
    /// Whether the file is known to hold raw PETSCII.
    pub raw_petscii: bool,
    /// Whether spaces at either end of a line belong to it.
    pub keep_spaces: bool,
}

impl<'a> Tokeniser<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self {
            source,
            abbreviations: false,
            apostrophe_comments: false,
            raw_petscii: characters::holds_raw_petscii(source.text()),
            keep_spaces: false,
        }
    }

    pub fn line(&self, mut symbols: &[Symbol], log: &mut Log) -> Result<Vec<Cell>, Diagnostic> {
        let mut cells = Vec::with_capacity(symbols.len());
        let mut zone = Zone::Code;
        // Spaces written as such are padding until something follows them.
        let mut meant = 0;
        let mut opened_curly = false;
        while let [symbol, ..] = symbols {
            let character = symbol.character();
            if zone == Zone::Code && self.apostrophe_comments && character == Some('\'') {
                break;
            }
            let keyword = (zone == Zone::Code)
                .then(|| self.keyword(symbols))
                .flatten();
            let (byte, length) = match keyword {
                Some(found) => found,
                None => (self.byte(symbol, zone, opened_curly, log)?, 1),
            };
            let (written, rest) = symbols.split_at(length);
            let cell = Cell::new(byte, zone, written);
            if !zone.is_string() {
                opened_curly = character.is_some_and(is_curly_quote);
            }
            let padding =
                !zone.is_string() && character.is_some_and(char::is_whitespace) && byte == b' ';
            cells.push(cell);
            if !padding || self.keep_spaces {
                meant = cells.len();
            }
            zone = zone.after(byte);
            symbols = rest;
        }
        cells.truncate(meant);
        Ok(cells)
    }

    /// The token for the keyword that `symbols` start with, and how many of them spell it.
    fn keyword(&self, symbols: &[Symbol]) -> Option<(u8, usize)> {
        let first = symbols[0].typed()?;
        if first == b'?' {
            return Some((PRINT, 1));
        }
        keyword::with_initial(first).find_map(|(token, keyword)| {
            for (index, letter) in keyword.bytes().enumerate() {
                let symbol = symbols.get(index)?;
                let capital = self.abbreviations && symbol.is_capital();
                let typed = symbol.typed()? | if capital { SHIFT } else { 0 };
                if typed != letter {
                    let abbreviates =
                        typed == letter | SHIFT && (1..keyword.len() - 1).contains(&index);
                    return abbreviates.then_some((token, index + 1));
                }
            }
            Some((token, keyword.len()))
        })
    }

    fn byte(
        &self,
        symbol: &Symbol,
        zone: Zone,
        opened_curly: bool,
        log: &mut Log,
    ) -> Result<u8, Diagnostic> {
        let at = |message: &str| self.source.at(symbol.span.clone(), message);
        let byte = self.key(symbol, zone, opened_curly, log)?;
        match (byte, symbol.value, zone) {
            (0, ..) => Err(at("a BASIC line cannot hold the byte 0").hint("use CHR$(0)")),
            (_, Value::Exact(_), _) => Ok(byte),
            (PI_KEY | PRINTED_PI, _, Zone::Code) => Ok(PI),
            (SHIFT_SPACE, Value::Key(_) | Value::Character(_), Zone::Code) => Ok(b' '),
            (_, Value::Key(_) | Value::Character(_), Zone::Code)
                if keyword::spelling(byte).is_some() =>
            {
                Err(at("this character can only stand between quotes")
                    .hint("is a quote missing before it?"))
            }
            _ => Ok(byte),
        }
    }

    /// The PETSCII that a symbol stands for.
    pub fn key(
        &self,
        symbol: &Symbol,
        zone: Zone,
        opened_curly: bool,
        log: &mut Log,
    ) -> Result<u8, Diagnostic> {
        let character = match symbol.value {
            Value::Exact(byte) | Value::Decimal(byte) | Value::Key(byte) => return Ok(byte),
            Value::Character('\t' | FORM_FEED) if !zone.is_string() => return Ok(b' '),
            Value::Character(character) => character,
        };
        let (typeset, raw) = match characters::key(character) {
            Some(key) => return Ok(key),
            None => (before_typesetting(character), before_windows(character)),
        };
        let straight_string = zone.is_string() && !opened_curly;
        match (typeset, raw) {
            (_, Some(raw)) if straight_string && (self.raw_petscii || raw == SHIFT_SPACE) => {
                Ok(raw)
            }
            (Some(key), _) if !straight_string || key != b'"' => Ok(key),
            (_, Some(raw)) if self.raw_petscii && zone != Zone::Code => Ok(raw),
            (_, Some(raw)) if straight_string => {
                let message =
                    format!("the C64 has no `{character}`; it is read as the raw byte {raw}");
                let hint = format!("write {{{raw}}} if that is meant");
                log.warn(self.source.at(symbol.span.clone(), message).hint(hint))?;
                Ok(raw)
            }
            _ => self.stand_in(character, symbol, zone, log),
        }
    }

    /// Reports a character that means nothing. A remark does nothing, so there a warning will do.
    fn stand_in(
        &self,
        character: char,
        symbol: &Symbol,
        zone: Zone,
        log: &mut Log,
    ) -> Result<u8, Diagnostic> {
        let span = symbol.span.clone();
        let (stand_in, diagnostic) = match character {
            '}' if zone == Zone::Remark || log.has_errors() => return Ok(b')'),
            '}' => (b')', self.source.at(span, "this brace closes no code")),
            '{' => (b'(', codes::unknown(self.source, span)),
            _ => {
                let message = format!(
                    "the C64 has no `{character}` (U+{:04X})",
                    u32::from(character)
                );
                (b'?', self.source.at(span, message))
            }
        };
        if zone == Zone::Remark {
            log.warn(diagnostic.hint(format!(
                "the remark has `{}` in its place",
                char::from(stand_in)
            )))?;
        } else {
            log.add(Severity::Error, diagnostic)?;
        }
        Ok(stand_in)
    }
}

impl Symbol {
    fn character(&self) -> Option<char> {
        match self.value {
            Value::Character(character) => Some(character),
            _ => None,
        }
    }

    fn is_capital(&self) -> bool {
        self.character()
            .is_some_and(|character| character.is_ascii_uppercase())
    }

    /// The key that this types, if it can be part of a keyword.
    fn typed(&self) -> Option<u8> {
        match self.value {
            Value::Character(character) => {
                characters::key(character).or_else(|| before_typesetting(character))
            }
            Value::Key(key) | Value::Decimal(key) => Some(key),
            Value::Exact(_) => None,
        }
    }
}

impl Cell {
    fn new(byte: u8, zone: Zone, written: &[Symbol]) -> Self {
        let count = |is: fn(&char) -> bool| {
            written
                .iter()
                .filter_map(Symbol::character)
                .filter(is)
                .count() as u8
        };
        let last = &written[written.len() - 1];
        let shortened = written.len() > 1
            && keyword::spelling(byte).is_some_and(|keyword| written.len() < keyword.len());
        let abbreviated = shortened && !last.typed().is_some_and(is_shifted_letter);
        Self {
            byte,
            zone,
            span: written[0].span.start..last.span.end,
            small_letters: count(char::is_ascii_lowercase),
            capitals: count(char::is_ascii_uppercase) - u8::from(abbreviated),
            abbreviated,
        }
    }
}
