//! The clock: lets the CPU run while nothing can disturb it, and steps it through everything else.

use breadbin_cpu::Cpu;
use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::{Cycle, Stop};

/// A halted CPU has sampled its interrupt lines after this many cycles, and then changes no more.
const CYCLES_TO_SETTLE: Cycle = 2;

#[derive(Clone, Serialize, Deserialize)]
pub struct Clock {
    pub cpu: Cpu,
    pub board: Board,
    /// The last run stopped for a watch on the instruction that is next, so the next run must pass it.
    at_watch: bool,
}

impl Clock {
    pub fn new(cpu: Cpu, board: Board) -> Self {
        Self {
            cpu,
            board,
            at_watch: false,
        }
    }

    pub fn run_until(&mut self, end: Cycle) -> Stop {
        let was_jammed = self.cpu.is_jammed();
        let stop = loop {
            self.board.attend();
            self.drive_pins();
            if let Some(stop) = self.board.watches.hit.take() {
                break stop;
            }
            if self.cpu.is_jammed() && !was_jammed {
                break Stop::Jammed;
            }
            if self.board.now >= end {
                break Stop::Reached;
            }
            self.advance(end.min(self.board.schedule.next_event()));
        };
        self.board.catch_up();
        stop
    }

    fn drive_pins(&mut self) {
        let Board {
            now,
            chips,
            schedule,
            ..
        } = &self.board;
        self.cpu.set_irq(chips.irq());
        self.cpu.set_nmi(chips.nmi(*now));
        self.cpu.set_rdy(*now < schedule.stall.start);
    }

    /// Moves toward `limit`, before which no chip acts, but no further than the first access to one.
    #[inline]
    fn advance(&mut self, limit: Cycle) {
        let stall = self.board.schedule.stall.start;
        if self.board.now >= stall || self.cpu.is_jammed() {
            self.halt(limit);
        } else if std::mem::take(&mut self.at_watch) || self.may_read_operand_from_chip() {
            self.step();
        } else {
            self.run_freely(limit.min(stall));
        }
    }

    #[inline]
    fn run_freely(&mut self, limit: Cycle) {
        let budget = u32::try_from(limit - self.board.now).unwrap_or(u32::MAX);
        let spent = self.cpu.run(&mut self.board, budget);
        self.board.now += Cycle::from(spent);
        if spent == budget || self.cpu.is_jammed() {
            return;
        }
        let pc = self.cpu.registers().pc;
        if self.cpu.starts_instruction() && self.board.watches.instructions.contains(&pc) {
            self.at_watch = true;
            self.board.watches.hit = Some(Stop::Watch(pc));
        } else {
            self.step();
        }
    }

    /// A free run checks where opcodes come from, and trusts that their operands are safe too.
    #[inline]
    fn may_read_operand_from_chip(&self) -> bool {
        self.board.shortcut.is_slow_opcode(self.cpu.registers().pc)
            && !self.cpu.starts_instruction()
    }

    /// The CPU finishes any writes, then halts on its first read.
    fn halt(&mut self, limit: Cycle) {
        if self.cpu.writes_next() {
            return self.step();
        }
        for _ in 0..CYCLES_TO_SETTLE.min(limit - self.board.now) {
            self.step();
        }
        self.board.now = limit;
    }

    #[inline(never)]
    fn step(&mut self) {
        self.board.pc = self.cpu.registers().pc;
        self.cpu.step(&mut self.board);
        self.board.now += 1;
    }
}

#[cfg(test)]
mod tests;
