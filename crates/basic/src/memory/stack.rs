//! The loops and subroutines that are open, which BASIC keeps on the processor's stack.

use super::Ram;
use super::value::Float;
use super::variables::Name;
use crate::keyword::{FOR, GOSUB};

const STACK_PAGE: usize = 0x100;
const SIGN_BIT: u8 = 0x80;

/// An open loop or subroutine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frame {
    /// A FOR that has not finished.
    For {
        /// Its counter.
        variable: Name,
        /// The value after TO.
        limit: Float,
        /// The value after STEP.
        step: Float,
        /// The line that it is in.
        line: u16,
    },
    /// A GOSUB that has not returned.
    Gosub {
        /// The line that it is in.
        line: u16,
    },
}

/// The frames, innermost first, while BASIC is between statements with this stack pointer.
pub fn stack(memory: &Ram, stack_pointer: u8) -> Vec<Frame> {
    let mut rest = &memory[STACK_PAGE + usize::from(stack_pointer) + 1..2 * STACK_PAGE];
    let next = || {
        let (frame, after) = top_frame(memory, rest)?;
        rest = after;
        Some(frame)
    };
    std::iter::from_fn(next).collect()
}

fn top_frame<'a>(memory: &Ram, stack: &'a [u8]) -> Option<(Frame, &'a [u8])> {
    let (&marker, mut rest) = stack.split_first()?;
    let frame = match marker {
        FOR => {
            let counter = u16::from_le_bytes(take(&mut rest)?);
            let (mut step, [direction]) = (take::<5>(&mut rest)?, take(&mut rest)?);
            let (limit, line, _resume_at) =
                (take(&mut rest)?, take(&mut rest)?, take::<2>(&mut rest)?);
            // The step is stored without its sign, which is the direction's.
            step[1] = step[1] & !SIGN_BIT | direction & SIGN_BIT;
            let name = super::word(memory, counter.wrapping_sub(2)).to_le_bytes();
            Frame::For {
                variable: Name::stored(name)?,
                limit: Float(limit),
                step: Float(step),
                line: u16::from_le_bytes(line),
            }
        }
        GOSUB => {
            let (line, _resume_at, _return_address) = (
                take(&mut rest)?,
                take::<2>(&mut rest)?,
                take::<2>(&mut rest)?,
            );
            Frame::Gosub {
                line: u16::from_le_bytes(line),
            }
        }
        _ => return None,
    };
    Some((frame, rest))
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    let (&taken, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(taken)
}
