//! The hardware, seen from small programs; and the safety net: running lazily equals ticking.

use breadbin_media::d64::D64;
use breadbin_media::gcr::{Disk, Track, Zone, half_track};
use fastrand::Rng;

use super::*;

const PROGRAM: u16 = 0xc000;
const HANDLER: u16 = 0xf000;
const TURN: Cycle = 200_000;

const DISK_PORT: u16 = 0x1c00;
const DISK_DIRECTION: u16 = 0x1c02;
const HEAD_DIRECTION: u16 = 0x1c03;
const HEAD_CONTROL: u16 = 0x1c0c;
const READING: u8 = 0xee;
const WRITING: u8 = 0xce;
const TIMER_1: u16 = 0x1804;
const TIMER_2: u16 = 0x1808;
const MODES: u16 = 0x180b;
const FLAGS: u16 = 0x180d;

const ADC_ZERO_PAGE: u8 = 0x65;
const BIT: u8 = 0x2c;
const BNE: u8 = 0xd0;
const BVC: u8 = 0x50;
const CLI: u8 = 0x58;
const CLV: u8 = 0xb8;
const DEX: u8 = 0xca;
const INC: u8 = 0xee;
const INC_ZERO_PAGE: u8 = 0xe6;
const JMP: u8 = 0x4c;
const LDA: u8 = 0xad;
const LDA_IMMEDIATE: u8 = 0xa9;
const LDX_IMMEDIATE: u8 = 0xa2;
const PHP: u8 = 0x08;
const PLA: u8 = 0x68;
const RTI: u8 = 0x40;
const SEI: u8 = 0x78;
const STA: u8 = 0x8d;
const STA_ZERO_PAGE: u8 = 0x85;

/// A drive that runs `program` over and over, with a formatted disk turning under its head on track 18.
fn drive_running(program: &[u8]) -> Vic1541 {
    let mut rom = [0; _];
    let mut put = |address: u16, bytes: &[u8]| {
        rom[usize::from(address - PROGRAM)..][..bytes.len()].copy_from_slice(bytes);
    };
    put(PROGRAM, &[program, &[JMP], &PROGRAM.to_le_bytes()].concat());
    // It counts its calls, and acknowledges both timers 1 and both CA1s.
    let handler = [
        [BIT, 0x04, 0x18],
        [BIT, 0x04, 0x1c],
        [BIT, 0x01, 0x18],
        [BIT, 0x01, 0x1c],
    ];
    put(
        HANDLER,
        &[handler.as_flattened(), &[INC_ZERO_PAGE, 1, RTI]].concat(),
    );
    put(
        0xfffc,
        [PROGRAM, HANDLER].map(u16::to_le_bytes).as_flattened(),
    );
    let mut drive = Vic1541::new(&rom);
    drive.set_disk(Disk::from(&D64::blank(b"TEST", *b"01")));
    drive.write(DISK_DIRECTION, 0x6f);
    drive.write(HEAD_CONTROL, READING);
    drive.place_head(18);
    drive
}

fn run_for(drive: &mut Vic1541, cycles: Cycle) {
    drive.run_until(drive.now() + cycles);
    drive.catch_up();
}

/// The values of a register over the next cycles.
fn watch<const CYCLES: usize>(drive: &mut Vic1541, address: u16) -> [u8; CYCLES] {
    std::array::from_fn(|_| {
        drive.tick();
        drive.read(address)
    })
}

#[test]
fn timer_1_passes_through_ff_before_it_reloads_and_interrupts_once() {
    let mut drive = drive_running(&[]);
    drive.write(TIMER_1, 2);
    drive.write(TIMER_1 + 1, 0);
    assert_eq!(
        watch(&mut drive.clone(), TIMER_1),
        [2, 1, 0, 0xff, 2, 1, 0, 0xff]
    );
    assert_eq!(watch(&mut drive, FLAGS), [0, 0, 0, 0x40]);
    drive.read(TIMER_1);
    assert_eq!(watch(&mut drive, FLAGS), [0; 8]);
}

#[test]
fn timer_2_rolls_over_and_stands_still_when_it_counts_pulses() {
    let mut drive = drive_running(&[]);
    drive.write(TIMER_2, 1);
    drive.write(TIMER_2 + 1, 0);
    assert_eq!(watch(&mut drive, TIMER_2), [1, 0, 0xff, 0xfe]);
    drive.write(MODES, 0x20);
    assert_eq!(watch(&mut drive, TIMER_2), [0xfd; 3]);
}

#[test]
fn each_zone_gives_its_own_number_of_bytes_in_a_turn() {
    const COUNT: [u8; 9] = [BVC, 0xfe, CLV, INC_ZERO_PAGE, 2, BNE, 2, INC_ZERO_PAGE, 3];
    for (track, bytes) in [(1, 7692), (18, 7142), (25, 6666), (35, 6250)] {
        let (mut drive, mut disk) = (drive_running(&COUNT), Disk::default());
        disk.set_track(
            half_track(track),
            Track::new(&vec![0x55; Zone::of(track).track_size()]).unwrap(),
        );
        drive.set_disk(disk);
        drive.place_head(track);
        run_for(&mut drive, TURN + 20);
        assert_eq!(drive.ram()[2..4], u16::to_le_bytes(bytes));
    }
}

/// Which half track the head is on, as shown by where it writes.
fn head_position(mut drive: Vic1541) -> usize {
    run_for(&mut drive, 20_000);
    let before = drive.disk().clone();
    drive.write(HEAD_DIRECTION, 0xff);
    drive.write(HEAD_CONTROL, WRITING);
    run_for(&mut drive, 1_000);
    drive
        .disk()
        .differences(&before)
        .next()
        .expect("a written track")
}

#[test]
fn the_head_follows_the_coils_only_as_fast_as_its_mass_allows() {
    let after = |steps: &[(u8, Cycle)]| {
        let mut drive = drive_running(&[]);
        for &(step, wait) in steps {
            let port = drive.read(DISK_PORT);
            drive.write(DISK_PORT, port & !3 | port.wrapping_add(step) & 3);
            run_for(&mut drive, wait);
        }
        head_position(drive)
    };
    let (start, inward, outward) = (half_track(18), 1, 3);
    assert_eq!(after(&[(inward, 2_000); 3]), start + 3);
    assert_eq!(after(&[(outward, 10), (outward, 2_000)]), start - 2);
    assert_eq!(after(&[(inward, 300); 4]), start);
    assert_eq!(after(&[(2, 2_000)]), start);
    assert_eq!(after(&[(outward, 2_000); 42]), 0);
}

#[test]
fn a_covered_notch_stops_the_head_from_writing() {
    let mut drive = drive_running(&[]);
    let mut disk = drive.disk().clone();
    disk.is_write_protected = true;
    drive.set_disk(disk.clone());
    drive.write(HEAD_CONTROL, WRITING);
    run_for(&mut drive, 1_000);
    assert!(*drive.disk() == disk && drive.read(DISK_PORT) & 0x10 == 0);
}

#[test]
fn a_call_is_answered_without_the_cpu() {
    let mut drive = drive_running(&[]);
    drive.write(0x1802, 0x1a);
    assert!(!drive.pulls().data);
    drive.set_computer(
        Pulls {
            attention: true,
            ..Pulls::default()
        },
        0,
    );
    drive.catch_up();
    assert!(drive.pulls().data);
    drive.write(0x1800, 0x10);
    assert!(!drive.pulls().data);
}

fn random_instructions(rng: &mut Rng) -> Vec<u8> {
    let via = *rng
        .choice(&[0x1800, 0x1c00, 0x1c00, 0x3800, 0x0800])
        .unwrap();
    let [low, high] = (via + rng.u16(..16)).to_le_bytes();
    // Small values make timers that underflow while the test lasts.
    let value = if rng.bool() { rng.u8(..4) } else { rng.u8(..) };
    let sum = [ADC_ZERO_PAGE, 0, STA_ZERO_PAGE, 0];
    let store =
        |address: u16, value| [&[LDA_IMMEDIATE, value, STA][..], &address.to_le_bytes()].concat();
    match rng.u8(..16) {
        0..=3 => vec![LDA_IMMEDIATE, value, STA, low, high],
        4..=6 => [&[LDA, low, high][..], &sum].concat(),
        7 => vec![INC, low, high],
        8 => vec![if rng.bool() { CLI } else { SEI }],
        9 => store(DISK_PORT, value | 0x04),
        10 => store(HEAD_CONTROL, if value % 4 == 0 { WRITING } else { READING }),
        11..=12 => [&[PHP, PLA, CLV, BVC, 0, LDA, 0x01, 0x1c][..], &sum].concat(),
        13 => [&[LDA, 0x00, 0x1c][..], &sum].concat(),
        14 => store(0x1800, value),
        _ => vec![LDX_IMMEDIATE, rng.u8(..), DEX, BNE, -3_i8 as u8],
    }
}

fn saved_and_loaded(drive: &Vic1541) -> Vic1541 {
    let bytes = breadbin_state::save(|state| {
        state.section("drive", 1, |fields| drive.clone().fields(fields, |_, _| {}));
    });
    let mut loaded = Vic1541::new(&[0; _]);
    breadbin_state::load(&bytes, |state| {
        state.section("drive", 1, |fields| loaded.fields(fields, |_, _| {}));
    })
    .unwrap();
    loaded.cpu = drive.cpu.clone();
    loaded
}

#[test]
fn lazy_running_equals_ticking_even_through_save_states() {
    let seeds = std::env::var("BREADBIN_SEEDS")
        .map_or(60, |count| count.parse().expect("a number of seeds"));
    for seed in 0..seeds {
        let mut rng = Rng::with_seed(seed);
        let program: Vec<_> = (0..rng.u8(10..))
            .flat_map(|_| random_instructions(&mut rng))
            .collect();
        let mut lazy = drive_running(&program);
        run_for(&mut lazy, rng.u64(..2 * TURN));
        let mut eager = lazy.clone();
        for _ in 0..12 {
            let computer = Pulls {
                attention: rng.bool(),
                clock: rng.bool(),
                data: rng.bool(),
            };
            let cycles = rng.u64(1..4_000);
            let change = lazy.now() + rng.u64(..=cycles);
            lazy.set_computer(computer, change);
            eager.set_computer(computer, change);
            let end = lazy.now() + cycles;
            for now in eager.now() + 1..=end {
                eager.tick();
                if rng.u8(..16) == 0 && seed.is_multiple_of(2) {
                    lazy.settle_lines(now);
                    eager.board.follow_computer(now);
                    assert_eq!(lazy.pulls(), eager.pulls(), "seed {seed}");
                }
            }
            lazy.run_until(end);
            lazy.catch_up();
            eager.catch_up();
            assert_eq!(lazy.cpu, eager.cpu, "seed {seed}");
            assert_eq!(lazy.board.disk_via, eager.board.disk_via, "seed {seed}");
            assert!(lazy == eager, "seed {seed}");
            if rng.u8(..8) == 0 {
                lazy = saved_and_loaded(&lazy);
            }
        }
    }
}
