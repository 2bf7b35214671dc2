//! A tokenised program, and its bytes in memory or in a `.prg`.

use std::ops::Range;

use crate::byte_set::is_among;
use crate::keyword::{CHR, DATA, POKE, REM};
use crate::memory::pointers::{PROGRAM, VARIABLES};
use crate::memory::{Ram, word};
use crate::petscii::SELECT_LOWERCASE;

/// One numbered line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// The line number.
    pub number: u16,
    /// The line's tokens and PETSCII, none of them zero.
    pub tokens: Vec<u8>,
}

impl Line {
    /// The highest number that BASIC accepts.
    pub const MAX_NUMBER: u16 = 63999;
    /// The link and the number, which come before the tokens.
    pub(crate) const HEADER: usize = 4;

    /// How much memory the line takes, with its header and closing zero.
    pub fn size(&self) -> usize {
        Self::HEADER + self.tokens.len() + 1
    }

    /// The tokens of the statement that holds the one at `index`, or that follows a colon there.
    pub fn statement_at(&self, index: usize) -> Range<usize> {
        let is_separator = |(byte, zone)| byte == b':' && matches!(zone, Zone::Code | Zone::Data);
        let colons = self
            .zones()
            .enumerate()
            .filter_map(|(at, cell)| is_separator(cell).then_some(at));
        let (before, after): (Vec<_>, Vec<_>) = colons.partition(|&at| at <= index);
        let start = before.last().map_or(0, |colon| colon + 1);
        let end = after.first().copied().unwrap_or(self.tokens.len());
        end - self.tokens[start..end].trim_ascii_start().len()..end
    }

    /// Whether the line visibly switches to the lower-case character set.
    pub(crate) fn selects_lowercase(&self) -> bool {
        let mut packed = self.tokens.clone();
        packed.retain(|&byte| byte != b' ');
        (0..packed.len()).any(|at| match &packed[at..] {
            [SELECT_LOWERCASE, ..] => true,
            [CHR, rest @ ..] => rest.starts_with(b"(14)"),
            [POKE, rest @ ..] => rest
                .strip_prefix(b"53272,")
                .is_some_and(may_point_to_lowercase),
            _ => false,
        })
    }

    /// Each byte with the zone that it is in. A quote counts as part of its string.
    pub(crate) fn zones(&self) -> impl Iterator<Item = (u8, Zone)> {
        self.tokens.iter().scan(Zone::Code, |zone, &byte| {
            let before = std::mem::replace(zone, zone.after(byte));
            Some((byte, if zone.is_string() { *zone } else { before }))
        })
    }
}

/// Whether the value that `tokens` start with can have the VIC-II show the second of its two fonts.
fn may_point_to_lowercase(tokens: &[u8]) -> bool {
    const SECOND_FONT: u8 = 0x02;
    let value = tokens
        .split(|&byte| byte == b':')
        .next()
        .unwrap_or_default();
    let constant = String::from_utf8_lossy(value).parse::<u8>().ok();
    constant.is_none_or(|pointers| pointers & SECOND_FONT != 0)
}

/// The parts of a line. Only in code are keywords tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Zone {
    Code,
    String,
    Data,
    DataString,
    Remark,
}

impl Zone {
    pub fn after(self, byte: u8) -> Self {
        match (self, byte) {
            _ if !is_among!(byte, b'"' | b':' | DATA | REM) => self,
            (Self::Code, b'"') => Self::String,
            (Self::Code, DATA) | (Self::DataString, b'"') => Self::Data,
            (Self::Code, REM) => Self::Remark,
            (Self::Data, b'"') => Self::DataString,
            (Self::String, b'"') | (Self::Data, b':') => Self::Code,
            _ => self,
        }
    }

    pub fn is_string(self) -> bool {
        matches!(self, Self::String | Self::DataString)
    }
}

/// A BASIC program with whatever is stored behind it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    /// The address that it was written for.
    pub start: u16,
    /// The lines in the order in which they are stored.
    pub lines: Vec<Line>,
    /// All that follows the last line: [`Program::END_MARK`], then any machine code.
    pub tail: Vec<u8>,
    /// Each line's link as it was saved, if any was wrong; otherwise empty. Assemblers
    /// are often careless with them, since LOAD rebuilds them.
    pub wrong_links: Vec<u16>,
}

impl Default for Program {
    fn default() -> Self {
        Self {
            start: Self::START,
            lines: Vec::new(),
            tail: Self::END_MARK.to_vec(),
            wrong_links: Vec::new(),
        }
    }
}

impl Program {
    /// Where a C64 keeps its program.
    pub const START: u16 = 0x0801;
    /// The first address past BASIC's memory.
    pub const LIMIT: u16 = 0xa000;
    /// The null link that ends the lines.
    pub const END_MARK: [u8; 2] = [0, 0];

    /// Splits the bytes that lie at `start` into lines and a tail.
    pub fn from_bytes(start: u16, bytes: &[u8]) -> Self {
        let (mut lines, mut links) = (Vec::new(), Vec::new());
        let mut rest = bytes;
        let mut all_right = true;
        while let Some((link, line)) = first_line(rest) {
            let is_right =
                usize::from(link) == usize::from(start) + bytes.len() - rest.len() + line.size();
            // Away from BASIC's start, only right links show that this is BASIC at all.
            if !is_right && start != Self::START {
                break;
            }
            all_right &= is_right;
            rest = &rest[line.size()..];
            lines.push(line);
            links.push(link);
        }
        Self {
            start,
            lines,
            tail: rest.to_vec(),
            wrong_links: if all_right { Vec::new() } else { links },
        }
    }

    /// The program in a `.prg` file; `None` if that has no load address or overruns memory.
    pub fn from_prg(file: &[u8]) -> Option<Self> {
        let (start, bytes) = file.split_first_chunk()?;
        let start = u16::from_le_bytes(*start);
        (usize::from(start) + bytes.len() <= 0x10000).then(|| Self::from_bytes(start, bytes))
    }

    /// The program that SAVE would write from a machine with this memory.
    pub fn from_memory(memory: &Ram) -> Self {
        let (start, end) = (word(memory, PROGRAM), word(memory, VARIABLES));
        Self::from_bytes(
            start,
            &memory[usize::from(start)..usize::from(end.max(start))],
        )
    }

    /// The program's bytes, linked to lie at `start`.
    pub fn bytes_at(&self, start: u16) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.append_to(&mut bytes, start);
        bytes
    }

    fn append_to(&self, bytes: &mut Vec<u8>, start: u16) {
        bytes.reserve_exact(self.size());
        let mut link = start;
        for line in &self.lines {
            link = link.wrapping_add(line.size() as u16);
            bytes.extend(link.to_le_bytes());
            bytes.extend(line.number.to_le_bytes());
            bytes.extend(&line.tokens);
            bytes.push(0);
        }
        bytes.extend(&self.tail);
    }

    /// The program as a `.prg` file, with right links.
    pub fn to_prg(&self) -> Vec<u8> {
        let mut file = self.start.to_le_bytes().to_vec();
        self.append_to(&mut file, self.start);
        file
    }

    /// The very `.prg` file that the program came from, wrong links and all.
    pub fn to_original_prg(&self) -> Vec<u8> {
        let mut file = self.to_prg();
        let mut at = size_of_val(&self.start);
        if self.wrong_links.len() == self.lines.len() {
            for (line, link) in self.lines.iter().zip(&self.wrong_links) {
                file[at..at + 2].copy_from_slice(&link.to_le_bytes());
                at += line.size();
            }
        }
        file
    }

    /// How much memory the program takes.
    pub fn size(&self) -> usize {
        self.lines.iter().map(Line::size).sum::<usize>() + self.tail.len()
    }

    /// The line with this number.
    pub fn line(&self, number: u16) -> Option<&Line> {
        self.lines.iter().find(|line| line.number == number)
    }

    /// Whether the program visibly switches to the lower-case character set.
    pub(crate) fn selects_lowercase(&self) -> bool {
        self.lines.iter().any(Line::selects_lowercase)
    }
}

/// The line that `bytes` start with, and its link. BASIC stops at a link whose high byte is zero.
fn first_line(bytes: &[u8]) -> Option<(u16, Line)> {
    let (&[link_low, link_high, number_low, number_high], rest) = bytes.split_first_chunk()?;
    if link_high == 0 {
        return None;
    }
    let line = Line {
        number: u16::from_le_bytes([number_low, number_high]),
        tokens: rest[..rest.iter().position(|&byte| byte == 0)?].to_vec(),
    };
    Some((u16::from_le_bytes([link_low, link_high]), line))
}
