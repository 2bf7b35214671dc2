//! Drive 8: a DOS in Rust that speaks the standard protocol, and behind it a true 1541.
//!
//! Ordinary loads and saves are the DOS's, and the 1541's CPU stays parked. When a program sends
//! code or queues a job, the DOS hands over the RAM and the bus. It takes them back when the free
//! firmware has stopped and the computer calls. With a DOS of the user's own, the 1541 does everything.
//!
//! The drive cannot interrupt the computer, so it catches up when that uses the port.

mod facade;
mod hardware;
mod phase;
mod protocol;

use breadbin_drive::{Pulls, Rom};
use breadbin_drive_firmware::Exit;
use breadbin_media::dos::{Call, Dos, HANDOVER_VERSION};
use breadbin_state::{Fields, Record};

use crate::{Cycle, NEVER};
use hardware::Hardware;
pub use hardware::Rate;
use protocol::Protocol;

#[derive(Clone, Default, PartialEq)]
pub struct Drive {
    dos: Box<Dos>,
    protocol: Protocol,
    /// Made when it is first needed.
    hardware: Option<Box<Hardware>>,
    /// The hardware has given up the bus, but the DOS has not yet taken its RAM and its news.
    is_handing_back: bool,
    rate: Rate,
}

/// On the bus.
impl Drive {
    pub fn new(rate: Rate) -> Self {
        Self {
            rate,
            ..Self::default()
        }
    }

    /// Whether the 1541's hardware has the bus. Then no access by the computer gives the host anything to do.
    #[inline]
    pub fn is_hardware_in_charge(&self) -> bool {
        self.hardware
            .as_ref()
            .is_some_and(|hardware| hardware.is_in_charge)
    }

    #[inline]
    pub fn pulls(&self) -> Pulls {
        match &self.hardware {
            Some(hardware) if hardware.is_in_charge => hardware.drive.pulls(),
            _ => self.protocol.pulls(),
        }
    }

    /// The computer is about to read the lines in cycle `now`.
    #[inline(always)]
    pub fn before_read(&mut self, computer: Pulls, now: Cycle) {
        match &mut self.hardware {
            Some(hardware) if hardware.is_in_charge => {
                if hardware.before_read(now) && computer.attention {
                    self.take_bus_back(now);
                }
            }
            _ => self.protocol.before_read(&mut self.dos, computer, now),
        }
    }

    /// Takes what the computer pulls from cycle `now` on.
    #[inline]
    pub fn write(&mut self, computer: Pulls, now: Cycle) {
        match &mut self.hardware {
            Some(hardware) if hardware.is_in_charge => hardware.write(computer, now),
            _ => {
                if self.is_handing_back {
                    self.finish_handing_back();
                }
                let was_called = self.protocol.is_called();
                self.protocol.catch_up(&mut self.dos, computer, now);
                if was_called && !computer.attention {
                    self.obey_dos(computer, now);
                }
            }
        }
    }
}

/// Handing over and back.
impl Drive {
    /// Does what the DOS needs of the hardware, now that the computer has released ATN.
    #[cold]
    fn obey_dos(&mut self, computer: Pulls, now: Cycle) {
        let calls = self.dos.take_calls();
        let mut must_run = self.dos.has_queued_jobs();
        if calls.is_empty() && !must_run {
            return;
        }
        let hardware = self
            .hardware
            .get_or_insert_with(|| Box::new(Hardware::new(self.rate)));
        hardware.follow_dos(&mut self.dos);
        hardware.show_lines(computer);
        let (drive, mut target) = (&mut hardware.drive, None);
        *drive.ram() = *self.dos.ram();
        for call in calls {
            match call {
                Call::Read(start, count) => {
                    let addresses = (0..count).map(|offset| start.wrapping_add(offset));
                    self.dos.answer(
                        &addresses
                            .map(|address| drive.read(address))
                            .collect::<Vec<_>>(),
                    );
                }
                Call::Write(start, bytes) => {
                    for (offset, byte) in bytes.into_iter().enumerate() {
                        drive.write(start.wrapping_add(offset as u16), byte);
                    }
                }
                Call::Execute(address) => (target, must_run) = (Some(address), true),
            }
        }
        self.dos.set_ram(drive.ram());
        if must_run && (self.protocol.is_dismissed() || target.is_some()) {
            self.protocol.reset();
            hardware.wake(target, computer, now);
        }
    }

    /// The hardware's CPU has stopped, and the computer is calling. One that has crashed stays so until a reset.
    #[cold]
    fn take_bus_back(&mut self, now: Cycle) {
        if let Some(hardware) = self
            .hardware
            .as_mut()
            .filter(|hardware| hardware.exit().is_some())
        {
            hardware.park();
            self.protocol.take_over_call(hardware.called_at, now);
            self.is_handing_back = true;
        }
    }

    /// The part of handing back that may give the DOS a job, and so waits for an access that can stop the machine.
    #[cold]
    fn finish_handing_back(&mut self) {
        self.is_handing_back = false;
        let Some(hardware) = &mut self.hardware else {
            return;
        };
        hardware.store(&mut self.dos);
        self.dos.set_ram(hardware.drive.ram());
        let registers = hardware.drive.registers();
        match hardware.exit() {
            Some(Exit::Reset) => self.dos.reset(),
            Some(Exit::Error) => self.dos.report_error(registers.a),
            Some(Exit::JobFailed) => self.dos.report_job(registers.x, registers.a),
            Some(Exit::Message) => self.dos.report_message(),
            Some(Exit::Idle) | None => {}
        }
    }
}

/// What the board and the host do to it.
impl Drive {
    /// Puts a whole DOS in the 1541, and switches it on in cycle `now`.
    fn set_dos_rom(&mut self, rom: &Rom, computer: Pulls, now: Cycle) {
        let mut hardware = Hardware::with_dos(rom, self.rate, now);
        hardware.write(computer, now);
        self.hardware = Some(Box::new(hardware));
        self.dos.ask_for_disk();
    }

    pub fn reset(&mut self, now: Cycle) {
        self.store_tracks(now);
        if let Some(hardware) = &mut self.hardware {
            hardware.reset(now);
        }
        self.is_handing_back = false;
        self.dos.reset();
        self.protocol.reset();
    }

    /// Gives the DOS the job of storing whatever the hardware has written by cycle `now`.
    fn store_tracks(&mut self, now: Cycle) {
        if let Some(hardware) = &mut self.hardware {
            hardware.catch_up(now);
            hardware.store(&mut self.dos);
        }
    }

    fn change_disk(&mut self, disk: u8, now: Cycle) {
        self.store_tracks(now);
        self.dos.change_disk(disk);
        if let Some(hardware) = &mut self.hardware {
            hardware.change_disk(now);
        }
    }

    pub fn catch_up(&mut self, now: Cycle) {
        if let Some(hardware) = &mut self.hardware {
            hardware.catch_up(now);
        }
    }

    /// The next cycle at which it must be [attended](Self::attend) to.
    pub fn next_event(&self) -> Cycle {
        self.hardware
            .as_ref()
            .map_or(NEVER, |hardware| hardware.next_check)
    }

    pub fn attend(&mut self, now: Cycle) {
        if let Some(hardware) = self
            .hardware
            .as_mut()
            .filter(|hardware| now >= hardware.next_check)
            && hardware.check(&mut self.dos, now)
        {
            self.protocol.last_transfer = Some(now);
        }
    }

    /// Whether the machine must stop for the host.
    #[inline]
    pub fn needs_host(&self) -> bool {
        self.dos.has_job()
            || self
                .hardware
                .as_ref()
                .is_some_and(|hardware| hardware.missing_routine.is_some())
    }

    /// Derives what a save state leaves out, for a computer with this rate in cycle `now`.
    pub fn resume(&mut self, rate: Rate, fields: &mut Fields, now: Cycle) {
        self.rate = rate;
        if let Some(hardware) = &mut self.hardware {
            hardware.resume(rate, fields, now);
        }
    }
}

impl Record for Drive {
    fn fields(&mut self, fields: &mut Fields) {
        fields.any("dos", &mut *self.dos);
        self.protocol.fields(fields);
        if fields.version() >= HANDOVER_VERSION {
            let mut hardware = self.hardware.take().map(|hardware| *hardware);
            fields.any("hardware", &mut hardware);
            self.hardware = hardware.map(Box::new);
            fields.any("is_handing_back", &mut self.is_handing_back);
        }
    }
}
