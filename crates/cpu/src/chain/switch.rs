//! One loop, with one `match` over all the opcodes.

use core::hint::cold_path;

use seq_macro::seq;

use super::{Break, Chain, PC_LIMIT, Stop};
use crate::bus::Bus;
use crate::position::Position;
use crate::sequence::LONGEST;

impl<B: Bus> Chain<'_, B> {
    #[inline(always)]
    pub(super) fn switch(mut self) -> Stop {
        let end = loop {
            let Some(opcode) = self.fetch() else {
                cold_path();
                break (Position::FETCH, true);
            };
            if usize::from(self.budget.share()) < LONGEST
                || usize::from(self.datapath.pc) > PC_LIMIT
            {
                cold_path();
                break (Position::new(opcode.into(), 1), false);
            }
            let outcome = seq!(N in 0..=255 { match opcode { #(N => self.arm::<N>(),)* } });
            if let Err(end) = outcome {
                cold_path();
                break end;
            }
        };
        self.stop(end)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn arm<const OPCODE: u8>(&mut self) -> Result<(), Break> {
        if self.needs_stepping::<OPCODE>() || self.is_decimal::<OPCODE>() {
            return Err((Position::new(OPCODE.into(), 1), false));
        }
        self.execute::<OPCODE>().map(drop)
    }
}
