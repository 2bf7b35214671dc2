//! Builds the three ROM images from `asm/` and `font/`.
//!
//! The source is assembled twice: once end to end, to measure its blocks, and again with each
//! block at the address that the packer chose for it.

mod assembler;
mod blocks;
mod font;
mod map;
mod packer;
mod source;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use source::Source;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const JMP: u8 = 0x4c;

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=asm");
    println!("cargo::rerun-if-changed=font");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    match build(&out) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn build(out: &Path) -> Result<()> {
    let source = Source::read(Path::new("asm"))?;
    let draft = assembler::assemble(&source.end_to_end())?;
    let blocks = blocks::measure(&source, &draft)?;
    let layout = packer::pack(&blocks)?;
    let mut firmware = assembler::assemble(&source.placed(&layout.starts))?;
    for jump in &layout.jumps {
        let [low, high, ..] = jump.to.to_le_bytes();
        firmware.memory[jump.from..][..packer::JUMP_SIZE].copy_from_slice(&[JMP, low, high]);
    }

    fs::write(out.join("basic"), &firmware.memory[packer::BASIC])?;
    fs::write(out.join("kernal"), &firmware.memory[packer::KERNAL])?;
    fs::write(out.join("chargen"), font::draw(Path::new("font"))?)?;
    fs::write(out.join("map.txt"), map::describe(&blocks, &layout))?;
    fs::write(out.join("symbols.rs"), map::symbol_table(&firmware))?;
    fs::write(out.join("bytes_left.rs"), layout.bytes_left().to_string())?;
    Ok(())
}
