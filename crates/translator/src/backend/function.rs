//! The one function: its entry, its blocks, the ways between them, and the ways out.

use breadbin_cpu::Transfer;
use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I16, I32, I64};
use cranelift_codegen::ir::{self, AbiParam, InstBuilder, JumpTableData, MemFlagsData, Signature};
use cranelift_codegen::isa::CallConv;

use super::emitter::{Edge, Emitter, Table};
use super::graph::{Expression, Graph, Operator, Value};
use super::state::{self, IN_FRAME, IN_REGISTERS, LATCHES, State};
use crate::code::Targets;
use crate::frame::{Exit, Slot};
use crate::plan::{Block, Plan};

/// A branch or a target with less than this share of its instruction's runs is kept off the fast path.
pub const RARE: f32 = 0.06;
/// A computed transfer is compared with this many targets before it is looked up.
const MOST_GUESSES: usize = 6;

/// What the function needs to know of the machine.
pub struct Surroundings<'a> {
    pub mirror: Option<Table>,
    /// The addresses of the functions that make slow accesses, by their kind.
    pub callbacks: [usize; 3],
    /// How far into the machine the base pointer points.
    pub base_in_machine: usize,
    pub approves: &'a mut dyn FnMut(Transfer, u16, u16) -> bool,
}

pub struct Builder<'a, 'f, 'g> {
    pub emit: Emitter<'f, 'g>,
    pub plan: &'a Plan<'a>,
    pub surroundings: Surroundings<'a>,
    pub callback_signature: ir::SigRef,
    pub has_decimal: bool,
    /// The addresses of all the bytes that are built in, in order.
    pub built_in: Vec<u16>,
    targets: &'a Targets,
    blocks: Vec<ir::Block>,
    /// Each of these takes the registers, and then a block's number or an [`Exit`].
    dispatch: ir::Block,
    exit: ir::Block,
}

/// A function of so many 64-bit parameters, with one such result.
fn signature(parameters: usize, convention: CallConv) -> Signature {
    Signature {
        params: vec![AbiParam::new(I64); parameters],
        returns: vec![AbiParam::new(I64)],
        call_conv: convention,
    }
}

/// The function takes the base pointer and a block's number, and returns an [`Exit`].
pub fn build<'a>(
    plan: &'a Plan,
    targets: &'a Targets,
    surroundings: Surroundings<'a>,
    convention: CallConv,
) -> ir::Function {
    let mut function = ir::Function::new();
    function.signature = signature(2, convention);
    let callback_signature = function.import_signature(signature(4, convention));
    let entry = function.dfg.make_block();
    function.layout.append_block(entry);
    let [base, number] = [(); 2].map(|()| function.dfg.append_block_param(entry, I64));

    let graph = Graph::default();
    let mut emit = Emitter::new(FuncCursor::new(&mut function), &graph, base);
    let [dispatch, exit] = [(); 2].map(|()| emit.new_block(IN_REGISTERS.len() + 1, None));
    let new_block = |_| emit.new_block(IN_REGISTERS.len(), None);
    let blocks = plan.blocks.iter().map(new_block).collect();
    let bytes = plan.instructions().flat_map(|each| each.built_in());
    let mut built_in: Vec<u16> = bytes.map(|(address, _)| address).collect();
    built_in.sort_unstable();

    let mut builder = Builder {
        emit,
        plan,
        surroundings,
        callback_signature,
        has_decimal: plan.has_decimal(),
        built_in,
        targets,
        blocks,
        dispatch,
        exit,
    };
    builder.fill_entry(entry, number);
    builder.fill_dispatch();
    builder.fill_exit();
    for (number, block) in plan.blocks.iter().enumerate() {
        builder.fill_block(number, block);
    }
    function
}

/// The fixed parts.
impl<'g> Builder<'_, '_, 'g> {
    fn fill_entry(&mut self, entry: ir::Block, number: ir::Value) {
        self.emit.start_afresh(entry);
        let registers = IN_REGISTERS.map(|slot| self.emit.value(self.stored(slot)));
        let arguments = registers.into_iter().chain([number]).map(Into::into);
        self.emit.jump(Edge(self.dispatch, arguments.collect()));
    }

    fn fill_dispatch(&mut self) {
        let mut registers = self.emit.start_afresh(self.dispatch);
        let number = registers.remove(IN_REGISTERS.len());
        let dfg = &mut self.emit.cursor.func.dfg;
        let arguments: Vec<ir::BlockArg> = registers.into_iter().map(Into::into).collect();
        let call = |&block| dfg.block_call(block, &arguments);
        let calls: Vec<_> = self.blocks.iter().map(call).collect();
        let table = dfg.jump_tables.push(JumpTableData::new(calls[0], &calls));
        let number = self.emit.cursor.ins().ireduce(I32, number);
        self.emit.cursor.ins().br_table(number, table);
    }

    fn fill_exit(&mut self) {
        self.emit.cursor.func.layout.set_cold(self.exit);
        let parameters = self.emit.start_afresh(self.exit);
        let state = self.state_from(0, &parameters);
        self.emit
            .store_slots(IN_REGISTERS.map(|slot| (slot, state.get(slot))));
        self.emit
            .cursor
            .ins()
            .return_(&parameters[IN_REGISTERS.len()..]);
    }

    fn fill_block(&mut self, number: usize, block: &Block) {
        let parameters = self.emit.start_afresh(self.blocks[number]);
        let mut state = self.state_from(block.start(), &parameters);
        let is_stopped = self.emit.is_stopped_by_gate(number, state.left);
        let stopped = self.emit.new_block(0, Some(self.emit.current()));
        self.emit.cursor.func.layout.set_cold(stopped);
        self.emit.branch_on(is_stopped, stopped.into());
        self.aside(stopped, |this| {
            this.leave(state, Exit::before(block.start()))
        });

        for instruction in &block.instructions {
            match self.translate(instruction, state) {
                Some(after) if after.pc() == Some(instruction.end()) => state = after,
                // A branch that is sure to be taken.
                Some(after) => return self.go_to_pc(after),
                None => return,
            }
        }
        self.go_to_pc(state);
    }

    fn state_from(&mut self, pc: u16, registers: &[ir::Value]) -> State<'g> {
        let mut state = State::at(pc);
        for (slot, &register) in IN_REGISTERS.into_iter().zip(registers) {
            *state.part(slot) = self
                .emit
                .adopt(register, state::bounds(slot, self.has_decimal));
        }
        for slot in IN_FRAME {
            *state.part(slot) = self.stored(slot);
        }
        state
    }

    pub fn stored(&self, slot: Slot) -> Value<'g> {
        let bounds = state::bounds(slot, self.has_decimal);
        self.emit.graph.add(Expression::Stored(slot), bounds)
    }
}

/// Going elsewhere.
impl<'g> Builder<'_, '_, 'g> {
    /// Fills another block, and comes back to the current one.
    fn aside(&mut self, block: ir::Block, fill: impl FnOnce(&mut Self)) {
        let current = self.emit.current();
        self.emit.cursor.goto_bottom(block);
        fill(self);
        self.emit.cursor.goto_bottom(current);
    }

    /// Hands the CPU back to the interpreter.
    pub fn leave(&mut self, mut state: State<'g>, exit: Exit) {
        let Edge(block, mut arguments) = self.edge(self.exit, &mut state);
        if exit.cycle != 0 {
            self.emit
                .store_slots(LATCHES.map(|slot| (slot, state.get(slot))));
        }
        arguments.push(self.emit.value(exit.to_bits().cast_signed().into()).into());
        self.emit.jump(Edge(block, arguments));
    }

    pub fn leave_if(&mut self, condition: Value<'g>, state: State<'g>, exit: Exit) {
        if condition.known() != Some(0) {
            let side = self.emit.fork(condition, true);
            self.aside(side, |this| this.leave(state, exit));
        }
    }

    /// Puts each part of the state where a block expects it.
    fn edge(&mut self, block: ir::Block, state: &mut State<'g>) -> Edge {
        let registers = IN_REGISTERS.map(|slot| self.emit.value(state.get(slot)).into());
        let changed: Vec<Slot> = IN_FRAME
            .into_iter()
            .filter(|&slot| !state.is_stored(slot))
            .collect();
        self.emit
            .store_slots(changed.iter().map(|&slot| (slot, state.get(slot))));
        for slot in changed {
            *state.part(slot) = self.stored(slot);
        }
        Edge(block, registers.to_vec())
    }

    /// Goes to the block at a PC that is known, or leaves if there is none.
    pub fn go_to_pc(&mut self, mut state: State<'g>) {
        let pc = state.pc().expect("the PC is known");
        match self.targets.block_at(pc) {
            Some(number) => {
                let edge = self.edge(self.blocks[number], &mut state);
                self.emit.jump(edge);
            }
            None => self.leave(state, Exit::before(pc)),
        }
    }

    /// Goes on from `taken` if the condition holds. `state` is the other outcome, which differs only in its PC and cycles.
    pub fn branch(
        &mut self,
        condition: Value<'g>,
        mut taken: State<'g>,
        state: &mut State<'g>,
        is_rare: bool,
    ) {
        let target = taken.pc().and_then(|pc| self.targets.block_at(pc));
        let Some(number) = target.filter(|_| !is_rare) else {
            let side = self.emit.fork(condition, true);
            return self.aside(side, |this| this.go_to_pc(taken));
        };
        // With every register ready before the branch, the edge needs no code of its own.
        let saved = state.left.apart_from_offset().1 - taken.left.apart_from_offset().1;
        self.prepare_registers(&mut taken);
        let edge = self.edge(self.blocks[number], &mut taken);
        self.emit.branch(condition, edge);
        taken.datapath.pc = state.datapath.pc;
        taken.spend(-saved);
        *state = taken;
    }

    /// Gives the budget and the last result registers of their own.
    fn prepare_registers(&mut self, state: &mut State<'g>) {
        let left = self.emit.value(state.left);
        state.left = self.emit.adopt(left, state.left.bounds());
        let result = state.get(Slot::Result);
        if [Slot::A, Slot::X, Slot::Y]
            .iter()
            .any(|&slot| state.get(slot) == result)
        {
            let shared = self.emit.value(result);
            let copy = self.emit.keep_low(I16, shared);
            *state.part(Slot::Result) = self.emit.adopt(copy, result.bounds());
        }
    }

    /// Goes to the block at a computed PC. If there is none, or the machine must see the transfer, leaves by `retreat`.
    pub fn go_to_computed_pc(
        &mut self,
        transfer: Transfer,
        likely: &[(u16, f32)],
        mut state: State<'g>,
        retreat: (State<'g>, Exit),
    ) {
        let pc = state.datapath.pc.0;
        let (mut before, exit) = retreat;
        let cycles_since = before.left.apart_from_offset().1 - state.left.apart_from_offset().1;
        let targets = self.targets;
        let guesses = likely
            .iter()
            .filter(|&&(target, share)| share >= RARE / 2.0 && targets.allows(transfer, target))
            .filter_map(|&(target, _)| Some((target, targets.block_at(target)?)));
        let mut guesses = guesses.take(MOST_GUESSES).peekable();
        if guesses.peek().is_some() {
            self.prepare_registers(&mut state);
        }
        for (target, number) in guesses {
            let edge = self.edge(self.blocks[number], &mut state);
            let is_right = pc.apply(Operator::Compare(IntCC::Equal), i64::from(target));
            self.emit.branch(is_right, edge);
        }

        let target = self.look_up(pc);
        let flag = target.apply(Operator::And, i64::from(Targets::flag(transfer)));
        // In terms of the new state, so that the old one need not be kept.
        before.left = state.left.apply(Operator::Add, cycles_since);
        for slot in IN_FRAME.into_iter().filter(|&slot| state.is_stored(slot)) {
            *before.part(slot) = state.get(slot);
        }
        self.leave_if(flag.is_zero(), before, exit);
        let Edge(block, mut arguments) = self.edge(self.dispatch, &mut state);
        let number = target.apply(Operator::ShiftRight, i64::from(Targets::FLAG_BITS));
        arguments.push(self.emit.value(number).into());
        self.emit.jump(Edge(block, arguments));
    }

    fn look_up(&mut self, pc: Value<'g>) -> Value<'g> {
        let (least, most) = pc.bounds();
        assert!(
            least >= 0 && most < self.targets.0.len() as i64,
            "a PC may be out of range"
        );
        let table = self.targets.0.as_ptr().expose_provenance() as i64;
        let [table, offset] =
            [table.into(), pc.apply(Operator::ShiftLeft, 1)].map(|each| self.emit.value(each));
        let place = self.emit.cursor.ins().iadd(table, offset);
        let target = self
            .emit
            .cursor
            .ins()
            .uload16(I64, MemFlagsData::trusted(), place, 0);
        self.emit.adopt(target, (0, u16::MAX.into()))
    }
}
