//! Klaus Dormann's functional test, which comes in the `mos6502` package.

use crate::dormann::{self, START, SUCCESS};
use breadbin_cpu::{Cpu, Registers};

/// The test takes a little over 96 million cycles, then loops on the spot.
const CYCLES: u32 = 97_000_000;

fn outcome(drive: impl FnOnce(&mut Cpu, &mut [u8; 0x10000])) -> u16 {
    let mut ram = dormann::image();
    let mut cpu = Cpu::with_registers(Registers {
        pc: START,
        ..Registers::default()
    });
    drive(&mut cpu, &mut ram);
    while !cpu.starts_instruction() {
        cpu.step(&mut *ram);
    }
    cpu.registers().pc
}

#[test]
fn passes_by_stepping() {
    assert_eq!(
        outcome(|cpu, ram| (0..CYCLES).for_each(|_| cpu.step(ram))),
        SUCCESS
    );
}

#[test]
fn passes_by_running() {
    assert_eq!(
        outcome(|cpu, ram| assert_eq!(cpu.run(ram, CYCLES), CYCLES)),
        SUCCESS
    );
}
