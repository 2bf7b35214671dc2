//! A program's use of Commodore's ROMs that the free firmware cannot serve, and what to tell the user.

use std::collections::BTreeSet;
use std::fmt;

use breadbin_basic::memory::current_line;
use breadbin_machine::{Cycle, StrayEntry, Transfer};
use breadbin_roms_free::{BASIC, ENTRY_POINTS, KERNAL, PATCHABLE};

use super::addresses::*;
use super::{Event, Runner};

/// An image of the free firmware, and its address.
type Image = (u16, &'static [u8; 0x2000]);
const BASIC_IMAGE: Image = (0xa000, BASIC);
const KERNAL_IMAGE: Image = (KERNAL_START, KERNAL);

/// SYS jumps through this.
const SYS_POINTER: u16 = 0x14;
const NMI_VECTOR: u16 = 0xfffa;
const IRQ_VECTOR: u16 = 0xfffe;
/// What BASIC leaves on the stack when it prints a character.
const BASIC_PRINTING: u16 = 0xab49;
const STACK: u16 = 0x100;
/// A program's code is taken for a copy of the firmware's if this many bytes are the same.
const COPIED_BYTES: usize = 8;
const PAGE: usize = 0x100;
/// RAM that differs from a ROM in more bytes than this holds something else.
const MOST_PATCHED_BYTES: usize = 0x800;
/// How often to look for a patch in a program that prints nothing.
const PATCH_PERIOD: Cycle = 1 << 20;

/// A program has used an address in Commodore's ROMs that the free firmware lacks.
///
/// As text, it is the whole message for the command line: [`cause`](Self::cause), then the flags to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MissingRom {
    /// The address.
    pub address: u16,
    /// What the program did with it.
    pub usage: RomUsage,
}

/// How a program used an address in a ROM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RomUsage {
    /// The JSR at this address called it.
    Call(u16),
    /// The JMP at this address went there.
    Jump(u16),
    /// The RTS or RTI at this address went there, though nothing had been called from there.
    Return(u16),
    /// The vector at this address led there.
    Vector(u16),
    /// A SYS called it, in this line unless it was typed at the prompt.
    Sys(Option<u16>),
    /// The code there was copied to this address, and run.
    Copy(u16),
    /// It was changed in a copy of the whole ROM, which is running.
    Patch,
    /// Code that was sent to the drive went there, in the drive's ROM.
    Drive,
}

impl MissingRom {
    /// Code in the drive has gone to `address`, which the drive's free firmware lacks.
    pub fn in_drive(address: u16) -> Self {
        Self {
            address,
            usage: RomUsage::Drive,
        }
    }

    /// Whether running on would execute the middle of some other routine. A patch may only have no effect.
    pub fn is_fatal(&self) -> bool {
        self.usage != RomUsage::Patch
    }

    /// What happened, for a view that has its own way to choose ROMs.
    pub fn cause(&self) -> String {
        let address = format!("${:04X}", self.address);
        let what = match self.usage {
            RomUsage::Call(from) => format!("the JSR at ${from:04X} calls {address}"),
            RomUsage::Jump(from) => format!("the JMP at ${from:04X} goes to {address}"),
            RomUsage::Return(from) => format!("the return at ${from:04X} goes to {address}"),
            RomUsage::Vector(at) => format!("the vector at ${at:04X} leads to {address}"),
            RomUsage::Sys(Some(line)) => format!("the SYS in line {line} calls {address}"),
            RomUsage::Sys(None) => format!("SYS calls {address}"),
            RomUsage::Copy(to) => format!("${to:04X} runs a copy of the code at {address}"),
            RomUsage::Patch => format!("the program patches the code at {address}"),
            RomUsage::Drive => format!("code in the drive goes to {address}"),
        };
        format!("{what}, a part of Commodore's ROMs that the free firmware lacks")
    }
}

impl fmt::Display for MissingRom {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let remedy = match self.usage {
            RomUsage::Drive => "If you own a 1541's ROM, give it with --dos.",
            _ => {
                "If you own them, give them with --kernal and --basic, \
                 or name their folder in BREADBIN_ROMS."
            }
        };
        write!(f, "{}.\n{remedy}", self.cause())
    }
}

/// What a runner remembers, so that a program which runs on is not reported again and again.
#[derive(Clone, Default)]
pub(super) struct RomWatch {
    is_free_firmware: bool,
    /// The addresses entered since BASIC was last at its prompt.
    entered: BTreeSet<u16>,
    patched: Option<u16>,
    /// A patch that was found together with another event.
    pub unreported: Option<MissingRom>,
}

/// Watching the free firmware.
impl Runner {
    /// Other ROMs go unwatched. So do those in a save state from another release, whose entry points are unknown.
    pub(super) fn guard_free_firmware(&mut self) {
        let roms = self.c64.roms();
        if roms.basic == *BASIC && roms.kernal == *KERNAL {
            self.rom_watch.is_free_firmware = true;
            self.c64.guard_firmware(ENTRY_POINTS);
        }
    }

    pub(super) fn report_stray_entry(&mut self, stray: StrayEntry) -> Option<Event> {
        let StrayEntry { transfer, from, to } = stray;
        if !self.rom_watch.entered.insert(to) {
            return None;
        }
        let (address, usage) = match transfer {
            Transfer::Call | Transfer::Jump if let Some(source) = self.source_of_copy(from) => {
                (source, RomUsage::Copy(from))
            }
            Transfer::Call => (to, RomUsage::Call(from)),
            Transfer::Jump => (to, RomUsage::Jump(from)),
            Transfer::Return => (to, RomUsage::Return(from)),
            Transfer::IndirectJump => match self.seen_word(from.wrapping_add(1)) {
                SYS_POINTER => (to, RomUsage::Sys(current_line(self.c64.ram()))),
                vector => (to, RomUsage::Vector(vector)),
            },
            Transfer::Interrupt if self.seen_word(IRQ_VECTOR) == to => {
                (to, RomUsage::Vector(IRQ_VECTOR))
            }
            Transfer::Interrupt => (to, RomUsage::Vector(NMI_VECTOR)),
        };
        Some(Event::MissingRom(MissingRom { address, usage }))
    }

    /// The firmware has reached a watched address, and so is running.
    pub(super) fn look_for_patch_at(&mut self, address: u16) {
        let caller = STACK + u16::from(self.c64.registers().s) + 1;
        if address == PROMPT {
            self.rom_watch.entered.clear();
        }
        match address {
            PROMPT | ERROR | BREAK => self.look_for_patch(&[BASIC_IMAGE, KERNAL_IMAGE]),
            CHROUT if self.word(caller) == BASIC_PRINTING => {
                self.look_for_patch(&[BASIC_IMAGE, KERNAL_IMAGE])
            }
            CHROUT | KEY_WAIT => self.look_for_patch(&[KERNAL_IMAGE]),
            _ => {}
        }
    }

    pub(super) fn next_look_for_patch(&self) -> Cycle {
        (self.c64.now() + 1).next_multiple_of(PATCH_PERIOD)
    }

    pub(super) fn look_for_patch_if_due(&mut self) {
        if self.c64.now().is_multiple_of(PATCH_PERIOD) {
            let pc = self.c64.registers().pc;
            for image @ (start, bytes) in [BASIC_IMAGE, KERNAL_IMAGE] {
                let offset = usize::from(pc.wrapping_sub(start));
                if bytes.get(offset) == Some(&self.c64.peek(pc)) {
                    self.look_for_patch(&[image]);
                }
            }
        }
    }

    fn look_for_patch(&mut self, images: &[Image]) {
        if self.rom_watch.is_free_firmware
            && let Some(address) = images.iter().find_map(|&image| self.first_patch(image))
            && self.rom_watch.patched.replace(address) != Some(address)
        {
            self.rom_watch.unreported = Some(MissingRom {
                address,
                usage: RomUsage::Patch,
            });
        }
    }

    /// The first byte of code that is changed, if the CPU sees a copy of this image in RAM.
    fn first_patch(&self, (start, image): Image) -> Option<u16> {
        let ram = self.c64.ram();
        // This is done for every character that is printed, and most programs leave the ROMs in place.
        if self.c64.peek(start) != ram[usize::from(start)] {
            return None;
        }
        let original = move |address: u16| image[usize::from(address - start)];
        let (copies, _) = ram[start.into()..].as_chunks::<PAGE>();
        let pages = copies.iter().zip(image.as_chunks::<PAGE>().0);
        let mut changed = (pages.zip((start..=u16::MAX).step_by(PAGE)))
            .filter(|((copy, page), _)| copy != page)
            .flat_map(|(_, first)| first..=first + (PAGE - 1) as u16)
            .filter(|&address| ram[usize::from(address)] != original(address));
        let first = changed.clone().next()?;
        if self.c64.peek(first) != ram[usize::from(first)]
            || changed.clone().nth(MOST_PATCHED_BYTES).is_some()
        {
            return None;
        }
        changed.find(|address| !PATCHABLE.iter().any(|bytes| bytes.contains(address)))
    }

    /// Where the firmware has the code that is at `address`, if that is a copy.
    fn source_of_copy(&self, address: u16) -> Option<u16> {
        const JUMP_SIZE: u16 = 3;
        // The copy may begin or end with this instruction.
        [0, COPIED_BYTES as u16 - JUMP_SIZE]
            .into_iter()
            .find_map(|before| {
                let first = address.wrapping_sub(before);
                let code: [u8; COPIED_BYTES] =
                    std::array::from_fn(|offset| self.c64.peek(first.wrapping_add(offset as u16)));
                [BASIC_IMAGE, KERNAL_IMAGE]
                    .into_iter()
                    .find_map(|(start, image)| {
                        let offset = image.array_windows().position(|bytes| *bytes == code)?;
                        Some(start + offset as u16 + before)
                    })
            })
    }

    fn seen_word(&self, address: u16) -> u16 {
        u16::from_le_bytes([address, address.wrapping_add(1)].map(|at| self.c64.peek(at)))
    }
}
