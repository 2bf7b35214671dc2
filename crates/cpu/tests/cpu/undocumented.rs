//! The unstable opcodes, and decimal mode's undocumented flags.

use breadbin_cpu::Registers;

use crate::rig::{Rig, Transfer, Transfer::Write};

const CARRY: u8 = 0x01;
const ZERO: u8 = 0x02;
const DECIMAL: u8 = 0x08;
const OVERFLOW: u8 = 0x40;
const NEGATIVE: u8 = 0x80;

const SHX: u8 = 0x9E;

/// Executes one instruction, with RDY holding up the given cycle, counted from 1.
fn execute(code: &[u8], registers: Registers, stalled_cycle: Option<usize>) -> Rig {
    let mut rig = Rig::new(code, registers);
    if let Some(cycle) = stalled_cycle {
        rig.steps(cycle - 1);
        rig.stall(5);
    }
    rig.next_instruction();
    rig
}

fn last_transfer(rig: &Rig) -> Transfer {
    *rig.bus.trace.last().expect("an instruction ran")
}

#[test]
fn unstable_stores_and_the_value_with_the_next_page() {
    let registers = Registers {
        a: 0x3D,
        x: 0x17,
        y: 0x0E,
        ..Registers::default()
    };
    let store = |opcode| execute(&[opcode, 0x00, 0x32], registers, None);
    assert_eq!(last_transfer(&store(SHX)), Write(0x320E, 0x13));
    assert_eq!(last_transfer(&store(0x9C)), Write(0x3217, 0x02), "SHY");
    assert_eq!(last_transfer(&store(0x9F)), Write(0x320E, 0x11), "SHA");
    assert_eq!(last_transfer(&store(0x9B)), Write(0x320E, 0x11), "TAS");
    assert_eq!(store(0x9B).cpu.registers().s, 0x15);
}

#[test]
fn a_stall_just_before_the_store_drops_the_and_from_the_value_but_not_from_a_crossed_page() {
    let registers = Registers {
        x: 0x17,
        y: 0x0E,
        ..Registers::default()
    };
    let store = |stall| last_transfer(&execute(&[SHX, 0xFF, 0x32], registers, stall));
    assert_eq!(store(None), Write(0x130D, 0x13));
    assert_eq!(store(Some(3)), Write(0x130D, 0x13));
    assert_eq!(store(Some(4)), Write(0x130D, 0x17));
}

#[test]
fn ane_and_lxa_leak_bits_into_a() {
    let registers = Registers {
        x: 0xFF,
        ..Registers::default()
    };
    let result = |opcode, stall| execute(&[opcode, 0xFF], registers, stall).cpu.registers();
    assert_eq!(result(0x8B, None).a, 0xEF);
    assert_eq!(result(0x8B, Some(2)).a, 0xEE);
    let Registers { a, x, .. } = result(0xAB, None);
    assert_eq!((a, x), (0xEE, 0xEE));
}

#[test]
fn decimal_flags_come_from_partly_corrected_results() {
    const ADC: u8 = 0x69;
    const SBC: u8 = 0xE9;
    const ARR: u8 = 0x6B;
    for (opcode, a, operand, carry, result, flags) in [
        (ADC, 0x99, 0x01, 0, 0x00, NEGATIVE | CARRY),
        (ADC, 0x79, 0x00, CARRY, 0x80, NEGATIVE | OVERFLOW),
        (ADC, 0x80, 0x80, 0, 0x60, OVERFLOW | ZERO | CARRY),
        (ADC, 0x0F, 0x0F, CARRY, 0x15, 0),
        (SBC, 0x00, 0x01, CARRY, 0x99, NEGATIVE),
        (SBC, 0x20, 0x0F, CARRY, 0x1B, CARRY),
        (ARR, 0xFF, 0x55, 0, 0x80, OVERFLOW | CARRY),
    ] {
        let before = Registers {
            a,
            p: DECIMAL | carry,
            ..Registers::default()
        };
        let after = execute(&[opcode, operand], before, None).cpu.registers();
        let found = after.p & (NEGATIVE | OVERFLOW | ZERO | CARRY);
        assert_eq!(
            (after.a, found),
            (result, flags),
            "{opcode:02X} of {a:02X} and {operand:02X}"
        );
    }
}
