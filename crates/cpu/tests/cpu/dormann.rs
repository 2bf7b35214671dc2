//! Finds Klaus Dormann's functional test in the `mos6502` package, where Cargo unpacked it.

use std::path::Path;
use std::process::Command;

pub const START: u16 = 0x0400;
/// Where the test loops if it passes. Each failure has a loop of its own.
pub const SUCCESS: u16 = 0x331C;

pub fn image() -> Box<[u8; 0x10000]> {
    let metadata = Command::new(env!("CARGO"))
        .args([
            "metadata",
            "--format-version=1",
            "--filter-platform=host-tuple",
        ])
        .output()
        .expect("cargo runs");
    let metadata: serde_json::Value =
        serde_json::from_slice(&metadata.stdout).expect("cargo describes the workspace");
    let manifest = metadata["packages"]
        .as_array()
        .and_then(|packages| packages.iter().find(|package| package["name"] == "mos6502"))
        .and_then(|package| package["manifest_path"].as_str())
        .expect("mos6502 is a dependency");
    let path = Path::new(manifest).with_file_name("tests/assets/6502_functional_test.bin");
    let bytes = std::fs::read(path).expect("mos6502 ships the test");
    bytes.try_into().expect("the test is a 64 KiB image")
}
