//! When compiling pays. Costs are in the time that the interpreter takes for one cycle.
//!
//! They are estimates rather than readings of a clock, so the same run always compiles the same code.

use std::sync::Arc;

use crate::code::Code;
use crate::machine::Machine;
use crate::plan::{MOST_INSTRUCTIONS, Plan};
use crate::profile::{Profile, Record};

/// Going into translated code and coming out again.
pub const ENTRY_COST: u32 = 40;
/// The same, with the host's wrong guesses on the way out, and the interpreter starting cold.
const DETOUR_COST: u64 = 100;
/// Compiling one instruction, for flat RAM and for a machine, whose interpreter is slower.
/// These are half as much again as BASIC's instructions cost, since compiled C's are dearer.
const COMPILE_COSTS: [u64; 2] = match cfg!(debug_assertions) {
    true => [120_000, 80_000],
    false => [60_000, 36_000],
};
/// Compiling nothing costs as much as this many instructions.
const OVERHEAD: usize = 60;
/// Compiling may make a run longer than an interpreted one by one part in this many.
const PATIENCE: u64 = 4;
/// The little code that a shorter run could afford would be replaced before it had paid for itself.
const LEAST_CYCLES: u64 = 72_000_000;
/// An instruction with fewer samples is not worth compiling.
const LEAST_SAMPLES: u32 = 2;
/// All is compiled again each time, so a plan that leaves hot code out must grow by this factor.
const LEAST_GROWTH: f64 = 3.5;
/// The cycles after which gates are closed to see which blocks are in use, and all entries are tried again.
const EPOCH: u64 = 1 << 24;

/// How readily to translate. Only the speed differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Policy {
    /// Translate hot code, once interpreting it has cost more than compiling will.
    WhenItPays,
    /// Translate all code that has run even once, whatever that costs. This is for tests.
    Everything,
}

/// Work done.
#[derive(Clone, Copy, Default)]
pub struct Work {
    pub interpreted: u64,
    pub translated: u64,
    pub entries: u64,
}

impl Work {
    #[inline]
    pub fn cycles(self) -> u64 {
        self.interpreted + self.translated
    }

    fn add(&mut self, more: Self) {
        self.interpreted += more.interpreted;
        self.translated += more.translated;
        self.entries += more.entries;
    }

    /// What a translation of everything would have saved.
    fn waste(self) -> u64 {
        self.interpreted + self.entries * DETOUR_COST
    }

    /// What may be spent on compiling: our patience, and the half of its cycles that translated code is sure to save.
    fn allowance(self) -> u64 {
        let earned = self.cycles() / PATIENCE + self.translated / 2;
        earned.saturating_sub(self.entries * u64::from(ENTRY_COST))
    }
}

/// What a translator and its clones have learnt and made.
#[derive(Default)]
pub struct Economy {
    pub profile: Profile,
    pub code: Option<Arc<Code>>,
    pub total: Work,
    pub compilations: u64,
    spent: u64,
    /// The total at the last compilation.
    old_total: Work,
    /// No plan is made until there is this much waste since then.
    next_review: u64,
    /// The host cannot run generated code.
    pub has_failed: bool,
}

impl Economy {
    pub fn epoch(&self) -> u32 {
        (self.total.cycles() / EPOCH) as u32
    }

    pub fn is_too_early(&self) -> bool {
        self.total.cycles() < LEAST_CYCLES
    }

    /// Takes account of more work, and compiles if it is time to.
    pub fn review(&mut self, work: Work, policy: Policy, machine: &mut impl Machine) {
        self.total.add(work);
        let waste = self.total.waste() - self.old_total.waste();
        let must_wait = policy == Policy::WhenItPays && self.is_too_early();
        if must_wait || waste < self.next_review || self.has_failed {
            return;
        }
        let size = self.code.as_ref().map_or(0, |code| code.instructions());
        let each = COMPILE_COSTS[usize::from(machine.view().wiring.shares_memory)];
        let affordable = self.total.allowance().saturating_sub(self.spent) / each;
        let (least, limit) = match policy {
            Policy::WhenItPays => (
                LEAST_SAMPLES,
                (affordable as usize).saturating_sub(OVERHEAD),
            ),
            Policy::Everything => (1, MOST_INSTRUCTIONS),
        };
        self.next_review = waste + waste / 8;
        let epoch = self.epoch();
        let in_use = || self.code.iter().flat_map(|code| code.in_use(epoch));
        let cost_of = |instructions: usize| (instructions + OVERHEAD) as u64 * each;
        // The best guess is that the run will last as long again, and go on as it has lately.
        let lately = self.total.cycles() - self.old_total.cycles();
        let waste_ahead = waste as f64 * self.total.cycles() as f64 / lately as f64;
        if policy == Policy::WhenItPays {
            let is_wanted = |record: &&Record| record.recent >= least;
            let wanted = size + self.profile.records().iter().filter(is_wanted).count();
            let is_small_step = limit < wanted.min((LEAST_GROWTH * size as f64) as usize);
            // Planning costs too much to be done in vain.
            if limit == 0 || is_small_step || waste_ahead <= cost_of(in_use().count()) as f64 {
                return;
            }
        }

        let kept = in_use().collect();
        let plan = Plan::new(&self.profile, machine.view(), &kept, least, limit);
        let planned = plan.instructions().count();
        let cost = cost_of(planned);
        let (cured, samples) = self.samples_cured_by(&plan);
        let pays = match policy {
            Policy::WhenItPays => waste_ahead * cured as f64 > cost as f64 * samples as f64,
            Policy::Everything => cured > size as u64 / 2,
        };
        if !pays {
            return;
        }

        self.code = Code::compile(plan, machine, epoch).map(Arc::new);
        self.has_failed = self.code.is_none();
        self.profile.note_compilation();
        self.compilations += 1;
        self.spent += cost;
        self.old_total = self.total;
        self.next_review = match policy {
            Policy::WhenItPays => cost / 4,
            Policy::Everything => planned as u64,
        };
    }

    /// How many of the recent samples are in blocks that the plan adds or changes, and how many there are.
    fn samples_cured_by(&self, plan: &Plan) -> (u64, u64) {
        let is_new = |block: &&_| self.code.as_ref().is_none_or(|code| !code.has(block));
        let cured = (plan.blocks.iter().filter(is_new))
            .flat_map(|block| &block.instructions)
            .filter_map(|instruction| self.profile.get(instruction.address));
        let all = self.profile.records().iter();
        (
            cured.map(|record| u64::from(record.recent)).sum(),
            all.map(|record| u64::from(record.recent)).sum(),
        )
    }
}
