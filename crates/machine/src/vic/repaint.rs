//! Painting only what has changed. Most of a frame is like the one that was in its buffer before.

use std::ops::Range;

use super::border::Border;
use super::graphics::{Cells, Graphics, has_closed_sides};
use super::screen::Row;

/// All that decides a row's pixels besides its cells, if no register changes along it.
#[derive(Clone, Copy, PartialEq)]
pub struct Style {
    graphics: u64,
    window: [u16; 2],
    border: u8,
}

impl Style {
    #[inline(always)]
    pub fn of(graphics: &Graphics, border: &Border) -> Option<Self> {
        let window = border.window();
        let graphics = match window {
            _ if window.is_empty() => 0,
            _ if has_closed_sides(window) => graphics.steady_style()?,
            _ => return None,
        };
        Some(Self {
            graphics,
            window: [window.start as u16, window.end as u16],
            border: border.steady_colour()?,
        })
    }
}

/// What a row of a frame was painted from.
#[derive(Clone, Default)]
pub struct Painted {
    style: Option<Style>,
    cells: Cells,
    /// Where in the character ROM the cells' patterns are, if they are known to have come from there.
    rom_line: Option<RomLine>,
}

/// One line of every character of a set in ROM, as the address of the first.
pub type RomLine = u16;

impl Painted {
    /// Something else is about to be painted in the row.
    #[inline]
    pub fn forget(&mut self) {
        self.style = None;
    }

    /// Whether the row was painted in this style, if it is one.
    #[inline(always)]
    pub fn has_style(&self, style: Option<Style>) -> bool {
        style.is_some() && style == self.style
    }

    /// Whether the row was painted from these cells' codes and colours, and this line of the ROM, if it is one.
    #[inline(always)]
    pub fn has_text(&self, rom_line: Option<RomLine>, cells: &Cells) -> bool {
        rom_line.is_some() && rom_line == self.rom_line && self.cells.has_attributes_of(cells)
    }

    /// Notes where the patterns came from that have just been painted.
    #[inline(always)]
    pub fn note_source(&mut self, rom_line: Option<RomLine>) {
        self.rom_line = rom_line;
    }

    /// Makes the row show a line that has no sprites.
    #[inline(always)]
    pub fn repaint(&mut self, row: &mut Row, graphics: &Graphics, border: &Border) {
        let style = Style::of(graphics, border);
        if !self.has_style(style) {
            self.style = style;
            self.paint(None, row, graphics, border);
        } else if !border.window().is_empty()
            && let groups @ Some(_) = graphics.cells.changed_groups(&self.cells)
        {
            self.paint(groups, row, graphics, border);
        }
    }

    /// Paints some groups of cells, or everything.
    #[inline(never)]
    fn paint(
        &mut self,
        groups: Option<Range<usize>>,
        row: &mut Row,
        graphics: &Graphics,
        border: &Border,
    ) {
        match groups {
            Some(groups) => graphics.repaint(groups, row),
            None if border.window().is_empty() => {}
            None => graphics.shift_out(border.window(), Some(row), None),
        }
        border.paint(row);
        self.cells.clone_from(&graphics.cells);
        self.rom_line = None;
    }
}
