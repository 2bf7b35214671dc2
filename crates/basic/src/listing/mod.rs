//! Listings as people write them: one reader for every editor's and magazine's notation.
//!
//! A file's lines become numbered entries (`layout`), their codes are expanded (`codes`) and
//! they are tokenised (`tokenise`). Only then is it known what is code and what is text, and so
//! what the file means by its capitals (`case`).

mod case;
mod characters;
mod codes;
mod directives;
mod jumps;
mod labels;
mod layout;
mod log;
mod names;
mod page;
mod read;
mod shape;
mod source;
mod storage;
mod tokenise;
mod write;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

pub use case::Case;
pub use read::{MAX_BYTES, keys, read, read_leniently, read_text};
pub use source::plain_text;
pub use write::{line_text, string_text, write};

use crate::diagnostic::{Diagnostic, Excerpt};
use crate::program::{Line, Program};
use source::Source;

/// A program that was read from text, and the way back to that text.
#[derive(Clone, Debug)]
pub struct Listing {
    /// The tokenised program.
    pub program: Program,
    /// Whatever was skipped or guessed, in the order of the file.
    pub warnings: Vec<Diagnostic>,
    source: Source,
    places: BTreeMap<u16, Place>,
    /// Every line number in the file, including any that stands alone to delete its line.
    numbers: BTreeSet<u16>,
}

/// Where a BASIC line is in the source.
#[derive(Clone, Debug)]
struct Place {
    line: Line,
    number: Range<usize>,
    tokens: Vec<Range<usize>>,
}

impl Listing {
    /// What `program` becomes when this listing is typed in on top of it.
    pub fn typed_over(&self, program: &Program) -> Program {
        let kept = program
            .lines
            .iter()
            .filter(|line| !self.numbers.contains(&line.number));
        let mut lines: Vec<_> = kept.chain(&self.program.lines).cloned().collect();
        lines.sort_by_key(|line| line.number);
        Program {
            lines,
            start: program.start,
            tail: program.tail.clone(),
            wrong_links: Vec::new(),
        }
    }

    /// The line of the file, counted from 1, on which this BASIC line starts.
    pub fn source_line(&self, number: u16) -> Option<usize> {
        Some(self.source.line_at(self.places.get(&number)?.number.start))
    }
}

/// Shows a line, pointing at a range of its tokens, or else at its number.
///
/// The text is the listing's own if that has this very line, and is otherwise made from the tokens.
pub fn excerpt(listing: Option<&Listing>, line: &Line, tokens: Range<usize>) -> Excerpt {
    let place =
        listing.and_then(|listing| Some((&listing.source, listing.places.get(&line.number)?)));
    let Some((source, place)) = place.filter(|(_, place)| place.line == *line) else {
        return write::excerpt(line, tokens);
    };
    source.excerpt(match place.tokens.get(tokens) {
        Some([only]) => only.clone(),
        Some([first, .., last]) => first.start..last.end,
        _ => place.number.clone(),
    })
}

/// As [`excerpt`], but with the line's number in front even if the source has only labels.
pub fn numbered_excerpt(listing: Option<&Listing>, line: &Line, tokens: Range<usize>) -> Excerpt {
    let mut excerpt = excerpt(listing, line, tokens);
    if shape::numbered(&excerpt.text).is_none() {
        let number = format!("{} ", line.number);
        excerpt.text.insert_str(0, &number);
        excerpt.span = excerpt.span.start + number.len()..excerpt.span.end + number.len();
    }
    excerpt
}
