//! Where the CPU is in which sequence, and the table that says what it does there.

use seq_macro::seq;

use crate::cycle::{Cycle, Next};
use crate::sequence::{LONGEST, Sequence};

/// One for each opcode, then the interrupt and the reset.
const SEQUENCES: usize = 256 + 2;
/// Room for the distinct cycles, of which the thousand and more in the sequences are repeats.
const DISTINCT: usize = 160;
/// The number of a jam's cycle, which is also that of any position that no sequence reaches.
const JAMMED: u8 = 0;
/// The commonest cycle after the opcode fetch comes last, so the bounds check of `step`'s jump table finds it.
const ADDRESS_LOW: u8 = DISTINCT as u8 - 1;

/// A sequence's number times `LONGEST`, plus how many of its cycles are done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Position(u32);

impl Position {
    /// Between instructions. Every opcode's sequence starts alike, so the first stands for all.
    pub const FETCH: Self = Self::new(0, 0);
    pub const INTERRUPT: Self = Self::new(256, 0);
    pub const RESET: Self = Self::new(257, 0);

    #[inline(always)]
    pub const fn new(sequence: u16, cycles_done: u16) -> Self {
        Self(sequence as u32 * LONGEST as u32 + cycles_done as u32)
    }

    /// Undoes [`new`](Self::new).
    #[inline(always)]
    pub fn parts(self) -> (u16, u16) {
        let longest = LONGEST as u32;
        ((self.0 / longest) as u16, (self.0 % longest) as u16)
    }

    #[inline(always)]
    pub fn then(self, next: Next) -> Self {
        match next {
            Next::Decode(opcode) => Self::new(opcode.into(), 1),
            Next::Following => Self(self.0.wrapping_add(1)),
            Next::Skip => Self(self.0.wrapping_add(2)),
            Next::Fetch => Self::FETCH,
            Next::Same => self,
        }
    }

    /// Whether an opcode has just been fetched whose next `cycles` are sure to be reads of its own.
    #[inline(always)]
    pub fn only_reads_for(self, cycles: u32) -> bool {
        static SURE_READS: [u8; 256] = seq!(N in 0..=255 { [#(Sequence::of(N).sure_reads(),)*] });
        let (sequence, cycles_done) = self.parts();
        let reads = SURE_READS.get(usize::from(sequence));
        cycles_done == 1 && reads.is_some_and(|&reads| cycles <= reads.into())
    }

    /// The place in `CYCLES` of the cycle to be done here.
    #[inline(always)]
    pub fn cycle_number(self) -> u8 {
        NUMBERS[self.0 as usize % NUMBERS.len()]
    }

    #[inline(always)]
    pub fn is_jammed(self) -> bool {
        self.cycle_number() == JAMMED
    }

    #[inline(always)]
    pub fn cycle(self) -> Cycle {
        CYCLES[usize::from(self.cycle_number())]
    }
}

/// Each distinct cycle once.
pub(crate) const CYCLES: [Cycle; DISTINCT] = TABLE.cycles;
static NUMBERS: [u8; POSITIONS] = TABLE.numbers;

/// A power of two, so that a mask keeps any position in range.
const POSITIONS: usize = (SEQUENCES * LONGEST).next_power_of_two();

struct Table {
    cycles: [Cycle; DISTINCT],
    known: usize,
    numbers: [u8; POSITIONS],
}

const TABLE: Table = {
    let mut table = Table {
        cycles: [Cycle::JAMMED; DISTINCT],
        known: 1,
        numbers: [JAMMED; POSITIONS],
    };
    table.cycles[ADDRESS_LOW as usize] = Cycle::ADDRESS_LOW;
    let mut opcode = 0;
    while opcode < 256 {
        table.enter(Position::new(opcode, 0), &Sequence::of(opcode as u8));
        opcode += 1;
    }
    table.enter(Position::INTERRUPT, &Sequence::INTERRUPT);
    table.enter(Position::RESET, &Sequence::RESET);
    table
};

impl Table {
    const fn enter(&mut self, start: Position, sequence: &Sequence) {
        let mut done = 0;
        while done < sequence.length {
            self.numbers[start.0 as usize + done] = self.number(sequence.cycles[done]);
            done += 1;
        }
    }

    /// Finds a cycle among those known, or adds it.
    const fn number(&mut self, cycle: Cycle) -> u8 {
        if cycle.same_as(Cycle::ADDRESS_LOW) {
            return ADDRESS_LOW;
        }
        let mut number = 0;
        while number < self.known && !self.cycles[number].same_as(cycle) {
            number += 1;
        }
        if number == self.known {
            assert!(number < ADDRESS_LOW as usize);
            self.cycles[number] = cycle;
            self.known += 1;
        }
        number as u8
    }
}
