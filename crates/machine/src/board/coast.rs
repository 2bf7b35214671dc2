//! Coasting: one run of the CPU through many stalls, which are added up only when the time matters.
//!
//! Stopping the CPU costs the host as much as a few hundred cycles of running it. While its pins are
//! at rest, a stall does nothing to it but make it late. How late depends on the writes that it
//! finishes as the stall begins, so every run notes which of its cycles write.

use std::ops::Range;

use breadbin_translator::LONGEST_RUN;

use super::Board;
use super::chips::Device;
use crate::Cycle;
use crate::vic::{UPPER_HALF_OF_BANK, is_bad_line};

/// How far ahead a coast looks. After one that is cut short, a long look would mostly be wasted.
const REACHES: Range<Cycle> = 0x400..LONGEST_RUN as Cycle;
const REACH_GROWTH: Cycle = 4;
/// The most runs for which to wait before another try.
const LONGEST_WAIT: u32 = 255;
/// Futile coasts are tried again at once until the wait has grown to this.
const PATIENCE: u32 = 8;

#[derive(Clone, Default)]
pub struct Coasting {
    /// The stalls that the present run may pass, and how many it has. There are none outside a coast.
    stalls: Vec<Range<Cycle>>,
    passed: usize,
    reach: Cycle,
    /// The runs to wait after a coast that is cut short before its first stall. It doubles with each.
    wait: u32,
    waiting: u32,
}

impl Board {
    /// Starts a run that ends by `limit`, which is before any stall. Returns its budget.
    #[inline]
    pub fn start_run(&mut self, limit: Cycle) -> u32 {
        self.run_ends = limit.min(self.now + REACHES.end - 1);
        (self.run_ends - self.now) as u32
    }

    /// Ends a run with this much of its budget unspent.
    #[inline]
    pub fn end_run(&mut self, left: u32) {
        self.count_back_from_run_end(left);
        // A run that nothing cut short would have made a good coast.
        if left == 0 {
            self.coasting.waiting /= PATIENCE;
        }
    }

    /// Starts a coast that ends by `end`, if one would pass a stall. The CPU's pins must be at rest.
    #[inline]
    pub fn start_coast(&mut self, end: Cycle) -> Option<u32> {
        let (stall, coasting) = (&self.schedule.stall, &mut self.coasting);
        if coasting.waiting > 0 {
            coasting.waiting -= 1;
            return None;
        }
        // The VIC-II is due sooner than the stall's end only for an interrupt.
        let limit = end.min(self.schedule.next_event_beyond_vic());
        if stall.is_empty() || limit.min(self.schedule.vic) < stall.end {
            return None;
        }
        self.plan_coast(limit)
    }

    fn plan_coast(&mut self, limit: Cycle) -> Option<u32> {
        let (vic, coasting) = (&self.chips.vic, &mut self.coasting);
        let fetched = vic.later_fetches(&self.memory.video(&self.layout));
        if !vic.can_foresee_stalls() || !self.shortcut.guard_later_fetches(&self.memory, fetched) {
            coasting.waiting = LONGEST_WAIT;
            return None;
        }
        let from = self.schedule.stall.start;
        let reach = (from + coasting.reach.max(REACHES.start)).min(self.now + REACHES.end - 1);
        let limit = limit.min(vic.next_irq()).min(reach);
        let limit = vic.foresee_stalls(limit, &mut coasting.stalls);
        if limit < self.schedule.stall.end {
            coasting.stalls.clear();
            return None;
        }

        // The least that the CPU can get, which is if no stall finds it writing.
        let stolen = |stall: &Range<Cycle>| stall.end.min(limit) - stall.start;
        let budget = self.start_run(limit - self.coasting.stalls.iter().map(stolen).sum::<Cycle>());
        self.shortcut.view.noted_writes()[..=budget as usize].fill(false);
        self.set_deadline();
        Some(budget)
    }

    /// Ends a coast with `left` of its `budget` unspent.
    pub fn end_coast(&mut self, budget: u32, left: u32) {
        self.pass_stalls(left);
        self.count_back_from_run_end(left);
        let coasting = &mut self.coasting;
        coasting.reach = REACH_GROWTH * Cycle::from(budget - left);
        coasting.wait = match coasting.passed {
            0 if left > 0 => LONGEST_WAIT.min(2 * coasting.wait + 1),
            _ => 0,
        };
        // Only a string of futile coasts is worth a wait.
        coasting.waiting = coasting.wait / PATIENCE;
        coasting.stalls.clear();
        coasting.passed = 0;
        self.shortcut.view.set_deadline(0);
    }

    /// Sets the time by what is `left` of the run's budget. It is right unless a coast has met a stall since it last passed one.
    #[inline(always)]
    pub(super) fn count_back_from_run_end(&mut self, left: u32) {
        self.now = self.run_ends - Cycle::from(left);
    }

    /// Sets the time for an access in a run, before which `left` of the budget remains.
    #[inline(always)]
    pub(super) fn set_time_in_run(&mut self, left: u32) {
        self.count_back_from_run_end(left);
        if self.is_ba_low() {
            self.pass_stalls(left - 1);
            self.count_back_from_run_end(left);
        }
    }

    #[inline(always)]
    pub(super) fn is_coasting(&self) -> bool {
        !self.coasting.stalls.is_empty()
    }

    /// Whether this is a write to the VIC-II's memory pointers that needs no more than new guards.
    ///
    /// A coast's guards must last, and no run can guard the zero page or the stack.
    #[inline]
    pub(super) fn only_moves_graphics(&self, address: u16, value: u8) -> bool {
        let may_show_low_ram = self.memory.video_bank == 0 && value & UPPER_HALF_OF_BANK == 0;
        Device::at(address) == Device::Vic
            && self.chips.vic.moves_only_fetches(address as u8)
            && !self.is_coasting()
            && !may_show_low_ram
    }

    /// Lets the CPU write to screen memory for as long as it is sure not to have reached the next bad line.
    #[inline]
    fn set_deadline(&mut self) {
        let (mut run_ends, mut deadline) = (self.run_ends, 0);
        for stall in &self.coasting.stalls[self.coasting.passed..] {
            if is_bad_line(stall) {
                deadline = (run_ends + 1).saturating_sub(stall.start);
                break;
            }
            run_ends += stall.end - stall.start;
        }
        self.shortcut.view.set_deadline(deadline as u32);
    }

    /// Adds up the stalls that have held up a read, when `left` of the budget remains.
    #[inline(never)]
    fn pass_stalls(&mut self, left: u32) {
        let (coasting, wrote) = (&mut self.coasting, self.shortcut.view.noted_writes());
        let mut last_end = None;
        for stall in &coasting.stalls[coasting.passed..] {
            let mut left_at_read = self.run_ends.saturating_sub(stall.start) as usize;
            while left_at_read > left as usize && wrote[left_at_read] {
                left_at_read -= 1;
            }
            if left_at_read <= left as usize {
                break;
            }
            self.run_ends = stall.end + left_at_read as Cycle;
            coasting.passed += 1;
            last_end = Some(stall.end);
        }
        if let Some(end) = last_end {
            self.now = end;
            self.catch_up_vic();
            self.plan_vic();
            self.set_deadline();
        }
    }
}
