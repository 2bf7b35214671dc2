//! Which lines are stored, in what order, and whether they fit.

use std::collections::BTreeMap;

use super::layout::{Entry, Layout};
use super::log::Log;
use super::source::Source;
use super::tokenise::Cell;
use crate::diagnostic::Diagnostic;
use crate::program::Program;

/// The machine walks a line with one index register.
const MAX_LINE_SIZE: usize = 255;

/// The entries that typing them all would leave, in the order in which they would be stored.
pub(super) fn arrange(
    source: &Source,
    layout: &Layout,
    cells: &[Vec<Cell>],
    log: &mut Log,
) -> Result<Vec<usize>, Diagnostic> {
    if layout.untouched
        && let Some([_, late]) = layout
            .entries
            .array_windows()
            .find(|[first, second]| first.number >= second.number)
    {
        let message = format!(
            "line {} is out of order, and stays so because petcat wrote this file",
            late.number
        );
        log.warn(
            source
                .at(late.span.clone(), message)
                .hint("remove the title line to have the lines sorted"),
        )?;
    }
    if layout.untouched || layout.header.verbatim {
        return Ok((0..cells.len()).collect());
    }
    let mut kept = BTreeMap::new();
    for (index, Entry { number, span, .. }) in layout.entries.iter().enumerate() {
        let mut warn = |message: String| log.warn(source.at(span.clone(), message));
        if cells[index].is_empty() {
            if kept.remove(number).is_none() {
                warn(format!(
                    "a number alone deletes its line, so there is no line {number}"
                ))?;
            }
        } else if let Some(earlier) = kept.insert(*number, index) {
            let earlier = source.line_at(layout.entries[earlier].span.start);
            warn(format!(
                "line number {number} is used twice; this replaces line {earlier} of the file"
            ))?;
        }
    }
    Ok(kept.into_values().collect())
}

/// Refuses a program that is empty or does not fit in memory.
pub(super) fn check_size(
    source: &Source,
    layout: &Layout,
    program: &Program,
    kept: &[usize],
    log: &mut Log,
) -> Result<(), Diagnostic> {
    if program.lines.is_empty() && !layout.header.verbatim {
        return Err(match log.first() {
            Some(first) => Diagnostic {
                excerpt: first.excerpt.clone(),
                ..Diagnostic::new("there is no BASIC program here")
                    .hint("each line starts with its number, as in 10 PRINT")
            },
            None => Diagnostic::new("the listing is empty"),
        });
    }
    let memory = 0x10000 - usize::from(program.start);
    let for_basic = if layout.header.verbatim {
        memory
    } else {
        usize::from(Program::LIMIT - Program::START)
    };
    let mut size = Program::END_MARK.len().min(program.tail.len());
    for (line, &index) in program.lines.iter().zip(kept) {
        let at = |message: String| source.at(layout.entries[index].span.clone(), message);
        size += line.size();
        if size > for_basic {
            let total = program.size();
            return Err(at(format!(
                "the program is too big for BASIC's memory: {total} bytes, with room for {for_basic}"
            )));
        }
        if line.size() > MAX_LINE_SIZE && !layout.header.verbatim {
            let message = format!(
                "line {} takes {} bytes, and BASIC can hang on more than {MAX_LINE_SIZE}",
                line.number,
                line.size()
            );
            log.warn(at(message).hint("split it in two"))?;
        }
    }
    if program.size() > memory {
        return Err(Diagnostic::new(
            "the program is too big: it runs past the end of memory",
        ));
    }
    Ok(())
}
