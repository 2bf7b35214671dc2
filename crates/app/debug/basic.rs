//! A BASIC program's lines, variables and stack, as text.

use std::ops::Range;

use anyhow::{Result, bail};
use breadbin_basic::memory::{self, Array, Frame, Name, Position, Ram, Reference, Value};
use breadbin_basic::{Excerpt, Line, Listing, Program, listing};

/// How many elements `arrays` shows of each array.
const PREVIEW: usize = 16;
/// How many lines `list` shows on each side.
const CONTEXT: usize = 5;

/// The line that BASIC is in, with marks under a range of its tokens.
pub fn marked(listing: Option<&Listing>, position: &Position, tokens: Range<usize>) -> String {
    let Excerpt { text, span, .. } = listing::numbered_excerpt(listing, &position.line, tokens);
    let indent = " ".repeat(text[..span.start].chars().count());
    format!(
        "{text}\n{indent}{}\n",
        "^".repeat(text[span].chars().count().max(1))
    )
}

pub fn list(memory: &Ram, listing: Option<&Listing>, around: Option<u16>) -> String {
    let lines = Program::from_memory(memory).lines;
    let current = memory::current_line(memory);
    let middle = lines.partition_point(|line| Some(line.number) < around.or(current));
    let row = |line: &Line| {
        let mark = if Some(line.number) == current {
            "=>"
        } else {
            "  "
        };
        format!(
            "{mark} {}\n",
            listing::numbered_excerpt(listing, line, 0..0).text
        )
    };
    or_else(
        lines
            .iter()
            .skip(middle.saturating_sub(CONTEXT))
            .take(2 * CONTEXT + 1)
            .map(row)
            .collect(),
        "no program",
    )
}

fn or_else(text: String, otherwise: &str) -> String {
    if text.is_empty() {
        format!("{otherwise}\n")
    } else {
        text
    }
}

pub fn variables(memory: &Ram) -> String {
    or_else(
        memory::variables(memory)
            .map(|(name, value)| format!("{name} = {value}\n"))
            .collect(),
        "no variables",
    )
}

pub fn arrays(memory: &Ram) -> String {
    let preview = |array: Array| {
        let values: Vec<String> = array
            .elements()
            .take(PREVIEW + 1)
            .map(|(_, value)| value.to_string())
            .collect();
        let more = if values.len() > PREVIEW {
            format!(", ... (print {}() shows all)", array.name)
        } else {
            String::new()
        };
        format!(
            "{array} = {}{more}\n",
            values[..values.len().min(PREVIEW)].join(", ")
        )
    };
    or_else(memory::arrays(memory).map(preview).collect(), "no arrays")
}

/// A variable, an element, or with `()` a whole array.
pub fn print(memory: &Ram, text: &str) -> Result<String> {
    let whole_array = text.strip_suffix("()");
    let reference: Reference = whole_array.unwrap_or(text).parse()?;
    let array = memory::arrays(memory).find(|array| array.name == reference.name);
    Ok(
        match (
            reference.stored(memory).filter(|_| whole_array.is_none()),
            array,
        ) {
            (Some(value), _) => format!("{reference} = {value}\n"),
            (None, Some(array)) if reference.subscripts.is_empty() => rows(array),
            (None, Some(array)) => {
                bail!("{reference} is outside the array {array}")
            }
            (None, None) => format!("{} is not set yet\n", text.to_uppercase()),
        },
    )
}

/// Each element of a list on its own line, or each row of a table.
fn rows(array: Array) -> String {
    let elements: Vec<(Vec<u16>, Value)> = array.elements().collect();
    let leading = |subscripts: &[u16]| {
        subscripts
            .len()
            .saturating_sub(1)
            .max(1)
            .min(subscripts.len())
    };
    let row = |row: &[(Vec<u16>, Value)]| {
        let subscripts = &row[0].0;
        let mut label: Vec<String> = subscripts[..leading(subscripts)]
            .iter()
            .map(u16::to_string)
            .collect();
        label.resize(subscripts.len(), "*".to_owned());
        let values: Vec<String> = row.iter().map(|(_, value)| value.to_string()).collect();
        format!(
            "{}({}) = {}\n",
            array.name,
            label.join(","),
            values.join(", ")
        )
    };
    elements
        .chunk_by(|(a, _), (b, _)| a[..leading(a)] == b[..leading(b)])
        .map(row)
        .collect()
}

pub fn stack(memory: &Ram, frames: &[Frame]) -> String {
    let now = |counter: Name| {
        memory::variables(memory)
            .find(|(name, _)| *name == counter)
            .map(|(_, value)| value.to_string())
    };
    let row = |frame: &Frame| match *frame {
        Frame::For {
            variable,
            limit,
            step,
            line,
        } => {
            format!(
                "FOR {variable} = {} TO {limit} STEP {step} in line {line}\n",
                now(variable).unwrap_or_default()
            )
        }
        Frame::Gosub { line } => format!("GOSUB in line {line}\n"),
    };
    or_else(frames.iter().map(row).collect(), "no FOR or GOSUB is open")
}
