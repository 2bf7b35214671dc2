//! The instructions that 6502 programs habitually put after each other.
//!
//! [`Cpu::run`](crate::Cpu::run) tests for these before it looks an opcode up, and runs the pair as
//! one piece of code. This table affects only speed.

use crate::instruction::{Mnemonic, Mnemonic::*, Mode, Mode::*, decode};

const BNE: (Mnemonic, Mode) = (Bne, Relative);
const BEQ: (Mnemonic, Mode) = (Beq, Relative);
const BCC: (Mnemonic, Mode) = (Bcc, Relative);
const BCS: (Mnemonic, Mode) = (Bcs, Relative);
const BPL: (Mnemonic, Mode) = (Bpl, Relative);
const BMI: (Mnemonic, Mode) = (Bmi, Relative);

/// One of the three opcodes, at most, that are likely after `opcode`. With more than three the
/// compiler builds a second jump table, which is what this is meant to avoid.
pub(crate) const fn follower(opcode: u8, rank: usize) -> Option<u8> {
    let (mnemonic, mode) = decode(opcode);
    let followers: &[(Mnemonic, Mode)] = match (mnemonic, mode) {
        // A test, then a branch.
        (Cmp, Immediate) => &[BNE, BEQ, BCS],
        (Cmp | Cpx | Cpy, _) => &[BNE, BEQ, BCC],
        (Bit, _) => &[BPL, BMI],
        (And, _) => &[BNE, BEQ, (Cmp, ZeroPage)],
        // The end of a loop.
        (Inc | Dec, _) => &[BNE, BEQ],
        (Inx, _) => &[BNE, (Cpx, Immediate)],
        (Dex, _) => &[BNE, BPL],
        (Iny, _) => &[BNE, (Lda, IndirectY), (Sta, IndirectY)],
        (Dey, _) => &[BNE, (Lda, IndirectY), BPL],
        // Arithmetic and shifts, a byte at a time.
        (Clc, _) => &[(Adc, Immediate), (Lda, ZeroPage), (Adc, ZeroPage)],
        (Sec, _) => &[(Sbc, Immediate), (Sbc, ZeroPage), (Lda, ZeroPage)],
        (Lda, ZeroPage) => &[(Adc, ZeroPage), (Sta, ZeroPage), (Sbc, ZeroPage)],
        (Adc | Sbc, _) => &[(Sta, ZeroPage), BCC],
        (Asl | Rol, _) => &[(Rol, mode), BCC],
        (Lsr | Ror, _) => &[(Ror, mode), BCC],
        // Copying.
        (Ldy, Immediate) => &[(Lda, IndirectY), (Jsr, Absolute)],
        (Lda, IndirectY) => &[(Sta, IndirectY), (Sta, ZeroPage), (Tax, Implied)],
        (Lda, AbsoluteX | AbsoluteY | ZeroPageX) => {
            &[(Sta, mode), (Sta, ZeroPage), (Sta, Absolute)]
        }
        (Lda, _) => &[(Sta, ZeroPage), (Sta, Absolute), (Cmp, Immediate)],
        (Sta, IndirectY) => &[(Dey, Implied), (Iny, Implied), (Lda, IndirectY)],
        (Sta, AbsoluteX) => &[(Dex, Implied), (Inx, Implied), (Lda, AbsoluteX)],
        (Sta, ZeroPage) => &[(Lda, ZeroPage), (Lda, Immediate), (Rts, Implied)],
        (Sta, _) => &[(Lda, ZeroPage), (Lda, Immediate)],
        (Ldx | Ldy, ZeroPage) => &[(Stx, ZeroPage), (Sty, ZeroPage), BNE],
        (Stx | Sty, ZeroPage) => &[(Lda, ZeroPage), (Rts, Implied)],
        // Saving and restoring.
        (Pha, _) => &[(Lda, ZeroPage), (Txa, Implied), (Tya, Implied)],
        (Php, _) => &[(Lda, ZeroPage)],
        (Txa | Tya, _) => &[(Pha, Implied), (Clc, Implied)],
        (Pla, _) => &[(Sta, ZeroPage), (And, Immediate)],
        _ => &[],
    };
    if rank < followers.len() {
        Some(encode(followers[rank]))
    } else {
        None
    }
}

const fn encode((mnemonic, mode): (Mnemonic, Mode)) -> u8 {
    let mut opcode = 0;
    while decode(opcode).0 as u8 != mnemonic as u8 || decode(opcode).1 as u8 != mode as u8 {
        opcode += 1;
    }
    opcode
}
