//! Sends what the user presses or pastes to the keyboard or the joystick, as the moment needs.

use anyhow::{Result, ensure};
use breadbin_basic::Program;
use breadbin_basic::listing::MAX_BYTES;
use breadbin_machine::{Joystick, Key};

use super::Session;
use crate::diagnostics::read_listing;
use crate::live::keymap::{self, Modifiers, Stroke};
use crate::runner::addresses::MEMORY_LIMIT_POINTER;
use crate::runner::{Input, Wait};
use crate::{screen, typed};

/// A key that is a cursor key or a direction of the joystick.
#[derive(Clone, Copy, PartialEq)]
pub enum Arrow {
    Up,
    Down,
    Left,
    Right,
}

impl Arrow {
    fn stroke(self) -> Stroke {
        match self {
            Self::Up => Stroke::shifted(Key::CursorDown),
            Self::Down => Stroke::plain(Key::CursorDown),
            Self::Left => Stroke::shifted(Key::CursorRight),
            Self::Right => Stroke::plain(Key::CursorRight),
        }
    }

    fn switch(self) -> Joystick {
        let [up, down, left, right] =
            [Self::Up, Self::Down, Self::Left, Self::Right].map(|arrow| arrow == self);
        Joystick {
            up,
            down,
            left,
            right,
            fire: false,
        }
    }
}

/// What a host key is holding down, to be given back to [`Session::release`].
#[derive(Clone, Copy, Default)]
pub struct Hold {
    key: Option<Key>,
    switches: Joystick,
}

impl Session {
    pub fn press(&mut self, stroke: Stroke) -> Hold {
        self.notices.dismiss();
        self.keyboard.press(stroke, self.runner.waiting().is_some());
        // Space is still a key when it is fire too, since games ask for both.
        let fire = stroke.key == Key::Space && self.is_playing();
        let switches = Joystick {
            fire,
            ..Joystick::default()
        };
        self.stick.push(switches);
        Hold {
            key: Some(stroke.key),
            switches,
        }
    }

    pub fn press_arrow(&mut self, arrow: Arrow) -> Hold {
        if !self.is_playing() {
            return self.press(arrow.stroke());
        }
        self.stick.push(arrow.switch());
        Hold {
            key: None,
            switches: arrow.switch(),
        }
    }

    /// Presses the key that types a character; with `modifiers`, if there are any, in place of its own.
    pub fn press_character(&mut self, character: char, modifiers: Modifiers) -> Hold {
        // With a modifier, the letter only names the key.
        let character = if modifiers == Modifiers::NONE {
            character
        } else {
            character.to_ascii_lowercase()
        };
        let mut strokes = keymap::strokes(character, screen::charset(&self.runner.c64));
        let Some(last) = strokes.pop() else {
            return Hold::default();
        };
        strokes
            .into_iter()
            .for_each(|stroke| self.keyboard.tap(stroke));
        self.press(last.overridden(modifiers))
    }

    pub fn release(&mut self, hold: Hold) {
        hold.key
            .into_iter()
            .for_each(|key| self.keyboard.release(key));
        self.stick.let_go(hold.switches);
    }

    pub fn release_all(&mut self) {
        self.keyboard.release_all();
        self.stick.release_keys();
    }

    pub fn press_restore(&mut self) {
        self.keyboard.enqueue(Input::Restore);
    }

    /// At the prompt, a listing's lines go straight into the program. Any other text is typed.
    pub fn paste(&mut self, text: &str) {
        let is_numbered = |line: &str| {
            line.trim_start()
                .starts_with(|first: char| first.is_ascii_digit())
        };
        self.paused = false;
        self.catch_up();
        self.attempt(|session| {
            let is_listing =
                session.runner.waiting() == Some(Wait::Prompt) && text.lines().any(is_numbered);
            if is_listing {
                session.paste_listing(text)
            } else {
                session.paste_keys(text)
            }
        });
    }

    fn paste_listing(&mut self, text: &str) -> Result<()> {
        let pasted = read_listing("the clipboard", text.as_bytes(), &self.args.machine.reading)?;
        let count = pasted.program.lines.len();
        let program = pasted.typed_over(&Program::from_memory(self.runner.c64.ram()));
        let end = usize::from(program.start) + program.size();
        ensure!(
            end <= usize::from(self.runner.word(MEMORY_LIMIT_POINTER)),
            "the pasted lines do not fit in BASIC's memory"
        );
        self.keyboard.enqueue(Input::Load(program.to_prg()));
        self.keeper.edited(program);
        self.notices.remark(&format!(
            "Pasted {count} line{} into the program",
            if count == 1 { "" } else { "s" }
        ));
        Ok(())
    }

    fn paste_keys(&mut self, text: &str) -> Result<()> {
        ensure!(
            text.len() <= MAX_BYTES,
            "the clipboard holds more than {} MiB",
            MAX_BYTES >> 20
        );
        let keys = typed::keys(text, &self.runner)?;
        self.keyboard.enqueue(Input::Type(keys));
        Ok(())
    }

    fn is_playing(&self) -> bool {
        self.stick.port().is_some() && self.runner.waiting().is_none()
    }
}
