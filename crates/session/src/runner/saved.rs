//! The runner in a save state. Its watches, scheduled input and disk belong to the front end, and are left out.

use breadbin_machine::{C64, Cycle};
use breadbin_state::{Error, Fields};

use super::Runner;
use super::firmware::WAIT_REPORT_PERIOD;

impl Runner {
    pub(crate) fn save(&self, state: &mut Fields) {
        self.c64.save(state);
        let mut section = Section {
            origin: self.origin,
            keys: self.keys.clone().into(),
            at_prompt: self.at_prompt,
            waited: self.waited,
            wait_unwatched_until: self.wait_unwatched_until,
        };
        section.fields(state, self.c64.now());
    }

    pub(crate) fn from_state(state: &mut Fields) -> Result<Self, Error> {
        let c64 = C64::load(state)?;
        let mut section = Section::default();
        section.fields(state, c64.now());
        let mut runner = Self {
            origin: section.origin,
            keys: section.keys.into(),
            at_prompt: section.at_prompt,
            waited: section.waited,
            wait_unwatched_until: section.wait_unwatched_until,
            ..Self::new(c64)
        };
        runner.update_own_watches();
        Ok(runner)
    }
}

/// The runner's own fields, apart from it so that saving need not copy the machine.
#[derive(Default)]
struct Section {
    origin: Cycle,
    keys: Vec<u8>,
    at_prompt: bool,
    waited: Option<Cycle>,
    wait_unwatched_until: Option<Cycle>,
}

impl Section {
    fn fields(&mut self, state: &mut Fields, now: Cycle) {
        state.section("session", 1, |fields| {
            fields.within("started", &mut self.origin, ..=now);
            fields.any("keys_to_type", &mut self.keys);
            fields.any("at_prompt", &mut self.at_prompt);
            fields.such_that("last_wait", &mut self.waited, |&at| at <= Some(now));
            fields.such_that("next_wait_report", &mut self.wait_unwatched_until, |&at| {
                at <= Some(now + WAIT_REPORT_PERIOD)
            });
        });
    }
}
