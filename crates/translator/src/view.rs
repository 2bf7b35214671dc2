//! Memory as the CPU sees it, with the tables that say where a plain load or store will not do.

use std::hint::cold_path;
use std::ops::{Range, RangeInclusive};

use crate::frame::Frame;
use crate::machine::Wiring;
use crate::plan::{LONGEST_BLOCK, MOST_BLOCKS};
use crate::{ADDRESSES, PAGES};

/// Where writes are noted, a run's budget must be less than this.
pub const LONGEST_RUN: usize = 0x8000;

/// The bits that mark an address.
pub(crate) mod mark {
    /// The machine wants the instruction here to be stepped.
    pub const SLOW_OPCODE: u8 = 0x01;
    /// The interpreter should hand over to translated code here.
    pub const ENTRY: u8 = 0x02;
    /// This byte is part of a block whose gate may be open.
    pub const BUILT_IN: u8 = 0x04;
    pub const PORT: u8 = 0x08;
    pub const SLOW_WRITE: u8 = BUILT_IN | PORT;
}

/// No budget is large enough to pass a gate that asks for this.
pub(crate) const CLOSED: u32 = u32::MAX;

/// Which reads of a page are slow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Reads {
    /// None.
    Plain = 0,
    /// Those whose value is used.
    Slow = 1,
    /// All: a chip notices even a dummy read.
    Noticed = 2,
}

/// Which writes to a page are slow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Writes {
    /// None.
    Plain = 0,
    /// All.
    Slow = 1,
    /// Those after the view's [deadline](View::set_deadline), and those to its [ports](View::set_ports).
    Timed = 2,
}

/// A flat copy of what the CPU sees. Every change to it puts the translations of that page in doubt.
#[derive(Clone)]
pub struct View {
    pub(crate) bytes: [u8; ADDRESSES],
    pub(crate) marks: [u8; ADDRESSES],
    pub(crate) reads: [Reads; PAGES],
    pub(crate) writes: [Writes; PAGES],
    pub(crate) deadline: u32,
    /// Whether the CPU wrote when this much of its budget was left.
    pub(crate) wrote: [bool; LONGEST_RUN],
    /// For each block, the cycles that it may take, or `CLOSED`.
    pub(crate) gates: [u32; MOST_BLOCKS],
    pub(crate) frame: Frame,
    /// The code to which the gates and the translator's marks belong, or 0.
    pub(crate) code_id: u64,
    /// One bit for each page whose gates must be closed before translated code next runs.
    pub(crate) changed_pages: [u64; PAGES / 64],
    /// How many pages outside `Wiring::chips` have slow reads.
    stray_slow_pages: usize,
    pub(crate) wiring: Wiring,
}

/// Contents.
impl View {
    /// All zero, with nothing slow but the ports.
    #[inline(always)]
    pub fn new(wiring: Wiring) -> Self {
        let mut marks = [0; ADDRESSES];
        marks[..wiring.ports.into()].fill(mark::PORT);
        Self {
            bytes: [0; _],
            marks,
            reads: [Reads::Plain; _],
            writes: [Writes::Plain; _],
            deadline: 0,
            wrote: [false; _],
            gates: [CLOSED; _],
            frame: Frame::default(),
            code_id: 0,
            changed_pages: [0; _],
            stray_slow_pages: 0,
            wiring,
        }
    }

    /// Every byte.
    pub fn bytes(&self) -> &[u8; ADDRESSES] {
        &self.bytes
    }

    /// One byte.
    #[inline(always)]
    pub fn byte(&self, address: u16) -> u8 {
        self.bytes[usize::from(address)]
    }

    /// Changes a byte.
    #[inline(always)]
    pub fn set(&mut self, address: u16, value: u8) {
        if self.has(address, mark::BUILT_IN) && self.byte(address) != value {
            cold_path();
            self.marks[usize::from(address)] &= !mark::BUILT_IN;
            self.note_change(page(address));
        }
        self.bytes[usize::from(address)] = value;
    }

    /// Changes a byte, unless that is a slow write with `left` of the budget to go. Says whether it did.
    #[inline(always)]
    pub fn try_set(&mut self, address: u16, value: u8, left: u32) -> bool {
        if self.has(address, mark::SLOW_WRITE) {
            cold_path();
            return false;
        }
        let writes = self.writes[page(address)];
        if writes != Writes::Plain {
            cold_path();
            if writes == Writes::Slow || left < self.deadline {
                return false;
            }
        }
        self.bytes[usize::from(address)] = value;
        true
    }

    /// Changes the bytes from `start` on.
    #[inline]
    pub fn copy(&mut self, start: usize, bytes: &[u8]) {
        self.bytes[start..][..bytes.len()].copy_from_slice(bytes);
        self.note_changes(start..start + bytes.len());
    }

    #[inline]
    fn note_changes(&mut self, addresses: Range<usize>) {
        for page in addresses.start / PAGES..addresses.end.div_ceil(PAGES) {
            self.note_change(page);
        }
    }

    #[inline(always)]
    fn note_change(&mut self, page: usize) {
        self.changed_pages[page / 64] |= 1 << (page % 64);
    }

    #[inline(always)]
    pub(crate) fn has(&self, address: u16, marks: u8) -> bool {
        self.marks[usize::from(address)] & marks != 0
    }
}

/// What is slow.
impl View {
    /// Whether the interpreter must stop before the instruction at `address`, with `left` cycles to go.
    #[inline(always)]
    pub fn stops_before(&self, address: u16, left: u32) -> bool {
        if !self.has(address, mark::SLOW_OPCODE | mark::ENTRY) {
            return false;
        }
        cold_path();
        self.is_slow_opcode(address) || left >= LONGEST_BLOCK
    }

    /// Whether the interpreter stops at `address` only so that translated code can take over.
    #[inline]
    pub(crate) fn is_entry(&self, address: u16, left: u32) -> bool {
        self.stops_before(address, left) && !self.is_slow_opcode(address)
    }

    /// Whether the instruction at `address` must be stepped.
    #[inline(always)]
    pub fn is_slow_opcode(&self, address: u16) -> bool {
        self.has(address, mark::SLOW_OPCODE)
    }

    /// Sets [`is_slow_opcode`](Self::is_slow_opcode).
    #[inline]
    pub fn set_slow_opcodes(&mut self, addresses: Range<usize>, are_slow: bool) {
        for marks in &mut self.marks[addresses.clone()] {
            *marks = *marks & !mark::SLOW_OPCODE | (u8::from(are_slow) * mark::SLOW_OPCODE);
        }
        if are_slow {
            self.note_changes(addresses);
        }
    }

    /// Which reads of `address` are slow.
    #[inline(always)]
    pub fn reads(&self, address: u16) -> Reads {
        self.reads[page(address)]
    }

    /// Sets [`reads`](Self::reads) for a page.
    #[inline]
    pub fn set_reads(&mut self, page: u8, reads: Reads) {
        let before = std::mem::replace(&mut self.reads[usize::from(page)], reads);
        if !self.wiring.chips.contains(&u16::from_le_bytes([0, page])) {
            self.stray_slow_pages += usize::from(reads != Reads::Plain);
            self.stray_slow_pages -= usize::from(before != Reads::Plain);
        }
    }

    /// Sets which writes to a page are slow. See [`Wiring::shares_memory`].
    #[inline]
    pub fn set_writes(&mut self, page: u8, writes: Writes) {
        self.writes[usize::from(page)] = writes;
    }

    /// Makes [timed](Writes::Timed) writes slow once less than this is left of the run's budget.
    #[inline]
    pub fn set_deadline(&mut self, left: u32) {
        self.deadline = left;
    }

    /// Makes writes to some addresses slow at any time while their page is [timed](Writes::Timed), or undoes that.
    pub fn set_ports(&mut self, addresses: RangeInclusive<u16>, are_ports: bool) {
        for address in addresses.filter(|&address| address >= self.wiring.ports) {
            let marks = &mut self.marks[usize::from(address)];
            *marks = *marks & !mark::PORT | (u8::from(are_ports) * mark::PORT);
        }
    }

    /// Whether all that translated code takes to be plain without asking is so.
    #[inline]
    pub(crate) fn suits_translated_code(&self) -> bool {
        self.stray_slow_pages == 0 && self.writes[..2] == [Writes::Plain; 2]
    }

    /// Lets the interpreter run without stopping for a translator.
    #[inline]
    pub fn forget_translations(&mut self) {
        if self.code_id != 0 {
            cold_path();
            self.code_id = 0;
            for marks in &mut self.marks {
                *marks &= !(mark::ENTRY | mark::BUILT_IN);
            }
            self.gates.fill(CLOSED);
        }
    }
}

/// Which cycles write.
impl View {
    /// Notes a write in the cycle before which `left` of the budget remained.
    #[inline(always)]
    pub fn note_write(&mut self, left: u32) {
        self.wrote[left as usize % LONGEST_RUN] = true;
    }

    /// The notes, by what was left of the budget. It is for the machine to clear them.
    #[inline]
    pub fn noted_writes(&mut self) -> &mut [bool; LONGEST_RUN] {
        &mut self.wrote
    }
}

#[inline(always)]
pub(crate) fn page(address: u16) -> usize {
    usize::from(address >> 8)
}
