//! The timing of IRQ, NMI, RDY and reset.

use breadbin_cpu::{Cpu, Registers};
use fastrand::Rng;

use crate::rig::Transfer::{Read, Write};
use crate::rig::{IRQ_HANDLER, NMI_HANDLER, NOP, Rig, START};

const BRK: u8 = 0x00;
const PLP: u8 = 0x28;
const RTI: u8 = 0x40;
const CLI: u8 = 0x58;
const SEI: u8 = 0x78;
const BNE: u8 = 0xD0;
const LDA_ABSOLUTE: [u8; 3] = [0xAD, 0x00, 0x30];
const MASKED: u8 = 0x04;

fn rig(code: &[u8], p: u8) -> Rig {
    Rig::new(
        code,
        Registers {
            s: 0xFF,
            p,
            ..Registers::default()
        },
    )
}

/// Whether an IRQ that falls in `cycle` of the first instruction, counted from 1, is taken next.
fn irq_follows(code: &[u8], p: u8, cycle: usize) -> bool {
    let mut rig = rig(code, p);
    rig.steps(cycle - 1);
    rig.cpu.set_irq(true);
    rig.next_instruction() == IRQ_HANDLER
}

/// The same, for an IRQ that falls while RDY is holding up that cycle.
fn irq_follows_stall(code: &[u8], p: u8, cycle: usize) -> bool {
    let mut rig = rig(code, p);
    rig.steps(cycle - 1);
    rig.stall(3);
    rig.cpu.set_irq(true);
    rig.stall(3);
    rig.next_instruction() == IRQ_HANDLER
}

#[test]
fn reset_reads_the_stack_and_then_its_vector() {
    let mut rig = rig(&[], 0);
    rig.cpu = Cpu::new();
    assert_eq!(rig.next_instruction(), START);
    assert_eq!(
        rig.bus.trace,
        [0, 0, 0x0100, 0x01FF, 0x01FE, 0xFFFC, 0xFFFD].map(Read)
    );
    let Registers { s, p, .. } = rig.cpu.registers();
    assert_eq!((s, p), (0xFD, 0x24));
}

#[test]
fn an_interrupt_takes_seven_cycles_and_pushes_no_break_bit() {
    let mut rig = rig(&[], 0x09);
    rig.cpu.set_irq(true);
    rig.next_instruction();
    let pushes = [
        Write(0x01FF, 0x02),
        Write(0x01FE, 0x01),
        Write(0x01FD, 0x29),
    ];
    let expected = [
        &[Read(0x0201); 2][..],
        &pushes,
        &[Read(0xFFFE), Read(0xFFFF)],
    ]
    .concat();
    assert_eq!(rig.bus.trace[2..], expected);
    assert_eq!(rig.cpu.registers().p, 0x29 | MASKED);
}

#[test]
fn irq_must_fall_by_the_second_to_last_cycle() {
    assert!(irq_follows(&LDA_ABSOLUTE, 0, 3));
    assert!(!irq_follows(&LDA_ABSOLUTE, 0, 4));
    assert!(!irq_follows(&LDA_ABSOLUTE, MASKED, 1));
}

#[test]
fn irq_counts_only_in_the_second_to_last_cycle() {
    for (cycle, taken) in [(2, false), (3, true)] {
        let mut rig = rig(&LDA_ABSOLUTE, 0);
        rig.cpu.set_irq(true);
        rig.steps(cycle);
        rig.cpu.set_irq(false);
        assert_eq!(rig.next_instruction() == IRQ_HANDLER, taken);
    }
}

#[test]
fn a_change_of_mask_is_one_instruction_late_except_by_rti() {
    assert!(!irq_follows(&[CLI], MASKED, 1));
    assert!(irq_follows(&[SEI], 0, 1));
    // The stack holds NOPs, in which the I bit is clear.
    assert!(!irq_follows(&[PLP], MASKED, 1));
    assert!(irq_follows(&[RTI], MASKED, 1));
}

#[test]
fn a_taken_branch_polls_early_unless_it_crosses_a_page() {
    assert!(irq_follows(&[BNE, 0x10], 0, 1));
    assert!(!irq_follows(&[BNE, 0x10], 0, 2));
    assert!(irq_follows(&[BNE, 0xF0], 0, 3));
    assert!(!irq_follows(&[BNE, 0xF0], 0, 4));
}

#[test]
fn nmi_ignores_the_mask_and_fires_once_for_each_edge() {
    let mut rig = rig(&[], MASKED);
    rig.cpu.set_nmi(true);
    assert_eq!(rig.next_instruction(), NMI_HANDLER);
    assert_eq!(rig.next_instruction(), NMI_HANDLER + 1);
    rig.cpu.set_nmi(false);
    assert_eq!(rig.next_instruction(), NMI_HANDLER + 2);
    rig.cpu.set_nmi(true);
    assert_eq!(rig.next_instruction(), NMI_HANDLER);
}

#[test]
fn nmi_takes_over_a_brk_until_its_fourth_cycle() {
    let with_nmi_in = |cycle: usize| {
        let mut rig = rig(&[BRK], 0);
        rig.steps(cycle - 1);
        rig.cpu.set_nmi(true);
        let handlers = [rig.next_instruction(), rig.next_instruction()];
        assert_eq!(
            rig.bus.ram[0x01FD], 0x30,
            "the pushed flags still show a BRK"
        );
        handlers
    };
    assert_eq!(with_nmi_in(4), [NMI_HANDLER, NMI_HANDLER + 1]);
    assert_eq!(with_nmi_in(5), [IRQ_HANDLER, NMI_HANDLER]);
}

#[test]
fn rdy_holds_up_reads_but_not_writes() {
    let mut rig = rig(&[0xE6, 0x10], 0); // INC $10
    rig.steps(3);
    assert!(rig.cpu.writes_next());
    rig.stall(10);
    assert_eq!(rig.bus.trace[3..], [Write(0x10, NOP), Write(0x10, NOP + 1)]);
    assert_eq!(rig.next_instruction(), START + 3);
}

#[test]
fn a_stalled_cycle_polls_only_if_it_would_anyway() {
    assert!(irq_follows_stall(&LDA_ABSOLUTE, 0, 4));
    assert!(irq_follows_stall(&[BNE, 0x10], 0, 2));
    assert!(!irq_follows_stall(&[BNE, 0x10], 0, 3));
}

#[test]
fn cli_and_sei_take_effect_during_a_stall() {
    assert!(irq_follows_stall(&[CLI], MASKED, 2));
    assert!(!irq_follows_stall(&[SEI], 0, 2));
}

#[test]
fn a_stall_changes_nothing_after_two_steps() {
    let mut rng = Rng::with_seed(0);
    let mut rig = Rig::random(&mut rng);
    for _ in 0..20_000 {
        rig.steps(rng.usize(..5));
        while rig.cpu.writes_next() {
            rig.steps(1);
        }
        rig.cpu.set_irq(rng.bool());
        rig.cpu.set_nmi(rng.u8(..8) == 0);
        rig.stall(2);
        let settled = rig.cpu.clone();
        rig.stall(1);
        assert_eq!(rig.cpu, settled);
        if rig.cpu.is_jammed() {
            rig.cpu.reset();
        }
    }
}

#[test]
fn only_reset_ends_a_jam() {
    let mut rig = rig(&[0x02], 0);
    rig.cpu.set_irq(true);
    rig.cpu.set_nmi(true);
    rig.steps(50);
    assert!(rig.cpu.is_jammed());
    rig.cpu.reset();
    assert_eq!(rig.next_instruction(), START);
}
