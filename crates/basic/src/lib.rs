//! Commodore BASIC V2 without a machine: listings to tokens and back, and PETSCII.
//!
//! ```
//! use breadbin_basic::listing;
//!
//! let listing = listing::read(b"10 print \"{clr}hello\"", None)?;
//! assert_eq!(listing.program.lines[0].tokens, b"\x99 \"\x93HELLO\"");
//! assert_eq!(listing::write(&listing.program, None), "10 PRINT \"{clr}HELLO\"\n");
//! # Ok::<(), breadbin_basic::Diagnostic>(())
//! ```

mod byte_set;
pub mod check;
mod code;
mod diagnostic;
pub mod error;
mod formula;
pub mod keyword;
pub mod listing;
pub mod memory;
pub mod petscii;
mod program;
mod spellings;
mod syntax;

pub use code::Code;
pub use diagnostic::{Diagnostic, Excerpt, Location, Severity, printable};
pub use formula::Formula;
pub use listing::{Case, Listing};
pub use program::{Line, Program};
pub use spellings::Spellings;
