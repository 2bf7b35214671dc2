//! Which cycles make up each instruction: addressing mode × access shape × operation.
//!
//! All of this is worked out at compile time.

use crate::bus::Access;
use crate::cycle::{Cycle, Kind, Kind::*};
use crate::instruction::{Mnemonic, Mnemonic::*, Mode, decode};

/// The most cycles that anything takes.
pub(crate) const LONGEST: usize = 8;

/// The cycles of an instruction, an interrupt or a reset.
#[derive(Clone, Copy)]
pub struct Sequence {
    pub(crate) cycles: [Cycle; LONGEST],
    pub(crate) length: usize,
}

impl Sequence {
    const EMPTY: Self = Self {
        cycles: [Cycle::JAMMED; LONGEST],
        length: 0,
    };

    pub(crate) const INTERRUPT: Self = Self::EMPTY
        .then(&[Discard, Discard, PushPcHigh, PushPcLow])
        .doing(PushStatus, Nop)
        .then(&[VectorLow, VectorHigh])
        .ended();

    /// An interrupt whose three pushes are turned into reads.
    pub(crate) const RESET: Self = Self::EMPTY
        .then(&[
            Discard, Discard, FalsePush, FalsePush, FalsePush, VectorLow, VectorHigh,
        ])
        .ended();

    /// Every cycle that there may be, starting with the opcode fetch.
    pub fn cycles(&self) -> &[Cycle] {
        &self.cycles[..self.length]
    }

    /// The cycles of an opcode.
    pub const fn of(opcode: u8) -> Self {
        let (mnemonic, mode) = decode(opcode);
        let fetched = Self::EMPTY.then(&[Opcode]);
        let addressed = fetched.then(addressing(mode));
        match (mnemonic, mode) {
            (Brk, _) => fetched
                .then(&[Signature, PushPcHigh, PushPcLow])
                .doing(PushStatus, Brk)
                .then(&[VectorLow, VectorHigh]),
            (Jam, _) => fetched.then(&[Idle, Jammed]),
            (Jmp, Mode::Indirect) => addressed.then(&[TargetLow, TargetHigh]),
            (Jmp, _) => fetched.then(&[AddressLow, Jump]),
            (Jsr, _) => fetched
                .then(&[AddressLow, StackIdle, PushPcHigh, PushPcLow])
                .doing(Jump, Jsr),
            (Rts, _) => fetched.then(&[Idle, StackIdle, PullPcLow, PullPcHigh, Resume]),
            (Rti, _) => fetched
                .then(&[Idle, StackIdle])
                .doing(Pull, Plp)
                .then(&[PullPcLow, PullPcHigh]),
            (Pha | Php, _) => fetched.then(&[Idle]).doing(Push, mnemonic),
            (Pla | Plp, _) => fetched.then(&[Idle, StackIdle]).doing(Pull, mnemonic),
            (_, Mode::Implied | Mode::Accumulator) => fetched.doing(Implied, mnemonic),
            (Ane, _) => fetched.doing(Immediate, Ane).marked(Access::Fragile),
            (_, Mode::Immediate) => fetched.doing(Immediate, mnemonic),
            (_, Mode::Relative) => fetched
                .doing(Branch, mnemonic)
                .then(&[BranchTaken, BranchFixPage]),
            (Sha | Shx | Shy | Tas, _) => addressed
                .marked(Access::Fragile)
                .doing(UnstableWrite, mnemonic),
            (Sta | Stx | Sty | Sax, _) => addressed.reaching(mode, Write, mnemonic),
            (Asl | Lsr | Rol | Ror | Inc | Dec | Slo | Sre | Rla | Rra | Isc | Dcp, _) => addressed
                .reaching(mode, Load, Nop)
                .reaching(mode, Modify, mnemonic)
                .reaching(mode, WriteBack, Nop),
            _ => addressed.with_shortcut().reaching(mode, Read, mnemonic),
        }
        .ended()
    }

    /// How many cycles after the opcode fetch always come, and neither write nor lead into a jam.
    pub(crate) const fn sure_reads(&self) -> u8 {
        let mut reads = 0;
        loop {
            let cycle = self.cycles[1 + reads];
            if cycle.writes() || matches!(self.cycles[self.length - 1].kind, Jammed) {
                return reads as u8;
            }
            reads += 1;
            if cycle.may_end() || cycle.shortcut {
                return reads as u8;
            }
        }
    }

    const fn then(mut self, mut kinds: &[Kind]) -> Self {
        while let [kind, rest @ ..] = kinds {
            self = self.doing(*kind, Nop);
            kinds = rest;
        }
        self
    }

    const fn doing(mut self, kind: Kind, mnemonic: Mnemonic) -> Self {
        self.cycles[self.length] = Cycle::new(kind, mnemonic);
        self.length += 1;
        self
    }

    /// Adds a cycle that accesses the address found by `mode`.
    const fn reaching(self, mode: Mode, kind: Kind, mnemonic: Mnemonic) -> Self {
        self.doing(kind, mnemonic).marked(match mode {
            Mode::ZeroPage | Mode::ZeroPageX | Mode::ZeroPageY => Access::Low,
            _ => Access::Data,
        })
    }

    const fn marked(mut self, access: Access) -> Self {
        self.cycles[self.length - 1].access = access;
        self
    }

    /// Reading the wrong page is harmless, so a read does not wait to learn that it is the right one.
    const fn with_shortcut(mut self) -> Self {
        if matches!(self.cycles[self.length - 1].kind, FixPage) {
            self.cycles[self.length - 2].shortcut = true;
        }
        self
    }

    const fn ended(mut self) -> Self {
        self.cycles[self.length - 1].last = true;
        self
    }
}

/// The cycles that put an operand's address in the latch.
const fn addressing(mode: Mode) -> &'static [Kind] {
    match mode {
        Mode::Implied | Mode::Accumulator | Mode::Immediate | Mode::Relative => &[],
        Mode::ZeroPage => &[AddressLow],
        Mode::ZeroPageX => &[AddressLow, ZeroPageX],
        Mode::ZeroPageY => &[AddressLow, ZeroPageY],
        Mode::Absolute | Mode::Indirect => &[AddressLow, AddressHigh],
        Mode::AbsoluteX => &[AddressLow, AddressHighX, FixPage],
        Mode::AbsoluteY => &[AddressLow, AddressHighY, FixPage],
        Mode::IndirectX => &[AddressLow, ZeroPageX, PointerLow, PointerHigh],
        Mode::IndirectY => &[AddressLow, PointerLow, PointerHighY, FixPage],
    }
}
