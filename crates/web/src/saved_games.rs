//! Passes a cartridge to the page, which stores it, whenever a game has saved to it.

use std::sync::{Arc, Mutex};

use anyhow::Context;
use breadbin_media::cartridge::Cartridge;
use breadbin_media::crt;
use breadbin_session::saved_games::CartridgeStorage;
use serde::Serialize;
use tsify::Tsify;

use crate::disk::lock;
use crate::{Thrown, thrown};

/// A cartridge with its saved games.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SavedCartridge {
    /// As a `.crt`.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    bytes: Vec<u8>,
    /// Whether the version before this one may hold saves that this does not, and so must be kept too.
    lacks_history: bool,
}

/// What the page has not taken yet. Clones share it.
#[derive(Clone, Default)]
pub struct SaveQueue(Arc<Mutex<Vec<SavedCartridge>>>);

impl SaveQueue {
    pub fn take(&self) -> Vec<SavedCartridge> {
        std::mem::take(&mut lock(&self.0))
    }
}

impl CartridgeStorage for SaveQueue {
    fn store(&mut self, cartridge: &Cartridge, lacks_history: bool) -> Result<String, String> {
        lock(&self.0).push(SavedCartridge {
            bytes: crt::with_saves(cartridge),
            lacks_history,
        });
        Ok("Files".to_owned())
    }
}

/// Reads the bytes of a [`SavedCartridge`] for the game called `name`.
pub fn parse(name: &str, bytes: &[u8]) -> Thrown<Cartridge> {
    let cartridge = crt::parse(bytes).with_context(|| format!("the saved games of {name}"));
    cartridge.map_err(thrown)
}
