//! Notices a program entering the firmware anywhere but at its entry points.
//!
//! Only jumps, calls, returns and interrupts are looked at, and none of them is changed. The
//! firmware's own jumps are known by their operands, and its own returns by counting the calls.

use breadbin_cpu::Transfer;

use crate::Roms;
use crate::board::Board;
use crate::memory::ADDRESSES;

/// Both of these bits are set in the addresses of BASIC and the KERNAL, and in no others.
const ROM_BITS: u16 = 0xa000;
const ROM_SIZE: usize = 0x2000;
/// Room for both images, at their addresses less `ROM_BITS`.
const FOLDED_SIZE: usize = 0x6000;
/// Memory is taken for the firmware, in ROM or copied, where this many bytes are the same.
const WITNESS: usize = 8;
const JSR: u8 = 0x20;
const JSR_SIZE: u16 = 3;
const STACK: std::ops::Range<usize> = 0x100..0x200;

// What is known of an address. Each value between the last two stands for one more call or
// interrupt that has yet to return there.
const UNGUARDED: u8 = 0;
const NO_RETURN_DUE: u8 = 1;
const ANY_RETURN: u8 = u8::MAX;

/// A transfer into the middle of the firmware.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StrayEntry {
    /// How it was made.
    pub transfer: Transfer,
    /// The instruction that made it, or the one that was interrupted.
    pub from: u16,
    /// The address that is about to execute.
    pub to: u16,
}

#[derive(Clone)]
pub struct EntryGuard {
    addresses: [u8; ADDRESSES],
    /// The firmware, with room for the operand of an instruction at its last address.
    folded: [u8; FOLDED_SIZE + 2],
    /// A transfer that is reported when its target is about to execute.
    stray: Option<StrayEntry>,
}

impl Default for EntryGuard {
    #[inline(always)]
    fn default() -> Self {
        Self {
            addresses: [UNGUARDED; ADDRESSES],
            folded: [0; FOLDED_SIZE + 2],
            stray: None,
        }
    }
}

impl EntryGuard {
    fn guard(&mut self, roms: &Roms, entry_points: &[u16]) {
        for (start, image) in [(0xa000, &roms.basic), (0xe000, &roms.kernal)] {
            self.folded[fold(start)..][..ROM_SIZE].copy_from_slice(image);
            self.addresses[usize::from(start)..][..ROM_SIZE].fill(NO_RETURN_DUE);
        }
        for &address in entry_points {
            self.addresses[usize::from(address)] = UNGUARDED;
        }
    }

    /// The calls made before the guard came are unknown, so one is allowed for wherever there may be one.
    fn allow_earlier_calls(&mut self, stack: &[u8]) {
        for pair in stack.array_windows() {
            let pushed = u16::from_le_bytes(*pair);
            self.expect_return(pushed);
            self.expect_return(pushed.wrapping_add(1));
        }
        for address in ROM_BITS..=u16::MAX {
            if self.follows_call(address) {
                self.expect_return(address);
            }
        }
    }

    #[inline(always)]
    fn expect_return(&mut self, address: u16) {
        let due = &mut self.addresses[usize::from(address)];
        *due += u8::from((NO_RETURN_DUE..ANY_RETURN).contains(due));
    }

    /// Counts a transfer, and says whether the firmware has no part in it.
    #[inline(always)]
    fn is_unexpected(&mut self, transfer: Transfer, from: u16, to: u16) -> bool {
        match transfer {
            Transfer::Call => self.expect_return(from.wrapping_add(JSR_SIZE)),
            Transfer::Interrupt => self.expect_return(from),
            _ => {}
        }
        let due = &mut self.addresses[usize::from(to)];
        match (transfer, *due) {
            (_, UNGUARDED) | (Transfer::Return, ANY_RETURN) => false,
            (Transfer::Return, NO_RETURN_DUE) => true,
            (Transfer::Return, _) => {
                *due -= 1;
                false
            }
            (Transfer::Jump | Transfer::Call, _) => !self.is_own_jump(from, to),
            (Transfer::IndirectJump | Transfer::Interrupt, _) => true,
        }
    }

    #[inline(always)]
    fn is_own_jump(&self, from: u16, to: u16) -> bool {
        from & ROM_BITS == ROM_BITS && self.folded[fold(from) + 1..][..2] == to.to_le_bytes()
    }

    fn follows_call(&self, address: u16) -> bool {
        let call = address.wrapping_sub(JSR_SIZE);
        call & ROM_BITS == ROM_BITS && self.folded[fold(call)] == JSR
    }

    /// Whether `read` finds the firmware around `address`.
    #[inline(always)]
    fn is_firmware(&self, address: u16, read: impl Fn(u16) -> u8) -> bool {
        let start = address & !(WITNESS as u16 - 1);
        let mut seen = [0; WITNESS];
        for (offset, byte) in seen.iter_mut().enumerate() {
            *byte = read(start | offset as u16);
        }
        self.folded[fold(start)..][..WITNESS] == seen
    }
}

#[inline(always)]
fn fold(address: u16) -> usize {
    usize::from(address & !ROM_BITS)
}

impl Board {
    pub fn guard_firmware(&mut self, entry_points: &[u16]) {
        self.entry_guard.guard(&self.memory.roms, entry_points);
        if self.now > 0 {
            self.entry_guard
                .allow_earlier_calls(&self.memory.ram[STACK]);
        }
    }

    /// Has the CPU's run end before the target of a transfer that may be a stray entry.
    #[inline(always)]
    pub fn watch_transfer(&mut self, transfer: Transfer, from: u16, to: u16) {
        let guard = &mut self.entry_guard;
        if guard.is_unexpected(transfer, from, to)
            && (guard.is_firmware(to, |at| self.shortcut.view.byte(at))
                || self.shortcut_due.is_some())
        {
            std::hint::cold_path();
            guard.stray = Some(StrayEntry { transfer, from, to });
            self.shortcut.make_opcode_slow(to);
        }
    }

    /// Gives the stray entry whose target is next, if `next_instruction` is one.
    #[inline]
    pub fn take_stray_entry(&mut self, next_instruction: Option<u16>) -> Option<StrayEntry> {
        let stray = self.entry_guard.stray?;
        // While the shortcut is out of date, a program's own code under a ROM comes here too.
        let is_real = self.entry_guard.is_firmware(stray.to, |at| self.peek(at));
        if is_real && next_instruction != Some(stray.to) {
            return None;
        }
        self.entry_guard.stray = None;
        self.shortcut.follow_watch(&self.watches, stray.to);
        is_real.then_some(stray)
    }

    /// Whether translated code may make this transfer unseen, for as long as the bytes at `to` stay.
    ///
    /// Its calls and returns are not counted, so any return to where they lead is allowed from now on.
    pub fn approve_transfer(&mut self, transfer: Transfer, from: u16, to: u16) -> bool {
        let guard = &self.entry_guard;
        let (is_own, return_address) = match transfer {
            Transfer::Jump => (guard.is_own_jump(from, to), None),
            Transfer::Call => (
                guard.is_own_jump(from, to),
                Some(from.wrapping_add(JSR_SIZE)),
            ),
            Transfer::Return if guard.follows_call(to) => (true, Some(to)),
            _ => (false, None),
        };
        let is_approved = is_own
            || guard.addresses[usize::from(to)] == UNGUARDED
            || !guard.is_firmware(to, |at| self.peek(at));
        if let Some(address) = return_address {
            let due = &mut self.entry_guard.addresses[usize::from(address)];
            *due = if *due == UNGUARDED {
                UNGUARDED
            } else {
                ANY_RETURN
            };
        }
        is_approved
    }
}
