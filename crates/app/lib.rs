//! A Commodore 64 emulator that needs no Commodore ROMs.
//!
//! [`machine::C64`] is the hardware, and [`free_roms`] the firmware that comes with it.
//! A [`Runner`] starts programs on it, types, and reports what they print.

mod bench;
mod bundled;
mod check;
mod cli;
mod convert;
mod debug;
mod diagnostics;
mod disk;
mod exec;
mod files;
mod firmware;
mod interrupt;
mod live;
mod observers;
mod open;
mod options;
mod picture;
mod runner;
mod screen;
mod script;
mod sound;
mod start;
mod state;
mod streams;
mod trash;
mod typed;

pub use breadbin_basic as basic;
pub use breadbin_machine as machine;
pub use cli::main;
pub use disk::{Disk, DiskNews};
pub use firmware::free_roms;
pub use runner::{BasicError, Event, Input, NeverReady, Runner, Wait};
