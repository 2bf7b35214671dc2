//! The characters of a line once its codes are expanded, and where in the file each was written.

use std::ops::Range;

use super::file::Text;

/// One character of a line, before it is known whether it is in code, a string or a remark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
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
    pub meaning: Meaning,
    /// Where it is in the file.
    pub span: Range<usize>,
}

/// What [`Spelling::plain`] has for a symbol that is not a character which ASCII and the keyboard share.
pub(super) const UNUSUAL: u8 = 0;

/// Symbols that follow each other.
enum Run {
    /// Plain characters, each written as itself, from this offset in the line's text.
    Ordinary(usize),
    Repeated(Symbol),
}

/// The symbols of one line. Nearly all are plain characters, which take only a byte each.
#[derive(Default)]
pub(super) struct Symbols {
    plain: Vec<u8>,
    /// Each with the index of its first symbol.
    runs: Vec<(usize, Run)>,
}

impl Symbols {
    pub fn clear(&mut self) {
        self.plain.clear();
        self.runs.clear();
    }

    /// Adds a part of `text` that has only plain characters.
    pub fn push_ordinary(&mut self, text: &Text, part: Range<usize>) {
        self.runs
            .push((self.plain.len(), Run::Ordinary(part.start)));
        self.plain.extend_from_slice(&text.as_bytes()[part]);
    }

    pub fn push_repeated(&mut self, symbol: Symbol, count: usize) {
        let plain = match symbol.meaning {
            Meaning::Character(character @ (' '..='_' | 'a'..='z')) => character as u8,
            _ => UNUSUAL,
        };
        self.runs.push((self.plain.len(), Run::Repeated(symbol)));
        self.plain.resize(self.plain.len() + count, plain);
    }

    /// All of them, given the text from which they were made.
    pub fn all<'a>(&'a self, text: &'a Text) -> Spelling<'a> {
        Spelling {
            plain: &self.plain,
            start: 0,
            runs: &self.runs,
            text,
        }
    }
}

/// Some symbols of a line, one after another.
#[derive(Clone, Copy)]
pub(super) struct Spelling<'a> {
    /// Each one's character, or [`UNUSUAL`].
    pub plain: &'a [u8],
    /// The first one's index in the line.
    start: usize,
    runs: &'a [(usize, Run)],
    text: &'a Text<'a>,
}

impl Spelling<'_> {
    /// Removes the first symbols, and returns them.
    #[inline(always)]
    pub fn take(&mut self, count: usize) -> Self {
        let (plain, rest) = self.plain.split_at(count);
        let taken = Self { plain, ..*self };
        (self.plain, self.start) = (rest, self.start + count);
        taken
    }

    #[inline(always)]
    pub fn get(self, index: usize) -> Symbol {
        find(self.runs, self.text, self.start + index)
    }

    /// The first symbol, if that is a character and not a code for a key or a byte.
    #[inline(always)]
    pub fn character(self) -> Option<char> {
        match self.plain[0] {
            UNUSUAL => match self.get(0).meaning {
                Meaning::Character(character) => Some(character),
                _ => None,
            },
            plain => Some(plain.into()),
        }
    }

    /// Where they are in the file. There must be at least one.
    #[inline(always)]
    pub fn span(self) -> Range<usize> {
        self.get(0).span.start..self.get(self.plain.len() - 1).span.end
    }
}

/// The symbol with this index in a line.
fn find(runs: &[(usize, Run)], text: &Text, index: usize) -> Symbol {
    match &runs[runs.partition_point(|&(first, _)| first <= index) - 1] {
        (first, Run::Ordinary(start)) => {
            let offset = start + index - first;
            Symbol {
                meaning: Meaning::Character(text.as_bytes()[offset].into()),
                span: text.span(offset..offset + 1),
            }
        }
        (_, Run::Repeated(symbol)) => symbol.clone(),
    }
}
