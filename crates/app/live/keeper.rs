//! Keeps track of a program that was typed in and is saved nowhere.

use breadbin_basic::Program;

use crate::runner::{Event, Runner};

pub struct Keeper {
    /// The program as last opened or saved.
    saved: Program,
    /// The program at the last prompt.
    seen: Program,
    /// The program after the last edit, even if another has been loaded over it since.
    typed: Option<Program>,
    printed_since_prompt: usize,
}

impl Keeper {
    /// Starts with the program in the machine counting as saved.
    pub fn new(runner: &Runner) -> Self {
        let program = Program::from_memory(runner.c64.ram());
        Self {
            saved: program.clone(),
            seen: program,
            typed: None,
            printed_since_prompt: 0,
        }
    }

    /// Learns from what the machine does.
    pub fn observe(&mut self, runner: &Runner, event: Event) {
        match event {
            Event::Printed(_) => self.printed_since_prompt += 1,
            Event::Prompt => {
                let program = Program::from_memory(runner.c64.ram());
                // Entering a line prints only its RETURN, where LOAD or a program that changes itself ends in READY.
                let line_was_entered = std::mem::take(&mut self.printed_since_prompt) <= 1;
                if program != self.seen && (line_was_entered || program.lines.is_empty()) {
                    self.edited(program);
                } else {
                    self.seen = program;
                }
            }
            _ => {}
        }
    }

    /// The user has changed the program to this.
    pub fn edited(&mut self, program: Program) {
        self.typed =
            Some(program.clone()).filter(|typed| *typed != self.saved && !typed.lines.is_empty());
        self.seen = program;
    }

    /// This program is safely in a file.
    pub fn saved(&mut self, program: Program) {
        self.typed.take_if(|typed| *typed == program);
        self.saved = program;
    }

    /// The program that would be lost if the machine were switched off.
    pub fn unsaved(&self) -> Option<&Program> {
        self.typed.as_ref()
    }
}
