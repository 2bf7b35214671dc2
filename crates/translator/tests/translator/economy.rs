//! What is compiled, and when.

use breadbin_cpu::{Cpu, Registers};
use breadbin_translator::{Policy, Ram, Statistics, Translator};

const START: u16 = 0x0200;

fn run(code: &[u8], policy: Policy, cycles: u32) -> Statistics {
    run_by(Translator::new(policy), code, cycles)
}

fn run_by(mut translator: Translator, code: &[u8], cycles: u32) -> Statistics {
    let mut memory = [0; 0x10000];
    memory[START.into()..][..code.len()].copy_from_slice(code);
    let mut cpu = Cpu::with_registers(Registers {
        pc: START,
        ..Registers::default()
    });
    assert_eq!(
        translator.run(&mut cpu, &mut *Ram::new(&memory), cycles),
        cycles
    );
    translator.statistics()
}

/// INC $10, JMP $0200
const COUNTING: [u8; 5] = [0xE6, 0x10, 0x4C, 0x00, 0x02];

#[test]
fn a_short_run_compiles_nothing() {
    assert_eq!(
        run(&COUNTING, Policy::WhenItPays, 70_000_000).compilations,
        0
    );
}

#[test]
fn a_long_run_compiles_its_loop_once() {
    let statistics = run(&COUNTING, Policy::WhenItPays, 400_000_000);
    assert_eq!((statistics.compilations, statistics.instructions), (1, 2));
    assert!(statistics.translated > 300_000_000, "{statistics:?}");
}

#[test]
fn short_runs_by_clones_add_up_to_a_long_one() {
    let original = Translator::new(Policy::WhenItPays);
    for _ in 0..50 {
        run_by(original.clone(), &COUNTING, 2_500_000);
    }
    assert_eq!(original.statistics().compilations, 1);
}

#[test]
fn an_operand_that_changes_is_loaded() {
    // LDA $3000, INC $0201, JMP $0200
    let code = [0xAD, 0x00, 0x30, 0xEE, 0x01, 0x02, 0x4C, 0x00, 0x02];
    let statistics = run(&code, Policy::Everything, 1_000_000);
    assert!(
        statistics.entries < 10 && statistics.interpreted < 1000,
        "{statistics:?}"
    );
}

#[test]
fn an_opcode_that_keeps_changing_is_not_compiled_again_and_again() {
    // INX or INY, LDA $0200, EOR #$20, STA $0200, JMP $0200
    let code = [
        0xE8, 0xAD, 0x00, 0x02, 0x49, 0x20, 0x8D, 0x00, 0x02, 0x4C, 0x00, 0x02,
    ];
    let statistics = run(&code, Policy::Everything, 1_000_000);
    assert!(statistics.compilations <= 2, "{statistics:?}");
}

#[test]
fn the_size_of_the_code_is_bounded() {
    // 20,000 NOPs, JMP $0200
    let code = [&[0xEA; 20_000][..], &[0x4C, 0x00, 0x02]].concat();
    let statistics = run(&code, Policy::Everything, 200_000);
    assert_eq!(statistics.instructions, 6000, "{statistics:?}");
}
