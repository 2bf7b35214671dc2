//! One joystick, which plugs itself into whichever port the running program reads.

use breadbin_machine::{C64, ControlPort, Cycle, Joystick};

use crate::runner::addresses::KERNAL_START;
use crate::runner::{Event, Input, Runner};

const PORT_A: u16 = 0xdc00;
const PORT_B: u16 = 0xdc01;
/// The opcode of `LDA (pointer),Y`, which is two bytes long.
const LOAD_THROUGH_POINTER: u8 = 0xb1;
const BANKING: u16 = 0x01;
const KERNAL_BANKED_IN: u8 = 0x02;
/// The line of port A on which the cursor keys are scanned.
const CURSOR_KEY_LINE: u8 = 0x01;
/// An indexed store or a read-modify-write reads its target within this many cycles before writing it.
const READ_BEFORE_WRITE: Cycle = 2;
/// A polling loop says all that it has to within this many reads, so later ones in the frame go unwatched.
const READS_PER_FRAME: u32 = 64;
/// A tap lasts from the first of these counts of frames to the second, or until the program has seen it.
const TAP_FRAMES: (u32, u32) = (3, 50);

/// What the program has been seen to read, weakest evidence first.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Eq, Ord)]
enum Reads {
    #[default]
    Nothing,
    /// Port B with some keys selected: joystick 1, unless it scans the rest too.
    ProbablyPortOne,
    Keyboard,
    PortOne,
    PortTwo,
}

/// The user's choice of port.
#[derive(Clone, Copy, Default, PartialEq)]
enum Choice {
    #[default]
    Automatic,
    Fixed(Option<ControlPort>),
}

#[derive(Default)]
pub struct Stick {
    choice: Choice,
    reads: Reads,
    reads_in_frame: u32,
    /// A read of port A that may yet prove to be part of a write.
    unconfirmed_read: Option<Cycle>,
    keys: Joystick,
    gamepad: Joystick,
    /// Switches that stay closed after a tap, and for how many frames they have.
    tapped: (Joystick, u32),
    /// What the machine's ports hold.
    plugged: Option<(ControlPort, Joystick)>,
}

/// Combines two joysticks switch by switch.
fn combine(a: Joystick, b: Joystick, rule: fn(bool, bool) -> bool) -> Joystick {
    Joystick {
        up: rule(a.up, b.up),
        down: rule(a.down, b.down),
        left: rule(a.left, b.left),
        right: rule(a.right, b.right),
        fire: rule(a.fire, b.fire),
    }
}

/// The switches that are closed in either.
pub fn either(a: Joystick, b: Joystick) -> Joystick {
    combine(a, b, |a, b| a || b)
}

/// The switches that are closed in the first only.
fn without(a: Joystick, b: Joystick) -> Joystick {
    combine(a, b, |a, b| a && !b)
}

impl Stick {
    /// The port that the arrow keys work, if they are a joystick at all.
    pub fn port(&self) -> Option<ControlPort> {
        match (self.choice, self.reads) {
            (Choice::Fixed(port), _) => port,
            (_, Reads::Nothing | Reads::Keyboard) => None,
            (_, Reads::ProbablyPortOne | Reads::PortOne) => Some(ControlPort::One),
            (_, Reads::PortTwo) => Some(ControlPort::Two),
        }
    }

    /// Moves on to the next choice of port, and describes it.
    pub fn choose_next_port(&mut self) -> &'static str {
        let (choice, description) = match self.choice {
            Choice::Automatic => (Choice::Fixed(Some(ControlPort::One)), "Joystick in port 1"),
            Choice::Fixed(Some(ControlPort::One)) => {
                (Choice::Fixed(Some(ControlPort::Two)), "Joystick in port 2")
            }
            Choice::Fixed(Some(ControlPort::Two)) => {
                (Choice::Fixed(None), "Arrows are always cursor keys")
            }
            Choice::Fixed(None) => (Choice::Automatic, "Joystick in whichever port is read"),
        };
        self.choice = choice;
        description
    }

    /// Keys close these switches.
    pub fn push(&mut self, switches: Joystick) {
        self.keys = either(self.keys, switches);
        self.note_tap(switches);
    }

    /// Keys open these switches.
    pub fn let_go(&mut self, switches: Joystick) {
        self.keys = without(self.keys, switches);
    }

    /// A gamepad now closes these switches.
    #[cfg(feature = "desktop")]
    pub fn set_gamepad(&mut self, switches: Joystick) {
        self.note_tap(without(switches, self.gamepad));
        self.gamepad = switches;
    }

    pub fn release_keys(&mut self) {
        self.keys = Joystick::default();
    }

    /// The machine's own joysticks have been centred.
    pub fn unplug(&mut self) {
        self.plugged = None;
    }

    /// Another program runs from here on.
    pub fn forget_program(&mut self) {
        (self.reads, self.unconfirmed_read) = (Reads::Nothing, None);
    }

    fn note_tap(&mut self, switches: Joystick) {
        if switches != Joystick::default() {
            // No stick goes both ways at once, so a tap ends an earlier one the other way.
            let Joystick {
                up,
                down,
                left,
                right,
                ..
            } = switches;
            let opposite = Joystick {
                up: down,
                down: up,
                left: right,
                right: left,
                fire: false,
            };
            self.tapped = (either(without(self.tapped.0, opposite), switches), 0);
        }
    }

    /// Gets ready for a frame, and gives the changes to make at its start.
    pub fn start_frame(&mut self, runner: &mut Runner) -> Vec<Input> {
        self.confirm_read(runner.c64.now());
        let (shortest, longest) = TAP_FRAMES;
        if self.tapped.1
            >= if self.reads_in_frame > 0 {
                shortest
            } else {
                longest
            }
        {
            self.tapped.0 = Joystick::default();
        }
        self.tapped.1 = self.tapped.1.saturating_add(1);
        self.reads_in_frame = 0;
        [PORT_A, PORT_B]
            .into_iter()
            .for_each(|port| runner.c64.watch_reads(port));
        runner.c64.watch_writes(PORT_A);

        let switches = either(either(self.keys, self.gamepad), self.tapped.0);
        let wanted = (switches != Joystick::default())
            .then(|| (self.port().unwrap_or(ControlPort::Two), switches));
        let before = std::mem::replace(&mut self.plugged, wanted);
        let centred = before.filter(|&(port, _)| wanted.is_none_or(|(other, _)| other != port));
        let changes = [
            centred.map(|(port, _)| (port, Joystick::default())),
            wanted.filter(|_| wanted != before),
        ];
        changes
            .into_iter()
            .flatten()
            .map(|(port, switches)| Input::Joystick(port, switches))
            .collect()
    }

    /// Learns from what the machine does.
    pub fn observe(&mut self, runner: &mut Runner, event: Event) {
        let now = runner.c64.now();
        match event {
            Event::Prompt => self.forget_program(),
            Event::Write {
                address: PORT_A, ..
            } => {
                self.confirm_read(now);
                self.unconfirmed_read = None;
            }
            Event::Read(address) if read_by_program(&runner.c64) => {
                self.confirm_read(now);
                match address {
                    PORT_A => self.unconfirmed_read = Some(now),
                    _ => self.note_read(port_b_reading(runner)),
                }
                if self.reads_in_frame >= READS_PER_FRAME {
                    [PORT_A, PORT_B]
                        .into_iter()
                        .for_each(|port| runner.c64.unwatch_reads(port));
                }
            }
            _ => {}
        }
    }

    fn confirm_read(&mut self, now: Cycle) {
        if self
            .unconfirmed_read
            .take_if(|at| now > *at + READ_BEFORE_WRITE)
            .is_some()
        {
            self.note_read(Reads::PortTwo);
        }
    }

    fn note_read(&mut self, reads: Reads) {
        self.reads = self.reads.max(reads);
        self.reads_in_frame += 1;
    }
}

/// Whether a read is the program's own and not the KERNAL's keyboard scan.
fn read_by_program(c64: &C64) -> bool {
    let pc = c64.registers().pc;
    let in_kernal = pc >= KERNAL_START && c64.peek(BANKING) & KERNAL_BANKED_IN != 0;
    // Part of BASIC lies in the KERNAL's ROM, but PEEK and WAIT read through a pointer, as no scan does.
    !in_kernal || c64.peek(pc - 2) == LOAD_THROUGH_POINTER
}

fn port_b_reading(runner: &Runner) -> Reads {
    match runner.c64.peek_io(PORT_A) {
        0xff => Reads::PortOne,
        selected if selected & CURSOR_KEY_LINE == 0 => Reads::Keyboard,
        _ => Reads::ProbablyPortOne,
    }
}

#[cfg(all(test, feature = "desktop"))]
mod tests {
    use breadbin_machine::Config;

    use super::*;

    /// The port that a gamepad ends up in while this machine code runs.
    fn port_for(code: &[u8]) -> Option<ControlPort> {
        let mut runner = Runner::new(C64::new(Config::default(), crate::free_roms()));
        runner.boot(0).unwrap();
        let jump_back = [0x4c, 0x00, 0xc0];
        runner.load(&[&[0x00, 0xc0], code, &jump_back].concat());
        runner.type_keys(b"SYS 49152\r");
        let mut stick = Stick::default();
        for frame in 0..10 {
            stick.set_gamepad(Joystick {
                fire: frame == 9,
                ..Joystick::default()
            });
            let (start, end) = (runner.c64.now(), runner.c64.next_frame());
            stick
                .start_frame(&mut runner)
                .into_iter()
                .for_each(|input| runner.schedule(start, input));
            while let Some(event) = runner.next_event(end) {
                stick.observe(&mut runner, event);
            }
        }
        assert_eq!(
            stick.plugged.map(|(port, _)| port),
            stick.port().or(Some(ControlPort::Two))
        );
        stick.port()
    }

    #[test]
    fn the_port_is_the_one_that_is_really_read() {
        const READ_A: [u8; 3] = [0xad, 0x00, 0xdc];
        const READ_B: [u8; 3] = [0xad, 0x01, 0xdc];
        const ROTATE_A: [u8; 3] = [0x2e, 0x00, 0xdc];
        let select = |lines| [0xa9, lines, 0x8d, 0x00, 0xdc];
        assert_eq!(port_for(&[]), None);
        assert_eq!(port_for(&READ_A), Some(ControlPort::Two));
        assert_eq!(port_for(&READ_B), Some(ControlPort::One));
        assert_eq!(port_for(&[READ_B, READ_A].concat()), Some(ControlPort::Two));
        let keyboard_scan = [&select(0xfe)[..], &READ_B, &ROTATE_A, &READ_B].concat();
        assert_eq!(port_for(&keyboard_scan), None);
        assert_eq!(
            port_for(&[&keyboard_scan[..], &select(0xff), &READ_B].concat()),
            Some(ControlPort::One)
        );
    }
}
