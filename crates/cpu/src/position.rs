//! Where the CPU is in which sequence, and the table that says what it does there.

use seq_macro::seq;

use crate::cycle::{Cycle, Next};
use crate::sequence::{LONGEST, Sequence};

/// One for each opcode, then the interrupt and the reset.
const SEQUENCES: usize = 256 + 2;
/// Room for the distinct cycles, of which the thousand and more in the sequences are repeats.
const DISTINCT: usize = 160;
/// The number of the opcode fetch, which is what an empty queue leaves to do.
const OPCODE: u8 = 0;
/// The number of a cycle that RDY holds up, and in which nothing is done.
pub(crate) const WAIT: u8 = 1;
const JAMMED: u8 = 2;
/// The commonest cycle after the opcode fetch comes last, so the bounds check of `step`'s jump table finds it.
const ADDRESS_LOW: u8 = DISTINCT as u8 - 1;

/// A place in the sequence of an instruction, an interrupt or a reset.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "u32", into = "u32"))]
pub(crate) struct Position {
    /// The numbers of the cycles that may be yet to come, a byte each, with the next one lowest.
    queue: u64,
    /// An opcode, or the number of the interrupt or the reset. Between instructions it means nothing.
    sequence: u16,
}

impl Position {
    /// Between instructions.
    pub const FETCH: Self = Self {
        queue: 0,
        sequence: 0,
    };
    pub const INTERRUPT: Self = Self::new(256, 0);
    pub const RESET: Self = Self::new(257, 0);

    #[inline(always)]
    pub const fn new(sequence: u16, cycles_done: u16) -> Self {
        let queue = QUEUES[sequence as usize] >> (u8::BITS * cycles_done as u32);
        Self { queue, sequence }
    }

    /// [`new`](Self::new), unless the CPU is never there.
    pub fn checked(sequence: u16, cycles_done: u16) -> Option<Self> {
        let is_in_table = usize::from(sequence) < SEQUENCES && usize::from(cycles_done) < LONGEST;
        is_in_table
            .then(|| Self::new(sequence, cycles_done))
            .filter(|position| position.parts() == (sequence, cycles_done))
    }

    /// Undoes [`new`](Self::new). Between instructions both parts are 0.
    #[inline(always)]
    pub fn parts(self) -> (u16, u16) {
        if self.is_fetch() {
            return (0, 0);
        }
        let whole = QUEUES[usize::from(self.sequence)];
        let shifted_out = self.queue.leading_zeros() - whole.leading_zeros();
        (self.sequence, (shifted_out / u8::BITS) as u16)
    }

    #[inline(always)]
    pub fn then(self, next: Next) -> Self {
        let queue = match next {
            Next::Decode(opcode) => return Self::new(opcode.into(), 1),
            Next::Following => self.queue >> u8::BITS,
            Next::Skip => self.queue >> (2 * u8::BITS),
            Next::Fetch => 0,
            Next::Same => self.queue,
        };
        Self { queue, ..self }
    }

    /// With a wait at the front of the queue. There is room, since at most seven cycles follow a fetch.
    #[inline(always)]
    pub fn delayed(self) -> Self {
        let queue = self.queue << u8::BITS | u64::from(WAIT);
        Self { queue, ..self }
    }

    /// Whether an opcode has just been fetched whose next `cycles` are sure to be reads of its own.
    #[inline(always)]
    pub fn only_reads_for(self, cycles: u32) -> bool {
        static SURE_READS: [u8; 256] = seq!(N in 0..=255 { [#(Sequence::of(N).sure_reads(),)*] });
        let reads = SURE_READS.get(usize::from(self.sequence));
        reads.is_some_and(|&reads| {
            cycles <= reads.into() && self.queue == Self::new(self.sequence, 1).queue
        })
    }

    /// The place in `CYCLES` of the cycle to be done here.
    #[inline(always)]
    pub fn cycle_number(self) -> u8 {
        self.queue as u8
    }

    #[inline(always)]
    pub fn is_fetch(self) -> bool {
        self.cycle_number() == OPCODE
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

impl PartialEq for Position {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.is_fetch() && other.is_fetch()
            || (self.queue, self.sequence) == (other.queue, other.sequence)
    }
}

impl Eq for Position {}

/// The serialised form is the sequence's number times `LONGEST`, plus how many of its cycles are done.
#[cfg(feature = "serde")]
impl From<Position> for u32 {
    fn from(position: Position) -> Self {
        let (sequence, cycles_done) = position.parts();
        u32::from(sequence) * LONGEST as u32 + u32::from(cycles_done)
    }
}

#[cfg(feature = "serde")]
impl TryFrom<u32> for Position {
    type Error = &'static str;

    fn try_from(number: u32) -> Result<Self, Self::Error> {
        let (sequence, cycles_done) = (number / LONGEST as u32, number % LONGEST as u32);
        (sequence.try_into().ok())
            .and_then(|sequence| Self::checked(sequence, cycles_done as u16))
            .ok_or("no instruction has such a cycle")
    }
}

/// Each distinct cycle once.
pub(crate) const CYCLES: [Cycle; DISTINCT] = TABLE.cycles;
/// Each sequence as a whole queue.
const QUEUES: &[u64; SEQUENCES] = &TABLE.queues;

struct Table {
    cycles: [Cycle; DISTINCT],
    known: usize,
    queues: [u64; SEQUENCES],
}

const TABLE: Table = {
    let mut table = Table {
        cycles: [Cycle::JAMMED; DISTINCT],
        known: JAMMED as usize + 1,
        queues: [0; SEQUENCES],
    };
    table.cycles[OPCODE as usize] = Cycle::OPCODE;
    table.cycles[ADDRESS_LOW as usize] = Cycle::ADDRESS_LOW;
    let mut opcode = 0;
    while opcode < 256 {
        table.queues[opcode] = table.queue(&Sequence::of(opcode as u8));
        opcode += 1;
    }
    table.queues[256] = table.queue(&Sequence::INTERRUPT);
    table.queues[257] = table.queue(&Sequence::RESET);
    table
};

impl Table {
    const fn queue(&mut self, sequence: &Sequence) -> u64 {
        let (mut numbers, mut done) = ([OPCODE; LONGEST], 0);
        while done < sequence.length {
            numbers[done] = self.number(sequence.cycles[done]);
            done += 1;
        }
        u64::from_le_bytes(numbers)
    }

    /// Finds a cycle among those known, or adds it.
    const fn number(&mut self, cycle: Cycle) -> u8 {
        if cycle.same_as(Cycle::OPCODE) {
            return OPCODE;
        } else if cycle.same_as(Cycle::ADDRESS_LOW) {
            return ADDRESS_LOW;
        }
        let mut number = JAMMED as usize;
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
