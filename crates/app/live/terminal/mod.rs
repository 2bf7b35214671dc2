//! The terminal view: the text screen in colour, and the keys that a terminal reports.

mod keys;
mod rows;

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use crossterm::event::{self, DisableBracketedPaste, EnableBracketedPaste, Event};
use crossterm::style::Print;
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{cursor, execute, queue};

use super::session::Session;
use keys::Keys;

/// Columns and rows of a terminal that does not say.
const USUAL_SIZE: (u16, u16) = (80, 25);

/// Puts the terminal back as it was, however the view ends.
struct RawScreen;

impl RawScreen {
    fn enter() -> Result<Self> {
        terminal::enable_raw_mode()?;
        let screen = Self;
        execute!(
            io::stdout(),
            EnterAlternateScreen,
            cursor::Hide,
            DisableLineWrap,
            EnableBracketedPaste
        )?;
        Ok(screen)
    }
}

impl Drop for RawScreen {
    fn drop(&mut self) {
        let _ = execute!(
            io::stdout(),
            DisableBracketedPaste,
            EnableLineWrap,
            cursor::Show,
            LeaveAlternateScreen
        );
        let _ = terminal::disable_raw_mode();
    }
}

/// Shows the session until the user ends it.
pub fn run(session: &mut Session) -> Result<()> {
    let _screen = RawScreen::enter()?;
    let mut keys = Keys::default();
    let mut size = terminal::size()
        .ok()
        .filter(|&(_, rows)| rows > 0)
        .unwrap_or(USUAL_SIZE);
    let mut shown = Vec::new();
    loop {
        let frames = session.wait();
        while session.is_open() && event::poll(Duration::ZERO)? {
            match event::read()? {
                Event::Key(key) if !key.is_release() => keys.press(key, session),
                Event::Paste(text) => session.paste(&text),
                Event::Resize(width, height) => (size, shown) = ((width, height), Vec::new()),
                _ => {}
            }
        }
        if !session.is_open() {
            return Ok(());
        }
        session.rewinding = keys.is_rewinding();
        session.advance(frames);
        let rows = rows::layout(session, keys.showing_help, size);
        draw(&rows, &shown)?;
        shown = rows;
    }
}

/// Writes the rows that differ from those on show.
fn draw(rows: &[String], shown: &[String]) -> Result<()> {
    let mut bytes = Vec::new();
    for (index, row) in rows
        .iter()
        .enumerate()
        .filter(|&(index, row)| shown.get(index) != Some(row))
    {
        queue!(
            bytes,
            cursor::MoveTo(0, index as u16),
            Clear(ClearType::CurrentLine),
            Print(row)
        )?;
    }
    io::stdout().write_all(&bytes)?;
    Ok(io::stdout().flush()?)
}
