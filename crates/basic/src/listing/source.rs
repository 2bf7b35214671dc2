//! The text of a file, and pieces of it that remember where they came from.

use std::ops::{Deref, Range};

use encoding_rs::{UTF_8, WINDOWS_1252};

use crate::diagnostic::{Diagnostic, Excerpt, printable};

/// How many bytes an excerpt shows before its span, of it, and after it.
const EXCERPT_REACH: usize = 120;
/// What DOS editors and file transfers put after the end of a text.
pub(super) const PADDING: [char; 2] = ['\0', '\x1a'];

/// A file in UTF-8, in UTF-16 with a byte-order mark, or in Windows-1252, as text with LF for every
/// line end and without its invisible characters.
pub fn plain_text(bytes: &[u8]) -> String {
    let encoding = if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    };
    let invisible =
        |character| matches!(character, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
    (encoding.decode(bytes).0)
        .trim_end_matches(PADDING)
        .replace(invisible, "")
        .replace("\r\n", "\n")
        .replace(['\r', '\u{2028}', '\u{2029}'], "\n")
}

/// A file's [`plain_text`].
#[derive(Clone, Debug, Default)]
pub(super) struct Source {
    text: String,
    line_starts: Vec<usize>,
}

impl Source {
    pub fn new(bytes: &[u8]) -> Self {
        let text = plain_text(bytes);
        let ends = text.match_indices('\n').map(|(at, _)| at + 1);
        let line_starts = std::iter::once(0).chain(ends).collect();
        Self { text, line_starts }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where `part`, which must be a slice of this source's text, lies in it.
    pub fn span_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    /// The line of the file, counted from 1, that holds this offset.
    pub fn line_at(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    /// A diagnostic that points at `part`, a slice of this source's text.
    pub fn about(&self, part: &str, message: impl AsRef<str>) -> Diagnostic {
        self.at(self.span_of(part), message)
    }

    pub fn at(&self, span: Range<usize>, message: impl AsRef<str>) -> Diagnostic {
        Diagnostic {
            excerpt: Some(self.excerpt(span)),
            ..Diagnostic::new(message)
        }
    }

    pub fn excerpt(&self, span: Range<usize>) -> Excerpt {
        let line = self.line_at(span.start);
        let line_end = self
            .line_starts
            .get(line)
            .map_or(self.text.len(), |next| next - 1);
        let within_line = |offset: usize| {
            self.text
                .ceil_char_boundary(offset.clamp(self.line_starts[line - 1], line_end))
        };
        let start = within_line(span.start);
        let end = within_line(span.end.clamp(start, start + EXCERPT_REACH));
        let before = printable(&self.text[within_line(start.saturating_sub(EXCERPT_REACH))..start]);
        let marked = printable(&self.text[start..end]);
        let after = printable(&self.text[end..within_line(end + EXCERPT_REACH)]);
        Excerpt {
            line: Some(line),
            span: before.len()..before.len() + marked.len(),
            text: [before, marked, after].concat(),
        }
    }
}

/// The statements of one BASIC line, which may have been put together from several in the file.
#[derive(Clone, Debug, Default)]
pub(super) struct Text {
    text: String,
    /// For each byte, its offset in the source.
    origins: Vec<usize>,
}

impl Text {
    pub fn new(source: &Source, part: &str) -> Self {
        Self {
            text: part.to_owned(),
            origins: source.span_of(part).collect(),
        }
    }

    /// Adds `part`, a slice of the source's text.
    pub fn append(&mut self, source: &Source, part: &str) {
        self.text.push_str(part);
        self.origins.extend(source.span_of(part));
    }

    /// Adds text that stands for whatever the source has at `origin`.
    pub fn append_for(&mut self, origin: usize, text: &str) {
        self.text.push_str(text);
        self.origins.resize(self.text.len(), origin);
    }

    pub fn append_from(&mut self, other: &Self, range: Range<usize>) {
        self.text.push_str(&other.text[range.clone()]);
        self.origins.extend(&other.origins[range]);
    }

    pub fn truncate(&mut self, length: usize) {
        self.text.truncate(length);
        self.origins.truncate(length);
    }

    /// Where a non-empty range of this text lies in the source.
    pub fn span(&self, range: Range<usize>) -> Range<usize> {
        self.origins[range.start]..self.origins[range.end - 1] + 1
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}
