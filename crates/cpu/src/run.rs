//! Many clocks at a time: whole instructions as straight-line code, and single cycles around them.

use core::hint::cold_path;
use core::ops::ControlFlow::{self, Break, Continue};

use seq_macro::seq;

use crate::bus::Bus;
use crate::cpu::Cpu;
use crate::cycle::{Cycle, Kind, Next, Port};
use crate::datapath::{Datapath, Latches};
use crate::instruction::{Mnemonic, decode};
use crate::pins::Signal;
use crate::position::Position;
use crate::sequence::Sequence;

impl Cpu {
    /// Does exactly what `budget` calls of [`step`](Self::step) would, and returns the cycles spent.
    ///
    /// That is fewer than `budget` only if the bus declines an access, or the CPU is jammed. The
    /// run then ends just before that cycle, which is left for `step` to do.
    pub fn run(&mut self, bus: &mut impl Bus, budget: u32) -> u32 {
        let mut left = budget;
        while left > 0 {
            let masked = self.datapath.p.interrupt_disable();
            if self.position == Position::FETCH && self.pins.settled(masked) {
                let declined;
                (left, declined) = self.run_instructions(bus, left);
                if declined {
                    break;
                }
            } else if self.try_step(bus, left).is_some() {
                left -= 1;
            } else {
                break;
            }
        }
        budget - left
    }

    /// `step`, except that the bus may decline.
    #[inline(always)]
    fn try_step(&mut self, bus: &mut impl Bus, left: u32) -> Option<()> {
        if self.is_jammed() {
            return None;
        }
        let before = (self.position, self.pins, self.datapath.latches);
        if (self.pins.at_rest() || self.attend_to_pins()) && self.clock(bus, left).is_none() {
            (self.position, self.pins, self.datapath.latches) = before;
            return None;
        }
        Some(())
    }

    /// Runs from the start of an instruction, with the pins settled, until a cycle needs more care.
    /// Returns what is left of the budget, and whether the bus declined.
    #[inline(never)]
    fn run_instructions(&mut self, bus: &mut impl Bus, left: u32) -> (u32, bool) {
        // A local copy, so that the compiler keeps it in the host's registers.
        let mut run = Run {
            datapath: Datapath {
                latches: Latches::default(),
                ..self.datapath
            },
            irq: self.pins.has(Signal::Irq),
            bus,
            left,
        };
        let stop = loop {
            if let Break(stop) = run.instruction() {
                break stop;
            }
        };
        self.datapath = run.datapath;
        self.position = stop.position;
        (run.left, stop.declined)
    }
}

/// The state of straight-line execution.
struct Run<'a, B> {
    datapath: Datapath,
    /// IRQ is asserted, and masked.
    irq: bool,
    bus: &'a mut B,
    /// At least 1 between instructions, so that fetching an opcode needs no test.
    left: u32,
}

/// Where straight-line execution stopped, and why.
struct Stop {
    position: Position,
    declined: bool,
}

impl<B: Bus> Run<'_, B> {
    #[inline(always)]
    fn instruction(&mut self) -> ControlFlow<Stop> {
        let fetch = const { Cycle::new(Kind::Opcode, Mnemonic::Nop) };
        let Next::Decode(opcode) = self.clock(fetch, Position::FETCH)? else {
            unreachable!("a fetch leads to a decode")
        };
        seq!(OPCODE in 0..=255 {
            match opcode {
                #(OPCODE => self.execute::<OPCODE>(),)*
            }
        })
    }

    /// Does the cycles after the opcode fetch.
    #[inline(always)]
    fn execute<const OPCODE: u8>(&mut self) -> ControlFlow<Stop> {
        use Mnemonic::{Cli, Jam, Plp, Rti};
        let position = |done| Position::new(OPCODE.into(), done);

        let may_unmask = const { matches!(decode(OPCODE).0, Cli | Plp | Rti) };
        let jams = const { matches!(decode(OPCODE).0, Jam) };
        if jams
            || self.left < const { Sequence::of(OPCODE).length as u32 }
            || (may_unmask && self.irq)
        {
            cold_path();
            return Break(Stop {
                position: position(1),
                declined: false,
            });
        }

        let mut next = Next::Following;
        seq!(DONE in 1..8 {
            if const { DONE < Sequence::of(OPCODE).length } {
                next = match next {
                    Next::Following => self.clock(const { Sequence::of(OPCODE).cycles[DONE] }, position(DONE))?,
                    Next::Skip => Next::Following,
                    _ => next,
                };
            }
        });
        let _ = next;
        Continue(())
    }

    #[inline(always)]
    fn clock(&mut self, cycle: Cycle, position: Position) -> ControlFlow<Stop, Next> {
        let port = Port {
            bus: self.bus,
            left: self.left,
        };
        let Some(next) = self.datapath.clock(cycle, port) else {
            cold_path();
            return Break(Stop {
                position,
                declined: true,
            });
        };
        self.left = self.left.wrapping_sub(1);
        Continue(next)
    }
}
