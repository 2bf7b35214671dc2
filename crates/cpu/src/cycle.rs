//! What happens in one clock. This is the one description that `step`, `run` and a translator follow.

use crate::bus::{Access, Port, Transfer};
use crate::datapath::{Datapath, Latches};
use crate::instruction::Mnemonic;
use crate::pins::{IRQ_VECTOR, RESET_VECTOR};
use crate::values::{Bit, Byte, Number, Word};

const PAGE_SIZE: u16 = 0x100;
const STACK_PAGE: u8 = 0x01;
/// What a jammed CPU leaves on the address bus.
const JAM_ADDRESS: u16 = 0xFFFF;

/// A bus access, and the register transfers that go with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Opcode,
    /// Reads the byte after a one-byte instruction, and ignores it.
    Idle,
    /// An interrupt reads the opcode that it displaces, and ignores it.
    Discard,
    Jammed,

    AddressLow,
    AddressHigh,
    AddressHighX,
    AddressHighY,
    ZeroPageX,
    ZeroPageY,
    PointerLow,
    PointerHigh,
    PointerHighY,
    /// Reads from the page before indexing, while the carry reaches the high byte.
    FixPage,

    Implied,
    Immediate,
    Read,
    Write,
    UnstableWrite,
    Load,
    /// Writes the old value back while the new one is computed.
    Modify,
    WriteBack,

    Branch,
    BranchTaken,
    BranchFixPage,
    Jump,
    TargetLow,
    TargetHigh,
    /// RTS steps past the last byte of its JSR.
    Resume,
    /// BRK skips the byte after it.
    Signature,
    VectorLow,
    VectorHigh,

    StackIdle,
    Push,
    PushPcHigh,
    PushPcLow,
    PushStatus,
    FalsePush,
    Pull,
    PullPcLow,
    PullPcHigh,
}

/// One clock of a sequence. Whatever does not matter to its kind is left as `new` sets it.
#[derive(Clone, Copy)]
pub struct Cycle {
    pub(crate) kind: Kind,
    pub(crate) mnemonic: Mnemonic,
    /// What the bus is told, for the kinds in which that varies.
    pub(crate) access: Access,
    /// The `FixPage` after this cycle is skipped if indexing stays in the page.
    pub(crate) shortcut: bool,
    pub(crate) last: bool,
}

impl Cycle {
    pub(crate) const OPCODE: Self = Self::new(Kind::Opcode, Mnemonic::Nop);
    pub(crate) const ADDRESS_LOW: Self = Self::new(Kind::AddressLow, Mnemonic::Nop);
    pub(crate) const JAMMED: Self = Self {
        last: true,
        ..Self::new(Kind::Jammed, Mnemonic::Nop)
    };

    pub(crate) const fn new(kind: Kind, mnemonic: Mnemonic) -> Self {
        Self {
            kind,
            mnemonic,
            access: match kind {
                Kind::FixPage => Access::Dummy,
                Kind::Immediate => Access::Operand,
                _ => Access::Data,
            },
            shortcut: false,
            last: false,
        }
    }

    /// Equality, for use at compile time.
    pub(crate) const fn same_as(self, other: Self) -> bool {
        self.kind as u8 == other.kind as u8
            && self.mnemonic as u8 == other.mnemonic as u8
            && self.access as u8 == other.access as u8
            && self.shortcut == other.shortcut
            && self.last == other.last
    }

    /// Whether an instruction can end with this cycle.
    pub(crate) const fn may_end(self) -> bool {
        self.last || matches!(self.kind, Kind::Branch | Kind::BranchTaken)
    }

    /// Whether an instruction that ends with this cycle has used no latch, and so need clear none.
    #[inline(always)]
    const fn finds_latches_clear(self) -> bool {
        use Kind::*;
        matches!(self.kind, Implied | Immediate | Push | Pull)
            && !matches!(self.access, Access::Fragile)
    }

    /// Whether the cycle reads the V flag.
    #[inline(always)]
    const fn reads_overflow(self) -> bool {
        use Mnemonic::*;
        matches!(self.kind, Kind::PushStatus) || matches!(self.mnemonic, Bvc | Bvs | Php)
    }

    /// Whether the cycle gives the V flag a new value, whatever it was.
    #[inline(always)]
    const fn replaces_overflow(self) -> bool {
        use Mnemonic::*;
        matches!(self.mnemonic, Adc | Arr | Bit | Clv | Isc | Plp | Rra | Sbc)
    }

    #[inline]
    pub(crate) const fn writes(self) -> bool {
        use Kind::*;
        matches!(
            self.kind,
            Write | UnstableWrite | Modify | WriteBack | Push | PushPcHigh | PushPcLow | PushStatus
        )
    }
}

/// Which cycle follows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next<B = u8> {
    /// The second cycle of this opcode.
    Decode(B),
    /// The next in the sequence.
    Following,
    /// The one after the following one.
    Skip,
    /// The instruction is over.
    Fetch,
    /// This one again: the CPU is jammed.
    Same,
}

impl<B: Byte> Datapath<B> {
    /// Does one cycle. Its access comes first, so nothing has changed if the port declines.
    ///
    /// `cycle` is a constant wherever this is inlined, so only its own arm is left.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn clock(&mut self, cycle: Cycle, port: &mut impl Port<B>) -> Option<Next<B>> {
        use Access::{Data, Dummy, Low, Operand};
        let Cycle {
            kind,
            mnemonic,
            access,
            ..
        } = cycle;
        let Latches {
            address,
            data,
            disturbed,
        } = self.latches;
        let [low, high] = address.split();
        let word = B::Word::join;
        if cycle.replaces_overflow() {
            port.forget_set_overflow();
        } else if cycle.reads_overflow() && port.take_set_overflow() {
            self.p.copy_overflow(u8::MAX.into());
        }

        match kind {
            Kind::Opcode => return self.fetch(Access::Opcode, port).map(Next::Decode),
            Kind::Idle => port.touch(Operand, self.pc)?,
            Kind::Discard => port.touch(Dummy, self.pc)?,
            Kind::Jammed => return port.touch(Dummy, JAM_ADDRESS.into()).map(|()| Next::Same),

            Kind::AddressLow => self.latches.address = self.fetch(Operand, port)?.widen(),
            Kind::AddressHigh => self.latches.address = word(low, self.fetch(Operand, port)?),
            Kind::AddressHighX | Kind::AddressHighY => {
                let index = if kind == Kind::AddressHighX {
                    self.x
                } else {
                    self.y
                };
                let page = self.fetch(Operand, port)?;
                return Some(self.index(low, page, index, cycle.shortcut));
            }
            Kind::ZeroPageX | Kind::ZeroPageY => {
                let index = if kind == Kind::ZeroPageX {
                    self.x
                } else {
                    self.y
                };
                port.touch(Low, low.widen())?;
                self.latches.address = low.wrapping_add(index).widen();
            }
            Kind::PointerLow => self.latches.data = port.read(Low, low.widen())?,
            Kind::PointerHigh => {
                self.latches.address = word(data, port.read(Low, low.wrapping_add(1).widen())?);
            }
            Kind::PointerHighY => {
                let page = port.read(Low, low.wrapping_add(1).widen())?;
                return Some(self.index(data, page, self.y, cycle.shortcut));
            }
            Kind::FixPage => port.touch(access, word(low, data))?,

            Kind::Implied => {
                port.touch(Operand, self.pc)?;
                self.operate(mnemonic);
            }
            Kind::Immediate => {
                let value = self.fetch(access, port)?;
                self.consume(mnemonic, value);
            }
            Kind::Read => self.consume(mnemonic, port.read(access, address)?),
            Kind::Write => port.write(access, address, self.produce(mnemonic))?,
            // The register and the next page's number drive the same lines, so they are ANDed. That
            // is the value, unless a stall let the number fade, and the page too if one is crossed.
            Kind::UnstableWrite => {
                let register = self.produce(mnemonic);
                let mixed = register & data.wrapping_add(1);
                let page = high.equals(data).select(high, mixed);
                port.write(Data, word(low, page), disturbed.select(register, mixed))?;
                if mnemonic == Mnemonic::Tas {
                    self.s = register;
                }
            }
            Kind::Load => self.latches.data = port.read(access, address)?,
            Kind::Modify => {
                port.write(access, address, data)?;
                self.latches.data = self.modify(mnemonic, data);
                self.consume(mnemonic, self.latches.data);
            }
            Kind::WriteBack => port.write(access, address, data)?,

            Kind::Branch => {
                let offset = self.fetch(Operand, port)?;
                if !self.branches(mnemonic).decide() {
                    return Some(Next::Fetch);
                }
                self.latches.address = self.pc.wrapping_add(offset.sign_extend());
            }
            Kind::BranchTaken => {
                port.touch(Operand, self.pc)?;
                if self.pc.split()[1].equals(high).decide() {
                    self.pc = address;
                    return Some(self.finish());
                }
            }
            Kind::BranchFixPage => {
                port.touch(Dummy, word(low, self.pc.split()[1]))?;
                self.pc = address;
            }
            Kind::Jump => {
                let target = word(low, port.read(Operand, self.pc)?);
                let transfer = match mnemonic {
                    Mnemonic::Jsr => Transfer::Call,
                    _ => Transfer::Jump,
                };
                port.note_transfer(transfer, self.before_pc(2), target);
                self.pc = target;
            }
            Kind::TargetLow => self.latches.data = port.read(Data, address)?,
            // No carry reaches the pointer's high byte.
            Kind::TargetHigh => {
                let target = word(data, port.read(Data, word(low.wrapping_add(1), high))?);
                port.note_transfer(Transfer::IndirectJump, self.before_pc(3), target);
                self.pc = target;
            }
            Kind::Resume => self.pass_over(Dummy, port)?,
            Kind::Signature => {
                self.pass_over(Operand, port)?;
                self.latches.address = IRQ_VECTOR.into();
            }
            Kind::VectorLow => {
                self.latches.data = port.read(Data, address)?;
                self.p.set_interrupt_disable(true);
            }
            Kind::VectorHigh => {
                let target = word(data, port.read(Data, word(low | 1, high))?);
                if !address.equals(RESET_VECTOR).decide() {
                    port.note_transfer(Transfer::Interrupt, self.pc, target);
                }
                self.pc = target;
            }

            Kind::StackIdle => port.touch(Low, stack(self.s))?,
            Kind::Push => self.push(self.produce(mnemonic), port)?,
            Kind::PushPcHigh => self.push(self.pc.split()[1], port)?,
            Kind::PushPcLow => self.push(self.pc.split()[0], port)?,
            Kind::PushStatus if mnemonic == Mnemonic::Brk => {
                self.push(self.produce(mnemonic), port)?
            }
            Kind::PushStatus => self.push(self.p.to_byte(), port)?,
            Kind::FalsePush => {
                port.touch(Low, stack(self.s))?;
                self.s = self.s.wrapping_sub(1);
            }
            Kind::Pull => {
                let value = self.pull(port)?;
                self.consume(mnemonic, value);
            }
            Kind::PullPcLow => self.latches.data = self.pull(port)?,
            // RTI ends here, but RTS has one more byte to pass.
            Kind::PullPcHigh => {
                let pulled = word(data, self.pull(port)?);
                let target = pulled.wrapping_add(u16::from(!cycle.last));
                port.note_transfer(Transfer::Return, self.before_pc(1), target);
                self.pc = pulled;
            }
        }
        Some(match cycle.last {
            true if cycle.finds_latches_clear() => Next::Fetch,
            true => self.finish(),
            false => Next::Following,
        })
    }

    #[inline(always)]
    fn fetch(&mut self, access: Access, port: &mut impl Port<B>) -> Option<B> {
        let value = port.read(access, self.pc)?;
        self.pc = self.pc.wrapping_add(1);
        Some(value)
    }

    #[inline(always)]
    fn pass_over(&mut self, access: Access, port: &mut impl Port<B>) -> Option<()> {
        port.touch(access, self.pc)?;
        self.pc = self.pc.wrapping_add(1);
        Some(())
    }

    #[inline(always)]
    fn before_pc(&self, bytes: u16) -> B::Word {
        self.pc.wrapping_add(bytes.wrapping_neg())
    }

    #[inline(always)]
    fn index(&mut self, low: B, page: B, index: B, shortcut: bool) -> Next<B> {
        self.latches.address = B::Word::join(low, page).wrapping_add(index.widen());
        self.latches.data = page;
        let crosses = low.widen().wrapping_add(index.widen()).at_least(PAGE_SIZE);
        if shortcut && !crosses.decide() {
            Next::Skip
        } else {
            Next::Following
        }
    }

    #[inline(always)]
    fn push(&mut self, value: B, port: &mut impl Port<B>) -> Option<()> {
        port.write(Access::Low, stack(self.s), value)?;
        self.s = self.s.wrapping_sub(1);
        Some(())
    }

    #[inline(always)]
    fn pull(&mut self, port: &mut impl Port<B>) -> Option<B> {
        let top = self.s.wrapping_add(1);
        let value = port.read(Access::Low, stack(top))?;
        self.s = top;
        Some(value)
    }

    #[inline(always)]
    fn finish(&mut self) -> Next<B> {
        self.latches = Latches::default();
        Next::Fetch
    }
}

#[inline(always)]
fn stack<B: Byte>(pointer: B) -> B::Word {
    Word::join(pointer, STACK_PAGE.into())
}
