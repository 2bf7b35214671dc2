//! `run` equals `step`, whatever the program, pins, budgets and declined accesses.

use breadbin_cpu::{Access, Bus, Cpu, Registers};
use fastrand::Rng;

use crate::rig::{Recorder, Rig, Transfer};

/// Declines at random, and checks what the CPU claims about each access.
struct Fickle {
    recorder: Recorder,
    rng: Rng,
    /// One access in this many is declined.
    patience: u32,
    declined: bool,
    /// The `left` and kind of each access made.
    claims: Vec<(u32, Access)>,
}

impl Fickle {
    fn new(recorder: &Recorder, rng: &mut Rng, patience: u32) -> Self {
        Self {
            recorder: recorder.clone(),
            rng: rng.fork(),
            patience,
            declined: false,
            claims: Vec::new(),
        }
    }

    fn admit(&mut self, access: Access, address: u16, left: u32) -> Option<()> {
        assert!(!self.declined, "the run went on after a refusal");
        assert!(access != Access::Low || address < 0x0200);
        self.declined = self.rng.u32(..self.patience) == 0;
        (!self.declined).then(|| self.claims.push((left, access)))
    }
}

impl Bus for Fickle {
    fn read(&mut self, address: u16) -> u8 {
        self.recorder.read(address)
    }

    fn write(&mut self, address: u16, value: u8) {
        self.recorder.write(address, value);
    }

    fn try_read(&mut self, access: Access, address: u16, left: u32) -> Option<u8> {
        self.admit(access, address, left)?;
        let value = self.read(address);
        Some(if access == Access::Dummy {
            !value
        } else {
            value
        })
    }

    fn try_write(&mut self, access: Access, address: u16, value: u8, left: u32) -> Option<()> {
        self.admit(access, address, left)?;
        self.write(address, value);
        Some(())
    }
}

fn disturb(rng: &mut Rng, cpus: [&mut Cpu; 2]) {
    let (choice, asserted) = (rng.u8(..16), rng.bool());
    for cpu in cpus {
        cpu.set_rdy(choice != 0);
        match choice {
            1..=3 => cpu.set_irq(asserted),
            4 => cpu.set_nmi(asserted),
            _ if cpu.is_jammed() => cpu.reset(),
            _ => {}
        }
    }
}

#[test]
fn equals_stepping() {
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let mut stepped = Rig::random(&mut rng);
        let mut cpu = stepped.cpu.clone();
        let patience = [8, 60, u32::MAX][seed as usize % 3];
        let mut bus = Fickle::new(&stepped.bus, &mut rng, patience);
        let mut opcode_address = 0;

        for _ in 0..300 {
            disturb(&mut rng, [&mut cpu, &mut stepped.cpu]);
            let longest = if rng.u8(..100) == 0 {
                10_000
            } else {
                10 << rng.u8(..5)
            };
            let budget = rng.u32(..longest);
            let spent = cpu.run(&mut bus, budget);
            assert!(
                spent == budget || bus.declined || cpu.is_jammed(),
                "seed {seed}"
            );

            let mut claims = bus.claims.drain(..);
            for cycle in 0..spent {
                let (starts, accesses) =
                    (stepped.cpu.starts_instruction(), stepped.bus.trace.len());
                stepped.steps(1);
                let Some(&transfer) = stepped.bus.trace.get(accesses) else {
                    continue;
                };
                let (left, access) = claims.next().expect("run made this access too");
                assert_eq!(
                    (left, access == Access::Opcode),
                    (budget - cycle, starts),
                    "seed {seed}"
                );
                match (access, transfer) {
                    (Access::Opcode, Transfer::Read(address)) => opcode_address = address,
                    (Access::Operand, Transfer::Read(address)) => {
                        assert!(
                            matches!(address.wrapping_sub(opcode_address), 1 | 2),
                            "seed {seed}"
                        );
                    }
                    _ => {}
                }
            }
            drop(claims);

            assert_eq!(cpu, stepped.cpu, "seed {seed}");
            assert_eq!(bus.recorder.trace, stepped.bus.trace, "seed {seed}");
            bus.recorder.trace.clear();
            stepped.bus.trace.clear();
            bus.declined = false;
        }
    }
}

#[test]
fn a_run_for_its_writes_leaves_only_reads_undone() {
    let mut short_runs = 0;
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let mut stepped = Rig::random(&mut rng);
        let mut cpu = stepped.cpu.clone();
        let mut bus = Fickle::new(&stepped.bus, &mut rng, u32::MAX);
        while !cpu.is_jammed() && stepped.bus.trace.len() < 1000 {
            let budget = rng.u32(..20);
            let (Ok(spent) | Err(spent)) = cpu.run_writes(&mut bus, budget);
            stepped.steps(spent as usize);
            assert_eq!(cpu, stepped.cpu, "seed {seed}");

            let (mut ahead, mut rest) = (cpu.clone(), stepped.bus.clone());
            rest.trace.clear();
            (spent..budget).for_each(|_| ahead.step(&mut rest));
            let writes = |transfer: &Transfer| !matches!(transfer, Transfer::Read(_));
            assert!(!rest.trace.iter().any(writes), "seed {seed}");
            assert_eq!(ahead.is_jammed(), cpu.is_jammed(), "seed {seed}");
            short_runs += u32::from(spent < budget && !cpu.is_jammed());
        }
    }
    assert!(short_runs > 100, "{short_runs}");
}

#[test]
fn waiting_equals_steps_that_rdy_holds_up() {
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let mut stepped = Rig::random(&mut rng);
        for _ in 0..100 {
            let mut cpu = stepped.cpu.clone();
            disturb(&mut rng, [&mut cpu, &mut stepped.cpu]);
            if rng.bool() && !cpu.writes_next() {
                cpu.set_rdy(false);
                stepped.cpu.set_rdy(false);
                cpu.wait();
                stepped.steps(rng.usize(2..6));
                assert_eq!(cpu, stepped.cpu, "seed {seed}");
            } else {
                stepped.steps(1);
            }
        }
    }
}

#[test]
fn ends_at_a_jam() {
    let mut ram = [0; 0x10000];
    ram[..2].copy_from_slice(&[0xEA, 0x02]);
    let mut cpu = Cpu::with_registers(Registers::default());
    assert_eq!(cpu.run(&mut ram, u32::MAX), 4);
    assert!(cpu.is_jammed());
    assert_eq!(cpu.run(&mut ram, 10), 0);
}
