//! Random programs against two independent emulators.

use breadbin_cpu::{Cpu, Mnemonic, Mnemonic::*, Registers, decode};
use fastrand::Rng;
use mos6502::registers::{StackPointer, Status};
use robo6502::Cpu as _;

use crate::rig::{Recorder, Rig, random_registers};

const DECIMAL: u8 = 0x08;
/// The two bits of P that the chip does not store.
const UNSTORED: u8 = 0x30;

/// Runs random programs an instruction at a time. `peer` executes the same instruction on its own
/// copy of memory and returns the registers; `is_right` says where it can be trusted.
fn lockstep(
    is_right: impl Fn(Mnemonic, Registers) -> bool,
    compare_traces: bool,
    peer: impl Fn(Registers, &mut Recorder) -> Registers,
) {
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let mut ours = Rig::random(&mut rng);
        let mut theirs = ours.bus.clone();
        for count in 0..10_000 {
            let before = ours.cpu.registers();
            let opcode = ours.bus.ram[usize::from(before.pc)];
            let (mnemonic, mode) = decode(opcode);
            // A fresh start now and then also gets out of endless loops.
            if mnemonic == Jam || !is_right(mnemonic, before) || count % 50 == 0 {
                ours.cpu = Cpu::with_registers(random_registers(&mut rng));
                continue;
            }

            ours.next_instruction();
            let shown = |registers: Registers| Registers {
                p: registers.p | UNSTORED,
                ..registers
            };
            let (expected, found) = (peer(before, &mut theirs), ours.cpu.registers());
            assert_eq!(
                shown(found),
                shown(expected),
                "{mnemonic} {mode:?} from {before:?}, seed {seed}"
            );
            if compare_traces {
                assert_eq!(
                    ours.bus.trace, theirs.trace,
                    "{mnemonic} {mode:?} from {before:?}, seed {seed}"
                );
            }
            ours.bus.trace.clear();
            theirs.trace.clear();
        }
        assert!(ours.bus.ram == theirs.ram, "seed {seed}");
    }
}

struct Lent<'a>(&'a mut Recorder);

impl mos6502::memory::Bus for Lent<'_> {
    fn get_byte(&mut self, address: u16) -> u8 {
        breadbin_cpu::Bus::read(self.0, address)
    }

    fn set_byte(&mut self, address: u16, value: u8) {
        breadbin_cpu::Bus::write(self.0, address, value);
    }
}

impl robo6502::Sys for Lent<'_> {
    fn read(&mut self, address: u16) -> Option<u8> {
        Some(breadbin_cpu::Bus::read(self.0, address))
    }

    fn write(&mut self, address: u16, value: u8) -> Option<()> {
        breadbin_cpu::Bus::write(self.0, address, value);
        Some(())
    }
}

#[test]
fn same_state_as_mos6502() {
    // It lacks the unstable opcodes, and the NMOS chip's undocumented results in decimal mode.
    let is_right = |mnemonic, registers: Registers| match mnemonic {
        Ane | Lxa | Sha | Shx | Shy | Tas => false,
        Adc | Sbc | Rra | Isc | Arr => registers.p & DECIMAL == 0,
        _ => true,
    };
    lockstep(
        is_right,
        false,
        |Registers { a, x, y, s, p, pc }, memory| {
            let mut cpu = mos6502::cpu::CPU::new(Lent(memory), mos6502::instruction::Nmos6502);
            let theirs = &mut cpu.registers;
            (theirs.accumulator, theirs.index_x, theirs.index_y) = (a, x, y);
            theirs.stack_pointer = StackPointer(s);
            theirs.status = Status::from_bits_truncate(p);
            theirs.program_counter = pc;
            cpu.single_step();
            let theirs = cpu.registers;
            Registers {
                a: theirs.accumulator,
                x: theirs.index_x,
                y: theirs.index_y,
                s: theirs.stack_pointer.0,
                p: theirs.status.bits(),
                pc: theirs.program_counter,
            }
        },
    );
}

#[test]
fn same_bus_trace_as_robo6502() {
    // Its LAS sets no flags, and chips differ in what ANE and LXA leak.
    let is_right = |mnemonic, _| !matches!(mnemonic, Ane | Lxa | Las);
    lockstep(is_right, true, |Registers { a, x, y, s, p, pc }, memory| {
        let mut cpu = robo6502::Nmos::standard();
        cpu.set_a(a);
        cpu.set_x(x);
        cpu.set_y(y);
        cpu.set_sp(s);
        cpu.set_status(p);
        cpu.set_pc(pc);
        cpu.run_instruction(&mut Lent(memory));
        Registers {
            a: cpu.a(),
            x: cpu.x(),
            y: cpu.y(),
            s: cpu.sp(),
            p: cpu.status(),
            pc: cpu.pc(),
        }
    });
}
