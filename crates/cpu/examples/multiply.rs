//! Runs a multiplication routine on a bus with one device, and shows the first cycles.

use breadbin_cpu::{Bus, Cpu, Instruction, Registers};

const START: u16 = 0x0200;
const PRINTER: u16 = 0xF000;

#[rustfmt::skip]
const SIX_TIMES_SEVEN: [u8; 13] = [
    0xA2, 6,          // LDX #6
    0x18,             // CLC
    0x69, 7,          // ADC #7
    0xCA,             // DEX
    0xD0, 0xFB,       // BNE to the ADC
    0x8D, 0x00, 0xF0, // STA PRINTER
    0x02, 0x00,       // JAM
];

struct Board {
    ram: Vec<u8>,
}

impl Bus for Board {
    fn read(&mut self, address: u16) -> u8 {
        self.ram[usize::from(address)]
    }

    fn write(&mut self, address: u16, value: u8) {
        match address {
            PRINTER => println!("the program prints {value}"),
            _ => self.ram[usize::from(address)] = value,
        }
    }
}

fn main() {
    let mut board = Board {
        ram: vec![0; 0x10000],
    };
    board.ram[START.into()..][..SIX_TIMES_SEVEN.len()].copy_from_slice(&SIX_TIMES_SEVEN);
    let mut cpu = Cpu::with_registers(Registers {
        pc: START,
        ..Registers::default()
    });

    for cycle in 0..12 {
        if cpu.starts_instruction() {
            let pc = cpu.registers().pc;
            let instruction = Instruction::read(pc, |address| board.read(address));
            println!("cycle {cycle:2}  ${pc:04X}  {instruction}");
        }
        cpu.step(&mut board);
    }

    let spent = cpu.run(&mut board, 1000);
    println!("jammed {spent} cycles later");
}
