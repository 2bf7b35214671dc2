//! What the emulator has to tell the user.

use std::time::{Duration, Instant};

use textwrap::{Options, WordSplitter};

use crate::streams::report;

const BRIEFLY: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Notices {
    /// The notice on show, and when it goes away by itself.
    current: Option<(String, Option<Instant>)>,
    /// Those that are still to be printed on standard error.
    unprinted: Vec<String>,
}

impl Notices {
    /// Shows a remark for a moment.
    pub fn remark(&mut self, text: &str) {
        self.current = Some((text.to_owned(), Some(Instant::now() + BRIEFLY)));
    }

    /// Shows news for a moment, and prints it.
    pub fn tell(&mut self, text: String) {
        self.remark(&text);
        self.log(text);
    }

    /// Prints news without showing it.
    pub fn log(&mut self, text: String) {
        self.unprinted.push(text);
    }

    /// Shows a problem until it is dismissed, and prints it.
    pub fn complain(&mut self, text: String) {
        self.current = Some((text.clone(), None));
        self.log(text);
    }

    /// Takes away a problem that is on show.
    pub fn dismiss(&mut self) {
        self.current.take_if(|(_, until)| until.is_none());
    }

    /// The text to show now.
    pub fn current(&self) -> Option<&str> {
        let (text, until) = self.current.as_ref()?;
        until
            .is_none_or(|until| Instant::now() < until)
            .then_some(text)
    }

    /// Prints all that has not been printed.
    pub fn print(&mut self) {
        self.unprinted.drain(..).for_each(report);
    }
}

/// The rows of a text that is this wide at most. File names are not broken at their hyphens.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let options = Options::new(columns).word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(text.trim_end(), options)
        .into_iter()
        .map(String::from)
        .collect()
}
