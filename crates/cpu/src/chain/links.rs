//! A function for each opcode, which calls the next.
//!
//! Each such link ends in a tail call, which an optimised build makes a jump. Unlike the arms of one
//! `match`, links have a jump each for the host to predict, and cannot be merged or spill each
//! other's registers.

use core::hint::cold_path;

use seq_macro::seq;

use super::{Budget, Chain, PC_LIMIT, Stop};
use crate::bus::Bus;
use crate::cpu::Cpu;
use crate::cycle::Kind;
use crate::datapath::Datapath;
use crate::idioms::follower;
use crate::instruction::{Mode, decode};
use crate::position::Position;
use crate::sequence::Sequence;

/// In bytes.
const LONGEST_INSTRUCTION: usize = 3;

/// Executes one opcode, already fetched, and goes on to the next.
///
/// Six arguments travel in the host's registers. The last four are the PC, what is left of the
/// budget, A and the last result; the copies of those in the CPU are stale until the chain stops.
type Link<B> = fn(&mut Cpu, &mut B, usize, Budget, u8, u16) -> Stop;

impl<B: Bus> Chain<'_, B> {
    const LINKS: [Link<B>; 256] = seq!(N in 0..=255 { [#(link::<B, N, true>,)*] });
    /// Links to be inlined as the second half of a pair.
    const FOLLOWERS: [Link<B>; 256] = seq!(N in 0..=255 { [#(link::<B, N, false>,)*] });

    #[inline(always)]
    pub(super) fn link_up(self) -> Stop {
        // Any opcode would do: with `FUSE` off, it is not looked at.
        self.go_on::<0, false>()
    }

    #[inline(always)]
    fn execute_and_go_on<const OPCODE: u8, const FUSE: bool>(mut self) -> Stop {
        match self.execute::<OPCODE>() {
            // The same code twice, so that a branch that is not taken has a jump of its own.
            Ok(Kind::Branch) if const { matches!(decode(OPCODE).1, Mode::Relative) } => {
                self.go_on::<OPCODE, FUSE>()
            }
            Ok(_) => self.go_on::<OPCODE, FUSE>(),
            Err(end) => self.stop(end),
        }
    }

    /// Fetches the opcode after `OPCODE` and jumps to its link, or with `FUSE` may run it in line.
    #[inline(always)]
    fn go_on<const OPCODE: u8, const FUSE: bool>(mut self) -> Stop {
        let Some(opcode) = self.fetch() else {
            cold_path();
            return self.stop((Position::FETCH, true));
        };
        self.put_back();
        let (cpu, bus, budget) = (self.cpu, self.bus, self.budget);
        let Datapath { pc, a, p, .. } = self.datapath;
        seq!(RANK in 0..3 {
            if const { FUSE && follower(OPCODE, RANK).is_some() }
                && let Some((expected, link)) = const { Self::fused(follower(OPCODE, RANK)) }
                && opcode == expected
            {
                return link(cpu, bus, pc.into(), budget, a, p.result);
            }
        });
        let links = const { &Self::LINKS };
        links[usize::from(opcode)](cpu, bus, pc.into(), budget, a, p.result)
    }

    const fn fused(follower: Option<u8>) -> Option<(u8, Link<B>)> {
        match follower {
            Some(opcode) => Some((opcode, Self::FOLLOWERS[opcode as usize])),
            None => None,
        }
    }
}

/// The [`Link`] for one opcode.
#[inline(always)]
fn link<B: Bus, const OPCODE: u8, const FUSE: bool>(
    cpu: &mut Cpu,
    bus: &mut B,
    pc: usize,
    budget: Budget,
    a: u8,
    result: u16,
) -> Stop {
    let chain = Chain::new(cpu, bus, pc as u16, budget, a, result);
    // The second of a pair may start further on, so the compiler sees that it needs no test of its own.
    let pc_limit = PC_LIMIT + if FUSE { 0 } else { LONGEST_INSTRUCTION };
    if chain.needs_stepping::<OPCODE>()
        || pc > pc_limit
        || budget.share() < const { Sequence::of(OPCODE).length as u16 }
    {
        cold_path();
        return chain.stop((Position::new(OPCODE.into(), 1), false));
    }
    if chain.is_decimal::<OPCODE>() {
        return decimal_link::<B, OPCODE>(cpu, bus, pc, budget, a, result);
    }
    chain.execute_and_go_on::<OPCODE, FUSE>()
}

/// Every link that held decimal arithmetic would have to save the host registers that it needs.
#[cold]
#[inline(never)]
fn decimal_link<B: Bus, const OPCODE: u8>(
    cpu: &mut Cpu,
    bus: &mut B,
    pc: usize,
    budget: Budget,
    a: u8,
    result: u16,
) -> Stop {
    Chain::new(cpu, bus, pc as u16, budget, a, result).execute_and_go_on::<OPCODE, false>()
}
