//! What each operation computes, apart from how and when it reaches memory.
//!
//! The mnemonic is a constant wherever these are inlined, so only its own arm is left.

use crate::datapath::Datapath;
use crate::decimal;
use crate::instruction::Mnemonic::{self, *};
use crate::status::BREAK;
use crate::values::{Bit as _, Byte, Number, Word};

/// The bits of A that ANE and LXA take as 1 whatever they hold. This is analogue and varies from
/// chip to chip; with these values the programs known to use the two opcodes work.
const ANE_LEAK: u8 = 0xEF;
const DISTURBED_ANE_LEAK: u8 = 0xEE;
const LXA_LEAK: u8 = 0xEE;

impl<B: Byte> Datapath<B> {
    /// An operation on registers alone.
    #[inline(always)]
    pub(crate) fn operate(&mut self, mnemonic: Mnemonic) {
        match mnemonic {
            Clc | Sec => self.p.set_carry(matches!(mnemonic, Sec)),
            Cld | Sed => self.p.set_decimal(matches!(mnemonic, Sed)),
            Cli | Sei => self.p.set_interrupt_disable(matches!(mnemonic, Sei)),
            Clv => self.p.copy_overflow(0.into()),
            Dex => self.x = self.p.note(self.x.wrapping_sub(1)),
            Dey => self.y = self.p.note(self.y.wrapping_sub(1)),
            Inx => self.x = self.p.note(self.x.wrapping_add(1)),
            Iny => self.y = self.p.note(self.y.wrapping_add(1)),
            Tax => self.x = self.p.note(self.a),
            Tay => self.y = self.p.note(self.a),
            Tsx => self.x = self.p.note(self.s),
            Txa => self.a = self.p.note(self.x),
            Tya => self.a = self.p.note(self.y),
            Txs => self.s = self.x,
            Asl | Lsr | Rol | Ror => self.a = self.modify(mnemonic, self.a),
            _ => {}
        }
    }

    /// An operation that takes a value.
    #[inline(always)]
    pub(crate) fn consume(&mut self, mnemonic: Mnemonic, value: B) {
        match mnemonic {
            Lda | Pla => self.a = self.p.note(value),
            Ldx => self.x = self.p.note(value),
            Ldy => self.y = self.p.note(value),
            Plp => self.p.load(value),
            And | Rla => self.a = self.p.note(self.a & value),
            Eor | Sre => self.a = self.p.note(self.a ^ value),
            Ora | Slo => self.a = self.p.note(self.a | value),
            Adc | Rra => self.add(value),
            Sbc | Isc => self.subtract(value),
            Cmp | Dcp => _ = self.compare(self.a, value),
            Cpx => _ = self.compare(self.x, value),
            Cpy => _ = self.compare(self.y, value),
            Bit => {
                self.p.note_apart(value, self.a & value);
                self.p.copy_overflow(value);
            }
            Alr => self.a = self.modify(Lsr, self.a & value),
            Anc => {
                self.a = self.p.note(self.a & value);
                self.p.set_carry(self.p.negative());
            }
            Ane => {
                let leak = self.latches.disturbed.select(DISTURBED_ANE_LEAK, ANE_LEAK);
                self.a = self.p.note((self.a | leak) & self.x & value);
            }
            Arr => self.rotate_through_adder(self.a & value),
            Las => {
                self.s = self.s & value;
                self.load_a_and_x(self.s);
            }
            Lax => self.load_a_and_x(value),
            Lxa => self.load_a_and_x((self.a | LXA_LEAK) & value),
            Sbx => self.x = self.compare(self.a & self.x, value),
            _ => {}
        }
    }

    /// The value that an operation stores or pushes.
    #[inline(always)]
    pub(crate) fn produce(&self, mnemonic: Mnemonic) -> B {
        match mnemonic {
            Stx | Shx => self.x,
            Sty | Shy => self.y,
            Sax | Sha | Tas => self.a & self.x,
            Php | Brk => self.p.to_byte() | BREAK,
            _ => self.a,
        }
    }

    /// An operation that changes a value. The undocumented ones go on to `consume` the result.
    #[inline(always)]
    pub(crate) fn modify(&mut self, mnemonic: Mnemonic, value: B) -> B {
        let carry = self.p.carry;
        let (bottom, top) = (value & 1, value >> 7);
        let result;
        (result, self.p.carry) = match mnemonic {
            Asl | Slo => (value << 1, top),
            Rol | Rla => (value << 1 | carry, top),
            Lsr | Sre => (value >> 1, bottom),
            Ror | Rra => (value >> 1 | carry << 7, bottom),
            Inc | Isc => (value.wrapping_add(1), carry),
            _ => (value.wrapping_sub(1), carry),
        };
        self.p.note(result)
    }

    /// Whether a branch is taken.
    #[inline(always)]
    pub(crate) fn branches(&self, mnemonic: Mnemonic) -> B::Bit {
        match mnemonic {
            Bcc => !self.p.carry(),
            Bcs => self.p.carry(),
            Bne => !self.p.zero(),
            Beq => self.p.zero(),
            Bpl => !self.p.negative(),
            Bmi => self.p.negative(),
            Bvc => !self.p.overflow(),
            _ => self.p.overflow(),
        }
    }

    #[inline(always)]
    fn load_a_and_x(&mut self, value: B) {
        self.a = self.p.note(value);
        self.x = value;
    }

    #[inline(always)]
    fn compare(&mut self, register: B, value: B) -> B {
        self.p.set_carry(register.at_least(value));
        self.p.note(register.wrapping_sub(value))
    }

    #[inline(always)]
    fn binary_sum(&self, value: B) -> B::Word {
        let [a, value, carry] = [self.a.widen(), value.widen(), self.p.carry.widen()];
        a.wrapping_add(value).wrapping_add(carry)
    }

    #[inline(always)]
    fn add_binary(&mut self, value: B) {
        let [sum, carry] = self.binary_sum(value).split();
        self.p.carry = carry;
        self.p.note_overflow(self.a, value, sum);
        self.a = self.p.note(sum);
    }

    #[inline(always)]
    fn add(&mut self, value: B) {
        if self.p.decimal().decide() {
            let sum = decimal::add(self.a, value, self.p.carry);
            let [binary, _] = self.binary_sum(value).split();
            self.p.note_apart(sum.half_corrected, binary);
            self.p.note_overflow(self.a, value, sum.half_corrected);
            self.p.set_carry(sum.carry);
            self.a = sum.value;
        } else {
            self.add_binary(value);
        }
    }

    #[inline(always)]
    fn subtract(&mut self, value: B) {
        let (a, carry) = (self.a, self.p.carry);
        self.add_binary(!value);
        if self.p.decimal().decide() {
            self.a = decimal::subtract(a, value, carry);
        }
    }

    /// ARR: a rotation whose C and V come from the adder, and which decimal mode corrects.
    #[inline(always)]
    fn rotate_through_adder(&mut self, value: B) {
        let rotated = self.modify(Ror, value);
        self.p.copy_overflow(value ^ rotated);
        let carry;
        (self.a, carry) = if self.p.decimal().decide() {
            decimal::correct_rotation(value, rotated)
        } else {
            (rotated, value.at_least(0x80))
        };
        self.p.set_carry(carry);
    }
}
