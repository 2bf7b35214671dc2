//! Turns FILE into something that a machine can run.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use breadbin_basic::listing::Listing;

use crate::diagnostics::{ListingArgs, basic_error, read_listing};
use crate::files::{self, shown};
use crate::runner::{BasicError, Runner};
use crate::{bundled, state};

/// An opened FILE.
pub struct Program {
    /// What to call it in messages.
    pub name: String,
    /// Where it is, unless it is bundled.
    pub path: Option<PathBuf>,
    /// What it holds.
    pub contents: Contents,
}

/// The kinds of thing that FILE can hold.
pub enum Contents {
    /// BASIC, read from text.
    Listing(Listing),
    /// A load address and the bytes that go there.
    Prg(Vec<u8>),
    /// A whole machine.
    State(Box<Runner>),
}

impl Program {
    /// Opens a file or, where there is none of that name, a bundled program.
    pub fn open(path: &Path, reading: &ListingArgs) -> Result<Self> {
        let name = shown(path);
        if let Some(text) = bundled::listing(&name).filter(|_| !path.is_file()) {
            let contents = Contents::Listing(read_listing(&name, text.as_bytes(), reading)?);
            return Ok(Self {
                name,
                path: None,
                contents,
            });
        }
        let bytes = files::read(path)?;
        let extension = path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let contents = match extension.as_str() {
            "prg" => Contents::Prg(relinked(&bytes).context(name.clone())?),
            state::EXTENSION => {
                Contents::State(Box::new(state::decode(&bytes).context(name.clone())?))
            }
            _ => Contents::Listing(read_listing(&name, &bytes, reading)?),
        };
        Ok(Self {
            name,
            path: Some(path.to_owned()),
            contents,
        })
    }

    /// The text that it came from, if any.
    pub fn listing(&self) -> Option<&Listing> {
        match &self.contents {
            Contents::Listing(listing) => Some(listing),
            _ => None,
        }
    }
}

/// A `.prg` with its lines linked afresh, as LOAD leaves them.
fn relinked(prg: &[u8]) -> Result<Vec<u8>> {
    let program = breadbin_basic::Program::from_prg(prg);
    Ok(program
        .context("has no load address, or runs past the end of memory")?
        .to_prg())
}

/// A BASIC error that has just happened, with its place in the program's source.
pub fn describe_error(program: Option<&Program>, error: BasicError, runner: &Runner) -> String {
    let name = program.map_or("the typed program", |program| &program.name);
    basic_error(
        name,
        program.and_then(Program::listing),
        error.number,
        runner.c64.ram(),
    )
}
