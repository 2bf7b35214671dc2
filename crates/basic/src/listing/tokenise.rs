//! Turns a line's symbols into tokens as the machine would, leaving letter case open.

use std::ops::Range;

use super::brackets::Brackets;
use super::case::{Tallies, Tally};
use super::characters::{self, before_typesetting, before_windows, is_curly_quote};
use super::codes::{self, Expander, Notation};
use super::file::{ListingFile, Text};
use super::log::Log;
use super::symbols::{Meaning, Spelling, Symbol, Symbols, UNUSUAL};
use crate::byte_set::is_among;
use crate::code::Code;
use crate::diagnostic::{Diagnostic, Severity};
use crate::keyword::{self, PRINT, REM};
use crate::petscii::{PI, PI_KEY, SHIFT, SHIFT_SPACE};
use crate::program::{Line, Zone};

/// The code that some editors write for pi, which prints as pi but is not BASIC's.
const PRINTED_PI: u8 = 126;
/// What ends each page in text from a printer or a PDF.
const FORM_FEED: char = '\x0c';

/// How one file is tokenised.
#[derive(Clone, Default)]
pub(super) struct Style {
    pub notation: Notation,
    /// Whether a capital after small letters completes a keyword.
    pub abbreviations: bool,
    /// Whether an apostrophe in code starts a comment, as in C64List.
    pub apostrophe_comments: bool,
    /// Whether the file is known to hold raw PETSCII.
    pub raw_petscii: bool,
    /// Whether spaces at either end of a line belong to it.
    pub keep_spaces: bool,
}

impl Style {
    /// The style that a file's characters alone show.
    pub fn of(file: &ListingFile) -> Self {
        Self {
            raw_petscii: characters::holds_raw_petscii(file.text()),
            ..Self::default()
        }
    }

    /// A style that finds the strings of a line from any file.
    pub fn for_any_file() -> Self {
        let mut style = Self::default();
        style.notation.brackets = Brackets::ALL;
        style
    }
}

/// A run of capitals in a string, DATA or a remark.
pub(super) struct Capitals {
    pub line: usize,
    pub tokens: Range<usize>,
    pub zone: Zone,
}

/// A file's lines with every letter plain, and how those letters were written.
#[derive(Default)]
pub(super) struct Tokenised {
    pub style: Style,
    pub lines: Vec<Line>,
    /// In order.
    pub capitals: Vec<Capitals>,
    pub tallies: Tallies,
    /// Where the first capital in the code is that completes no abbreviation.
    first_stray: Option<Range<usize>>,
}

/// Tokenises these numbered lines: with abbreviations if they explain every capital in the code.
pub(super) fn tokenise_all<'a, Texts: Iterator<Item = (u16, &'a Text<'a>)>>(
    file: &ListingFile,
    style: Style,
    texts: impl Fn() -> Texts,
    log: &mut Log,
) -> Result<Tokenised, Diagnostic> {
    // Each reading may miss a REM or a DATA that the other sees, so each has a log of its own.
    let attempt = |abbreviations| {
        let style = Style {
            abbreviations,
            ..style.clone()
        };
        let (mut all, mut log) = (Tokenised::default(), Log::default());
        let mut tokeniser = Tokeniser::new(file, &style);
        all.lines.reserve(texts().size_hint().0);
        let outcome =
            texts().try_for_each(|(number, text)| all.add(&mut tokeniser, number, text, &mut log));
        (Tokenised { style, ..all }, outcome.map(|()| log))
    };
    let (mut all, mut outcome) = attempt(false);
    let Tallies { code, rem, .. } = all.tallies;
    if all.first_stray.is_some() && code.small + rem.small > 0 {
        let (abbreviated, its_outcome) = attempt(true);
        let Tallies {
            code,
            rem,
            abbreviations,
            ..
        } = abbreviated.tallies;
        match abbreviated.first_stray.clone() {
            None => (all, outcome) = (abbreviated, its_outcome),
            Some(stray) if abbreviations > code.capitals + rem.capitals => {
                let message = "this capital completes no abbreviation, so none is read as one";
                let hint = "make it a small letter if the file abbreviates its keywords";
                log.warn(file.at(stray, Code::LetterCase, message).with_hint(hint))?;
            }
            Some(_) => {}
        }
    }
    log.absorb(outcome?);
    Ok(all)
}

impl Tokenised {
    fn add(
        &mut self,
        tokeniser: &mut Tokeniser,
        number: u16,
        text: &Text,
        log: &mut Log,
    ) -> Result<(), Diagnostic> {
        let mut tokens = Vec::with_capacity(text.len());
        let length = tokeniser.line(text, log, |byte, zone, written| {
            if !matches!(written.plain, [only] if !only.is_ascii_alphabetic()) {
                self.count(byte, zone, written, tokens.len());
            }
            tokens.push(byte);
        })?;
        tokens.truncate(length);
        self.lines.push(Line { number, tokens });
        Ok(())
    }

    /// Records the case of what was `written` for the byte at this place in the newest line.
    fn count(&mut self, byte: u8, zone: Zone, written: Spelling, at: usize) {
        let mut letters = Tally::default();
        for plain in written.plain {
            letters.small += usize::from(plain.is_ascii_lowercase());
            letters.capitals += usize::from(plain.is_ascii_uppercase());
        }
        if let [_, .., b'A'..=b'Z'] = written.plain
            && keyword::spelling(byte).is_some_and(|keyword| written.plain.len() < keyword.len())
        {
            letters.capitals -= 1;
            self.tallies.abbreviations += 1;
        }
        let tally = match zone {
            Zone::Code if byte == REM => &mut self.tallies.rem,
            Zone::Code => &mut self.tallies.code,
            Zone::String => &mut self.tallies.strings,
            Zone::DataString => &mut self.tallies.data_strings,
            Zone::Data | Zone::Remark => &mut self.tallies.unquoted,
        };
        tally.small += letters.small;
        tally.capitals += letters.capitals;
        let line = self.lines.len();
        match self.capitals.last_mut() {
            _ if letters.capitals == 0 => {}
            _ if zone == Zone::Code => {
                self.first_stray.get_or_insert_with(|| written.span());
            }
            Some(run) if run.line == line && run.tokens.end == at => run.tokens.end += 1,
            _ => self.capitals.push(Capitals {
                line,
                tokens: at..at + 1,
                zone,
            }),
        }
    }

    fn capitals_of(&self, line: usize) -> impl Iterator<Item = &Capitals> {
        let first = self.capitals.partition_point(|run| run.line < line);
        self.capitals[first..]
            .iter()
            .take_while(move |run| run.line == line)
    }

    /// A line with the letters of its text in ASCII: small, but for the runs of capitals.
    pub fn as_written(&self, index: usize) -> Line {
        let line = &self.lines[index];
        let small = |(byte, zone): (u8, Zone)| match zone {
            Zone::Code => byte,
            _ => byte.to_ascii_lowercase(),
        };
        let mut tokens: Vec<u8> = line.zones().map(small).collect();
        for run in self.capitals_of(index) {
            tokens[run.tokens.clone()].make_ascii_uppercase();
        }
        Line { tokens, ..*line }
    }

    /// Leaves only these lines, in this order.
    pub fn keep(&mut self, kept: &[usize]) {
        if kept.iter().copied().eq(0..self.lines.len()) {
            return;
        }
        let runs = kept.iter().enumerate().flat_map(|(line, &index)| {
            self.capitals_of(index).map(move |run| Capitals {
                line,
                tokens: run.tokens.clone(),
                zone: run.zone,
            })
        });
        self.capitals = runs.collect();
        self.lines = kept
            .iter()
            .map(|&index| self.lines[index].clone())
            .collect();
    }
}

pub(super) struct Tokeniser<'a> {
    file: &'a ListingFile,
    style: &'a Style,
    expander: Expander<'a>,
    /// The symbols of the line in hand.
    symbols: Symbols,
}

impl<'a> Tokeniser<'a> {
    pub fn new(file: &'a ListingFile, style: &'a Style) -> Self {
        Self {
            file,
            style,
            expander: Expander::new(file, &style.notation),
            symbols: Symbols::default(),
        }
    }

    /// Where each token of a line is in the file.
    pub fn spans(&mut self, text: &Text) -> Vec<Range<usize>> {
        let mut spans = Vec::new();
        let length = self.line(text, &mut Log::default(), |_, _, written| {
            spans.push(written.span())
        });
        spans.truncate(length.unwrap_or(usize::MAX));
        spans
    }

    /// Gives `emit` each byte of a line, with its zone and the symbols that spell it. Returns how
    /// many of them count: spaces at the end do not.
    pub fn line(
        &mut self,
        text: &Text,
        log: &mut Log,
        mut emit: impl FnMut(u8, Zone, Spelling),
    ) -> Result<usize, Diagnostic> {
        self.symbols.clear();
        self.expander.expand(text, &mut self.symbols, log)?;
        let mut rest = self.symbols.all(text);
        let mut zone = Zone::Code;
        let (mut emitted, mut meant) = (0, 0);
        let mut opened_curly = false;
        while let &[plain, ..] = rest.plain {
            let is_code = zone == Zone::Code;
            if plain == b'\'' && is_code && self.style.apostrophe_comments {
                break;
            }
            let (byte, length) = match is_code.then(|| self.keyword(rest)).flatten() {
                Some(found) => found,
                None if plain != UNUSUAL => (plain.to_ascii_uppercase(), 1),
                None => (self.byte(&rest.get(0), zone, opened_curly, log)?, 1),
            };
            let written = rest.take(length);
            emit(byte, zone, written);
            emitted += 1;
            if byte == b'"' && !zone.is_string() {
                opened_curly = written.character().is_some_and(is_curly_quote);
            }
            let is_padding = byte == b' '
                && !zone.is_string()
                && !self.style.keep_spaces
                && written.character().is_some_and(char::is_whitespace);
            if !is_padding {
                meant = emitted;
            }
            zone = zone.after(byte);
        }
        Ok(meant)
    }

    /// The token for the keyword that `symbols` start with, and how many of them spell it.
    #[inline(always)]
    fn keyword(&self, symbols: Spelling) -> Option<(u8, usize)> {
        // No keyword starts with a space, a digit or a bracket, and much of a line is those.
        if is_among!(symbols.plain[0], b' '..=b')' | b'0'..=b';' | b',') {
            return None;
        }
        let first = typed(symbols, 0)?;
        if first == b'?' {
            return Some((PRINT, 1));
        }
        let second = typed(symbols, 1).unwrap_or_default();
        for (token, keyword) in keyword::candidates(first, second) {
            if let Some(length) = self.spelling_of(keyword.as_bytes(), symbols) {
                return Some((token, length));
            }
        }
        None
    }

    /// How many symbols spell or abbreviate the keyword, if they do. The first has its first key.
    #[inline(always)]
    fn spelling_of(&self, keyword: &[u8], symbols: Spelling) -> Option<usize> {
        let is_shifted =
            |index: usize| self.style.abbreviations && symbols.plain[index].is_ascii_uppercase();
        if is_shifted(0) {
            return None;
        }
        for (index, &letter) in keyword.iter().enumerate().skip(1) {
            let typed = typed(symbols, index)? | if is_shifted(index) { SHIFT } else { 0 };
            if typed != letter {
                return (typed == letter | SHIFT && index < keyword.len() - 1).then_some(index + 1);
            }
        }
        Some(keyword.len())
    }

    fn byte(
        &self,
        symbol: &Symbol,
        zone: Zone,
        opened_curly: bool,
        log: &mut Log,
    ) -> Result<u8, Diagnostic> {
        let byte = self.key(symbol, zone, opened_curly, log)?;
        let (message, hint) = match (byte, symbol.meaning, zone) {
            (0, ..) => ("a BASIC line cannot hold the byte 0", "use CHR$(0)"),
            (_, Meaning::Exact(_), _) => return Ok(byte),
            (PI_KEY | PRINTED_PI, _, Zone::Code) => return Ok(PI),
            (SHIFT_SPACE, Meaning::Key(_) | Meaning::Character(_), Zone::Code) => return Ok(b' '),
            (_, Meaning::Key(_) | Meaning::Character(_), Zone::Code)
                if keyword::spelling(byte).is_some() =>
            {
                (
                    "this character can only stand between quotes",
                    "is a quote missing before it?",
                )
            }
            _ => return Ok(byte),
        };
        let error = self.file.at(symbol.span.clone(), Code::Character, message);
        log.add(Severity::Error, error.with_hint(hint))
            .map(|()| b'?')
    }

    /// The PETSCII that a symbol stands for.
    pub fn key(
        &self,
        symbol: &Symbol,
        zone: Zone,
        opened_curly: bool,
        log: &mut Log,
    ) -> Result<u8, Diagnostic> {
        let character = match symbol.meaning {
            Meaning::Exact(byte) | Meaning::Decimal(byte) | Meaning::Key(byte) => return Ok(byte),
            Meaning::Character('\t' | FORM_FEED) if !zone.is_string() => return Ok(b' '),
            Meaning::Character(character) => character,
        };
        let (typeset, raw) = match characters::key(character) {
            Some(key) => return Ok(key),
            None => (before_typesetting(character), before_windows(character)),
        };
        let straight_string = zone.is_string() && !opened_curly;
        match (typeset, raw) {
            (_, Some(raw)) if straight_string && (self.style.raw_petscii || raw == SHIFT_SPACE) => {
                Ok(raw)
            }
            (Some(key), _) if !straight_string || key != b'"' => Ok(key),
            (_, Some(raw)) if self.style.raw_petscii && zone != Zone::Code => Ok(raw),
            (_, Some(raw)) if straight_string => {
                let message =
                    format!("the C64 has no `{character}`; it is read as the raw byte {raw}");
                let hint = format!("write {{{raw}}} if that is meant");
                log.warn(
                    self.file
                        .at(symbol.span.clone(), Code::Character, message)
                        .with_hint(hint),
                )?;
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
            '}' => (
                b')',
                self.file
                    .at(span, Code::UnknownCode, "this brace closes no code"),
            ),
            '{' => (b'(', codes::unknown(self.file, span)),
            _ => {
                let message = format!(
                    "the C64 has no `{character}` (U+{:04X})",
                    u32::from(character)
                );
                (b'?', self.file.at(span, Code::Character, message))
            }
        };
        if zone == Zone::Remark {
            log.warn(diagnostic.with_hint(format!(
                "the remark has `{}` in its place",
                char::from(stand_in)
            )))?;
        } else {
            log.add(Severity::Error, diagnostic)?;
        }
        Ok(stand_in)
    }
}

/// The key that one of the symbols types, if there is one and it can be part of a keyword.
#[inline(always)]
fn typed(symbols: Spelling, index: usize) -> Option<u8> {
    match *symbols.plain.get(index)? {
        UNUSUAL => unusual_key(symbols.get(index).meaning),
        plain => Some(plain.to_ascii_uppercase()),
    }
}

#[cold]
fn unusual_key(meaning: Meaning) -> Option<u8> {
    match meaning {
        Meaning::Character(character) => {
            characters::key(character).or_else(|| before_typesetting(character))
        }
        Meaning::Key(key) | Meaning::Decimal(key) => Some(key),
        Meaning::Exact(_) => None,
    }
}
