//! The assembly source, and the three directives that this build adds to customasm's.
//!
//! - `#block` starts a unit that stays contiguous. After `#block steady` no branch in it crosses
//!   a page, and after `#block page` it lies within one page.
//! - `#entry $XXXX` asks that a call to that address reach the next label.
//! - `#pin $XXXX` asks that the next label lie exactly there.

use std::fs;
use std::path::Path;

use crate::Result;

/// Where the measuring pass starts: above the zero page, with room for far too much code.
const DRAFT_ORIGIN: usize = 0x4000;

/// What a block asks of the page boundaries, each of which costs a cycle to cross.
#[derive(Clone, Copy, PartialEq)]
pub enum Paging {
    Any,
    SteadyBranches,
    OnePage,
}

#[derive(Clone, Copy)]
pub enum Directive {
    Block(Paging),
    Entry(usize),
    Pin(usize),
}

pub struct File {
    /// The path from the crate's root, with forward slashes.
    pub name: String,
    pub lines: Vec<Line>,
}

pub struct Line {
    pub text: String,
    pub directive: Option<Directive>,
}

/// A file as it is handed to the assembler. Its lines keep their numbers.
pub struct Text {
    pub name: String,
    pub contents: String,
}

pub struct Source {
    pub files: Vec<File>,
}

impl Source {
    /// Reads every `.asm` file under `folder`, in order of name.
    pub fn read(folder: &Path) -> Result<Self> {
        let mut paths = fs::read_dir(folder)?
            .map(|entry| Ok(entry?.path()))
            .collect::<Result<Vec<_>>>()?;
        paths.sort_by_key(|path| (path.is_dir(), path.clone()));
        let mut files = Vec::new();
        for path in paths {
            if path.is_dir() {
                files.extend(Self::read(&path)?.files);
            } else if path.extension().is_some_and(|extension| extension == "asm") {
                files.push(File::read(&path)?);
            }
        }
        Ok(Self { files })
    }

    /// The blocks one after another. Assertions are left out, since they may speak of addresses.
    pub fn end_to_end(&self) -> Vec<Text> {
        let mut origin = Some(DRAFT_ORIGIN);
        self.rewrite(|line| match line.directive {
            Some(Directive::Block(_)) => origin.take().map(move_to).unwrap_or_default(),
            Some(_) => String::new(),
            None if line.code().starts_with("#assert") => String::new(),
            None => line.text.clone(),
        })
    }

    /// Each block at its address, given in the order of the source.
    pub fn placed(&self, starts: &[usize]) -> Vec<Text> {
        let mut starts = starts.iter().copied();
        self.rewrite(|line| match line.directive {
            Some(Directive::Block(_)) => starts.next().map(move_to).unwrap_or_default(),
            Some(_) => String::new(),
            None => line.text.clone(),
        })
    }

    fn rewrite(&self, mut rewrite: impl FnMut(&Line) -> String) -> Vec<Text> {
        let text = |file: &File| Text {
            name: file.name.clone(),
            contents: file.lines.iter().map(|line| rewrite(line) + "\n").collect(),
        };
        self.files.iter().map(text).collect()
    }
}

fn move_to(address: usize) -> String {
    format!("#addr {address:#x}")
}

impl File {
    fn read(path: &Path) -> Result<Self> {
        let name = path.to_string_lossy().replace('\\', "/");
        let mut lines = Vec::new();
        for (text, number) in fs::read_to_string(path)?.lines().zip(1..) {
            let line = Line::parse(text).map_err(|error| format!("{name}:{number}: {error}"))?;
            lines.push(line);
        }
        Ok(Self { name, lines })
    }
}

impl Line {
    fn parse(text: &str) -> Result<Self> {
        let mut line = Self {
            text: text.to_owned(),
            directive: None,
        };
        let address = |word: &str| u16::from_str_radix(word.trim_start_matches('$'), 16);
        line.directive = match line.code().split_whitespace().collect::<Vec<_>>()[..] {
            ["#block"] => Some(Directive::Block(Paging::Any)),
            ["#block", "steady"] => Some(Directive::Block(Paging::SteadyBranches)),
            ["#block", "page"] => Some(Directive::Block(Paging::OnePage)),
            ["#entry", word] => Some(Directive::Entry(address(word)?.into())),
            ["#pin", word] => Some(Directive::Pin(address(word)?.into())),
            _ => None,
        };
        Ok(line)
    }

    /// The line without its comment and indentation.
    pub fn code(&self) -> &str {
        self.text.split(';').next().unwrap_or_default().trim()
    }
}
