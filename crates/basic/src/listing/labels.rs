//! VS64's labels: numbers the lines that have none, and puts the numbers into the jumps.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::jumps::{Jump, code, jumps, label};
use super::layout::Entry;
use super::shape::{is_statement, numbered};
use super::source::{Source, Text};
use crate::diagnostic::Diagnostic;
use crate::keyword;
use crate::program::Line;

/// Hands out line numbers, and remembers which ones the labels got.
pub(super) struct Numbering {
    pub step: u16,
    /// What the next number must be a multiple of.
    pub multiple: u16,
    last: u16,
    /// In lower case, as are the labels below.
    jumped_to: HashSet<String>,
    labels: HashMap<String, u16>,
    /// Labels that wait for the next line, with their places.
    waiting: HashMap<String, Range<usize>>,
}

impl Numbering {
    /// `None` for an ordinary listing, where a line with no number is a mistake or a note.
    pub fn of(lines: &[&str]) -> Option<Self> {
        let lines = || lines.iter().map(|line| line.trim_start());
        if lines().all(|line| line.is_empty() || numbered(line).is_some()) {
            return None;
        }
        let jumped_to: HashSet<String> = lines()
            .filter(|line| !line.starts_with(['#', ';']))
            .flat_map(|line| {
                jumps(line)
                    .into_iter()
                    .map(|jump| line[jump.name].to_ascii_lowercase())
            })
            .collect();
        let is_sign = |line: &str| {
            let lower = line.to_ascii_lowercase();
            lower.starts_with("#linestep")
                || lower.starts_with("#lineskip")
                || label(&lower).is_some_and(|(name, _)| jumped_to.contains(name))
        };
        let numberless = lines().all(|line| numbered(line).is_none()) && lines().any(is_statement);
        (numberless || lines().any(is_sign)).then(|| Self {
            step: 1,
            multiple: 1,
            last: 0,
            jumped_to,
            labels: HashMap::new(),
            waiting: HashMap::new(),
        })
    }

    /// Notes any label that starts `line`, and returns the statements.
    pub fn take_label<'a>(
        &mut self,
        source: &Source,
        line: &'a str,
    ) -> Result<&'a str, Diagnostic> {
        let mut statements = line;
        if let Some((name, rest)) = label(line) {
            let key = name.to_ascii_lowercase();
            // `PrintScore:` is a label, but `printa:printb` is two statements.
            if self.jumped_to.contains(&key) || rest.trim().is_empty() || !is_statement(name) {
                if self.labels.contains_key(&key)
                    || self.waiting.insert(key, source.span_of(name)).is_some()
                {
                    return Err(source.about(name, format!("the label {name} is defined twice")));
                }
                statements = rest.trim_start();
            }
        }
        let word = statements.trim_end();
        if word.starts_with('#') {
            return Ok("");
        }

        if !keyword::is_keyword(word) && self.jumped_to.contains(&word.to_ascii_lowercase()) {
            return Err(source
                .about(
                    word,
                    "this is a label in C64 Studio's style, which is not supported",
                )
                .hint("put a colon after each label"));
        }
        if word.starts_with('@') {
            return Err(vs64_extension(source, source.span_of(&word[..1])));
        }
        if !word.is_empty() && !is_statement(word) {
            return Err(source.about(
                word,
                "this line has no line number, and is no statement or label",
            ));
        }
        Ok(statements)
    }

    /// The number for `line`, which has none.
    pub fn next(&self, source: &Source, line: &str) -> Result<u16, Diagnostic> {
        self.upcoming()
            .ok_or_else(|| source.about(line, OUT_OF_NUMBERS))
    }

    fn upcoming(&self) -> Option<u16> {
        let number = self
            .last
            .checked_add(self.step)?
            .checked_next_multiple_of(self.multiple)?;
        (number <= Line::MAX_NUMBER).then_some(number)
    }

    /// Records that a line with this number has come.
    pub fn reach(&mut self, number: u16) {
        self.last = number;
        self.multiple = 1;
        self.labels.extend(
            std::mem::take(&mut self.waiting)
                .into_keys()
                .map(|label| (label, number)),
        );
    }
}

const OUT_OF_NUMBERS: &str = "the line numbers have run out before this line";

fn vs64_extension(source: &Source, span: Range<usize>) -> Diagnostic {
    source
        .at(span, "VS64's @names and 'raw strings' are not supported")
        .hint("build a .prg with VS64 and open that")
}

/// Replaces each label in a jump with its line's number.
pub(super) fn resolve(
    source: &Source,
    mut numbering: Numbering,
    entries: &mut Vec<Entry>,
) -> Result<(), Diagnostic> {
    if let Some(span) = numbering
        .waiting
        .values()
        .min_by_key(|span| span.start)
        .cloned()
    {
        // A label at the very end needs a line to stand for.
        let number = numbering
            .upcoming()
            .ok_or_else(|| source.at(span.clone(), OUT_OF_NUMBERS))?;
        numbering.reach(number);
        let mut text = Text::default();
        text.append_for(span.start, ":");
        entries.push(Entry { number, span, text });
    }
    for entry in entries {
        let mut resolved = Text::default();
        let mut copied = 0;
        if let Some((at, _)) = code(&entry.text).find(|&(_, byte)| byte == b'@' || byte == b'\'')
            && !numbering.labels.is_empty()
        {
            return Err(vs64_extension(source, entry.text.span(at..at + 1)));
        }
        for Jump { name, certain } in jumps(&entry.text) {
            let span = entry.text.span(name.clone());
            let label = &entry.text[name.clone()];
            match numbering.labels.get(&label.to_ascii_lowercase()) {
                Some(number) => {
                    resolved.append_from(&entry.text, copied..name.start);
                    resolved.append_for(span.start, &number.to_string());
                    copied = name.end;
                }
                None if certain || !is_statement(label) => {
                    return Err(source.at(span, format!("there is no label {label}")));
                }
                None => {}
            }
        }
        resolved.append_from(&entry.text, copied..entry.text.len());
        entry.text = resolved;
    }
    Ok(())
}
