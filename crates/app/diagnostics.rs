//! Reads listings, and describes their mistakes.

use anyhow::{Context, Result};
use breadbin_basic::listing::{self, Listing};
pub use breadbin_basic::printable;

/// How to read a listing.
#[derive(Clone, clap::Args)]
pub struct ListingArgs {}

/// Reads a listing and prints its warnings.
pub fn read_listing(name: &str, bytes: &[u8], _: &ListingArgs) -> Result<Listing> {
    let listing = listing::read(bytes, None).with_context(|| name.to_owned())?;
    listing
        .warnings
        .iter()
        .for_each(|warning| eprintln!("warning: {name}: {warning}"));
    Ok(listing)
}

/// Describes an error that BASIC is about to report.
pub fn basic_error(
    name: &str,
    listing: Option<&Listing>,
    number: u8,
    memory: &[u8; 0x1_0000],
) -> String {
    let line = u16::from_le_bytes([memory[0x39], memory[0x3a]]);
    let place = listing
        .and_then(|listing| listing.source_line(line))
        .map_or(String::new(), |at| format!(":{at}"));
    format!("error: {name}{place}: BASIC error {number} in line {line}")
}
