//! What happens in one clock. This is the one description that both `step` and `run` execute.

use crate::bus::{Access, Bus};
use crate::datapath::{Datapath, Latches};
use crate::instruction::Mnemonic;
use crate::pins::IRQ_VECTOR;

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
pub(crate) struct Cycle {
    pub kind: Kind,
    pub mnemonic: Mnemonic,
    /// What the bus is told, for the kinds in which that varies.
    pub access: Access,
    /// The `FixPage` after this cycle is skipped if indexing stays in the page.
    pub shortcut: bool,
    pub last: bool,
}

impl Cycle {
    pub const OPCODE: Self = Self::new(Kind::Opcode, Mnemonic::Nop);
    pub const ADDRESS_LOW: Self = Self::new(Kind::AddressLow, Mnemonic::Nop);
    pub const JAMMED: Self = Self {
        last: true,
        ..Self::new(Kind::Jammed, Mnemonic::Nop)
    };

    pub const fn new(kind: Kind, mnemonic: Mnemonic) -> Self {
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
    pub const fn same_as(self, other: Self) -> bool {
        self.kind as u8 == other.kind as u8
            && self.mnemonic as u8 == other.mnemonic as u8
            && self.access as u8 == other.access as u8
            && self.shortcut == other.shortcut
            && self.last == other.last
    }

    /// Whether an instruction can end with this cycle.
    pub const fn may_end(self) -> bool {
        self.last || matches!(self.kind, Kind::Branch | Kind::BranchTaken)
    }

    #[inline]
    pub fn writes(self) -> bool {
        use Kind::*;
        matches!(
            self.kind,
            Write | UnstableWrite | Modify | WriteBack | Push | PushPcHigh | PushPcLow | PushStatus
        )
    }
}

/// Which cycle follows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Next {
    /// The second cycle of this opcode.
    Decode(u8),
    Following,
    /// The one after the following one.
    Skip,
    /// The instruction is over.
    Fetch,
    Same,
}

/// The bus during one cycle.
pub(crate) struct Port<'a, B> {
    pub bus: &'a mut B,
    pub left: u32,
}

impl<B: Bus> Port<'_, B> {
    #[inline(always)]
    fn read(self, access: Access, address: u16) -> Option<u8> {
        self.bus.try_read(access, address, self.left)
    }

    #[inline(always)]
    fn write(self, access: Access, address: u16, value: u8) -> Option<()> {
        self.bus.try_write(access, address, value, self.left)
    }
}

impl Datapath {
    /// Does one cycle. Its access comes first, so nothing has changed if the bus declines.
    ///
    /// `cycle` is a constant wherever this is inlined, so only its own arm is left.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn clock(&mut self, cycle: Cycle, port: Port<impl Bus>) -> Option<Next> {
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
        let [low, high] = address.to_le_bytes();

        match kind {
            Kind::Opcode => return self.fetch(Access::Opcode, port).map(Next::Decode),
            Kind::Idle => _ = port.read(Operand, self.pc)?,
            Kind::Discard => _ = port.read(Dummy, self.pc)?,
            Kind::Jammed => return port.read(Dummy, JAM_ADDRESS).map(|_| Next::Same),

            Kind::AddressLow => self.latches.address = self.fetch(Operand, port)?.into(),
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
                port.read(Low, low.into())?;
                self.latches.address = low.wrapping_add(index).into();
            }
            Kind::PointerLow => self.latches.data = port.read(Low, low.into())?,
            Kind::PointerHigh => {
                self.latches.address = word(data, port.read(Low, low.wrapping_add(1).into())?);
            }
            Kind::PointerHighY => {
                let page = port.read(Low, low.wrapping_add(1).into())?;
                return Some(self.index(data, page, self.y, cycle.shortcut));
            }
            Kind::FixPage => _ = port.read(access, word(low, data))?,

            Kind::Implied => {
                port.read(Operand, self.pc)?;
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
                let page = if high == data { high } else { mixed };
                port.write(
                    Data,
                    word(low, page),
                    if disturbed { register } else { mixed },
                )?;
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
                let offset = self.fetch(Operand, port)?.cast_signed();
                if !self.branches(mnemonic) {
                    return Some(self.finish());
                }
                self.latches.address = self.pc.wrapping_add_signed(offset.into());
            }
            Kind::BranchTaken => {
                port.read(Operand, self.pc)?;
                if (self.pc ^ address) >> 8 == 0 {
                    self.pc = address;
                    return Some(self.finish());
                }
            }
            Kind::BranchFixPage => {
                port.read(Dummy, word(low, (self.pc >> 8) as u8))?;
                self.pc = address;
            }
            Kind::Jump => self.pc = word(low, port.read(Operand, self.pc)?),
            Kind::TargetLow => self.latches.data = port.read(Data, address)?,
            // No carry reaches the pointer's high byte.
            Kind::TargetHigh => {
                self.pc = word(data, port.read(Data, word(low.wrapping_add(1), high))?);
            }
            Kind::Resume => _ = self.fetch(Dummy, port)?,
            Kind::Signature => {
                self.fetch(Operand, port)?;
                self.latches.address = IRQ_VECTOR;
            }
            Kind::VectorLow => {
                self.latches.data = port.read(Data, address)?;
                self.p.set_interrupt_disable(true);
            }
            Kind::VectorHigh => self.pc = word(data, port.read(Data, address | 1)?),

            Kind::StackIdle => _ = port.read(Low, word(self.s, STACK_PAGE))?,
            Kind::Push => self.push(self.produce(mnemonic), port)?,
            Kind::PushPcHigh => self.push((self.pc >> 8) as u8, port)?,
            Kind::PushPcLow => self.push(self.pc as u8, port)?,
            Kind::PushStatus if mnemonic == Mnemonic::Brk => {
                self.push(self.produce(mnemonic), port)?
            }
            Kind::PushStatus => self.push(self.p.into(), port)?,
            Kind::FalsePush => {
                port.read(Low, word(self.s, STACK_PAGE))?;
                self.s = self.s.wrapping_sub(1);
            }
            Kind::Pull => {
                let value = self.pull(port)?;
                self.consume(mnemonic, value);
            }
            Kind::PullPcLow => self.latches.data = self.pull(port)?,
            Kind::PullPcHigh => self.pc = word(data, self.pull(port)?),
        }
        Some(if cycle.last {
            self.finish()
        } else {
            Next::Following
        })
    }

    #[inline(always)]
    fn fetch(&mut self, access: Access, port: Port<impl Bus>) -> Option<u8> {
        let value = port.read(access, self.pc)?;
        self.pc = self.pc.wrapping_add(1);
        Some(value)
    }

    #[inline(always)]
    fn index(&mut self, low: u8, page: u8, index: u8, shortcut: bool) -> Next {
        self.latches.address = word(low, page).wrapping_add(index.into());
        self.latches.data = page;
        if shortcut && low.checked_add(index).is_some() {
            Next::Skip
        } else {
            Next::Following
        }
    }

    #[inline(always)]
    fn push(&mut self, value: u8, port: Port<impl Bus>) -> Option<()> {
        port.write(Access::Low, word(self.s, STACK_PAGE), value)?;
        self.s = self.s.wrapping_sub(1);
        Some(())
    }

    #[inline(always)]
    fn pull(&mut self, port: Port<impl Bus>) -> Option<u8> {
        let top = self.s.wrapping_add(1);
        let value = port.read(Access::Low, word(top, STACK_PAGE))?;
        self.s = top;
        Some(value)
    }

    #[inline(always)]
    fn finish(&mut self) -> Next {
        self.latches = Latches::default();
        Next::Fetch
    }
}

#[inline(always)]
fn word(low: u8, high: u8) -> u16 {
    u16::from(high) << 8 | u16::from(low)
}
