//! Picks the program out of a Markdown page or a copy of the screen.

use super::shape::{Numbered, is_statement, numbered};

/// The lines of `text` that can belong to the program, each without its line end.
pub(super) fn unwrap(text: &str) -> (Vec<&str>, bool) {
    let lines: Vec<&str> = text.split('\n').collect();
    let fenced = fenced(&lines);
    let is_page = fenced.is_some();
    (without_output(&fenced.unwrap_or(lines)), is_page)
}

/// The text of the code fences that hold a program, if any does.
fn fenced<'a>(lines: &[&'a str]) -> Option<Vec<&'a str>> {
    let is_fence = |line: &&str| {
        ["```", "~~~"]
            .iter()
            .any(|fence| line.trim_start().starts_with(fence))
    };
    let blocks: Vec<&[&str]> = lines.split(is_fence).skip(1).step_by(2).collect();
    let is_basic =
        |line: &&str| numbered(line).is_some_and(|Numbered { rest, .. }| is_statement(rest));
    let programs: Vec<&[&str]> = blocks
        .iter()
        .copied()
        .filter(|block| block.iter().any(is_basic))
        .collect();
    match (&programs[..], &blocks[..]) {
        ([], [only]) if !only.is_empty() && !lines.iter().any(is_basic) => Some(only.to_vec()),
        ([], _) => None,
        _ => Some(programs.concat()),
    }
}

/// What a program printed between `RUN` and `READY.` may start with a number, yet is no line.
fn without_output<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let is = |line: &str, word: &str| line.trim_end().eq_ignore_ascii_case(word);
    let mut kept = Vec::new();
    let mut run = None;
    for &line in lines {
        if is(line, "run") {
            run = Some(kept.len());
        } else if is(line, "list") {
            run = None;
        } else if is(line, "ready.") {
            kept.truncate(run.take().unwrap_or(kept.len()));
        }
        kept.push(line);
    }
    kept
}
