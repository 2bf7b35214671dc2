//! Whole instructions as straight-line code, one after another.
//!
//! There are two ways to get from each to the next. `links.rs` is the faster where a tail call
//! becomes a jump. Elsewhere, as in WebAssembly and in a debug build, it is `switch.rs`.

mod links;
mod switch;

use core::hint::cold_path;

use seq_macro::seq;

use crate::bus::{Bus, BusPort};
use crate::cpu::Cpu;
use crate::cycle::{Cycle, Kind, Next};
use crate::datapath::{Datapath, Latches};
use crate::instruction::{Mnemonic, decode};
use crate::pins::Signal;
use crate::position::Position;
use crate::sequence::Sequence;
use crate::status::Status;

/// The most cycles in one chain. Rust does not promise that tail calls are jumps, and this bounds the stack.
const LONGEST: u32 = 8192;

/// Up to here, stepping over two instructions cannot wrap the PC, which saves masking every address.
const PC_LIMIT: usize = 0xFFF0;

/// Two counters in one host register: what is left of the run's budget, and below that, of this
/// chain's share.
#[derive(Clone, Copy)]
struct Budget(u64);

impl Budget {
    const ONE_CYCLE: u64 = 1 << u16::BITS | 1;

    #[inline(always)]
    fn new(left: u32, most: u32) -> Self {
        Self(u64::from(left) << u16::BITS | u64::from(most.min(LONGEST)))
    }

    #[inline(always)]
    fn share(self) -> u16 {
        self.0 as u16
    }

    #[inline(always)]
    fn left(self) -> u32 {
        (self.0 >> u16::BITS) as u32
    }

    #[inline(always)]
    fn spend(&mut self) {
        self.0 = self.0.wrapping_sub(Self::ONE_CYCLE);
    }
}

/// How a chain ended. The CPU is up to date, and may be in the middle of an instruction.
pub(crate) struct Stop {
    pub left: u32,
    /// The bus declined the next cycle. Otherwise that cycle just needs more care than a link takes.
    pub declined: bool,
}

/// Runs a CPU that is about to fetch an opcode, with its pins settled, for up to `most` of the cycles `left`.
#[inline(always)]
pub(crate) fn run<B: Bus>(cpu: &mut Cpu, bus: &mut B, left: u32, most: u32) -> Stop {
    let Datapath { pc, a, p, .. } = cpu.datapath;
    let chain = Chain::new(cpu, bus, pc, Budget::new(left, most), a, p.result);
    if cfg!(any(target_family = "wasm", debug_assertions)) {
        chain.switch()
    } else {
        chain.link_up()
    }
}

/// The cycle before which a chain must end, and whether the bus declined that.
type Break = (Position, bool);

struct Chain<'a, B> {
    cpu: &'a mut Cpu,
    bus: &'a mut B,
    /// A working copy, of which the compiler keeps only what is used.
    datapath: Datapath,
    original: Datapath,
    /// Its share is at least 1 between instructions, so that fetching an opcode needs no test.
    budget: Budget,
}

impl<'a, B: Bus> Chain<'a, B> {
    #[inline(always)]
    fn new(cpu: &'a mut Cpu, bus: &'a mut B, pc: u16, budget: Budget, a: u8, result: u16) -> Self {
        let p = Status {
            result,
            ..cpu.datapath.p
        };
        let datapath = Datapath {
            a,
            p,
            pc,
            latches: Latches::default(),
            ..cpu.datapath
        };
        Self {
            cpu,
            bus,
            datapath,
            original: datapath,
            budget,
        }
    }

    /// Fetches an opcode, unless the bus declines.
    #[inline(always)]
    fn fetch(&mut self) -> Option<u8> {
        match self.clock(Cycle::OPCODE)? {
            Next::Decode(opcode) => Some(opcode),
            _ => None,
        }
    }

    /// Whether the opcode must be stepped: a jam, or one that may unmask a waiting IRQ.
    #[inline(always)]
    fn needs_stepping<const OPCODE: u8>(&self) -> bool {
        use Mnemonic::{Cli, Jam, Plp, Rti};
        let may_unmask = const { matches!(decode(OPCODE).0, Cli | Plp | Rti) };
        (const { matches!(decode(OPCODE).0, Jam) }) || may_unmask && self.cpu.pins.has(Signal::Irq)
    }

    /// Whether the opcode is to do decimal arithmetic, which needs many host registers.
    #[inline(always)]
    fn is_decimal<const OPCODE: u8>(&self) -> bool {
        use Mnemonic::{Adc, Sbc};
        (const { matches!(decode(OPCODE).0, Adc | Sbc) }) && self.datapath.p.decimal()
    }

    /// Does the cycles after the opcode fetch, for all of which there must be budget. Returns the kind of the last.
    #[inline(always)]
    fn execute<const OPCODE: u8>(&mut self) -> Result<Kind, Break> {
        let mut position = Position::new(OPCODE.into(), 1);
        seq!(DONE in 1..8 {
            if const { DONE < Sequence::of(OPCODE).length } && position == Position::new(OPCODE.into(), DONE) {
                let Some(next) = self.clock(const { Sequence::of(OPCODE).cycles[DONE] }) else {
                    cold_path();
                    return Err((position, true));
                };
                if const { Sequence::of(OPCODE).cycles[DONE].may_end() } && matches!(next, Next::Fetch) {
                    return Ok(const { Sequence::of(OPCODE).cycles[DONE].kind });
                }
                position = position.then(next);
            }
        });
        Err((position, false))
    }

    #[inline(always)]
    fn clock(&mut self, cycle: Cycle) -> Option<Next> {
        let next = self.datapath.clock(
            cycle,
            &mut BusPort {
                bus: self.bus,
                left: self.budget.left(),
            },
        )?;
        self.budget.spend();
        Some(next)
    }

    /// Stores the registers that links do not pass. Storing differences lets the compiler see which
    /// are unchanged, and drop those, even when the link has called out to the bus.
    #[inline(always)]
    fn put_back(&mut self) {
        let (home, old, new) = (&mut self.cpu.datapath, &self.original, &self.datapath);
        home.x ^= old.x ^ new.x;
        home.y ^= old.y ^ new.y;
        home.s ^= old.s ^ new.s;
        home.p.carry ^= old.p.carry ^ new.p.carry;
        home.p.overflow ^= old.p.overflow ^ new.p.overflow;
        home.p.modes ^= old.p.modes ^ new.p.modes;
    }

    #[inline(always)]
    fn stop(mut self, (position, declined): Break) -> Stop {
        self.put_back();
        let (home, new) = (&mut self.cpu.datapath, &self.datapath);
        (home.a, home.p.result, home.pc) = (new.a, new.p.result, new.pc);
        home.latches = Latches { ..new.latches };
        self.cpu.position = position;
        Stop {
            left: self.budget.left(),
            declined,
        }
    }
}
