//! Running a CPU: in translated code where there is some, and in the interpreter elsewhere.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use breadbin_cpu::Cpu;

use crate::code::Code;
use crate::economy::{ENTRY_COST, Economy, Policy, Work};
use crate::frame::Frame;
use crate::machine::Machine;
use crate::sampling::{Sampled, pass_entry, sample};
use crate::view::{CLOSED, mark};

/// The interpreter is sampled for a window of this many cycles after each period of that many.
const WINDOW: u32 = 200;
const PERIOD: u32 = 40_009;
/// Once most cycles are translated, the rest can be sampled more often, and rare code needs that.
const SHORT_PERIOD: u32 = 15_013;
/// While the run is too short to compile anything, sampling must cost it next to nothing.
const LONG_PERIOD: u32 = 500_009;
/// The economy hears of the work done at least this often, in cycles.
const LONGEST_SILENCE: u64 = 1 << 22;
/// What an entry has saved is kept within this. One that has lost as much is not used for an epoch.
const CREDIT_LIMIT: i32 = 8 * ENTRY_COST as i32;
/// Leaving translated code in mid-instruction costs as much as interpreting this many instructions.
const SURPRISE_SAMPLES: u32 = 16;

/// Runs a CPU, and translates the code that it spends its time in.
///
/// Clones share their profile and their translations, so going back to a snapshot loses neither.
/// The code is freed with the last of them.
#[derive(Clone)]
pub struct Translator {
    policy: Policy,
    economy: Arc<Mutex<Economy>>,
    /// The economy's code and epoch, when it was last asked.
    code: Option<Arc<Code>>,
    epoch: u32,
    /// For each block, what entering there has saved lately.
    credits: Vec<i32>,
    /// What the economy has not been told of.
    work: Work,
    /// The cycles to interpret before the next window, and in it.
    until_window: u32,
    in_window: u32,
}

/// What a translator and its clones have done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    /// Cycles that the interpreter ran.
    pub interpreted: u64,
    /// Cycles that translated code ran.
    pub translated: u64,
    /// How often translated code was entered.
    pub entries: u64,
    /// How often the hot code was compiled.
    pub compilations: u64,
    /// The instructions in the latest compilation.
    pub instructions: usize,
}

impl Translator {
    /// A translator that has seen nothing yet.
    pub fn new(policy: Policy) -> Self {
        Self {
            policy,
            economy: Arc::default(),
            code: None,
            epoch: 0,
            credits: Vec::new(),
            work: Work::default(),
            until_window: if policy == Policy::Everything {
                0
            } else {
                LONG_PERIOD
            },
            in_window: WINDOW,
        }
    }

    /// Its policy.
    pub fn policy(&self) -> Policy {
        self.policy
    }

    /// What has been done so far.
    pub fn statistics(&self) -> Statistics {
        let economy = lock(&self.economy);
        Statistics {
            interpreted: economy.total.interpreted + self.work.interpreted,
            translated: economy.total.translated + self.work.translated,
            entries: economy.total.entries + self.work.entries,
            compilations: economy.compilations,
            instructions: economy.code.as_ref().map_or(0, |code| code.instructions()),
        }
    }

    /// Does exactly what [`Cpu::run`] would, and returns the cycles spent.
    pub fn run(&mut self, cpu: &mut Cpu, machine: &mut impl Machine, budget: u32) -> u32 {
        if !crate::IS_AVAILABLE {
            return cpu.run(machine, budget);
        }
        let is_installed = match &self.code {
            Some(code) => code.is_installed(machine.view()),
            None => machine.view().code_id == 0 && self.work.cycles() > 0,
        };
        if !is_installed || self.work.cycles() > LONGEST_SILENCE {
            self.report(machine);
        }

        let mut left = budget;
        let mut was_declined = false;
        while left > 0 {
            let is_at_entry =
                cpu.starts_instruction() && machine.view().is_entry(cpu.datapath().pc, left);
            if is_at_entry {
                let spent = self.enter(cpu, machine, left);
                (left, was_declined) = (left - spent, false);
                if spent > 0 {
                    continue;
                }
            } else if was_declined {
                break;
            }
            let spent;
            (spent, was_declined) = self.interpret(cpu, machine, left, is_at_entry);
            left -= spent;
            if spent == 0 {
                break;
            }
        }
        budget - left
    }

    /// Returns the cycles spent, and whether the bus declined the next.
    #[inline]
    fn interpret(
        &mut self,
        cpu: &mut Cpu,
        machine: &mut impl Machine,
        left: u32,
        is_at_entry: bool,
    ) -> (u32, bool) {
        if self.until_window == 0 {
            return self.interpret_in_window(cpu, machine, left);
        }
        let (spent, wanted) = if is_at_entry {
            (pass_entry(cpu, machine, left).map_or(0, |()| 1), 1)
        } else {
            let wanted = left.min(self.until_window);
            (cpu.run_part(machine, left, wanted), wanted)
        };
        self.until_window -= spent;
        self.work.interpreted += u64::from(spent);
        (spent, spent < wanted)
    }

    #[cold]
    fn interpret_in_window(
        &mut self,
        cpu: &mut Cpu,
        machine: &mut impl Machine,
        left: u32,
    ) -> (u32, bool) {
        let Sampled {
            cycles,
            was_declined,
        } = sample(
            cpu,
            machine,
            &mut lock(&self.economy).profile,
            left,
            self.in_window,
        );
        self.work.interpreted += u64::from(cycles);
        self.in_window = self.in_window.saturating_sub(cycles);
        if self.in_window == 0 {
            self.in_window = WINDOW;
            self.until_window = self.next_period();
            self.report(machine);
        }
        (cycles, was_declined)
    }

    fn next_period(&self) -> u32 {
        let is_mostly_translated = self.work.translated > 2 * self.work.interpreted;
        match self.policy {
            Policy::Everything => 0,
            Policy::WhenItPays if lock(&self.economy).is_too_early() => LONG_PERIOD,
            Policy::WhenItPays if is_mostly_translated => SHORT_PERIOD,
            Policy::WhenItPays => PERIOD,
        }
    }

    /// Runs translated code from the block at the PC, if it may. Returns the cycles spent.
    #[inline]
    fn enter(&mut self, cpu: &mut Cpu, machine: &mut impl Machine, left: u32) -> u32 {
        let pc = cpu.datapath().pc;
        let Some(code) = self.code.as_deref() else {
            return 0;
        };
        let Some(block) = code.targets.block_at(pc) else {
            return 0;
        };
        let view = machine.view();
        code.follow_changes(view);
        let may_enter = cpu.is_settled()
            && (code.has_decimal || !cpu.datapath().p.decimal())
            && view.suits_translated_code()
            && code.open(view, block, self.epoch);

        let (mut spent, mut was_at_gate) = (0, false);
        if may_enter {
            let budget = left.min(CLOSED - 1);
            view.frame = Frame::new(cpu, budget);
            if let Some(exit) = code.native.call(machine, block) {
                let view = machine.view();
                view.frame.hand_back(exit, cpu);
                spent = budget - view.frame.left();
                if let Some(next) = code.targets.block_at(exit.pc).filter(|_| exit.cycle == 0) {
                    was_at_gate = view.gates[next] == CLOSED && code.open(view, next, self.epoch);
                }
                if let Some(address) = exit.surprised.filter(|_| self.until_window == 0) {
                    let profile = &mut lock(&self.economy).profile;
                    profile.note_slow_access(address, SURPRISE_SAMPLES);
                }
            }
        }

        self.work.translated += u64::from(spent);
        self.work.entries += 1;
        self.until_window = self.until_window.saturating_sub(ENTRY_COST / 2);
        let saved = spent.min(2 * CREDIT_LIMIT as u32) as i32 - ENTRY_COST as i32;
        let credit = &mut self.credits[block];
        *credit = (*credit + saved).clamp(-CREDIT_LIMIT, CREDIT_LIMIT);
        if *credit == -CREDIT_LIMIT && !was_at_gate && self.policy == Policy::WhenItPays {
            machine.view().marks[usize::from(pc)] &= !mark::ENTRY;
        }
        spent
    }

    /// Tells the economy of the work done, and takes up its latest code.
    #[cold]
    fn report(&mut self, machine: &mut impl Machine) {
        let mut economy = lock(&self.economy);
        economy.review(std::mem::take(&mut self.work), self.policy, machine);
        if economy.has_failed {
            self.until_window = u32::MAX;
        }
        let is_new_epoch = std::mem::replace(&mut self.epoch, economy.epoch()) != self.epoch;
        let is_new_code =
            self.code.as_ref().map(Arc::as_ptr) != economy.code.as_ref().map(Arc::as_ptr);
        self.code.clone_from(&economy.code);
        match &self.code {
            Some(code) if is_new_epoch || is_new_code || !code.is_installed(machine.view()) => {
                code.install(machine);
                self.credits = vec![0; code.blocks.len()];
            }
            Some(_) => {}
            None => machine.view().forget_translations(),
        }
    }
}

/// A panic elsewhere can leave a profile less accurate, but no more than that.
fn lock(economy: &Mutex<Economy>) -> MutexGuard<'_, Economy> {
    economy.lock().unwrap_or_else(PoisonError::into_inner)
}
