//! A run with no picture, by which the tests hold this very module to the conformance cases.

use breadbin_basic::listing;
use breadbin_session::Setup;
use breadbin_session::launch::launch;
use breadbin_session::open::{Reading, Software};
use breadbin_session::runner::Event;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::disk::{Disk, Drive, Printout};
use crate::{Thrown, thrown};

/// What a run leaves behind.
#[derive(Serialize, Tsify)]
pub struct Transcription {
    /// Whether it came to wait for a line before its time was up.
    finished: bool,
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    printed: Vec<u8>,
    /// All 64 KiB, as the CPU sees them.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    memory: Vec<u8>,
}

/// Runs a listing and types `keys`, until the machine wants more or `cycles` have passed.
#[wasm_bindgen]
pub fn transcribe(
    text: Option<String>,
    keys: &str,
    image: Option<Vec<u8>>,
    cycles: u32,
) -> Thrown<Ts<Transcription>> {
    let read =
        |text: String| Software::from_bytes("listing.bas", text.as_bytes(), Reading::default());
    let software = text.map(read).transpose().map_err(thrown)?;
    let mut runner = Setup::default().power_on(software.as_ref());
    let disk = Disk::blank();
    if let Some(image) = &image {
        disk.replace("the disk", image)?;
    }
    runner.insert_disk(Drive::holding(&disk, image.is_some(), &Printout::default()));
    launch(&mut runner, software.as_ref(), 0)?;
    runner.type_keys(&listing::keys(keys)?);
    let end = runner.origin() + u64::from(cycles);
    let mut printed = Vec::new();
    let finished = loop {
        match runner.run_until(end) {
            Event::Printed(byte) => printed.push(byte),
            Event::Waiting(_) => break true,
            Event::Reached | Event::Jammed => break false,
            _ => {}
        }
    };
    let memory = (0..=u16::MAX).map(|address| runner.c64.peek(address));
    let transcription = Transcription {
        finished,
        printed,
        memory: memory.collect(),
    };
    Ok(transcription.into_ts()?)
}
