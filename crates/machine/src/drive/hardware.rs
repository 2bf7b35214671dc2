//! A true 1541 beside the C64: how their clocks relate, and what is looked after at regular moments.

use breadbin_drive::{CLOCK_HZ, DiskPosition, Pulls, Rom, Vic1541};
use breadbin_drive_firmware::{self as firmware, Exit};
use breadbin_media::dos::Dos;
use breadbin_media::gcr::Disk;
use breadbin_state::{Fields, Record};

use crate::saved::cpu_fields;
use crate::{Cycle, LATEST, NEVER, Registers, Standard};

/// The drive's time is worked out with this many bits below the point.
const FRACTION_BITS: u32 = 32;
/// A change on the lines takes 0.85 µs to reach the drive and come back. Only the sum can be
/// measured, so all of it is counted on the way there.
const ROUND_TRIP: u128 = (85 << FRACTION_BITS) / 100;

/// How often a running drive is looked at when the computer leaves it alone.
const CHECK_PERIOD: Cycle = 20_000;
/// A computer that reads the lines this often between two checks is waiting for the drive.
const READS_WHEN_WAITING: u32 = 200;
/// The drive's cycles without a write, after which what it has written is stored.
const WRITING_PAUSE: Cycle = 500_000;
/// Commodore's DOS takes a second to start, and the free KERNAL does not wait that long.
const HEAD_START: Cycle = 1_500_000;
/// The free firmware has reset the drive within this many cycles.
const RESET_TIME: Cycle = 1_000;

/// What a change of disk looks like to the drive, with this long for each step.
const DISK_CHANGE: [DiskPosition; 3] = [
    DiskPosition::Sliding,
    DiskPosition::Out,
    DiskPosition::Sliding,
];
const DISK_CHANGE_STEP: Cycle = 400_000;

const ROM_START: u16 = 0xc000;
const SERIAL_PORT: u16 = 0x1800;
const INTERRUPTS_MASKED: u8 = 0x04;

/// How many of the drive's cycles one of the computer's is.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Rate(u64);

impl From<Standard> for Rate {
    fn from(standard: Standard) -> Self {
        Self((u64::from(CLOCK_HZ) << FRACTION_BITS) / u64::from(standard.clock_hz()))
    }
}

#[derive(Clone, PartialEq)]
pub struct Hardware {
    pub drive: Vic1541,
    /// Whether its ROM is a whole DOS of the user's, rather than the free firmware.
    pub has_dos: bool,
    /// Whether it has the bus, rather than being parked while the DOS in Rust does.
    pub is_in_charge: bool,
    rate: Rate,
    /// The drive's cycle when the computer's was 0, had it always been running. It wraps.
    offset: Cycle,
    /// When the computer last began to pull ATN.
    pub called_at: Cycle,
    /// The disk as the storage has it.
    stored: Disk,
    pub next_check: Cycle,
    disk_changed_at: Option<Cycle>,
    /// How often the computer has read the lines since the last check, and whether it was waiting before that.
    reads: u32,
    pub is_awaited: bool,
    /// An address that the free firmware lacks, to which the CPU has jumped, until the host has taken it.
    pub missing_routine: Option<u16>,
}

impl Default for Hardware {
    /// A parked drive with the free firmware.
    fn default() -> Self {
        let mut drive = Vic1541::new(firmware::ROM);
        drive.run_until(RESET_TIME);
        drive.catch_up();
        Self {
            drive,
            has_dos: false,
            is_in_charge: false,
            rate: Rate::default(),
            offset: 0,
            called_at: 0,
            stored: Disk::default(),
            next_check: NEVER,
            disk_changed_at: None,
            reads: 0,
            is_awaited: false,
            missing_routine: None,
        }
    }
}

/// On the bus.
impl Hardware {
    /// The drive's first cycle that is not before the computer's cycle `now` plus `delay`.
    #[inline]
    fn cycle(&self, now: Cycle, delay: u128) -> Cycle {
        let scaled = (u128::from(now) * u128::from(self.rate.0) + delay) >> FRACTION_BITS;
        self.offset.wrapping_add(scaled as Cycle)
    }

    /// The computer is about to read the lines in cycle `now`. Says whether the drive's CPU has stopped.
    #[inline]
    pub fn before_read(&mut self, now: Cycle) -> bool {
        self.reads = self.reads.saturating_add(1);
        self.drive.settle_lines(self.cycle(now, 0))
    }

    /// The computer changes what it pulls in cycle `now`.
    #[inline]
    pub fn write(&mut self, computer: Pulls, now: Cycle) {
        if computer.attention && !self.drive.computer_pulls().attention {
            self.called_at = now;
        }
        self.drive
            .set_computer(computer, self.cycle(now, ROUND_TRIP));
    }

    /// Shows a drive that is standing still what the computer pulls.
    pub fn show_lines(&mut self, computer: Pulls) {
        self.drive.set_computer(computer, self.drive.now());
        self.drive.catch_up();
    }

    /// Brings the drive exactly to cycle `now`, if it is running.
    pub fn catch_up(&mut self, now: Cycle) {
        if self.is_in_charge {
            self.drive.run_until(self.cycle(now, 0));
            self.drive.catch_up();
        }
    }
}

/// Starting and stopping.
impl Hardware {
    pub fn new(rate: Rate) -> Self {
        Self {
            rate,
            ..Self::default()
        }
    }

    /// A drive that is switched on in cycle `now`, with a whole DOS.
    pub fn with_dos(rom: &Rom, rate: Rate, now: Cycle) -> Self {
        let mut hardware = Self {
            drive: Vic1541::new(rom),
            has_dos: true,
            ..Self::new(rate)
        };
        hardware.reset(now);
        hardware
    }

    /// Pulls the reset line in cycle `now`. The free firmware is parked afterwards.
    pub fn reset(&mut self, now: Cycle) {
        let computer = self.drive.computer_pulls();
        self.drive.reset();
        self.show_lines(Pulls::default());
        let time = if self.has_dos { HEAD_START } else { RESET_TIME };
        self.drive.run_until(self.drive.now() + time);
        (self.is_in_charge, self.missing_routine) = (false, None);
        if self.has_dos {
            self.take_charge(computer, now);
        }
        self.drive.catch_up();
    }

    /// Starts the free firmware in cycle `now`, to call an address or else to do the jobs in the queue.
    pub fn wake(&mut self, address: Option<u16>, computer: Pulls, now: Cycle) {
        let ram = self.drive.ram();
        if let Some(address) = address {
            ram[firmware::TARGET..][..2].copy_from_slice(&address.to_le_bytes());
        }
        self.drive.jump(Registers {
            pc: address.map_or(firmware::RUN_JOBS, |_| firmware::EXECUTE),
            p: INTERRUPTS_MASKED,
            ..Registers::default()
        });
        self.take_charge(computer, now);
    }

    fn take_charge(&mut self, computer: Pulls, now: Cycle) {
        self.show_lines(computer);
        self.offset = 0;
        self.offset = self.drive.now().wrapping_sub(self.cycle(now, 0));
        self.is_in_charge = true;
        self.check_soon(now);
    }

    /// Why the free firmware has stopped the CPU, if it has.
    pub fn exit(&self) -> Option<Exit> {
        let address = self.jam_in_free_firmware()?;
        Exit::of(self.drive.rom()[usize::from(address - ROM_START)])
    }

    fn jam_in_free_firmware(&self) -> Option<u16> {
        self.drive
            .jammed_at()
            .filter(|&address| address >= ROM_START && !self.has_dos)
    }

    /// Gives up the bus.
    pub fn park(&mut self) {
        self.drive.write(SERIAL_PORT, 0);
        (self.is_in_charge, self.is_awaited) = (false, false);
    }
}

/// The disk.
impl Hardware {
    /// Takes what the DOS has for it: another disk, and where its work has left the head.
    pub fn follow_dos(&mut self, dos: &mut Dos) {
        if let Some(disk) = dos.take_disk() {
            self.drive.set_disk(disk.clone());
            self.stored = disk;
        }
        if let Some(track) = dos.take_head_track() {
            self.drive.place_head(track);
        }
    }

    /// Has the DOS store what has been written, and says whether there was any. The drive must have caught up.
    pub fn store(&mut self, dos: &mut Dos) -> bool {
        let has_written = self.drive.take_last_write().is_some();
        let disk = self.drive.disk();
        let has_changed = has_written && *disk != self.stored;
        if has_changed {
            dos.store_disk(
                std::mem::replace(&mut self.stored, disk.clone()),
                disk.clone(),
            );
        }
        has_changed
    }

    /// Takes the disk out in cycle `now`. The next is in after a second or so.
    pub fn change_disk(&mut self, now: Cycle) {
        self.disk_changed_at = Some(now);
        self.stored = Disk::default();
        self.drive.set_disk(Disk::default());
        self.check_soon(now);
        self.move_disk(now);
    }

    fn move_disk(&mut self, now: Cycle) {
        if let Some(then) = self.disk_changed_at {
            let step = DISK_CHANGE.get((now.saturating_sub(then) / DISK_CHANGE_STEP) as usize);
            self.drive
                .set_disk_position(step.copied().unwrap_or_default());
            self.disk_changed_at = step.map(|_| then);
        }
    }

    fn check_soon(&mut self, now: Cycle) {
        self.next_check = self.next_check.min(now + CHECK_PERIOD);
    }

    /// Does all that may stop the machine for the host, and says whether it had something stored.
    ///
    /// The drive catches up whenever a run ends. This happens only at set moments, so that how a run is cut has no effect.
    pub fn check(&mut self, dos: &mut Dos, now: Cycle) -> bool {
        self.catch_up(now);
        self.move_disk(now);
        let is_running = self.is_in_charge && self.drive.jammed_at().is_none();
        let has_paused = self
            .drive
            .last_write()
            .is_none_or(|then| self.drive.now() - then > WRITING_PAUSE);
        let has_stored = (has_paused || !is_running) && self.store(dos);
        if is_running {
            self.follow_dos(dos);
            dos.ask_for_disk();
        } else if self.is_in_charge && self.exit().is_none() {
            self.missing_routine = self.jam_in_free_firmware();
        }
        let reads = std::mem::take(&mut self.reads);
        self.is_awaited = is_running && reads >= READS_WHEN_WAITING && self.drive.is_turning();
        let is_active = is_running || self.disk_changed_at.is_some();
        self.next_check = if is_active { now + CHECK_PERIOD } else { NEVER };
        has_stored
    }
}

impl Hardware {
    /// Derives what a save state leaves out, for a computer with this rate in cycle `now`.
    pub fn resume(&mut self, rate: Rate, fields: &mut Fields, now: Cycle) {
        self.rate = rate;
        // A running drive is within a cycle of the computer, and a stopped one is anywhere behind it.
        let lead = self.drive.now().wrapping_sub(self.cycle(now, 0));
        let is_in_step =
            lead <= 1 || self.drive.jammed_at().is_some() && lead.wrapping_neg() < LATEST;
        fields.check("drive.hardware.offset", !self.is_in_charge || is_in_step);
    }
}

impl Record for Hardware {
    fn fields(&mut self, fields: &mut Fields) {
        self.drive.fields(fields, cpu_fields);
        fields.any("has_dos", &mut self.has_dos);
        fields.any("is_in_charge", &mut self.is_in_charge);
        fields.any("offset", &mut self.offset);
        fields.any("called_at", &mut self.called_at);
        // Only the tracks that differ from those in the drive, of which there are seldom any.
        let disk = self.drive.disk();
        let numbers = self.stored.differences(disk);
        let mut unstored: Vec<_> = numbers
            .map(|number| (number, self.stored.track(number)))
            .collect();
        fields.any("tracks_in_storage", &mut unstored);
        self.stored = disk.clone();
        for (number, track) in unstored {
            self.stored.set_track(number, track);
        }
        fields.any("next_check", &mut self.next_check);
        fields.any("disk_changed_at", &mut self.disk_changed_at);
        fields.any("reads", &mut self.reads);
        fields.any("is_awaited", &mut self.is_awaited);
        fields.any("missing_routine", &mut self.missing_routine);
    }
}
