//! The bundled programs, each played step by step beside its rules written in Rust.

#[path = "../common/mod.rs"]
mod common;
mod falling;
mod game;
mod gravity;
mod jump;
mod lander;
mod listings;
mod repel;
