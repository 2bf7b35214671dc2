//! What the CPU is wired to.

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
pub(crate) struct Obliging<'a, B>(pub &'a mut B);

impl<B: Bus> Bus for Obliging<'_, B> {
    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.0.read(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.0.write(address, value);
    }
}
