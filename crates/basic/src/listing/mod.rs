//! Listings as people write them: one reader for every editor's and magazine's notation.
//!
//! A file's lines become numbered entries (`layout`), their codes are expanded (`codes`) and
//! they are tokenised (`tokenise`). Only then is it known what is code and what is text, and so
//! what the file means by its capitals (`case`, `capitals`).

mod brackets;
mod capitals;
mod case;
mod characters;
mod classes;
mod codes;
mod data;
mod directives;
mod edit;
mod file;
mod jumps;
mod labels;
mod layout;
mod log;
mod names;
mod page;
mod places;
mod probe;
mod read;
mod renumber;
mod shape;
mod storage;
mod symbols;
mod tokenise;
mod wraps;
mod write;

use std::ops::Range;
use std::sync::OnceLock;

pub use case::Case;
pub use classes::{Class, classes};
pub use data::{DataItem, DataRun, TooFewItems};
pub use edit::Edit;
pub use file::plain_text;
pub use names::code_names;
pub use read::{MAX_BYTES, keys, read, read_leniently, read_text};
pub use renumber::{Renumbered, Sequence, renumber};
pub use write::{line_text, string_text, write};

use crate::diagnostic::{Diagnostic, Excerpt, Location};
use crate::program::{Line, Program};
use file::ListingFile;
use places::{Place, Places};

/// A program that was read from text, and the way back to that text.
#[derive(Clone, Debug)]
pub struct Listing {
    /// The tokenised program.
    pub program: Program,
    /// Whatever was skipped or guessed, in the order of the file.
    pub warnings: Vec<Diagnostic>,
    file: ListingFile,
    /// The case that was asked for, if any.
    case: Option<Case>,
    places: OnceLock<Places>,
}

impl Listing {
    /// What `program` becomes when this listing is typed in on top of it.
    pub fn typed_over(&self, program: &Program) -> Program {
        let kept = program
            .lines
            .iter()
            .filter(|line| self.places().get(line.number).is_none());
        let mut lines: Vec<_> = kept.chain(&self.program.lines).cloned().collect();
        lines.sort_by_key(|line| line.number);
        Program {
            lines,
            start: program.start,
            tail: program.tail.clone(),
            wrong_links: Vec::new(),
        }
    }

    /// The text as it was given, which the span of each diagnostic and edit is in.
    pub fn text(&self) -> &str {
        self.file.original()
    }

    /// The line of the file, counted from 1, on which this BASIC line starts.
    pub fn source_line(&self, number: u16) -> Option<usize> {
        let place = self
            .places()
            .get(number)
            .filter(|place| place.stored.is_some())?;
        Some(self.file.line_at(place.span.start))
    }

    fn places(&self) -> &Places {
        // The file has been read once, so it cannot be refused now.
        (self.places).get_or_init(|| read::places(&self.file, self.case).unwrap_or_default())
    }

    /// Where this very line is written, if it is.
    fn place_of(&self, line: &Line) -> Option<&Place> {
        (self.places().get(line.number)).filter(|place| place.stored.as_ref() == Some(line))
    }
}

/// Finds a range of a line's tokens or, for an empty range, its number.
///
/// The text is the listing's own if that has this very line, and is otherwise made from the tokens.
pub fn locate(listing: Option<&Listing>, line: &Line, tokens: Range<usize>) -> Location {
    match listing.and_then(|listing| Some((listing, listing.place_of(line)?))) {
        Some((listing, place)) => listing.file.locate(place.span_of(tokens)),
        None => write::locate(line, tokens),
    }
}

/// Shows what [`locate`] finds, with the line's number in front even if the file has only labels.
pub fn numbered_excerpt(listing: Option<&Listing>, line: &Line, tokens: Range<usize>) -> Excerpt {
    let mut excerpt = locate(listing, line, tokens).excerpt();
    if shape::numbered(&excerpt.text).is_none() {
        let number = format!("{} ", line.number);
        excerpt.text.insert_str(0, &number);
        excerpt.span = excerpt.span.start + number.len()..excerpt.span.end + number.len();
    }
    excerpt
}
