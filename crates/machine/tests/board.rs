//! Small machine-code programs that show how the board is wired.

use breadbin_machine::{C64, Config, ControlPort, Joystick, Roms, Stop};

const PROGRAM: u16 = 0x0200;
const HANDLER: u16 = 0x0300;
const BASIC_BYTE: u8 = 0xba;
const CHARGEN_BYTE: u8 = 0xc4;
const KERNAL_BYTE: u8 = 0xee;
const FRAME: u64 = 63 * 312;

const CLI: u8 = 0x58;
const INC: u8 = 0xe6;
const JAM: u8 = 0x02;
const JMP: u8 = 0x4c;
const JSR: u8 = 0x20;
const RTI: u8 = 0x40;
const RTS: u8 = 0x60;

fn absolute(opcode: u8, address: u16) -> Vec<u8> {
    [&[opcode][..], &address.to_le_bytes()].concat()
}

/// `LDA #value`, `STA address`
fn store(address: u16, value: u8) -> Vec<u8> {
    [vec![0xa9, value], absolute(0x8d, address)].concat()
}

/// `LDA from`, `STA to`
fn copy(from: u16, to: u16) -> Vec<u8> {
    [absolute(0xad, from), absolute(0x8d, to)].concat()
}

/// A machine that runs `program` and then loops. Its interrupt handler counts in address 2.
fn machine(program: &[Vec<u8>]) -> C64 {
    let mut roms = Roms {
        kernal: [KERNAL_BYTE; _],
        basic: [BASIC_BYTE; _],
        chargen: [CHARGEN_BYTE; _],
    };
    roms.kernal[0x1ffa..]
        .copy_from_slice(&[HANDLER, PROGRAM, HANDLER].map(u16::to_le_bytes).concat());
    let mut program = program.concat();
    program.extend(absolute(JMP, PROGRAM + program.len() as u16));

    let mut c64 = C64::new(Config::default(), roms);
    c64.write_ram(PROGRAM, &program);
    c64.write_ram(
        HANDLER,
        &[vec![INC, 2], absolute(0xad, 0xdc0d), vec![RTI]].concat(),
    );
    c64.write_ram(2, &[0]);
    c64
}

#[test]
fn ram_wakes_in_stripes() {
    let c64 = machine(&[]);
    assert_eq!(
        c64.ram()[0x2000..0x2008],
        [0, 0, 0xff, 0xff, 0xff, 0xff, 0, 0]
    );
    assert_eq!(
        c64.ram()[0x4000..0x4008],
        [0xff, 0xff, 0, 0, 0, 0, 0xff, 0xff]
    );
}

#[test]
fn writes_fall_through_rom_and_banking_acts_at_once() {
    let mut c64 = machine(&[
        store(0xa000, 7),
        copy(0xa000, 0x10),
        store(1, 0x32),
        store(0, 0x2f),
        copy(0xa000, 0x11),
        copy(0xd000, 0x12),
        copy(0xe000, 0x13),
    ]);
    c64.run_until(FRAME);
    assert_eq!(
        c64.ram()[0x10..0x14],
        [BASIC_BYTE, 7, CHARGEN_BYTE, KERNAL_BYTE]
    );
    assert_eq!(c64.peek(0xa000), 7);
    assert!(!c64.is_io_banked_in());
}

#[test]
fn open_io_and_the_top_of_colour_ram_read_the_vics_idle_fetch() {
    // Each read falls in the same cycle of a line, one in which the VIC-II has nothing to fetch.
    for (address, expected) in [(0xde00, 0xa5), (0xd800, 0xa3)] {
        let mut c64 = machine(&[
            store(0x3fff, 0xa5),
            store(0xd800, 0x73),
            copy(address, 0x10),
        ]);
        c64.run_until(FRAME);
        assert_eq!(c64.ram()[0x10], expected);
    }
}

#[test]
fn the_ram_under_the_port_takes_the_vics_fetch() {
    let mut c64 = machine(&[store(0x3fff, 0xa5), store(0x10, 0), store(1, 0x37)]);
    c64.run_until(FRAME);
    assert_eq!(c64.ram()[1], 0xa5);
}

#[test]
fn code_runs_from_chip_registers() {
    let sprite_positions = [INC, 0x10, RTS].into_iter().zip(0xd000..);
    let mut program: Vec<_> = sprite_positions
        .map(|(byte, address)| store(address, byte))
        .collect();
    program.extend([store(0x10, 41), absolute(JSR, 0xd000)]);
    let mut c64 = machine(&program);
    c64.run_until(FRAME);
    assert_eq!(c64.ram()[0x10], 42);
}

#[test]
fn a_watch_fires_once_for_each_execution_whatever_interrupts_it() {
    const LOOP: u16 = 0x0400;
    let timer = [
        store(0xdc04, 100),
        store(0xdc05, 0),
        store(0xdc0d, 0x81),
        store(0xdc0e, 0x11),
    ]
    .concat();
    let mut c64 = machine(&[
        timer,
        store(0xd011, 0x1b),
        store(0x10, 0),
        vec![CLI],
        absolute(JMP, LOOP),
    ]);
    c64.write_ram(LOOP, &[vec![INC, 0x10], absolute(JMP, LOOP)].concat());
    c64.watch(LOOP);
    for turn in 0..5000_u32 {
        assert_eq!(c64.run_until(u64::MAX), Stop::Watch(LOOP));
        assert_eq!(c64.ram()[0x10], turn as u8);
    }
    assert_ne!(c64.ram()[2], 0);
}

#[test]
fn watched_writes_and_reads_stop_the_run_just_after() {
    let mut c64 = machine(&[store(0xd7ff, 9), copy(0xdc00, 0x10)]);
    c64.set_joystick(
        ControlPort::Two,
        Joystick {
            fire: true,
            ..Joystick::default()
        },
    );
    c64.watch_writes(0xd7ff);
    c64.watch_writes(0x10);
    c64.watch_reads(0xdc00);
    let stops = [(); 4].map(|()| (c64.run_until(100), c64.now()));
    let expected = [
        (
            Stop::Write {
                address: 0xd7ff,
                value: 9,
            },
            13,
        ),
        (Stop::Read { address: 0xdc00 }, 17),
        (
            Stop::Write {
                address: 0x10,
                value: 0xef,
            },
            21,
        ),
        (Stop::Reached, 100),
    ];
    assert_eq!(stops, expected);
}

#[test]
fn restore_gives_one_nmi() {
    let mut c64 = machine(&[]);
    for presses in 1..=2 {
        c64.run_until(c64.now() + 100);
        c64.press_restore();
        c64.run_until(c64.now() + FRAME);
        assert_eq!(c64.ram()[2], presses);
    }
}

#[test]
fn a_jam_is_reported_once_and_a_reset_ends_it() {
    let mut c64 = machine(&[vec![INC, 2, JAM]]);
    assert_eq!(
        [c64.run_until(FRAME), c64.run_until(FRAME)],
        [Stop::Jammed, Stop::Reached]
    );
    c64.reset();
    assert_eq!(c64.run_until(2 * FRAME), Stop::Jammed);
    assert_eq!(c64.ram()[2], 2);
}
