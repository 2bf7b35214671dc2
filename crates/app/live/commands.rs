//! What a user can ask of the emulator itself.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Paste,
    Copy,
    Export,
    Screenshot,
    Gif,
    SaveState,
    LoadState,
    /// Lasts while its key is held.
    Rewind,
    Pause,
    Warp,
    Reset,
    RunAgain,
    JoystickPort,
    Quit,
}

/// Each command's letter, typed with Ctrl, and its description.
pub const SHORTCUTS: [(char, Command, &str); 14] = [
    ('v', Command::Paste, "paste"),
    ('c', Command::Copy, "copy the screen"),
    ('e', Command::Export, "export listing"),
    ('t', Command::Screenshot, "take screenshot"),
    ('g', Command::Gif, "GIF on/off"),
    ('s', Command::SaveState, "save state"),
    ('l', Command::LoadState, "load state"),
    ('z', Command::Rewind, "rewind (hold)"),
    ('p', Command::Pause, "pause"),
    ('w', Command::Warp, "warp speed"),
    ('r', Command::Reset, "reset"),
    ('a', Command::RunAgain, "run file again"),
    ('k', Command::JoystickPort, "joystick port"),
    ('q', Command::Quit, "quit"),
];

impl Command {
    /// The command that Ctrl and this letter give.
    pub fn for_letter(letter: char) -> Option<Self> {
        SHORTCUTS
            .iter()
            .find(|(key, ..)| key.eq_ignore_ascii_case(&letter))
            .map(|&(_, command, _)| command)
    }
}
