//! The chip as a whole, one clock at a time.

use seq_macro::seq;

use crate::bus::{Access, Bus, BusPort, NeverDeclines};
use crate::cycle::{Cycle, Kind, Next};
use crate::datapath::{Datapath, Latches, Registers};
use crate::instruction::Mnemonic;
use crate::pins::{IRQ_VECTOR, NMI_VECTOR, Pins, RESET_VECTOR, Signal};
use crate::position::{CYCLES, Position, WAIT};

/// An NMOS 6502, between two clocks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cpu {
    pub(crate) datapath: Datapath,
    pub(crate) position: Position,
    pub(crate) pins: Pins,
}

impl Default for Cpu {
    fn default() -> Self {
        Self::new()
    }
}

impl Cpu {
    /// A CPU just switched on: its next seven cycles are the reset sequence.
    pub fn new() -> Self {
        let mut cpu = Self::with_registers(Registers::default());
        cpu.reset();
        cpu
    }

    /// A CPU about to fetch the opcode at `registers.pc`, with no pin asserted.
    #[inline(always)]
    pub fn with_registers(registers: Registers) -> Self {
        Self {
            datapath: Datapath::new(registers, Latches::default()),
            position: Position::FETCH,
            pins: Pins::default(),
        }
    }

    /// Abandons whatever is in hand, a jam included, and starts the reset sequence.
    pub fn reset(&mut self) {
        self.position = Position::RESET;
        self.datapath.latches = Latches {
            address: RESET_VECTOR,
            ..Latches::default()
        };
        self.pins.set(Signal::NmiEdge, false);
        self.pins.set(Signal::InterruptDue, false);
    }

    /// The registers. In the middle of an instruction they show its work so far.
    #[inline(always)]
    pub fn registers(&self) -> Registers {
        self.datapath.registers()
    }

    /// Replaces the registers. An instruction, interrupt or reset in progress goes on with them.
    pub fn set_registers(&mut self, registers: Registers) {
        self.datapath = Datapath::new(registers, self.datapath.latches);
    }

    /// Sets the IRQ line for the following cycles. It interrupts while asserted and I is clear.
    #[inline]
    pub fn set_irq(&mut self, asserted: bool) {
        self.pins.set(Signal::Irq, asserted);
    }

    /// Sets the NMI line for the following cycles. It interrupts once each time it is asserted.
    #[inline]
    pub fn set_nmi(&mut self, asserted: bool) {
        self.pins.set(Signal::Nmi, asserted);
    }

    /// Sets the RDY line for the following cycles.
    ///
    /// While not ready, a write goes ahead but a read waits, without calling the bus. Interrupts
    /// are still noticed; after two waiting steps with the same pins, more change nothing.
    #[inline]
    pub fn set_rdy(&mut self, ready: bool) {
        self.pins.set(Signal::NotReady, !ready);
    }

    /// Whether the next cycle fetches an opcode that will execute, rather than be interrupted.
    #[inline]
    pub fn starts_instruction(&self) -> bool {
        self.position.is_fetch() && !self.pins.has(Signal::InterruptDue)
    }

    /// Whether no pin is asserted, and no interrupt is on its way from one that was.
    ///
    /// Then holding up a read with RDY only delays the CPU, unless the read is [`Access::Fragile`].
    #[inline]
    pub fn pins_at_rest(&self) -> bool {
        self.pins.at_rest()
    }

    /// Whether no pin is asserted, so that a few more cycles will leave them [at rest](Self::pins_at_rest).
    #[inline]
    pub fn pins_coming_to_rest(&self) -> bool {
        self.pins.coming_to_rest()
    }

    /// Whether the next cycle is a write, which RDY cannot hold up.
    #[inline]
    pub fn writes_next(&self) -> bool {
        self.position.cycle().writes()
    }

    /// Whether a JAM opcode has stopped the CPU. Only a reset restarts it.
    #[inline]
    pub fn is_jammed(&self) -> bool {
        self.position.is_jammed()
    }

    /// Advances one clock.
    #[inline]
    pub fn step(&mut self, bus: &mut impl Bus) {
        self.clock(&mut NeverDeclines(bus), 1);
    }

    /// Does what any number of steps from two up would, while RDY holds up a read or the CPU is jammed.
    #[inline]
    pub fn wait(&mut self) {
        let before = (self.pins, self.datapath.p.modes);
        self.attend_to_pins();
        if (self.pins, self.datapath.p.modes) != before {
            self.attend_to_pins();
        }
    }

    /// The interrupt and RDY logic's share of a cycle. Says whether the rest of it goes ahead.
    #[inline(always)]
    fn attend_to_pins(&mut self) -> bool {
        if self.pins.at_rest() {
            return true;
        }
        core::hint::cold_path();
        if self.pins.settled(self.datapath.p.interrupt_disable()) {
            return true;
        }
        let latches = &mut self.datapath.latches;
        if self.position.is_fetch() && self.pins.take(Signal::InterruptDue) {
            self.position = Position::INTERRUPT;
            latches.address = IRQ_VECTOR;
        }

        let cycle = self.position.cycle();
        match cycle.kind {
            // The vector is chosen this late, so an NMI can take over an IRQ or a BRK.
            Kind::PushStatus if self.pins.take(Signal::NmiEdge) => latches.address = NMI_VECTOR,
            // A handler's first instruction always runs.
            Kind::VectorHigh | Kind::Jammed => {}
            // A branch polls where it may end untaken, and again only if it crosses a page.
            kind if cycle.last || kind == Kind::Branch => {
                self.pins.poll(self.datapath.p.interrupt_disable());
            }
            _ => {}
        }
        self.pins.sample();

        let waits = self.pins.has(Signal::NotReady) && !cycle.writes();
        if waits {
            latches.disturbed |= cycle.access == Access::Fragile;
            // These need nothing from the bus, so the polls that follow see the new flag.
            if matches!(cycle.mnemonic, Mnemonic::Cli | Mnemonic::Sei) {
                self.datapath.operate(cycle.mnemonic);
            }
        }
        !waits
    }

    /// Does one cycle. If the bus declines it, only the pins' share is done.
    #[inline(always)]
    pub(crate) fn clock(&mut self, bus: &mut impl Bus, left: u32) -> Option<()> {
        // Returning here would give the compiler a second way round a caller's loop, which is slower.
        if !self.attend_to_pins() {
            self.position = self.position.delayed();
        }
        // Half of all cycles are of two kinds. Neither goes through the jump table, because hosts
        // predict a test better.
        if self.position.is_fetch() {
            return self.perform(Cycle::OPCODE, BusPort { bus, left });
        }
        const { assert!(CYCLES.len() == 160) };
        seq!(NUMBER in 2..159 {
            match self.position.cycle_number() {
                WAIT => {
                    self.position = self.position.then(Next::Following);
                    Some(())
                }
                #(NUMBER => self.perform(const { CYCLES[NUMBER] }, BusPort { bus, left }),)*
                _ => self.perform(Cycle::ADDRESS_LOW, BusPort { bus, left }),
            }
        })
    }

    #[inline(always)]
    fn perform(&mut self, cycle: Cycle, mut port: BusPort<impl Bus>) -> Option<()> {
        self.position = self.position.then(self.datapath.clock(cycle, &mut port)?);
        Some(())
    }
}
