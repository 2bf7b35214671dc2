//! The programs that these tests run: ours, and others' where they are installed.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{self, Path};
use std::process::{Command, Output};

/// A command that runs breadbin in `folder`.
pub fn breadbin(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_breadbin"));
    command.current_dir(folder);
    command
}

/// The flags that give an emulator the three ROMs in `folder`.
pub fn rom_flags(dashes: &str, folder: &Path) -> Vec<OsString> {
    let folder = path::absolute(folder).unwrap();
    let flag = |name| [format!("{dashes}{name}").into(), folder.join(name).into()];
    ["kernal", "basic", "chargen"]
        .into_iter()
        .flat_map(flag)
        .collect()
}

/// Runs a command, or says that the test is skipped if its program is missing.
pub fn run_if_installed(command: &mut Command) -> Option<Output> {
    match command.output() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            eprintln!(
                "skipped: {} is not installed",
                command.get_program().display()
            );
            None
        }
        result => Some(result.unwrap()),
    }
}
