//! Watches, each of which belongs to whoever set it, so that several users can share a machine.

#[cfg(doc)]
use super::Event;
use super::Runner;

/// An access by the CPU that stops a run with an [`Event`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Watch {
    /// [`Event::Watch`], before each execution of the instruction at this address.
    Instruction(u16),
    /// [`Event::Write`], after each write to this address.
    Write(u16),
    /// [`Event::Read`], after each read of the chip register at this address.
    Read(u16),
}

/// The name of one user of watches. An event is reported while any owner wants it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Owner(pub &'static str);

impl Owner {
    pub(super) const RUNNER: Self = Self("runner");
    const CALLER: Self = Self("caller");
}

/// Watches.
impl Runner {
    /// Reports [`Event::Watch`] before each execution of the instruction at `address`.
    pub fn watch(&mut self, address: u16) {
        self.set_watch(Owner::CALLER, Watch::Instruction(address), true);
    }

    /// Undoes [`watch`](Self::watch).
    pub fn unwatch(&mut self, address: u16) {
        self.set_watch(Owner::CALLER, Watch::Instruction(address), false);
    }

    /// Sets or clears one owner's watch, and leaves the same watch of any other owner as it is.
    pub fn set_watch(&mut self, owner: Owner, watch: Watch, wanted: bool) {
        let owners = self.watches.entry(watch).or_default();
        if owners.contains(&owner) == wanted {
            return;
        }
        match wanted {
            true => owners.push(owner),
            false => owners.retain(|&other| other != owner),
        }
        let is_owned = !owners.is_empty();
        match (watch, is_owned) {
            (Watch::Instruction(address), true) => self.c64.watch(address),
            (Watch::Instruction(address), false) => self.c64.unwatch(address),
            (Watch::Write(address), true) => self.c64.watch_writes(address),
            (Watch::Write(address), false) => self.c64.unwatch_writes(address),
            (Watch::Read(address), true) => self.c64.watch_reads(address),
            (Watch::Read(address), false) => self.c64.unwatch_reads(address),
        }
    }

    /// Whether anyone but the runner itself watches the instruction at `address`.
    pub(crate) fn is_watched_from_outside(&self, address: u16) -> bool {
        let owners = self.watches.get(&Watch::Instruction(address));
        owners.is_some_and(|owners| owners.iter().any(|&owner| owner != Owner::RUNNER))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runner::Event;

    #[test]
    fn a_watch_lasts_until_its_last_owner_clears_it() {
        const CLOCK_LOW: u16 = 0xa2;
        let [first, second] = [Owner("first"), Owner("second")];
        let mut runner = crate::testing::at_prompt();
        let mut sees_the_clock_after = |owner, wanted| {
            runner.set_watch(owner, Watch::Write(CLOCK_LOW), wanted);
            let end = runner.c64.now() + 50_000;
            std::iter::from_fn(|| runner.next_event(end))
                .any(|event| matches!(event, Event::Write { .. }))
        };
        assert!(sees_the_clock_after(first, true));
        assert!(sees_the_clock_after(second, true));
        assert!(sees_the_clock_after(first, false));
        assert!(!sees_the_clock_after(second, false));
    }
}
