//! Commodore 64 file formats and the disk drive's DOS.

pub mod cartridge;
