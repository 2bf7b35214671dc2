//! The session, the debugger and the listing tools as WebAssembly, for the page in `web/`.
//!
//! This is a view, like the desktop's window: it turns the page's values into calls and the results
//! into plain data. Positions in text count UTF-16 units, as JavaScript's do.

#![cfg(target_family = "wasm")]

mod cassette;
mod disk;
mod drafts;
mod emulator;
mod files;
mod link;
mod listing;
mod saved_games;
mod spans;
mod transcribe;

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::JsError;

/// What a function gives to the page, or throws at it.
type Thrown<T> = Result<T, JsError>;

/// An error with all its causes.
fn thrown(error: impl Into<anyhow::Error>) -> JsError {
    JsError::new(&format!("{:#}", error.into()))
}

/// Values as the objects of an array.
fn objects<T: Tsify + Serialize>(values: impl IntoIterator<Item = T>) -> Thrown<Vec<Ts<T>>> {
    let objects = values.into_iter().map(|value| value.into_ts());
    Ok(objects.collect::<Result<_, _>>()?)
}
