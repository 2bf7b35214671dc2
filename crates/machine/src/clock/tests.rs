//! The safety net: running lazily equals stepping with every chip caught up on every cycle.

use fastrand::Rng;

use crate::{C64, Config, Cycle, Key, Model, Roms, Standard};

const PROGRAM: u16 = 0xc100;
const PROGRAM_SIZE: usize = 0xc00;
const HANDLER: u16 = 0xcf00;
/// Sums everything that the program reads, so that one wrong byte spoils the final state.
const CHECKSUM: u8 = 0x02;
const CYCLES: Cycle = 70_000;

const ADC_ZERO_PAGE: u8 = 0x65;
const ANE: u8 = 0x8b;
const BNE: u8 = 0xd0;
const BRK: u8 = 0x00;
const CLI: u8 = 0x58;
const DEX: u8 = 0xca;
const INC: u8 = 0xee;
const INC_X: u8 = 0xfe;
const JMP: u8 = 0x4c;
const LDA: u8 = 0xad;
const LDA_IMMEDIATE: u8 = 0xa9;
const LDA_X: u8 = 0xbd;
const LDX_IMMEDIATE: u8 = 0xa2;
const PHA: u8 = 0x48;
const PLA: u8 = 0x68;
const RTI: u8 = 0x40;
const SEI: u8 = 0x78;
const SHY_X: u8 = 0x9c;
const STA: u8 = 0x8d;
const STA_X: u8 = 0x9d;
const STA_ZERO_PAGE: u8 = 0x85;

/// A chip register, or memory that may be on show.
fn target(rng: &mut Rng) -> u16 {
    match rng.u8(..20) {
        0..=4 => rng.u16(0xd000..0xd030),
        5..=6 => [
            0xd011, 0xd012, 0xd015, 0xd016, 0xd018, 0xd019, 0xd01a, 0xd01e, 0xd01f,
        ][rng.usize(..9)],
        7..=9 => rng.u16(0xdc00..0xdc10),
        10..=11 => rng.u16(0xdd00..0xdd10),
        12..=13 => rng.u16(0xd400..0xd41d),
        14 => rng.u16(0xd800..0xdc00),
        15 => [0xde00, 0x3fff, 0x39ff, 0x7fff, 0xbfff, 0x07f8, 0x07ff][rng.usize(..7)],
        16 => rng.u16(0x0003..0x0100),
        _ => rng.u16(0x0200..0xbe00),
    }
}

fn instructions(rng: &mut Rng) -> Vec<u8> {
    let [low, high] = target(rng).to_le_bytes();
    // Small values make timers that underflow while the test lasts.
    let value = if rng.u8(..3) == 0 {
        rng.u8(..4)
    } else {
        rng.u8(..)
    };
    let sum = [ADC_ZERO_PAGE, CHECKSUM, STA_ZERO_PAGE, CHECKSUM];
    match rng.u8(..20) {
        0..=8 => vec![LDA_IMMEDIATE, value, STA, low, high],
        9..=11 => [&[LDA, low, high][..], &sum].concat(),
        12 => [&[LDX_IMMEDIATE, value, LDA_X, low, high][..], &sum].concat(),
        13 => vec![INC, low, high],
        14 => vec![LDX_IMMEDIATE, 0, INC_X, low, high],
        15 => vec![
            LDX_IMMEDIATE,
            value % 32 + 1,
            STA_X,
            low,
            high,
            DEX,
            BNE,
            -6_i8 as u8,
        ],
        16..=17 => vec![LDX_IMMEDIATE, value % 128 + 1, DEX, BNE, -3_i8 as u8],
        18 => vec![if rng.bool() { CLI } else { SEI }],
        _ => vec![
            LDA_IMMEDIATE,
            value,
            STA_ZERO_PAGE,
            1,
            STA,
            low,
            high,
            LDA_IMMEDIATE,
            value | 5,
            STA_ZERO_PAGE,
            1,
        ],
    }
}

/// Code that seldom touches a chip and never enables a sprite, so that the CPU coasts, and that
/// meets stalls with runs of one, two and three writes.
fn quiet_instructions(rng: &mut Rng) -> Vec<u8> {
    let [low, high] = match rng.u8(..12) {
        0 => rng.u16(0x0400..0x0800),
        1 => rng.u16(0xd800..0xdc00),
        2 => rng.u16(0x2000..0x4000),
        3 => [0xd011, 0xd012, 0xd018, 0xd01a, 0xdc04, 0xdc0d, 0xdc0e][rng.usize(..7)],
        _ => rng.u16(0x4000..0x8000),
    }
    .to_le_bytes();
    let access = match rng.u8(..3) {
        0 => vec![
            LDA,
            low,
            high,
            ADC_ZERO_PAGE,
            CHECKSUM,
            STA_ZERO_PAGE,
            CHECKSUM,
        ],
        _ => vec![LDA_IMMEDIATE, rng.u8(..), STA, low, high],
    };
    let body: &[u8] = match rng.u8(..12) {
        0 => &[SHY_X, 0x00, 0x40],
        1 => &[LDA_IMMEDIATE, 0, ANE, 0xff, STA_X, 0x00, 0x41],
        2 => &[BRK, 0],
        3 => &[CLI, SEI],
        4..=7 => &[PHA, PLA],
        _ => &[INC, CHECKSUM, 0],
    };
    let back = -3 - body.len() as i8;
    [
        &access,
        &[LDX_IMMEDIATE, rng.u8(..)][..],
        body,
        &[DEX, BNE, back as u8],
    ]
    .concat()
}

fn random_machine(rng: &mut Rng) -> C64 {
    let instructions = if rng.u8(..3) == 0 {
        quiet_instructions
    } else {
        instructions
    };
    let mut ram = vec![0; 0x1_0000];
    let mut roms = Roms {
        kernal: [0; _],
        basic: [0; _],
        chargen: [0; _],
    };
    rng.fill(&mut ram);
    rng.fill(&mut roms.chargen);
    let vectors = [HANDLER, PROGRAM, HANDLER].map(u16::to_le_bytes).concat();
    ram[0xfffa..].copy_from_slice(&vectors);
    roms.kernal[0x1ffa..].copy_from_slice(&vectors);

    let mut program = vec![
        LDA_IMMEDIATE,
        0x37,
        STA_ZERO_PAGE,
        1,
        LDA_IMMEDIATE,
        0x2f,
        STA_ZERO_PAGE,
        0,
    ];
    let length = rng.usize(0x40..PROGRAM_SIZE);
    while program.len() < length {
        program.extend(instructions(rng));
    }
    program.push(JMP);
    program.extend(PROGRAM.to_le_bytes());
    let handler = [
        PHA, INC, 0x19, 0xd0, LDA, 0x0d, 0xdc, LDA, 0x0d, 0xdd, INC, CHECKSUM, 0, PLA, RTI,
    ];

    let model = if rng.bool() { Model::C64 } else { Model::C64c };
    let standard = if rng.bool() {
        Standard::Pal
    } else {
        Standard::Ntsc
    };
    let mut c64 = C64::new(Config { model, standard }, roms);
    c64.write_ram(0, &ram);
    c64.write_ram(PROGRAM, &program);
    c64.write_ram(HANDLER, &handler);
    c64.connect_drive();
    c64.poke(0xd011, 0x1b);
    c64.set_key(Key::ALL[rng.usize(..64)], true);
    c64.set_drawing(true);
    c64.set_sample_rate(Some(48_000));
    c64
}

fn step_eagerly_until(c64: &mut C64, end: Cycle) {
    let clock = &mut c64.clock;
    loop {
        clock.board.schedule = Default::default();
        clock.board.catch_up();
        clock.drive_pins();
        if clock.board.now == end {
            return;
        }
        clock.step();
    }
}

fn samples(c64: &mut C64) -> Vec<i16> {
    let mut samples = Vec::new();
    c64.take_samples(&mut samples);
    samples
}

fn assert_same_state(left: &C64, right: &C64, seed: u64) {
    let ([left, right], now) = ([&left.clock, &right.clock], left.now());
    assert_eq!(left.cpu, right.cpu, "seed {seed}, cycle {now}");
    assert!(
        left.board.memory == right.board.memory,
        "memory, seed {seed}, cycle {now}"
    );
    let [left, right] = [&left.board.chips, &right.board.chips];
    assert_eq!(left.cias, right.cias, "seed {seed}, cycle {now}");
    assert!(left == right, "chips, seed {seed}, cycle {now}");
}

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("BREADBIN_SEEDS").map_or(60, |count| count.parse().expect("a number of seeds"))
}

#[test]
fn lazy_running_equals_eager_stepping() {
    for seed in seeds() {
        let mut rng = Rng::with_seed(seed);
        let mut lazy = random_machine(&mut rng);
        lazy.set_drawing(seed % 4 != 0);
        let mut eager = lazy.clone();
        while lazy.now() < CYCLES {
            let end = lazy.now() + rng.u64(1..30_000);
            while lazy.now() < end {
                lazy.run_until(end);
            }
            step_eagerly_until(&mut eager, end);
            assert_same_state(&lazy, &eager, seed);
            assert!(lazy.frame() == eager.frame(), "picture, seed {seed}");
            assert!(
                samples(&mut lazy) == samples(&mut eager),
                "sound, seed {seed}"
            );
        }
    }
}

#[test]
fn a_program_cannot_tell_whether_it_is_seen_and_heard() {
    for seed in seeds() {
        let mut seen = random_machine(&mut Rng::with_seed(seed));
        let mut unseen = seen.clone();
        unseen.set_drawing(false);
        unseen.set_sample_rate(None);
        for c64 in [&mut seen, &mut unseen] {
            while c64.now() < CYCLES {
                c64.run_until(CYCLES);
            }
        }
        assert_eq!(seen.registers(), unseen.registers(), "seed {seed}");
        assert!(
            (0..=u16::MAX).all(|address| seen.peek(address) == unseen.peek(address)),
            "seed {seed}"
        );
    }
}

#[test]
fn a_state_saved_at_any_cycle_continues_identically() {
    for seed in seeds() {
        let mut rng = Rng::with_seed(seed);
        let mut original = random_machine(&mut rng);
        let mut restored = original.clone();
        original.run_until(rng.u64(..CYCLES / 4));
        restored.restore(postcard::from_bytes(&postcard::to_stdvec(&original).unwrap()).unwrap());
        for c64 in [&mut original, &mut restored] {
            while c64.now() < CYCLES {
                c64.run_until(CYCLES);
            }
        }
        assert_same_state(&original, &restored, seed);
        assert!(original.frame() == restored.frame(), "picture, seed {seed}");
    }
}
