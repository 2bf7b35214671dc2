//! What a cartridge holds.

use serde::{Deserialize, Serialize};

/// The size of each of the two windows through which the C64 sees a cartridge.
pub const WINDOW_SIZE: usize = 0x2000;

/// How a cartridge is wired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CartridgeKind {
    /// 8 KiB at `$8000`.
    Normal8K,
    /// 16 KiB at `$8000`, in place of BASIC.
    Normal16K,
    /// ROM at `$8000` and `$E000`, with all RAM above `$0FFF` switched off.
    Ultimax,
    /// Banks chosen at `$DE00`, seen at `$8000` and again at `$A000`.
    Ocean16K,
    /// Banks chosen at `$DE00`, seen at `$8000`.
    Ocean8K,
    /// Banks chosen at `$DE00`, seen at `$8000`; bit 7 switches the cartridge off.
    MagicDesk,
}

impl CartridgeKind {
    /// Whether a register chooses what the windows show.
    pub fn has_banks(self) -> bool {
        matches!(self, Self::Ocean16K | Self::Ocean8K | Self::MagicDesk)
    }
}

/// A cartridge's wiring and ROM.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cartridge {
    /// How it is wired.
    pub kind: CartridgeKind,
    /// Its ROM in pieces of [`WINDOW_SIZE`]: bank after bank or, with no banks, the low window and then the high.
    #[serde(with = "serde_bytes")]
    pub rom: Vec<u8>,
}
