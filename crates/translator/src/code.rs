//! A compiled plan, and keeping its gates in a view true to the memory there.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use breadbin_cpu::Transfer;

use crate::backend::Native;
use crate::machine::Machine;
use crate::plan::{Block, LONGEST_BLOCK, MOST_BLOCKS, Plan};
use crate::view::{CLOSED, View, mark};
use crate::{ADDRESSES, PAGES};

/// A block is dropped at the next compilation if it has not run for this many epochs.
const IDLE_EPOCHS: u32 = 16;
/// No instruction has more bytes than cycles.
const MOST_BLOCK_BYTES: usize = LONGEST_BLOCK as usize;

/// The transfers that the code makes unseen.
#[derive(Default)]
pub struct Approvals(Vec<(Transfer, u16, u16)>);

impl Approvals {
    pub fn ask(
        &mut self,
        machine: &mut impl Machine,
        transfer: Transfer,
        from: u16,
        to: u16,
    ) -> bool {
        let is_approved = machine.approves(transfer, from, to);
        self.0.extend(is_approved.then_some((transfer, from, to)));
        is_approved
    }
}

/// For each address, the block that starts there and the computed transfers that may go to it.
#[derive(Clone)]
pub struct Targets(pub Arc<[u16]>);

impl Targets {
    const TRANSFERS: [Transfer; 4] = [
        Transfer::Jump,
        Transfer::IndirectJump,
        Transfer::Call,
        Transfer::Return,
    ];
    const IS_START: u16 = 1 << Self::TRANSFERS.len();
    /// The block's number is above the flags.
    pub const FLAG_BITS: u32 = Self::TRANSFERS.len() as u32 + 1;

    fn new(plan: &Plan, approvals: &mut Approvals, machine: &mut impl Machine) -> Self {
        const { assert!(MOST_BLOCKS <= 1 << (u16::BITS - Self::FLAG_BITS)) };
        let mut targets = vec![0; ADDRESSES];
        for (number, block) in plan.blocks.iter().enumerate() {
            let start = block.start();
            // RTS makes a dummy read of the byte before its target.
            let follows_chip = plan.wiring.chips.contains(&start.wrapping_sub(1));
            let flags = Self::TRANSFERS
                .into_iter()
                .filter(|&transfer| !follows_chip && approvals.ask(machine, transfer, 0, start))
                .fold(Self::IS_START, |flags, transfer| {
                    flags | Self::flag(transfer)
                });
            targets[usize::from(start)] = (number as u16) << Self::FLAG_BITS | flags;
        }
        Self(targets.into())
    }

    pub fn flag(transfer: Transfer) -> u16 {
        let place = Self::TRANSFERS.iter().position(|&known| known == transfer);
        place.map_or(0, |place| 1 << place)
    }

    #[inline]
    pub fn block_at(&self, address: u16) -> Option<usize> {
        let target = self.0[usize::from(address)];
        (target != 0).then_some(usize::from(target >> Self::FLAG_BITS))
    }

    pub fn allows(&self, transfer: Transfer, address: u16) -> bool {
        self.0[usize::from(address)] & Self::flag(transfer) != 0
    }
}

/// It never changes, so that a machine's clones can share it. What is valid for each is in its view.
pub struct Code {
    id: u64,
    pub blocks: Vec<Block>,
    pub targets: Targets,
    approvals: Approvals,
    pub has_decimal: bool,
    /// For each block, the last epoch in which its gate was opened.
    last_used: Vec<AtomicU32>,
    pub native: Native,
}

impl Code {
    pub fn compile(plan: Plan, machine: &mut impl Machine, epoch: u32) -> Option<Self> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let mut approvals = Approvals::default();
        let targets = Targets::new(&plan, &mut approvals, machine);
        Some(Self {
            id: NEXT_ID.fetch_add(1, Relaxed),
            native: Native::compile(&plan, &targets, &mut approvals, machine)?,
            approvals,
            targets,
            has_decimal: plan.has_decimal(),
            last_used: plan.blocks.iter().map(|_| epoch.into()).collect(),
            blocks: plan.blocks,
        })
    }

    pub fn instructions(&self) -> usize {
        self.blocks
            .iter()
            .map(|block| block.instructions.len())
            .sum()
    }

    pub fn has(&self, block: &Block) -> bool {
        let number = self.targets.block_at(block.start());
        number.is_some_and(|number| self.blocks[number] == *block)
    }

    /// The addresses of the instructions in the blocks that have run lately.
    pub fn in_use(&self, epoch: u32) -> impl Iterator<Item = u16> {
        let blocks = self.blocks.iter().zip(&self.last_used);
        blocks
            .filter(move |(_, used)| used.load(Relaxed) + IDLE_EPOCHS > epoch)
            .flat_map(|(block, _)| &block.instructions)
            .map(|instruction| instruction.address)
    }

    #[inline]
    pub fn is_installed(&self, view: &View) -> bool {
        view.code_id == self.id
    }

    /// Closes every gate, and makes the interpreter stop at every block.
    pub fn install(&self, machine: &mut impl Machine) {
        if !self.is_installed(machine.view()) {
            for &(transfer, from, to) in &self.approvals.0 {
                machine.approves(transfer, from, to);
            }
            machine.view().forget_translations();
        }
        let view = machine.view();
        view.code_id = self.id;
        view.gates.fill(CLOSED);
        view.changed_pages.fill(0);
        for block in &self.blocks {
            view.marks[usize::from(block.start())] |= mark::ENTRY;
        }
    }

    /// Closes the gates of the blocks that may reach into a page that has changed.
    #[inline]
    pub fn follow_changes(&self, view: &mut View) {
        if view.changed_pages != [0; _] {
            self.close_changed(view);
        }
    }

    #[cold]
    fn close_changed(&self, view: &mut View) {
        let first_from = |address: usize| {
            self.blocks
                .partition_point(|block| usize::from(block.start()) < address)
        };
        for (word, mut pages) in std::mem::take(&mut view.changed_pages)
            .into_iter()
            .enumerate()
        {
            while pages != 0 {
                let first = pages.trailing_zeros();
                let end = first + (pages >> first).trailing_ones();
                pages &= u64::MAX.unbounded_shl(end);
                let [start, end] = [first, end].map(|page| (64 * word + page as usize) * PAGES);
                let blocks = first_from(start.saturating_sub(MOST_BLOCK_BYTES))..first_from(end);
                view.gates[blocks].fill(CLOSED);
            }
        }
    }

    /// Opens a block's gate if memory holds its bytes and none of it is watched. Says whether it is open.
    #[inline]
    pub fn open(&self, view: &mut View, number: usize, epoch: u32) -> bool {
        view.gates[number] != CLOSED || self.reopen(view, number, epoch)
    }

    fn reopen(&self, view: &mut View, number: usize, epoch: u32) -> bool {
        let block = &self.blocks[number];
        let bytes = || block.instructions.iter().flat_map(|each| each.built_in());
        if bytes().any(|(address, byte)| view.byte(address) != byte)
            || block
                .instructions
                .iter()
                .any(|each| view.is_slow_opcode(each.address))
        {
            return false;
        }
        bytes().for_each(|(address, _)| view.marks[usize::from(address)] |= mark::BUILT_IN);
        view.gates[number] = block.cycles;
        self.last_used[number].store(epoch, Relaxed);
        true
    }
}
