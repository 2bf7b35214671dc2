//! Standard output, whose reader may stop reading.

use std::io::{self, Write};

use anyhow::{Context, Result};

/// Writes to standard output at once.
pub fn print(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout
        .write_all(bytes)
        .and_then(|()| stdout.flush())
        .context("cannot write to standard output")
}

/// The result of printing, where a reader that has seen enough, such as `head`, is no failure.
pub fn unless_closed(printed: Result<()>) -> Result<()> {
    printed.or_else(|error| {
        if is_closed_pipe(&error) {
            Ok(())
        } else {
            Err(error)
        }
    })
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
