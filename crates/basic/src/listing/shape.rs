//! What a line of a file looks like, judged before it is tokenised.

use super::file::PADDING;
use crate::keyword;

/// petcat right-aligns line numbers in this many columns.
const PETCAT_NUMBER_WIDTH: usize = 5;

/// A line of the file that starts with a number.
#[derive(Clone, Copy)]
pub(super) struct Numbered<'a> {
    pub indent: usize,
    pub digits: &'a str,
    pub rest: &'a str,
}

pub(super) fn numbered(line: &str) -> Option<Numbered<'_>> {
    let text = line.trim_start();
    let rest = text.trim_start_matches(|character: char| character.is_ascii_digit());
    let is_list_item = rest.starts_with(". ") || rest.starts_with(") ");
    (rest.len() < text.len() && !is_list_item).then(|| Numbered {
        indent: indent(line),
        digits: &text[..text.len() - rest.len()],
        rest,
    })
}

impl Numbered<'_> {
    pub fn value(self) -> u32 {
        self.digits.parse().unwrap_or(u32::MAX)
    }

    /// The column after the number.
    pub fn end(self) -> usize {
        self.indent + self.digits.len()
    }
}

pub(super) fn indent(line: &str) -> usize {
    line.chars()
        .take_while(|character| character.is_whitespace())
        .count()
}

pub(super) fn is_blank(line: &str) -> bool {
    line.chars()
        .all(|character| character.is_whitespace() || PADDING.contains(&character))
}

pub(super) fn has_open_quote(text: &str) -> bool {
    text.bytes().filter(|&byte| byte == b'"').count() % 2 == 1
}

/// Whether `text` starts as a statement does: with its keyword, or with an assignment.
pub(super) fn is_statement(text: &str) -> bool {
    let text = text.trim_start();
    let abbreviated = matches!(
        text.as_bytes(),
        [b'a'..=b'z', b'A'..=b'Z', ..] | [b'a'..=b'z', b'a'..=b'z', b'A'..=b'Z', ..]
    );
    let after_name = text.trim_start_matches(|character: char| {
        character.is_ascii_alphanumeric() || "$%_".contains(character)
    });
    let assigns = text.starts_with(|first: char| first.is_ascii_alphabetic())
        && (after_name.trim_start().starts_with('=')
            || after_name.starts_with('(') && after_name.contains('='));
    text.starts_with(['?', ':'])
        || abbreviated
        || assigns
        || keyword::starting(text.as_bytes()).is_some_and(|(token, _)| keyword::is_statement(token))
}

/// Whether a line is one that a copy of the screen shows around a program.
pub(super) fn is_command(line: &str) -> bool {
    (["new", "run", "list", "ready.", "ready"].iter())
        .any(|word| line.trim().eq_ignore_ascii_case(word))
}

/// Where Gazette's checksum starts: a small `:rem 123` that ends a line of capitals.
pub(super) fn checksum(line: &str) -> Option<usize> {
    let line = line.trim_end();
    let code = line.trim_end_matches(|character: char| character.is_ascii_digit());
    let (code, sum) = (code.strip_suffix(":rem ")?, &line[code.len()..]);
    let in_capitals = code.contains(|letter: char| letter.is_ascii_uppercase())
        && !code.contains(|letter: char| letter.is_ascii_lowercase());
    (in_capitals && sum.parse::<u8>().is_ok()).then(|| code.trim_end().len())
}

/// Whether a line with no number is too much like code to be a title or a note. Skipping it
/// would change the program.
pub(super) fn has_lost_its_number(line: &str) -> bool {
    let packed = line.to_ascii_lowercase().replace(' ', "");
    let shapes: [&[&str]; 6] = [
        &["print\""],
        &["?\""],
        &["input\""],
        &["poke", ","],
        &["for", "=", "to"],
        &["if", "=", "then"],
    ];
    let jumps = ["goto", "gosub"].iter().any(|jump| {
        packed
            .strip_prefix(jump)
            .is_some_and(|number| number.parse::<u16>().is_ok())
    });
    // A scanner may have taken the first digit for a letter, as in `l5 PRINT`.
    let is_misscanned =
        misscanned(line).is_some_and(|word| word.contains(|digit: char| digit.is_ascii_digit()));
    jumps
        || is_misscanned
        || is_assignment(line)
        || shapes.iter().any(|parts| {
            packed.starts_with(parts[0]) && parts.iter().all(|part| packed.contains(part))
        })
}

/// Whether a line sets one word to a number or a string, even a word that hides a keyword.
pub(super) fn is_assignment(line: &str) -> bool {
    let Some((name, value)) = line.split_once('=') else {
        return false;
    };
    let (name, value) = (name.trim_end_matches(['$', '%', ' ']), value.trim());
    name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && (value.starts_with('"') || value.starts_with(name) || value.parse::<f64>().is_ok())
}

/// The rest of a line number in which a scanner took a digit for a letter, as in `1O0 PRINT`.
pub(super) fn misscanned(rest: &str) -> Option<&str> {
    let (word, statement) = rest.split_once(' ')?;
    let like_digits = word
        .chars()
        .all(|character| character.is_ascii_digit() || "OoIlSB".contains(character));
    (!word.is_empty() && like_digits && is_statement(statement)).then_some(word)
}

/// Whether a line is numbered exactly as petcat does it.
pub(super) fn is_petcat_line(line: &str) -> bool {
    numbered(line)
        .is_some_and(|line| line.end() == PETCAT_NUMBER_WIDTH && line.rest.starts_with(' '))
}

/// Whether every line number is as petcat writes it. That breaks a string at each RETURN in it,
/// so the line that closes such a string may start with anything.
pub(super) fn has_petcat_numbers(lines: &[&str]) -> bool {
    let mut in_string = false;
    lines.iter().all(|line| {
        let (is_own, was_in_string) = (is_petcat_line(line), in_string);
        in_string = has_open_quote(line) != (was_in_string && !is_own);
        is_own
            || numbered(line).is_none_or(|own| {
                was_in_string && line.contains('"') && !(in_string && is_statement(own.rest))
            })
    })
}
