//! Everything that can be done to a running machine from outside.

use breadbin_machine::{ControlPort, Cycle, Joystick, Key};

/// A key must stay down or up for this long to be sure of one keyboard scan.
pub const SCAN_CYCLES: Cycle = 24_000;

/// A change made from outside the machine. With the moment of each, they determine a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// A key of the matrix goes down.
    Press(Key),
    /// A key of the matrix comes up.
    Release(Key),
    /// Every key comes up, and both joysticks go to rest.
    ReleaseAll,
    /// RESTORE is tapped.
    Restore,
    /// A joystick moves.
    Joystick(ControlPort, Joystick),
    /// PETSCII goes in through the keyboard buffer.
    Type(Vec<u8>),
    /// A `.prg` is put in memory.
    Load(Vec<u8>),
    /// The reset line is pulled.
    Reset,
}
