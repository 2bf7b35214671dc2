//! The whole drive, and the clock that lets its CPU run while nothing can interrupt it.

use breadbin_cpu::{Cpu, Registers};
use breadbin_media::gcr::Disk;
use breadbin_state::Fields;

use crate::board::{Board, Ram, Rom};
use crate::lines::{self, Pulls};
use crate::mechanism::DiskPosition;
use crate::via::{PORT_B, Via};
use crate::{Cycle, NEVER};

/// A 1541. It keeps its own time, which stands still while its CPU is jammed.
#[derive(Clone, PartialEq)]
pub struct Vic1541 {
    cpu: Cpu,
    board: Board,
    /// The next cycle at which the IRQ line may change. It may be early, but never late.
    next_irq: Cycle,
}

/// Running.
impl Vic1541 {
    /// An empty drive at the moment of power-on.
    pub fn new(rom: &Rom) -> Self {
        Self {
            cpu: Cpu::new(),
            board: Board::new(rom),
            next_irq: 0,
        }
    }

    /// The cycle that runs next.
    #[inline]
    pub fn now(&self) -> Cycle {
        self.board.now
    }

    /// Runs every cycle before `end`, unless the CPU jams sooner. How a run is cut into calls has no effect.
    pub fn run_until(&mut self, end: Cycle) {
        self.run(end, false);
    }

    /// Runs far enough for [`pulls`](Self::pulls) to be as it is in cycle `end`, which may be a few cycles short of it.
    ///
    /// Says whether the CPU has jammed before then.
    pub fn settle_lines(&mut self, end: Cycle) -> bool {
        self.run(end, true);
        self.board.now < end && self.cpu.is_jammed()
    }

    #[inline(always)]
    fn run(&mut self, end: Cycle, may_lag: bool) {
        while self.board.now < end {
            if self.board.now >= self.next_irq {
                self.follow_irq();
            }
            let start = self.board.now;
            let budget = u32::try_from(end.min(self.next_irq) - start).unwrap_or(u32::MAX);
            self.board.run_ends = start + Cycle::from(budget);
            let outcome = if cfg!(target_family = "wasm") {
                // A second copy of the CPU's fast path would add a tenth to the browser's download.
                Err(0)
            } else if may_lag && self.board.run_ends == end && !self.board.is_changing_near(end) {
                self.cpu.run_writes(&mut self.board, budget)
            } else {
                let spent = self.cpu.run(&mut self.board, budget);
                if spent == budget {
                    Ok(spent)
                } else {
                    Err(spent)
                }
            };
            let (Ok(spent) | Err(spent)) = outcome;
            self.board.now = start + Cycle::from(spent);
            match outcome {
                Ok(_) if self.board.run_ends == end => break,
                Ok(_) => {}
                Err(_) if self.cpu.is_jammed() => break,
                Err(_) => self.step(),
            }
        }
        self.board.follow_computer(end);
    }

    #[inline(never)]
    fn follow_irq(&mut self) {
        let (irq, next_irq) = self.board.plan_irq();
        self.cpu.set_irq(irq);
        self.next_irq = next_irq;
    }

    /// Runs one cycle with every part brought up to it, unless the CPU is jammed.
    ///
    /// This is what a cycle means. [`run_until`](Self::run_until) gives the same result sooner.
    pub fn tick(&mut self) {
        if !self.cpu.is_jammed() {
            self.board.catch_up();
            self.cpu.set_irq(self.board.irq());
            self.step();
        }
    }

    #[inline(never)]
    fn step(&mut self) {
        self.board.run_ends = self.board.now + 1;
        self.cpu.step(&mut self.board);
        self.board.now += 1;
        self.next_irq = 0;
    }

    /// Brings every part up to the computer's last change and the CPU's cycle, as it must be to be saved, compared or asked for its disk.
    pub fn catch_up(&mut self) {
        self.reach_computer();
        self.board.catch_up();
        self.cpu.set_irq(self.board.irq());
        self.next_irq = 0;
    }

    /// Pulls the reset line. RAM keeps its contents.
    pub fn reset(&mut self) {
        let now = self.board.now;
        self.cpu.reset();
        self.board.serial_via = Via::new(now);
        self.board
            .change_mechanism(now, |_, via| *via = Via::new(now));
        self.catch_up();
    }

    /// Has the CPU go on from these registers, even if it was jammed.
    pub fn jump(&mut self, registers: Registers) {
        self.cpu = Cpu::with_registers(registers);
        self.catch_up();
    }

    /// The address of the JAM opcode that has stopped the CPU, if one has.
    #[inline]
    pub fn jammed_at(&self) -> Option<u16> {
        self.cpu
            .is_jammed()
            .then(|| self.cpu.registers().pc.wrapping_sub(1))
    }

    /// Lists its fields for a save state, with those that `cpu_fields` gives any 6502.
    pub fn fields(&mut self, fields: &mut Fields, cpu_fields: fn(&mut Cpu, &mut Fields)) {
        self.catch_up();
        self.board.fields(fields);
        fields.group("cpu", |fields| cpu_fields(&mut self.cpu, fields));
        self.next_irq = 0;
    }

    /// The CPU's registers.
    pub fn registers(&self) -> Registers {
        self.cpu.registers()
    }
}

/// The serial bus.
impl Vic1541 {
    /// Takes what the computer pulls from `cycle` on, which is not before the drive's own or the last change's.
    ///
    /// The drive need not stop there, so a transfer costs one run for each read by the computer.
    #[inline]
    pub fn set_computer(&mut self, computer: Pulls, cycle: Cycle) {
        if computer != self.board.next_computer {
            self.reach_computer();
            (self.board.next_computer, self.board.computer_changes_at) = (computer, cycle);
            self.next_irq = self.next_irq.min(self.board.next_call());
        }
    }

    /// Runs until the computer's last change, if that is still to come.
    #[inline]
    fn reach_computer(&mut self) {
        if self.board.computer_changes_at != NEVER {
            self.run_until(self.board.computer_changes_at);
        }
    }

    /// What the computer pulls after its last change.
    #[inline]
    pub fn computer_pulls(&self) -> Pulls {
        self.board.next_computer
    }

    /// The lines that the drive pulls.
    #[inline]
    pub fn pulls(&self) -> Pulls {
        lines::drive_pulls(self.board.serial_via.port(PORT_B), self.board.computer)
    }
}

/// Memory.
impl Vic1541 {
    /// Reads as the CPU would, but in no time.
    pub fn read(&mut self, address: u16) -> u8 {
        let value = self.board.read_at(address, self.board.now);
        self.catch_up();
        value
    }

    /// Writes as the CPU would, but in no time.
    pub fn write(&mut self, address: u16, value: u8) {
        self.board.write_at(address, value, self.board.now);
        self.catch_up();
    }

    /// The RAM.
    pub fn ram(&mut self) -> &mut Ram {
        &mut self.board.ram
    }

    /// The firmware.
    pub fn rom(&self) -> &Rom {
        &self.board.rom
    }
}

/// The mechanism.
impl Vic1541 {
    /// The disk, with what had been written on it at the last [`catch_up`](Self::catch_up).
    pub fn disk(&self) -> &Disk {
        self.board.mechanism.disk()
    }

    /// When the head last wrote on the disk, as of the last [`catch_up`](Self::catch_up).
    pub fn last_write(&self) -> Option<Cycle> {
        self.board.mechanism.last_write()
    }

    /// The same, and it forgets that write.
    pub fn take_last_write(&mut self) -> Option<Cycle> {
        self.board.mechanism.take_last_write()
    }

    /// Whether the disk's motor is on.
    pub fn is_turning(&self) -> bool {
        self.board.mechanism.is_turning()
    }

    /// Replaces the disk at once.
    pub fn set_disk(&mut self, disk: Disk) {
        self.board
            .change_mechanism(self.board.now, |mechanism, _| mechanism.set_disk(disk));
        self.catch_up();
    }

    /// Moves the disk in or out.
    pub fn set_disk_position(&mut self, position: DiskPosition) {
        self.board.change_mechanism(self.board.now, |mechanism, _| {
            mechanism.set_position(position)
        });
        self.catch_up();
    }

    /// Leaves the drive as reading a track does: the head on it, its zone selected, and the motor and the light on.
    pub fn place_head(&mut self, track: u8) {
        self.board
            .change_mechanism(self.board.now, |mechanism, via| {
                via.write_port_b(mechanism.place_head(track));
            });
        self.catch_up();
    }
}

#[cfg(test)]
mod tests;
