//! A run that can be taken back to any of its cycles, for rewinding and for the debugger.
//!
//! A run is a pure function of its inputs. So the past is kept as a few copies of the machine and a
//! log of what was done to it, and any other moment is reached by running on from the copy before.

use std::collections::VecDeque;

use breadbin_machine::Cycle;

use crate::runner::{Event, Input, Runner};

/// The least time between checkpoints, and so about the most that a short step back runs again.
const SPACING: Cycle = 500_000;
/// A search sees this much of the run before the first event that counts, so that it can notice a
/// change that began before a checkpoint. It is longer than a BASIC statement.
const RUN_UP: Cycle = 200_000;
/// Beyond this, checkpoints far from the present are thinned out. Each takes about 600 KB.
const MAX_CHECKPOINTS: usize = 64;
/// They are thinned out too when the pages of an REU or a cartridge that they do not share take more than this.
const MAX_EXPANSION_BYTES: usize = 40 << 20;
/// The most changes that can be undone. Beyond this, the start of the history moves forward.
pub const MAX_CHANGES: usize = 100_000;

/// A copy of the machine.
struct Checkpoint {
    runner: Runner,
    /// How many of the logged changes it includes.
    changes_made: usize,
}

impl Checkpoint {
    fn cycle(&self) -> Cycle {
        self.runner.c64.now()
    }
}

/// Something that was done to the machine from outside.
struct Change {
    cycle: Cycle,
    make: Box<dyn Fn(&mut Runner) + Send>,
}

/// A runner and its past.
///
/// After going back, the future is kept until the machine is run or changed again.
pub struct History {
    present: Runner,
    /// In order of time, and never empty.
    checkpoints: Vec<Checkpoint>,
    /// In order of time, from the first checkpoint on.
    changes: VecDeque<Change>,
    /// How many of the changes the present includes.
    changes_made: usize,
    /// The latest cycle reached, while the present is earlier.
    future_end: Option<Cycle>,
}

/// The present.
impl History {
    /// A history that starts with the machine as it is now.
    pub fn new(runner: Runner) -> Self {
        Self {
            checkpoints: vec![Checkpoint {
                runner: runner.clone(),
                changes_made: 0,
            }],
            present: runner,
            changes: VecDeque::new(),
            changes_made: 0,
            future_end: None,
        }
    }

    /// The machine at the present moment.
    pub fn runner(&self) -> &Runner {
        &self.present
    }

    /// For what is no part of the history: watches, drawing, sound and the drive's news.
    /// To change the machine itself, use [`intervene`](Self::intervene).
    pub fn settings(&mut self) -> &mut Runner {
        &mut self.present
    }

    /// The present cycle.
    pub fn now(&self) -> Cycle {
        self.present.c64.now()
    }

    /// The earliest cycle that can be gone to.
    pub fn start(&self) -> Cycle {
        self.checkpoints[0].cycle()
    }

    /// The latest cycle that can be gone to.
    pub fn end(&self) -> Cycle {
        self.future_end.unwrap_or(self.now())
    }

    /// Runs to the next event, or to the cycle `end`.
    pub fn advance(&mut self, end: Cycle) -> Event {
        self.forget_future();
        let event = self.present.run_until(end);
        self.take_checkpoint_if_due();
        while self.start() < self.present.earliest_repeatable().min(self.now()) {
            self.forget_oldest_checkpoint();
        }
        event
    }

    /// Changes the machine. Going back to an earlier cycle undoes the change, and `make` is called
    /// again whenever this cycle is replayed.
    ///
    /// Give keys through [`schedule`](Self::schedule), for a later cycle: in a replay, a change is
    /// made before any event of its own cycle.
    pub fn intervene(&mut self, make: impl Fn(&mut Runner) + Send + 'static) {
        self.forget_future();
        make(&mut self.present);
        self.changes.push_back(Change {
            cycle: self.now(),
            make: Box::new(make),
        });
        self.changes_made += 1;
        if self.changes_made.is_multiple_of(MAX_CHANGES / 4) {
            self.insert_checkpoint(self.checkpoints.len());
        }
        while self.changes.len() > MAX_CHANGES {
            self.forget_oldest_checkpoint();
        }
    }

    /// Has `input` happen before the machine's cycle `at`.
    pub fn schedule(&mut self, at: Cycle, input: Input) {
        self.intervene(move |runner| runner.schedule(at, input.clone()));
    }
}

/// Moving in time.
impl History {
    /// Goes to this cycle, or as near as the history reaches.
    pub fn go_to(&mut self, cycle: Cycle) {
        let cycle = cycle.clamp(self.start(), self.end());
        self.restore(self.checkpoints_until(cycle) - 1);
        while self.now() < cycle {
            self.replay(cycle.min(self.now() + SPACING));
            self.take_checkpoint_if_due();
        }
    }

    /// Shows every event from the start to the end, and comes back to the present.
    pub fn replay_all(&mut self, mut on_event: impl FnMut(Event, &Runner)) {
        let (now, end) = (self.now(), self.end());
        self.restore(0);
        while self.now() < end {
            on_event(self.replay(end), &self.present);
        }
        self.go_to(now);
    }

    /// Goes back to the `count`th latest event in which a finder finds something, and gives that;
    /// or else goes to the start.
    ///
    /// Each stretch of the past between checkpoints and changes is shown, forwards, to a new
    /// finder, with an event at least every `stride` cycles.
    pub fn go_back_until<T, F>(
        &mut self,
        count: usize,
        stride: Cycle,
        new_finder: impl Fn(&Runner) -> F,
    ) -> Option<T>
    where
        F: FnMut(Event, &Runner) -> Option<T>,
    {
        let (mut end, mut wanted) = (self.now(), count);
        for index in (0..self.checkpoints_until(end)).rev() {
            self.restore(index);
            let counts_from = self.now() + if index == 0 { 1 } else { RUN_UP };
            let mut finder = new_finder(&self.present);
            let mut found = VecDeque::new();
            while self.now() < end {
                let event = self.run_to_next_change(end.min(self.now().saturating_add(stride)));
                let is_inside = (counts_from..end).contains(&self.now());
                if let Some(finding) = finder(event, &self.present).filter(|_| is_inside) {
                    found.push_back((self.now(), finding));
                    found.drain(..found.len().saturating_sub(wanted));
                }
                if self.repeat_due_changes() {
                    finder = new_finder(&self.present);
                }
            }
            if found.len() == wanted {
                let (cycle, finding) = found.pop_front()?;
                self.go_to(cycle);
                return Some(finding);
            }
            wanted -= found.len();
            end = end.min(counts_from);
        }
        self.go_to(0);
        None
    }

    fn restore(&mut self, index: usize) {
        self.future_end = Some(self.end());
        let checkpoint = &self.checkpoints[index];
        self.present.restore(checkpoint.runner.clone());
        self.changes_made = checkpoint.changes_made;
        self.repeat_due_changes();
    }

    fn replay(&mut self, end: Cycle) -> Event {
        let event = self.run_to_next_change(end);
        self.repeat_due_changes();
        event
    }

    fn run_to_next_change(&mut self, end: Cycle) -> Event {
        let next = self.changes.get(self.changes_made);
        self.present
            .run_until(next.map_or(end, |change| change.cycle.min(end)))
    }

    /// Returns whether there were any.
    fn repeat_due_changes(&mut self) -> bool {
        let (now, before) = (self.now(), self.changes_made);
        for change in self
            .changes
            .range(before..)
            .take_while(|change| change.cycle <= now)
        {
            (change.make)(&mut self.present);
            self.changes_made += 1;
        }
        self.changes_made > before
    }
}

/// Keeping and forgetting.
impl History {
    /// Frees what is needed only to go back to before this cycle.
    pub fn forget_before(&mut self, cycle: Cycle) {
        for _ in 1..self.checkpoints_until(cycle.min(self.now())) {
            self.forget_oldest_checkpoint();
        }
    }

    fn forget_oldest_checkpoint(&mut self) {
        if self.checkpoints.len() == 1 {
            self.insert_checkpoint(1);
        }
        self.checkpoints.remove(0);
        let forgotten = self.checkpoints[0].changes_made;
        self.changes.drain(..forgotten);
        self.changes_made -= forgotten;
        for checkpoint in &mut self.checkpoints {
            checkpoint.changes_made -= forgotten;
        }
    }

    fn forget_future(&mut self) {
        if self.future_end.take().is_some() {
            self.checkpoints
                .truncate(self.checkpoints_until(self.now()));
            self.changes.truncate(self.changes_made);
        }
    }

    /// How many checkpoints lie at or before this cycle.
    fn checkpoints_until(&self, cycle: Cycle) -> usize {
        self.checkpoints
            .partition_point(|checkpoint| checkpoint.cycle() <= cycle)
    }

    fn take_checkpoint_if_due(&mut self) {
        let place = self.checkpoints_until(self.now());
        if self.now() >= self.checkpoints[place - 1].cycle() + SPACING {
            self.insert_checkpoint(place);
        }
    }

    fn insert_checkpoint(&mut self, place: usize) {
        let checkpoint = Checkpoint {
            runner: self.present.clone(),
            changes_made: self.changes_made,
        };
        self.checkpoints.insert(place, checkpoint);
        while self.checkpoints.len() > MAX_CHECKPOINTS
            || self.expansion_bytes() > MAX_EXPANSION_BYTES
        {
            self.thin_out();
        }
    }

    /// What the checkpoints hold of the expansion port's memory, beyond the first one's copy.
    fn expansion_bytes(&self) -> usize {
        let apart = |[earlier, later]: &[Checkpoint; 2]| {
            later
                .runner
                .c64
                .expansion_bytes_apart_from(&earlier.runner.c64)
        };
        self.checkpoints.array_windows().map(apart).sum()
    }

    /// Drops the checkpoint whose loss leaves the smallest gap for its distance from the present.
    fn thin_out(&mut self) {
        let cycle = |index: usize| self.checkpoints[index].cycle();
        let relative_gap = |&index: &usize| {
            let distance = self.now().abs_diff(cycle(index)) + 1;
            (cycle(index + 1) - cycle(index - 1)) as f64 / distance as f64
        };
        let inner = 1..self.checkpoints.len() - 1;
        if let Some(index) = inner.min_by(|a, b| relative_gap(a).total_cmp(&relative_gap(b))) {
            self.checkpoints.remove(index);
        }
    }
}

#[cfg(test)]
mod tests {
    use breadbin_machine::Key;

    use super::*;
    use crate::testing::at_prompt;

    const SPARE_BYTE: u16 = 0xc000;

    fn run_to(history: &mut History, end: Cycle) {
        while history.advance(end) != Event::Reached {}
    }

    #[test]
    fn every_moment_is_found_again_with_the_keys_and_changes_that_led_to_it() {
        let mut runner = at_prompt();
        runner.type_keys(b"0 GET A$:PRINT A$;PEEK(49152);:GOTO 0\rRUN\r");
        let mut history = History::new(runner);
        let mut random = fastrand::Rng::with_seed(12);
        let mut moments = Vec::new();
        for turn in 0..200 {
            let (now, value) = (history.now(), random.u8(..));
            run_to(&mut history, now + random.u64(1..400_000));
            let key = [Input::Press(Key::A), Input::Release(Key::A)][turn % 2].clone();
            history.schedule(history.now() + random.u64(..50_000), key);
            history.intervene(move |runner| runner.c64.poke(SPARE_BYTE, value));
            moments.push((history.now(), *history.runner().c64.ram()));
        }
        assert_eq!(history.checkpoints.len(), MAX_CHECKPOINTS);
        random.shuffle(&mut moments);
        for (cycle, ram) in &moments[..40] {
            history.go_to(*cycle);
            assert!(history.runner().c64.ram() == ram, "at cycle {cycle}");
        }
    }

    #[test]
    fn running_on_from_the_past_forgets_the_old_future() {
        let mut history = History::new(at_prompt());
        let start = history.now();
        run_to(&mut history, start + 2 * SPACING);
        history.intervene(|runner| runner.c64.poke(SPARE_BYTE, 64));
        history.go_to(start + 10);
        assert_eq!(history.end(), start + 2 * SPACING);
        run_to(&mut history, start + 20);
        assert_eq!(history.end(), start + 20);
        run_to(&mut history, start + 3 * SPACING);
        history.go_to(start + 2 * SPACING);
        assert_ne!(history.runner().byte(SPARE_BYTE), 64);
    }

    #[test]
    fn any_number_of_changes_takes_bounded_memory() {
        let mut history = History::new(at_prompt());
        for turn in 0..3 * MAX_CHANGES {
            history.advance(history.now() + 1);
            history.intervene(move |runner| runner.c64.poke(SPARE_BYTE, turn as u8));
        }
        assert!(history.changes.len() <= MAX_CHANGES && history.checkpoints.len() <= 6);
        let last = history.runner().byte(SPARE_BYTE);
        history.go_to(history.now() - 3);
        assert_eq!(history.runner().byte(SPARE_BYTE), last.wrapping_sub(3));
    }
}
