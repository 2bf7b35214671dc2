//! `breadbin convert --renumber`.

use std::borrow::Cow;

use anyhow::{Result, anyhow};
use breadbin_basic::Program;
use breadbin_basic::listing::{self, Sequence};
use breadbin_session::diagnostics::{refusal, render};
use breadbin_session::open::Software;

use crate::streams::report;

/// The flag that asks for new line numbers.
#[derive(Default, clap::Args)]
pub struct RenumberArgs {
    /// Renumber the lines, from 10 in steps of 10 unless told. A listing keeps its comments and style
    #[arg(long, value_name = "FIRST,STEP", num_args = 0..=1, require_equals = true, default_missing_value = "10,10")]
    pub renumber: Option<Sequence>,
}

impl RenumberArgs {
    /// The program that `opened` holds, with any new numbers. If a listing is renumbered and text
    /// is wanted, its own file with those numbers comes too.
    pub fn apply<'a>(
        &self,
        opened: &'a Software,
        wants_text: bool,
    ) -> Result<(Cow<'a, Program>, Option<Vec<u8>>)> {
        let program = opened.tokens()?;
        let Some(sequence) = self.renumber else {
            return Ok((program, None));
        };
        let listing = opened.listing().filter(|_| wants_text);
        let new = listing::renumber(&program, listing, sequence)
            .map_err(|error| anyhow!(refusal(&opened.name, &error)))?;
        for warning in &new.warnings {
            report(render(&opened.name, warning));
        }
        let text = listing.map(|listing| listing.edited_file(&new.edits));
        Ok((Cow::Owned(new.program), text))
    }
}
