//! Cranelift's instructions for expressions, loads, stores and branches.

use std::mem::offset_of;

use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::entity::SecondaryMap;
use cranelift_codegen::ir::types::{I8, I16, I32, I64};
use cranelift_codegen::ir::{self, Block, BlockArg, InstBuilder, MemFlagsData};

use super::graph::{Bounds, Expression, Graph, Operator, Value};
use crate::frame::Slot;
use crate::view::{LONGEST_RUN, View};
use crate::{ADDRESSES, PAGES};

/// Translated code has one pointer, to this place in the view. All of the zero page is within a short offset of it.
pub const BASE: usize = offset_of!(View, bytes) + 0x80;
const TRUSTED: MemFlagsData = MemFlagsData::trusted();

/// An array of bytes that translated code can reach.
#[derive(Clone, Copy)]
pub struct Table {
    /// From the start of the view.
    offset: isize,
    length: usize,
}

impl Table {
    pub const BYTES: Self = Self::new(offset_of!(View, bytes) as isize, ADDRESSES);
    pub const MARKS: Self = Self::new(offset_of!(View, marks) as isize, ADDRESSES);
    pub const READS: Self = Self::new(offset_of!(View, reads) as isize, PAGES);
    pub const WRITES: Self = Self::new(offset_of!(View, writes) as isize, PAGES);
    const WROTE: Self = Self::new(offset_of!(View, wrote) as isize, LONGEST_RUN);

    pub const fn new(offset: isize, length: usize) -> Self {
        Self { offset, length }
    }
}

/// A block to go to, and the values of its parameters.
pub struct Edge(pub Block, pub Vec<BlockArg>);

impl From<Block> for Edge {
    fn from(block: Block) -> Self {
        Self(block, Vec::new())
    }
}

pub struct Emitter<'f, 'g> {
    pub cursor: FuncCursor<'f>,
    pub graph: &'g Graph<'g>,
    pub base: ir::Value,
    /// For each node, where it was last emitted.
    homes: Vec<Option<(ir::Value, Block)>>,
    /// For each block, the one through which every path to it goes, within one block of the plan.
    dominators: SecondaryMap<Block, Option<Block>>,
}

/// Blocks and branches.
impl<'f, 'g> Emitter<'f, 'g> {
    pub fn new(cursor: FuncCursor<'f>, graph: &'g Graph<'g>, base: ir::Value) -> Self {
        Self {
            cursor,
            graph,
            base,
            homes: Vec::new(),
            dominators: SecondaryMap::new(),
        }
    }

    /// Goes to a block that uses no earlier value, and returns its parameters.
    pub fn start_afresh(&mut self, block: Block) -> Vec<ir::Value> {
        self.graph.clear();
        self.homes.clear();
        self.cursor.goto_bottom(block);
        self.cursor.func.dfg.block_params(block).to_vec()
    }

    pub fn current(&self) -> Block {
        self.cursor
            .current_block()
            .expect("the cursor is in a block")
    }

    pub fn new_block(&mut self, parameters: usize, dominator: Option<Block>) -> Block {
        let function = &mut *self.cursor.func;
        let block = function.dfg.make_block();
        function.layout.append_block(block);
        for _ in 0..parameters {
            function.dfg.append_block_param(block, I64);
        }
        if dominator.is_some_and(|dominator| function.layout.is_cold(dominator)) {
            function.layout.set_cold(block);
        }
        self.dominators[block] = dominator;
        block
    }

    pub fn jump(&mut self, Edge(block, arguments): Edge) {
        self.cursor.ins().jump(block, &arguments);
    }

    /// Takes the edge if `condition` is not zero, and otherwise goes on in a new block.
    pub fn branch(&mut self, condition: Value<'g>, edge: Edge) {
        let test = self.test(condition);
        self.branch_on(test, edge);
    }

    pub fn branch_on(&mut self, test: ir::Value, Edge(block, arguments): Edge) {
        let onward = self.new_block(0, Some(self.current()));
        self.cursor.ins().brif(test, block, &arguments, onward, &[]);
        self.cursor.goto_bottom(onward);
    }

    /// Branches to a new block, which is returned to be filled in.
    pub fn fork(&mut self, condition: Value<'g>, is_rare: bool) -> Block {
        let side = self.new_block(0, Some(self.current()));
        if is_rare {
            self.cursor.func.layout.set_cold(side);
        }
        self.branch(condition, side.into());
        side
    }

    /// The last block through which every path to both of these goes.
    pub fn common_dominator(&self, mut one: Block, mut other: Block) -> Block {
        // A block is made after its dominator, and so has a greater number.
        while one != other {
            let later = if one > other { &mut one } else { &mut other };
            *later = self.dominators[*later].expect("both are in one block of the plan");
        }
        one
    }
}

/// Expressions.
impl<'g> Emitter<'_, 'g> {
    /// The expression for something that has been emitted in the current block.
    pub fn adopt(&mut self, emitted: ir::Value, bounds: Bounds) -> Value<'g> {
        let value = self.graph.add(Expression::Emitted, bounds);
        self.remember(value, emitted);
        value
    }

    fn remember(&mut self, value: Value, emitted: ir::Value) {
        if let Value::Computed(_, node) = value {
            self.homes.resize(self.homes.len().max(node + 1), None);
            self.homes[node] = Some((emitted, self.current()));
        }
    }

    /// Emits an expression, unless every path to here has done so.
    pub fn value(&mut self, value: Value<'g>) -> ir::Value {
        if let Value::Computed(_, node) = value
            && let Some(&Some((emitted, home))) = self.homes.get(node)
            && self.common_dominator(self.current(), home) == home
        {
            return emitted;
        }
        let emitted = match value.expression() {
            None => self.cursor.ins().iconst(I64, value.bounds().0),
            Some(Expression::Binary(operator, left, right)) => self.binary(operator, left, right),
            Some(Expression::Select(condition, if_true, if_false)) => {
                let [if_true, if_false] = [if_true, if_false].map(|each| self.value(each));
                let test = self.test(condition);
                self.cursor.ins().select(test, if_true, if_false)
            }
            Some(Expression::Stored(slot)) => {
                self.cursor
                    .ins()
                    .uload32(TRUSTED, self.base, slot_offset(slot))
            }
            Some(Expression::Emitted) => unreachable!("a value is used where it was not computed"),
        };
        self.remember(value, emitted);
        emitted
    }

    /// Something that is zero if `condition` is, in the form that the host branches on best.
    fn test(&mut self, condition: Value<'g>) -> ir::Value {
        match condition.expression() {
            Some(Expression::Binary(Operator::Compare(code), left, right)) => {
                let [left, right] = [left, right].map(|each| self.value(each));
                self.cursor.ins().icmp(code, left, right)
            }
            _ => self.value(condition),
        }
    }

    fn binary(&mut self, operator: Operator, left: Value<'g>, right: Value<'g>) -> ir::Value {
        let first = self.value(left);
        match (operator, right.known()) {
            (Operator::And, Some(0xFF)) => return self.keep_low(I8, first),
            (Operator::And, Some(0xFFFF)) => return self.keep_low(I16, first),
            _ => {}
        }
        let second = self.value(right);
        let instruction = self.cursor.ins();
        match operator {
            Operator::Add => instruction.iadd(first, second),
            Operator::Subtract => instruction.isub(first, second),
            Operator::And => instruction.band(first, second),
            Operator::Or => instruction.bor(first, second),
            Operator::Xor => instruction.bxor(first, second),
            Operator::ShiftLeft => instruction.ishl(first, second),
            Operator::ShiftRight => instruction.ushr(first, second),
            Operator::Join => {
                let high = instruction.ishl_imm_u(second, 8);
                self.cursor.ins().bor(high, first)
            }
            Operator::Compare(code) => {
                let holds = instruction.icmp(code, first, second);
                self.cursor.ins().uextend(I64, holds)
            }
        }
    }

    pub fn keep_low(&mut self, part: ir::Type, value: ir::Value) -> ir::Value {
        let narrow = self.cursor.ins().ireduce(part, value);
        self.cursor.ins().uextend(I64, narrow)
    }

    fn narrowed(&mut self, width: ir::Type, value: Value<'g>) -> ir::Value {
        match value.known() {
            Some(number) => self.cursor.ins().iconst(width, number),
            None => {
                let wide = self.value(value);
                self.cursor.ins().ireduce(width, wide)
            }
        }
    }
}

/// Memory. These are the only loads and stores in translated code, but for the table of targets.
impl<'g> Emitter<'_, 'g> {
    pub fn load(&mut self, table: Table, index: Value<'g>) -> Value<'g> {
        let (pointer, offset) = self.checked_place(table, index);
        let byte = self.cursor.ins().uload8(I64, TRUSTED, pointer, offset);
        self.adopt(byte, (0, u8::MAX.into()))
    }

    pub fn store(&mut self, table: Table, index: Value<'g>, byte: Value<'g>) {
        let byte = self.narrowed(I8, byte);
        let (pointer, offset) = self.checked_place(table, index);
        self.cursor.ins().store(TRUSTED, byte, pointer, offset);
    }

    /// `left` is within the table because a run starts so, and no gate lets it go below zero.
    pub fn note_write(&mut self, left: Value<'g>) {
        let one = self.narrowed(I8, 1.into());
        let (pointer, offset) = self.place(Table::WROTE, left);
        self.cursor.ins().store(TRUSTED, one, pointer, offset);
    }

    /// The least that must be left of the budget for a timed write to be plain.
    pub fn deadline(&mut self) -> Value<'g> {
        let offset = from_base(offset_of!(View, deadline) as isize);
        let deadline = self.cursor.ins().uload32(TRUSTED, self.base, offset);
        self.adopt(deadline, (0, u32::MAX.into()))
    }

    /// Whether what is `left` is too little for a block's gate.
    pub fn is_stopped_by_gate(&mut self, number: usize, left: Value<'g>) -> ir::Value {
        let offset = offset_of!(View, gates) + number * size_of::<u32>();
        let left = self.narrowed(I32, left);
        let needed = self
            .cursor
            .ins()
            .load(I32, TRUSTED, self.base, from_base(offset as isize));
        self.cursor
            .ins()
            .icmp(ir::condcodes::IntCC::UnsignedLessThan, left, needed)
    }

    /// Stores parts of the state in the frame. All are computed first, since one may depend on another's old value.
    pub fn store_slots(&mut self, parts: impl IntoIterator<Item = (Slot, Value<'g>)>) {
        let narrow = |(slot, value)| (slot, self.narrowed(I32, value));
        for (slot, value) in parts.into_iter().map(narrow).collect::<Vec<_>>() {
            self.cursor
                .ins()
                .store(TRUSTED, value, self.base, slot_offset(slot));
        }
    }

    fn checked_place(&mut self, table: Table, index: Value<'g>) -> (ir::Value, i32) {
        let (least, most) = index.bounds();
        assert!(
            least >= 0 && most < table.length as i64,
            "an index may be out of range"
        );
        self.place(table, index)
    }

    fn place(&mut self, table: Table, index: Value<'g>) -> (ir::Value, i32) {
        let (variable, constant) = index.apart_from_offset();
        let mut pointer = self.base;
        if variable.known().is_none() {
            let variable = self.value(variable);
            pointer = self.cursor.ins().iadd(pointer, variable);
        }
        (pointer, from_base(table.offset + constant as isize))
    }
}

fn slot_offset(slot: Slot) -> i32 {
    from_base((offset_of!(View, frame) + slot as usize * size_of::<u32>()) as isize)
}

fn from_base(offset: isize) -> i32 {
    i32::try_from(offset - BASE as isize).expect("a machine is smaller than 2 GiB")
}
