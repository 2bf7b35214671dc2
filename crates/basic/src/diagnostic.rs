//! Messages about a listing, with the place that each concerns.

use std::fmt;
use std::ops::Range;

/// An error or a warning. All of its text is safe to print in a terminal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub hint: Option<String>,
    /// Where it is, unless it concerns the whole file.
    pub excerpt: Option<Excerpt>,
}

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// Nothing is wrong, but the reader made a choice.
    Note,
    /// The program can run, but perhaps not as meant.
    Warning,
    /// The program cannot be read, or will fail here.
    Error,
}

/// A line of the source file, or the part that matters of a long one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    /// The line's place in the file, counted from 1, unless it was listed from tokens.
    pub line: Option<usize>,
    /// The line's text.
    pub text: String,
    /// The bytes of `text` to point at.
    pub span: Range<usize>,
}

impl Diagnostic {
    pub(crate) fn new(message: impl AsRef<str>) -> Self {
        Self {
            severity: Severity::Error,
            message: printable(message.as_ref()),
            hint: None,
            excerpt: None,
        }
    }

    /// The line of the file that it concerns.
    pub fn line(&self) -> Option<usize> {
        self.excerpt.as_ref()?.line
    }

    pub(crate) fn hint(mut self, hint: impl AsRef<str>) -> Self {
        self.hint = Some(printable(hint.as_ref()));
        self
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if let Some(line) = self.line() {
            write!(formatter, "line {line}: ")?;
        }
        formatter.write_str(&self.message)?;
        self.hint
            .iter()
            .try_for_each(|hint| write!(formatter, "; {hint}"))
    }
}

/// `text` with every character that could command a terminal made visible instead.
pub fn printable(text: &str) -> String {
    let replace = |character: char| match character {
        '\t' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(replace).collect()
}
