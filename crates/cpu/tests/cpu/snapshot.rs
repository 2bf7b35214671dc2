//! A snapshot says where the CPU is in the hardware's terms, and only possible ones are taken back.

use breadbin_cpu::description::Sequence;
use breadbin_cpu::{Cpu, Registers, Snapshot};

use crate::rig::Rig;

const INTERRUPT: u16 = 256;
const RESET: u16 = 257;
const INTERRUPT_CYCLES: usize = 7;

fn place(cpu: &Cpu) -> (u16, u16) {
    (cpu.snapshot().sequence, cpu.snapshot().cycles_done)
}

#[test]
fn a_snapshot_counts_the_cycles_of_the_longest_form() {
    const LDA_ABSOLUTE_X: u8 = 0xBD;
    let mut rig = Rig::new(&[LDA_ABSOLUTE_X, 0x00, 0x30], Registers::default());
    let opcode = LDA_ABSOLUTE_X.into();
    // No page is crossed, so the cycle that would fix the address is skipped.
    for expected in [(opcode, 1), (opcode, 2), (opcode, 4), (0, 0)] {
        rig.cpu.step(&mut rig.bus);
        assert_eq!(place(&rig.cpu), expected);
        assert_eq!(
            Cpu::from_snapshot(rig.cpu.snapshot()),
            Some(rig.cpu.clone())
        );
    }
}

#[test]
fn only_the_cycles_of_a_sequence_are_restored() {
    for sequence in 0..=RESET + 1 {
        let possible = match sequence {
            0 => 0..Sequence::of(0).cycles().len(),
            1..INTERRUPT => 1..Sequence::of(sequence as u8).cycles().len(),
            INTERRUPT | RESET => 0..INTERRUPT_CYCLES,
            _ => 0..0,
        };
        for cycles_done in 0..10 {
            let restored = Cpu::from_snapshot(Snapshot {
                sequence,
                cycles_done,
                ..Cpu::new().snapshot()
            });
            let is_possible = possible.contains(&cycles_done.into());
            let expected = is_possible.then_some((sequence, cycles_done));
            assert_eq!(restored.as_ref().map(place), expected);
        }
    }
}
