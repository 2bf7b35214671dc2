//! The text of a file, and pieces of it that remember where they came from.

use std::borrow::Cow;
use std::ops::{Deref, Range};
use std::sync::{Arc, OnceLock};

use encoding::all::WINDOWS_1252;
use encoding::{DecoderTrap, EncoderTrap, Encoding};

use crate::code::Code;
use crate::diagnostic::{Diagnostic, LINE_ENDS, Location, is_invisible};

/// What DOS editors and file transfers put after the end of a text.
pub(super) const PADDING: [char; 2] = ['\0', '\x1a'];

/// A file in UTF-8, in UTF-16 with a byte-order mark, or in Windows-1252, as text with LF for every
/// line end and without its invisible characters.
pub fn plain_text(bytes: &[u8]) -> String {
    ListingFile::decode(bytes).text().to_owned()
}

/// A file's text as it was given, and as the reader sees it: its [`plain_text`].
///
/// Offsets are in the plain text until they leave the reader.
#[derive(Clone, Debug)]
pub(super) struct ListingFile {
    original: Arc<str>,
    is_windows_1252: bool,
    /// `None` if the original is plain already.
    plain: Option<String>,
    /// After each character that was dropped or replaced: the plain offset and the original one.
    shifts: Vec<(usize, usize)>,
    line_starts: OnceLock<Vec<usize>>,
}

impl ListingFile {
    pub fn decode(bytes: &[u8]) -> Self {
        if let Ok(text) = str::from_utf8(bytes) {
            return Self::new(text);
        }
        let (text, used) = encoding::decode(bytes, DecoderTrap::Replace, WINDOWS_1252);
        Self {
            is_windows_1252: used.name() == WINDOWS_1252.name(),
            ..Self::new(&text.unwrap_or_default())
        }
    }

    pub fn new(original: &str) -> Self {
        let mut file = Self {
            original: original.into(),
            is_windows_1252: false,
            plain: None,
            shifts: Vec::new(),
            line_starts: OnceLock::new(),
        };
        let text = original.trim_end_matches(PADDING);
        if text.len() == original.len() && text.is_ascii() && !text.contains('\r') {
            return file;
        }
        let is_odd = |character| {
            character != '\n' && LINE_ENDS.contains(&character) || is_invisible(character)
        };
        let (mut plain, mut copied) = (String::with_capacity(text.len()), 0);
        for (at, odd) in text.match_indices(is_odd) {
            plain += &text[copied..at];
            copied = at + odd.len();
            if odd.starts_with(LINE_ENDS) && !text[at..].starts_with("\r\n") {
                plain.push('\n');
            }
            file.shifts.push((plain.len(), copied));
        }
        file.plain = Some(plain + &text[copied..]);
        file
    }

    pub fn text(&self) -> &str {
        self.plain.as_deref().unwrap_or(&self.original)
    }

    pub fn original(&self) -> &str {
        &self.original
    }

    /// `text` in this file's encoding, or in UTF-8 if that is UTF-16.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        if self.is_windows_1252 {
            WINDOWS_1252
                .encode(text, EncoderTrap::Replace)
                .unwrap_or_default()
        } else {
            text.into()
        }
    }

    /// Where `part`, which must be a slice of this file's text, lies in it.
    pub fn span_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text().as_ptr().addr();
        start..start + part.len()
    }

    /// Where a span of the plain text lies in the original.
    pub fn in_original(&self, span: Range<usize>) -> Range<usize> {
        let moved = |offset: usize| {
            let passed = self.shifts.partition_point(|&(plain, _)| plain <= offset);
            let (plain, original) = self.shifts[..passed].last().copied().unwrap_or_default();
            original + offset - plain
        };
        // From the last byte, so as to leave out whatever was dropped behind it.
        let end = (span.end.checked_sub(1)).map_or(moved(0), |last| moved(last) + 1);
        let end = self.original.ceil_char_boundary(end);
        moved(span.start).min(end)..end
    }

    /// The line of the file, counted from 1, that holds this offset.
    pub fn line_at(&self, offset: usize) -> usize {
        let starts = || self.text().match_indices('\n').map(|(at, _)| at + 1);
        let starts = self.line_starts.get_or_init(|| starts().collect());
        1 + starts.partition_point(|&start| start <= offset)
    }

    pub fn locate(&self, span: Range<usize>) -> Location {
        Location {
            text: self.original.clone(),
            line: Some(self.line_at(span.start)),
            span: self.in_original(span),
        }
    }

    /// An error that points at `part`, a slice of this file's text.
    pub fn about(&self, part: &str, code: Code, message: impl Into<String>) -> Diagnostic {
        self.at(self.span_of(part), code, message)
    }

    pub fn at(&self, span: Range<usize>, code: Code, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(code, message).at(self.locate(span))
    }
}

/// The statements of one BASIC line, which may have been put together from several in the file.
#[derive(Clone, Debug, Default)]
pub(super) struct Text<'a> {
    text: Cow<'a, str>,
    /// The offset in the file of text that is one slice of it.
    start: usize,
    /// For text that was put together, each byte's offset in the file; otherwise empty.
    origins: Vec<usize>,
}

impl<'a> Text<'a> {
    /// From `part`, a slice of the file's text.
    pub fn new(file: &ListingFile, part: &'a str) -> Self {
        Self {
            text: part.into(),
            start: file.span_of(part).start,
            origins: Vec::new(),
        }
    }

    /// Where a byte of this text lies in the file.
    fn origin(&self, offset: usize) -> usize {
        (self.origins.get(offset).copied()).unwrap_or(self.start + offset)
    }

    fn extend(&mut self, text: &str, origins: impl Iterator<Item = usize>) {
        if self.origins.is_empty() {
            self.origins.extend(self.start..self.start + self.len());
        }
        self.text.to_mut().push_str(text);
        self.origins.extend(origins.take(text.len()));
    }

    /// Adds `part`, a slice of the file's text.
    pub fn append(&mut self, file: &ListingFile, part: &str) {
        self.extend(part, file.span_of(part));
    }

    /// Adds text that stands for whatever the file has at `origin`.
    pub fn append_for(&mut self, origin: usize, text: &str) {
        self.extend(text, std::iter::repeat(origin));
    }

    pub fn append_from(&mut self, other: &Self, range: Range<usize>) {
        self.extend(&other[range.clone()], range.map(|at| other.origin(at)));
    }

    pub fn truncate(&mut self, length: usize) {
        self.text.to_mut().truncate(length);
        self.origins.truncate(length);
    }

    /// Where a non-empty range of this text lies in the file.
    pub fn span(&self, range: Range<usize>) -> Range<usize> {
        self.origin(range.start)..self.origin(range.end - 1) + 1
    }
}

impl Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}
