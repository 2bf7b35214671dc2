//! What the CPU is wired to.

use crate::values::Byte;

/// What is known of an access before it is made.
///
/// Inside [`Cpu::run`](crate::Cpu::run) this is a constant at each call, so an inlined bus pays
/// only for the tests that each kind needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// The fetch of an opcode that will execute.
    Opcode,
    /// A read of one of the two bytes after the current instruction's opcode, used or not.
    Operand,
    /// An access to the zero page or the stack.
    Low,
    /// A read or write of any address.
    Data,
    /// A read of any address, whose value the CPU ignores.
    Dummy,
    /// A read by an unstable opcode, whose result depends on whether RDY holds this cycle up.
    Fragile,
}

/// A change of the program counter, other than by a branch or a reset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transfer {
    /// `JMP $1234`
    Jump,
    /// `JMP ($1234)`
    IndirectJump,
    /// JSR.
    Call,
    /// RTS or RTI.
    Return,
    /// IRQ, NMI or BRK.
    Interrupt,
}

/// The memory and devices around the CPU. Each clock makes one access, unless RDY holds it up.
///
/// [`Cpu::step`](crate::Cpu::step) calls `read` and `write`. [`Cpu::run`](crate::Cpu::run) calls
/// `try_read` and `try_write`, through which a bus can decline whatever is slow or may move a pin.
pub trait Bus {
    /// Reads a byte.
    fn read(&mut self, address: u16) -> u8;

    /// Writes a byte.
    fn write(&mut self, address: u16, value: u8);

    /// Reads a byte, or returns `None` to end the run just before this cycle.
    ///
    /// `left` is the part of the run's budget not spent before this cycle.
    #[inline(always)]
    fn try_read(&mut self, access: Access, address: u16, left: u32) -> Option<u8> {
        let _ = (access, left);
        Some(self.read(address))
    }

    /// Writes a byte, or returns `None` to end the run just before this cycle.
    ///
    /// `left` is the part of the run's budget not spent before this cycle.
    #[inline(always)]
    fn try_write(&mut self, access: Access, address: u16, value: u8, left: u32) -> Option<()> {
        let _ = (access, left);
        self.write(address, value);
        Some(())
    }

    /// Tells the bus that the next opcode will come from `to`.
    ///
    /// `from` is the address of the instruction, or for an interrupt the one at which it will resume.
    #[inline(always)]
    fn note_transfer(&mut self, transfer: Transfer, from: u16, to: u16) {
        let _ = (transfer, from, to);
    }

    /// Whether the SO pin has fallen since the last call, which sets the V flag.
    ///
    /// The CPU asks only before a cycle that reads V, so an edge need not end a run.
    /// `left` is as for `try_read`, and 1 in a step.
    #[inline(always)]
    fn take_set_overflow(&mut self, left: u32) -> bool {
        let _ = left;
        false
    }

    /// As [`take_set_overflow`](Self::take_set_overflow), before a cycle that replaces V. A bus may find this cheaper.
    #[inline(always)]
    fn forget_set_overflow(&mut self, left: u32) {
        self.take_set_overflow(left);
    }
}

/// Flat RAM.
impl Bus for [u8; 0x10000] {
    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self[usize::from(address)]
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self[usize::from(address)] = value;
    }
}

/// A view of a bus that declines nothing, having only its `read` and `write`.
pub(crate) struct NeverDeclines<'a, B>(pub &'a mut B);

impl<B: Bus> Bus for NeverDeclines<'_, B> {
    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.0.read(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.0.write(address, value);
    }

    #[inline(always)]
    fn note_transfer(&mut self, transfer: Transfer, from: u16, to: u16) {
        self.0.note_transfer(transfer, from, to);
    }

    #[inline(always)]
    fn take_set_overflow(&mut self, left: u32) -> bool {
        self.0.take_set_overflow(left)
    }

    #[inline(always)]
    fn forget_set_overflow(&mut self, left: u32) {
        self.0.forget_set_overflow(left);
    }
}

/// The bus as one cycle sees it, for any kind of value. `None` declines the cycle.
pub trait Port<B: Byte> {
    /// Reads a byte.
    fn read(&mut self, access: Access, address: B::Word) -> Option<B>;

    /// Reads a byte that the CPU ignores.
    #[inline(always)]
    fn touch(&mut self, access: Access, address: B::Word) -> Option<()> {
        self.read(access, address).map(drop)
    }

    /// Writes a byte.
    fn write(&mut self, access: Access, address: B::Word, value: B) -> Option<()>;

    /// See [`Bus::note_transfer`].
    fn note_transfer(&mut self, transfer: Transfer, from: B::Word, to: B::Word);

    /// See [`Bus::take_set_overflow`].
    #[inline(always)]
    fn take_set_overflow(&mut self) -> bool {
        false
    }

    /// See [`Bus::forget_set_overflow`].
    #[inline(always)]
    fn forget_set_overflow(&mut self) {}
}

/// A [`Bus`], with what is left of the run's budget before this cycle.
pub(crate) struct BusPort<'a, B> {
    pub bus: &'a mut B,
    pub left: u32,
}

impl<B: Bus> Port<u8> for BusPort<'_, B> {
    #[inline(always)]
    fn read(&mut self, access: Access, address: u16) -> Option<u8> {
        self.bus.try_read(access, address, self.left)
    }

    #[inline(always)]
    fn write(&mut self, access: Access, address: u16, value: u8) -> Option<()> {
        self.bus.try_write(access, address, value, self.left)
    }

    #[inline(always)]
    fn note_transfer(&mut self, transfer: Transfer, from: u16, to: u16) {
        self.bus.note_transfer(transfer, from, to);
    }

    #[inline(always)]
    fn take_set_overflow(&mut self) -> bool {
        self.bus.take_set_overflow(self.left)
    }

    #[inline(always)]
    fn forget_set_overflow(&mut self) {
        self.bus.forget_set_overflow(self.left);
    }
}
