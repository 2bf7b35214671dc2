//! Many clocks at a time: whole instructions as straight-line code, and single cycles around them.

use crate::bus::Bus;
use crate::chain;
use crate::cpu::Cpu;
use crate::position::Position;

impl Cpu {
    /// Does exactly what `budget` calls of [`step`](Self::step) would, and returns the cycles spent.
    ///
    /// That is fewer than `budget` only if the bus declines an access, or the CPU is jammed. The
    /// run then ends just before that cycle, which is left for `step` to do.
    pub fn run(&mut self, bus: &mut impl Bus, budget: u32) -> u32 {
        self.run_part(bus, budget, budget)
    }

    /// The first `cycles` of a [`run`](Self::run) of `budget`. The bus is told what is left of the whole.
    pub fn run_part(&mut self, bus: &mut impl Bus, budget: u32, cycles: u32) -> u32 {
        let (Ok(spent) | Err(spent)) = self.run_cycles(bus, budget, cycles, false);
        spent
    }

    /// A [`run`](Self::run) for a caller that needs only the writes, and spares the CPU stopping in mid-instruction.
    ///
    /// It may stop before an instruction that would only read in the rest of the budget, and
    /// then has fetched that opcode once too often. The cycles spent are an `Err` if it ended as `run` can, early.
    #[inline]
    pub fn run_writes(&mut self, bus: &mut impl Bus, budget: u32) -> Result<u32, u32> {
        self.run_cycles(bus, budget, budget, true)
    }

    #[inline(always)]
    fn run_cycles(
        &mut self,
        bus: &mut impl Bus,
        budget: u32,
        cycles: u32,
        may_lag: bool,
    ) -> Result<u32, u32> {
        let (mut left, rest) = (budget, budget.saturating_sub(cycles));
        while left > rest {
            if self.is_settled() {
                let stop = chain::run(self, bus, left, left - rest);
                left = stop.left;
                if stop.declined {
                    return Err(budget - left);
                }
                if may_lag && self.position.only_reads_for(left) {
                    self.position = Position::FETCH;
                    self.datapath.pc = self.datapath.pc.wrapping_sub(1);
                    return Ok(budget - left - 1);
                }
            } else if self.try_step(bus, left).is_some() {
                left -= 1;
            } else {
                return Err(budget - left);
            }
        }
        Ok(budget - left)
    }

    /// Whether the CPU is between instructions, and no interrupt will come until a pin or I changes.
    #[inline(always)]
    pub fn is_settled(&self) -> bool {
        self.position.is_fetch() && self.pins.settled(self.datapath.p.interrupt_disable())
    }

    /// One cycle of a run that has `left` to go: [`step`](Self::step), except that the bus may decline.
    #[inline(always)]
    pub fn try_step(&mut self, bus: &mut impl Bus, left: u32) -> Option<()> {
        if self.is_jammed() {
            return None;
        }
        let before = (self.position, self.pins, self.datapath.latches);
        if self.clock(bus, left).is_none() {
            (self.position, self.pins, self.datapath.latches) = before;
            return None;
        }
        Some(())
    }
}
