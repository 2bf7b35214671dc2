//! A CPU on RAM that records every access.

use breadbin_cpu::{Access, Bus, Cpu, Mnemonic, Registers, decode};
use fastrand::Rng;

pub const START: u16 = 0x0200;
pub const IRQ_HANDLER: u16 = 0x8000;
pub const NMI_HANDLER: u16 = 0x9000;
pub const NOP: u8 = 0xEA;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transfer {
    Read(u16),
    Write(u16, u8),
}

#[derive(Clone)]
pub struct Recorder {
    pub ram: Vec<u8>,
    pub trace: Vec<Transfer>,
}

impl Bus for Recorder {
    fn read(&mut self, address: u16) -> u8 {
        self.trace.push(Transfer::Read(address));
        self.ram[usize::from(address)]
    }

    fn write(&mut self, address: u16, value: u8) {
        self.trace.push(Transfer::Write(address, value));
        self.ram[usize::from(address)] = value;
    }

    fn try_read(&mut self, _: Access, _: u16, _: u32) -> Option<u8> {
        unreachable!("step cannot be declined")
    }
}

#[derive(Clone)]
pub struct Rig {
    pub cpu: Cpu,
    pub bus: Recorder,
}

impl Rig {
    /// `code` at `START`, in a sea of NOPs.
    pub fn new(code: &[u8], registers: Registers) -> Self {
        let mut ram = vec![NOP; 0x10000];
        ram[START.into()..][..code.len()].copy_from_slice(code);
        let vectors = [NMI_HANDLER, START, IRQ_HANDLER].map(u16::to_le_bytes);
        ram[0xFFFA..].copy_from_slice(vectors.as_flattened());
        Self::on(
            ram,
            Registers {
                pc: START,
                ..registers
            },
        )
    }

    /// Random registers, and random memory in which jams are rare.
    pub fn random(rng: &mut Rng) -> Self {
        let mut ram = vec![0; 0x10000];
        rng.fill(&mut ram);
        for byte in ram
            .iter_mut()
            .filter(|byte| decode(**byte).0 == Mnemonic::Jam)
        {
            *byte = rng.u8(..);
        }
        Self::on(ram, random_registers(rng))
    }

    fn on(ram: Vec<u8>, registers: Registers) -> Self {
        Self {
            cpu: Cpu::with_registers(registers),
            bus: Recorder {
                ram,
                trace: Vec::new(),
            },
        }
    }

    pub fn steps(&mut self, count: usize) {
        for _ in 0..count {
            self.cpu.step(&mut self.bus);
        }
    }

    /// Steps to the next opcode that will execute, through any interrupt, and returns its address.
    pub fn next_instruction(&mut self) -> u16 {
        self.steps(1);
        while !self.cpu.starts_instruction() {
            assert!(!self.cpu.is_jammed());
            self.steps(1);
        }
        self.cpu.registers().pc
    }

    /// Holds RDY low for some cycles.
    pub fn stall(&mut self, cycles: usize) {
        self.cpu.set_rdy(false);
        self.steps(cycles);
        self.cpu.set_rdy(true);
    }
}

pub fn random_registers(rng: &mut Rng) -> Registers {
    let [a, x, y, s, p, low, high, _] = rng.u64(..).to_le_bytes();
    Registers {
        a,
        x,
        y,
        s,
        p,
        pc: u16::from_le_bytes([low, high]),
    }
}
