//! Finds the BASIC lines among a file's lines: numbers, wrapped lines, titles and notes.

use std::ops::Range;

use super::directives::{Directive, Header, title_address};
use super::labels::{self, Numbering};
use super::log::Log;
use super::shape::{self, Numbered, has_open_quote, indent, is_blank, is_statement, numbered};
use super::source::{Source, Text};
use crate::diagnostic::Diagnostic;
use crate::program::Line;

/// More lines than this cannot fit in memory, however many replace each other.
const MAX_LINES: usize = 100_000;
/// No line is spread over more lines of a file than this, so none looks further ahead.
const MAX_WRAPS: usize = 16;
/// The text of a full line of long codes; nothing is joined to a longer one.
const MAX_WRAPPED: usize = 4096;
/// How the documents start that people save a listing in by mistake, in lower case.
const DOCUMENTS: [(&str, &str); 5] = [
    ("{\\rtf", "rich text"),
    ("<!doctype html", "a web page"),
    ("<html", "a web page"),
    ("%pdf", "a PDF"),
    ("pk\x03\x04", "a word processor's document or an archive"),
];

/// A BASIC line that is still text.
pub(super) struct Entry {
    pub number: u16,
    /// Where the number is in the source, or the line if it has none.
    pub span: Range<usize>,
    pub text: Text,
}

/// A file taken apart.
#[derive(Default)]
pub(super) struct Layout {
    pub header: Header,
    /// In the order of the file.
    pub entries: Vec<Entry>,
    /// Whether petcat wrote the file and nobody has disturbed it, so that every space counts.
    pub untouched: bool,
    /// The file without any page around the program.
    pub program_text: String,
}

impl Layout {
    pub fn of(source: &Source, log: &mut Log) -> Result<Self, Diagnostic> {
        let (lines, is_page) = super::page::unwrap(source.text());
        refuse_unless_text(source, &lines)?;
        if let Some(line) = lines.iter().filter(|line| !is_blank(line)).nth(MAX_LINES) {
            return Err(source.about(line, "the program is too big for BASIC's memory"));
        }
        let untouched = lines.iter().any(|line| title_address(line).is_some())
            && !lines.iter().any(|line| line.starts_with('#'))
            && shape::has_petcat_numbers(&lines);
        let mut reader = Reader {
            source,
            log,
            layout: Self {
                untouched,
                program_text: lines.join("\n"),
                ..Self::default()
            },
            numbering: Numbering::of(&lines),
            previous: None,
            is_page,
        };
        for (index, line) in lines.iter().enumerate() {
            reader.line(line, &lines[index + 1..])?;
        }
        reader.finish()
    }
}

fn refuse_unless_text(source: &Source, lines: &[&str]) -> Result<(), Diagnostic> {
    let first = lines.first().copied().unwrap_or_default();
    let start = first.trim_start().to_ascii_lowercase();
    if let Some((_, format)) = DOCUMENTS.iter().find(|(sign, _)| start.starts_with(sign)) {
        return Err(source
            .about(first, format!("this is {format}, not plain text"))
            .hint("copy the listing from it into a text editor, and save that"));
    }
    match lines
        .iter()
        .find(|line| line.contains('\0') && !is_blank(line))
    {
        Some(line) => Err(source
            .about(line, "this is not a text file: it holds the byte 0")
            .hint("machine code needs a name that ends in .prg; UTF-16 needs its byte-order mark")),
        None => Ok(()),
    }
}

struct Reader<'a> {
    source: &'a Source,
    log: &'a mut Log,
    layout: Layout,
    /// Present if lines need no number.
    numbering: Option<Numbering>,
    /// The numbered line that the next line could continue.
    previous: Option<Numbered<'a>>,
    is_page: bool,
}

impl<'a> Reader<'a> {
    fn line(&mut self, line: &'a str, following: &[&str]) -> Result<(), Diagnostic> {
        if self.continues(line, following) {
            self.join(line)?;
        } else if is_blank(line) {
            self.previous = None;
        } else if let Some(numbered) = numbered(line) {
            self.previous = Some(numbered);
            self.numbered(numbered)?;
        } else {
            self.previous = None;
            self.unnumbered(line.trim_start(), following)?;
        }
        Ok(())
    }

    /// Whether `line` is the rest of the one before, broken where a printed column ended.
    fn continues(&self, line: &str, following: &[&str]) -> bool {
        let (Some(previous), Some(entry), None) =
            (self.previous, self.layout.entries.last(), &self.numbering)
        else {
            return false;
        };
        if entry.text.len() > MAX_WRAPPED {
            return false;
        }
        if self.layout.untouched {
            // The string goes on if something closes it before the next line starts.
            let ahead = [line]
                .into_iter()
                .chain(following.iter().copied())
                .take(MAX_WRAPS);
            return has_open_quote(&entry.text)
                && ahead
                    .take_while(|line| !shape::is_petcat_line(line))
                    .any(|line| line.contains('"'));
        }
        if is_blank(line) || indent(line) <= previous.indent {
            return false;
        }
        let Some(own) = numbered(line) else {
            let text = line.trim_start();
            return !["# ", "!-", "// "]
                .iter()
                .any(|comment| text.starts_with(comment));
        };
        let aligned = own.end() == previous.end() && own.rest.starts_with(' ');

        let mut nearby = following
            .iter()
            .take(MAX_WRAPS)
            .filter_map(|line| numbered(line));
        let next = nearby.find(|next| next.indent <= previous.indent);
        let fits =
            previous.value() < own.value() && next.is_none_or(|next| own.value() < next.value());
        let spaced = own.rest.starts_with(char::is_whitespace);
        !(aligned || fits && (is_statement(own.rest) || spaced && !has_open_quote(previous.rest)))
    }

    fn join(&mut self, line: &str) -> Result<(), Diagnostic> {
        let Some(entry) = self.layout.entries.last_mut() else {
            return Ok(());
        };
        if self.layout.untouched {
            // petcat breaks the line where a string holds a RETURN.
            entry
                .text
                .append_for(self.source.span_of(line).start, "{return}");
            entry.text.append(self.source, line);
            return Ok(());
        }
        if numbered(line).is_some_and(|own| own.rest.starts_with(' ') && is_statement(own.rest)) {
            let message = format!(
                "this line is indented and out of sequence, so it is joined to line {}",
                entry.number
            );
            self.log.warn(
                self.source
                    .about(line.trim(), message)
                    .hint("remove the indent if it is a line of its own"),
            )?;
        }
        let kept = entry.text.trim_end().len();
        if kept < entry.text.len() && !has_open_quote(&entry.text) {
            entry.text.truncate(kept);
        }
        entry.text.append(self.source, line.trim_start());
        Ok(())
    }

    fn numbered(&mut self, line: Numbered) -> Result<(), Diagnostic> {
        let as_stored = self.layout.untouched || self.layout.header.verbatim;
        let highest = if as_stored {
            u16::MAX
        } else {
            Line::MAX_NUMBER
        };
        let number = u16::try_from(line.value())
            .ok()
            .filter(|&number| number <= highest)
            .ok_or_else(|| {
                let digits = &line.digits[..line.digits.len().min(20)];
                self.source.about(
                    digits,
                    format!("line number {digits} is too high: the highest is {highest}"),
                )
            })?;
        if self.is_page
            && self
                .layout
                .entries
                .first()
                .is_some_and(|first| first.number == number)
        {
            return Err(self.second_program(line.digits));
        }
        if let Some(word) = shape::misscanned(line.rest) {
            let message = format!(
                "the line number seems to have a letter in it; this is read as line {number}"
            );
            self.log.warn(self.source.about(word, message))?;
        }
        if line.rest.starts_with([',', ')', ';', '=']) {
            let message = format!(
                "this looks like the rest of the line before, but is read as line {number}"
            );
            self.log.warn(
                self.source
                    .about(line.digits, message)
                    .hint("indent it to have it joined"),
            )?;
        }
        let text = if self.layout.untouched {
            line.rest.strip_prefix(' ').unwrap_or(line.rest)
        } else {
            line.rest.trim_start()
        };
        self.push(number, line.digits, text);
        Ok(())
    }

    fn unnumbered(&mut self, line: &str, following: &[&str]) -> Result<(), Diagnostic> {
        let source = self.source;
        if let Some(refusal) = super::codes::c64list_directive(source, line) {
            return Err(refusal);
        }
        let directive = self.layout.header.read(source, line.trim_end(), self.log)?;
        match (directive, &mut self.numbering) {
            (Some(Directive::Step(step)), Some(numbering)) => numbering.step = step,
            (Some(Directive::Skip(multiple)), Some(numbering)) => numbering.multiple = multiple,
            (Some(_), _) => {}
            (None, Some(numbering)) => {
                let statements = numbering.take_label(source, line)?;
                if !statements.is_empty() {
                    let number = numbering.next(source, line)?;
                    self.push(number, statements, statements);
                }
            }
            (None, None) => self.stray(line.trim_end(), following)?,
        }
        Ok(())
    }

    /// A line with no number in a numbered listing.
    fn stray(&mut self, line: &str, following: &[&str]) -> Result<(), Diagnostic> {
        let is = |word: &str| line.eq_ignore_ascii_case(word);
        if is("new") && !self.layout.entries.is_empty() {
            if let Some(next) = following
                .iter()
                .take(MAX_WRAPS)
                .find_map(|line| numbered(line))
            {
                return Err(self.second_program(next.digits));
            }
        } else if line.contains('\x1b') {
            return Err(self.source.about(
                line,
                "this line has a terminal's escape codes in place of its number",
            ));
        } else if shape::has_lost_its_number(line) && !self.is_page {
            return Err(self
                .source
                .about(line, "this statement has no line number")
                .hint("give it one, or put # before it to leave it out"));
        } else if !["new", "run", "list", "ready.", "ready"]
            .into_iter()
            .any(is)
        {
            self.log.warn(
                self.source
                    .about(line, "this line has no line number, so it is skipped"),
            )?;
        }
        Ok(())
    }

    fn second_program(&self, start: &str) -> Diagnostic {
        self.source
            .about(start, "a second program starts here")
            .hint("keep one program in each file")
    }

    fn push(&mut self, number: u16, place: &str, text: &str) {
        if let Some(numbering) = &mut self.numbering {
            numbering.reach(number);
        }
        self.layout.entries.push(Entry {
            number,
            span: self.source.span_of(place),
            text: Text::new(self.source, text),
        });
    }

    fn finish(mut self) -> Result<Layout, Diagnostic> {
        if let Some(numbering) = self.numbering {
            labels::resolve(self.source, numbering, &mut self.layout.entries)?;
        }
        if !self.layout.header.titled && !self.layout.header.verbatim {
            for entry in &mut self.layout.entries {
                let length = shape::checksum(&entry.text).unwrap_or(entry.text.len());
                entry.text.truncate(length);
            }
        }
        Ok(self.layout)
    }
}
