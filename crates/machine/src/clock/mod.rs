//! The clock: lets the CPU run while nothing can disturb it, and steps it through everything else.
//!
//! `reference.rs` shows one whole machine cycle, which is what all this must be equal to.

use breadbin_cpu::{Bus, Cpu};

use crate::board::Board;
use crate::translation::Translation;
use crate::{Cycle, Stop};

/// A halted CPU has sampled its interrupt lines after this many cycles, and then changes no more.
const CYCLES_TO_SETTLE: Cycle = 2;

#[derive(Clone)]
pub struct Clock {
    pub cpu: Cpu,
    pub board: Box<Board>,
    /// The cycle at which the last run stopped, if that was for a watched instruction, which the next run must pass.
    pub watch_reported: Option<Cycle>,
    pub translation: Translation,
}

impl Clock {
    pub fn new(cpu: Cpu, board: Box<Board>) -> Self {
        Self {
            cpu,
            board,
            watch_reported: None,
            translation: Translation::default(),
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
            self.advance(end);
        };
        self.watch_reported.take_if(|cycle| *cycle < self.board.now);
        self.board.catch_up();
        stop
    }

    fn drive_pins(&mut self) {
        let board = &*self.board;
        self.cpu
            .set_irq(board.chips.irq() || board.memory.expansion.irq());
        self.cpu.set_nmi(board.chips.nmi(board.now));
        self.cpu.set_rdy(!board.is_ba_low() && !board.is_dma());
    }

    /// Moves toward `end`, but no further than a chip's next act, or an access that may change when that is.
    #[inline]
    fn advance(&mut self, end: Cycle) {
        let limit = end.min(self.board.schedule.next_event());
        let stall = self.board.schedule.stall.start;
        if self.board.is_dma() {
            self.wait_for_dma(limit);
        } else if self.board.now >= stall || self.cpu.is_jammed() {
            self.halt(limit);
        } else if !self.board.has_shortcut()
            || self.is_at_slow_opcode()
            // A step or two now lets the next run be a coast.
            || self.cpu.pins_coming_to_rest()
            || !self.run_freely(end, limit.min(stall))
        {
            self.step_unless_watched();
        }
    }

    /// Coasts toward `end` if it can, and otherwise runs to `limit`. Returns false if the next cycle must be stepped.
    #[inline]
    fn run_freely(&mut self, end: Cycle, limit: Cycle) -> bool {
        let board = &mut *self.board;
        let coast = self
            .cpu
            .pins_at_rest()
            .then(|| board.start_coast(end))
            .flatten();
        let budget = coast.unwrap_or_else(|| board.start_run(limit));
        let left = budget - self.translation.run(&mut self.cpu, board, budget);
        match coast {
            Some(_) => board.end_coast(budget, left),
            None => board.end_run(left),
        }
        // A coast can be declined just as a stall begins, and then the pins must be set first.
        left == 0 || board.is_ba_low()
    }

    #[inline]
    fn step_unless_watched(&mut self) {
        let pc = self.cpu.datapath().pc;
        let is_watched = self.cpu.starts_instruction()
            && self.is_at_slow_opcode()
            && self.board.watches.instructions.contains(&pc);
        let next_instruction = self.cpu.starts_instruction().then_some(pc);
        if let Some(stray) = self.board.take_stray_entry(next_instruction) {
            self.board.watches.hit = Some(Stop::StrayEntry(stray));
        } else if is_watched && self.watch_reported != Some(self.board.now) {
            self.watch_reported = Some(self.board.now);
            self.board.watches.hit = Some(Stop::Watch(pc));
        } else {
            self.step();
        }
    }

    /// A free run would stop at such an opcode, but in mid-instruction would trust an operand there to be plain.
    #[inline]
    fn is_at_slow_opcode(&self) -> bool {
        let pc = self.cpu.datapath().pc;
        self.board.shortcut.view.is_slow_opcode(pc)
    }

    /// The CPU finishes any writes, then halts on its first read.
    fn halt(&mut self, limit: Cycle) {
        if self.cpu.writes_next() || limit - self.board.now < CYCLES_TO_SETTLE {
            return self.step();
        }
        self.cpu.wait();
        self.board.now = limit;
    }

    /// The CPU is off the bus. Once it has settled, the transfer goes on without it.
    #[inline(never)]
    fn wait_for_dma(&mut self, limit: Cycle) {
        self.board.pc = self.cpu.datapath().pc;
        let mut waited = 0;
        while waited < CYCLES_TO_SETTLE {
            let is_quiet = self.board.is_quiet_dma();
            waited += Cycle::from(!self.cpu.writes_next());
            self.cpu.step(&mut Disconnected);
            self.board.dma_cycle();
            self.board.now += 1;
            if !is_quiet || !self.board.is_dma() || self.board.now >= limit {
                return;
            }
        }
        self.board.run_quiet_dma(limit);
    }

    #[inline(never)]
    fn step(&mut self) {
        self.board.pc = self.cpu.datapath().pc;
        self.cpu.step(&mut *self.board);
        self.board.now += 1;
    }
}

/// The bus as the CPU finds it during DMA. RDY holds up its reads, and its writes go nowhere.
struct Disconnected;

impl Bus for Disconnected {
    fn read(&mut self, _: u16) -> u8 {
        unreachable!("RDY is low")
    }

    fn write(&mut self, _: u16, _: u8) {}
}

#[cfg(test)]
mod reference;
#[cfg(test)]
mod tests;
