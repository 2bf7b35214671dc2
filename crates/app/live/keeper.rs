//! Keeps a program that was typed in and is saved nowhere.
//!
//! It is written out at every edit, not at the end: a display that goes away takes the process with it.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result};
use breadbin_basic::{Program, listing};

use super::captures::Series;
use crate::files;
use crate::runner::{Event, Runner};

/// RETURN and READY. A program that is gone after more output than this was lost, not discarded.
const PRINTED_BY_NEW: usize = "\r\r\nREADY.\r\n".len();

pub struct Keeper {
    /// The program as last opened or saved.
    saved: Program,
    /// The program at the last prompt.
    seen: Program,
    printed_since_prompt: usize,
    /// The program after the last edit, unless that is saved; even if another has been loaded over it since.
    typed: Option<Program>,
    /// The file that holds `typed`, and whether it is behind.
    draft: Option<PathBuf>,
    draft_is_stale: bool,
}

impl Keeper {
    /// Starts with the program in the machine counting as saved.
    pub fn new(runner: &Runner) -> Self {
        let program = Program::from_memory(runner.c64.ram());
        Self {
            saved: program.clone(),
            seen: program,
            printed_since_prompt: 0,
            typed: None,
            draft: None,
            draft_is_stale: false,
        }
    }

    /// Learns from what the machine does.
    pub fn observe(&mut self, runner: &Runner, event: Event) {
        match event {
            Event::Printed(_) => self.printed_since_prompt += 1,
            Event::Prompt => {
                let program = Program::from_memory(runner.c64.ram());
                // Entering a line prints only its RETURN, where LOAD, NEW or a running program ends in READY.
                let printed = std::mem::take(&mut self.printed_since_prompt);
                let was_discarded = program.lines.is_empty() && printed <= PRINTED_BY_NEW;
                if program != self.seen && (printed <= 1 || was_discarded) {
                    self.edited(program);
                } else {
                    self.seen = program;
                }
            }
            _ => {}
        }
    }

    /// The user has changed the program to this.
    pub fn edited(&mut self, program: Program) {
        self.typed =
            Some(program.clone()).filter(|typed| *typed != self.saved && !typed.lines.is_empty());
        self.draft_is_stale = true;
        self.seen = program;
    }

    /// This program is safely in a file of the user's own.
    pub fn saved(&mut self, program: Program) {
        self.draft_is_stale |= self.typed.take_if(|typed| *typed == program).is_some();
        self.saved = program;
    }

    /// Makes the draft match the typed program, or removes it if there is none. Gives its name if it is new.
    pub fn update_draft(&mut self, series: impl Fn() -> Series) -> Result<Option<PathBuf>> {
        if !std::mem::take(&mut self.draft_is_stale) {
            return Ok(None);
        }
        let Some(typed) = &self.typed else {
            // If it cannot be removed, the user merely has a spare copy.
            self.draft.take().map(fs::remove_file);
            return Ok(None);
        };
        let text = listing::write(typed, None);
        self.draft
            .take_if(|path| files::write(path, text.as_bytes()).is_err());
        if self.draft.is_some() {
            return Ok(None);
        }
        let mut written = series().write(text.as_bytes());
        for folder in [env::home_dir(), Some(env::temp_dir())]
            .into_iter()
            .flatten()
        {
            written = written.or_else(|_| series().within(folder).write(text.as_bytes()));
        }
        self.draft = Some(written.context("the typed program cannot be kept")?);
        Ok(self.draft.clone())
    }

    /// Leaves the draft to the user for good, and gives its name.
    pub fn hand_over(&mut self, series: impl Fn() -> Series) -> Result<Option<PathBuf>> {
        self.draft_is_stale = true;
        self.update_draft(series)?;
        self.typed = None;
        Ok(self.draft.take())
    }
}
