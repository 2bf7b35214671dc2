//! Turns the text art in `font/` into the character ROM.
//!
//! A sheet holds strips of glyphs. A strip is a heading, with each glyph's screen code as `$XX`,
//! and eight rows in which `#` is ink and `.` is paper. Other lines are comments.

use std::fs;
use std::path::Path;

use crate::Result;

const GLYPH_SIZE: usize = 8;
const GLYPHS: usize = 128;

type Set = [[u8; GLYPH_SIZE]; GLYPHS];

/// Both character sets, each followed by its reverse. The second sheet holds only the glyphs
/// that differ from the first.
pub fn draw(folder: &Path) -> Result<Vec<u8>> {
    let mut set = [[0; GLYPH_SIZE]; GLYPHS];
    let mut rom = Vec::new();
    for sheet in ["upper-case.txt", "lower-case.txt"] {
        let path = folder.join(sheet);
        read_sheet(&fs::read_to_string(&path)?, &mut set)
            .map_err(|error| format!("{}: {error}", path.display()))?;
        rom.extend(set.as_flattened());
        rom.extend(set.as_flattened().iter().map(|row| !row));
    }
    Ok(rom)
}

fn read_sheet(sheet: &str, set: &mut Set) -> Result<()> {
    let mut lines = sheet.lines();
    while let Some(heading) = lines.find(|line| line.starts_with('$')) {
        let rows: Vec<_> = lines.by_ref().take(GLYPH_SIZE).collect();
        let words = heading.split_whitespace();
        let codes =
            words.filter_map(|word| usize::from_str_radix(word.strip_prefix('$')?, 16).ok());
        for (column, code) in codes.enumerate() {
            let glyph = set.get_mut(code).ok_or("a code is above $7F")?;
            for (y, bits) in glyph.iter_mut().enumerate() {
                let art = rows
                    .get(y)
                    .and_then(|row| row.split_whitespace().nth(column));
                *bits = art
                    .and_then(read_row)
                    .ok_or_else(|| format!("row {} of ${code:02X} is not 8 pixels", y + 1))?;
            }
        }
    }
    Ok(())
}

fn read_row(art: &str) -> Option<u8> {
    let binary = art.replace('#', "1").replace('.', "0");
    let bits = u8::from_str_radix(&binary, 2).ok();
    bits.filter(|_| art.len() == GLYPH_SIZE)
}
