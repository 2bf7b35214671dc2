//! The CPU's whole state as plain numbers, whose meanings do not depend on how it is emulated.

use crate::cpu::Cpu;
use crate::datapath::{Datapath, Latches, Registers};
use crate::pins::Pins;
use crate::position::Position;

/// A [`Cpu`] between any two clocks, in a form that a save state can keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Snapshot {
    /// The registers that a program sees.
    pub registers: Registers,
    /// The opcode in progress, or 256 for an interrupt and 257 for a reset. Between instructions it is 0.
    pub sequence: u16,
    /// How many cycles of that sequence's longest form are behind it. Between instructions it is 0.
    pub cycles_done: u16,
    /// The operand's address, a pointer, a vector or a branch's target.
    pub address_latch: u16,
    /// A value being modified, the low half of an address, or the page from before indexing.
    pub data_latch: u8,
    /// RDY has held up a cycle on which an unstable opcode depends.
    pub disturbed: bool,
    /// From bit 0 up: IRQ, NMI and not RDY; the last samples of IRQ and NMI; an NMI edge; an interrupt that is due.
    pub signals: u8,
}

impl Snapshot {
    const SIGNALS: u8 = 0x7f;
}

impl Cpu {
    /// Its whole state.
    pub fn snapshot(&self) -> Snapshot {
        let (sequence, cycles_done) = self.position.parts();
        let latches = self.datapath.latches;
        Snapshot {
            registers: self.registers(),
            sequence,
            cycles_done,
            address_latch: latches.address,
            data_latch: latches.data,
            disturbed: latches.disturbed,
            signals: self.pins.0,
        }
    }

    /// Undoes [`snapshot`](Self::snapshot), unless no 6502 can be in that state.
    pub fn from_snapshot(snapshot: Snapshot) -> Option<Self> {
        let latches = Latches {
            address: snapshot.address_latch,
            data: snapshot.data_latch,
            disturbed: snapshot.disturbed,
        };
        let position = Position::checked(snapshot.sequence, snapshot.cycles_done)?;
        (snapshot.signals & !Snapshot::SIGNALS == 0).then(|| Self {
            datapath: Datapath::new(snapshot.registers, latches),
            position,
            pins: Pins(snapshot.signals),
        })
    }
}
