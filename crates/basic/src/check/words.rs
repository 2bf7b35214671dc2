//! Words as the author saw them, which BASIC's tokeniser may have cut up or failed to know.

use std::ops::Range;

use super::Mistake;
use super::names::Names;
use super::statement::Statement;
use crate::keyword::{self, AND, EQUALS, FN, GOSUB, GOTO, NOT, OR, THEN, TO};
use crate::program::Line;

/// The words of other BASICs, separated by spaces, with what a C64 does instead.
const FOREIGN: [(&str, &str); 20] = [
    (
        "ELSE ELSEIF ENDIF",
        "put the other case on the next line, and end this one with a GOTO",
    ),
    (
        "CLS HOME SCNCLR CLEAR",
        "PRINT CHR$(147) clears the screen, and CLR the variables",
    ),
    (
        "WHILE WEND DO LOOP REPEAT UNTIL EXIT",
        "loop with IF and GOTO",
    ),
    (
        "LOCATE VTAB HTAB",
        "move the cursor with POKE 781,ROW:POKE 782,COLUMN:POKE 783,0:SYS 65520",
    ),
    (
        "COLOR COLOUR INK PAPER BORDER",
        "POKE 646 sets the text's colour, 53281 the background's and 53280 the border's",
    ),
    ("SOUND BEEP PLAY VOL", "POKE the sound chip, from 54272"),
    (
        "GRAPHIC SCREEN HGR PLOT PSET DRAW CIRCLE SPRITE",
        "POKE the screen, from 1024, or the video chip, from 53248",
    ),
    (
        "SLEEP PAUSE DELAY",
        "wait with an empty FOR loop, or by watching TI",
    ),
    ("INKEY$ GETKEY", "use GET"),
    ("LINE LINPUT", "use INPUT, or GET in a loop"),
    ("RANDOMIZE", "X=RND(-TI) starts a new sequence"),
    ("MOD", "A-B*INT(A/B) is the remainder"),
    ("XOR", "use (A OR B) AND NOT (A AND B)"),
    ("USING", "format with STR$ and RIGHT$"),
    ("INSTR", "search with MID$ in a loop"),
    (
        "STRING$ SPACE$ HEX$ UCASE$ LCASE$",
        "build the string in a loop",
    ),
    ("SWAP", "swap through a third variable"),
    ("CALL", "use SYS for machine code, or GOSUB"),
    ("TRAP RESUME", "errors cannot be caught"),
    (
        "DLOAD DSAVE BLOAD BSAVE DIRECTORY",
        "use LOAD or SAVE with device 8",
    ),
];

/// A run of letters, digits and keywords with nothing between them.
struct Word {
    tokens: Range<usize>,
    text: String,
}

fn spelling(token: u8) -> Option<&'static str> {
    keyword::spelling(token).filter(|keyword| {
        keyword.starts_with(char::is_alphabetic) && !keyword.ends_with(['(', '#'])
    })
}

/// The words of a statement, outside its strings. A `$` ends a word.
fn words(line: &Line, statement: &Statement) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    let mut quoted = false;
    for at in statement.tokens.clone() {
        let token = line.tokens[at];
        quoted ^= token == b'"';
        let open = words
            .last_mut()
            .filter(|word| word.tokens.end == at && !word.text.ends_with('$'));
        let text = match (token, spelling(token)) {
            _ if quoted => continue,
            (_, Some(keyword)) => keyword.to_owned(),
            (b'A'..=b'Z', _) => char::from(token).to_string(),
            (b'0'..=b'9' | b'$', _) if open.is_some() => char::from(token).to_string(),
            _ => continue,
        };
        match open {
            Some(word) => {
                (word.tokens.end, word.text) = (at + 1, std::mem::take(&mut word.text) + &text)
            }
            None => words.push(Word {
                tokens: at..at + 1,
                text,
            }),
        }
    }
    words
}

/// Whether the author meant to give this word a value.
fn is_target(line: &Line, statement: &Statement, word: &Word) -> bool {
    let rest = line.tokens[word.tokens.end..statement.tokens.end].trim_ascii_start();
    let rest = rest.strip_prefix(b"%").unwrap_or(rest).trim_ascii_start();
    let subscripted = || rest.starts_with(b"(") && rest.contains(&EQUALS);
    word.tokens.start == statement.tokens.start && (rest.starts_with(&[EQUALS]) || subscripted())
}

/// A word or a sign from another BASIC.
pub(super) fn foreign(line: &Line, statement: &Statement, names: &Names) -> Option<Mistake> {
    let known = |word: &str| {
        FOREIGN
            .iter()
            .find(|(words, _)| words.split(' ').any(|foreign| foreign == word))
    };
    let complaint = |tokens, word: &str| {
        Some(Mistake::new(tokens, format!("{word} is not in BASIC V2")).hint(known(word)?.1))
    };
    let in_words = words(line, statement).into_iter().find_map(|word| {
        let letters = word.text.trim_end_matches('$');
        if names.is_assigned(letters) || is_target(line, statement, &word) {
            return None;
        }
        // What follows a line number is ignored, so ELSE there fails in silence.
        let glued_else = line.tokens[word.tokens.clone()]
            .windows(4)
            .position(|letters| letters == b"ELSE");
        let is_variable = || {
            statement
                .uses
                .iter()
                .any(|used| used.letters.contains("ELSE") && names.is_assigned(&used.letters))
        };
        if let Some(start) = glued_else
            .filter(|_| !is_variable())
            .map(|offset| word.tokens.start + offset)
        {
            return complaint(start..start + 4, "ELSE");
        }
        let is_comment = || {
            statement.is_dead
                || statement
                    .jumps
                    .iter()
                    .any(|jump| jump.tokens.end <= word.tokens.start)
        };
        let bare = word
            .text
            .trim_end_matches(|character: char| character.is_ascii_digit());
        let bare = if word.tokens.start == statement.tokens.start {
            bare
        } else {
            &word.text
        };
        complaint(word.tokens.clone(), bare).filter(|_| !is_comment())
    });
    in_words.or_else(|| sign(line, statement))
}

fn sign(line: &Line, statement: &Statement) -> Option<Mistake> {
    let at = statement.fault.as_ref().filter(|_| !statement.is_dead)?.at;
    let name_end = |&byte: &u8| !byte.is_ascii_alphanumeric() && spelling(byte).is_none();
    let at = at + line.tokens.get(at..)?.iter().position(name_end)?;
    let (message, hint) = match line.tokens[at] {
        b'\'' => ("an apostrophe starts no comment in BASIC V2", "write :REM"),
        b'_' => ("a name cannot hold an underscore", "use letters and digits"),
        _ => return None,
    };
    Some(Mistake::new(at..at + 1, message).hint(hint))
}

/// A name that BASIC does not see as one, because a keyword is in it.
pub(super) fn hidden_keyword(line: &Line, statement: &Statement, names: &Names) -> Option<Mistake> {
    if statement.is_dead {
        return None;
    }
    words(line, statement).into_iter().find_map(|mut word| {
        let is_target = is_target(line, statement, &word);
        let first = line.tokens[word.tokens.start];
        let leads = word.tokens.start == statement.tokens.start && keyword::is_statement(first);
        let fault = statement.fault.as_ref().map(|fault| fault.at);
        let is_misread = is_target && is_taken_for_statement(line, statement, names);
        if leads && !is_misread {
            word.tokens.start += 1;
            word.text.drain(..spelling(first)?.len());
        }
        let tokens = &line.tokens[word.tokens.clone()];
        let hidden = tokens
            .iter()
            .find_map(|&token| spelling(token))
            .filter(|_| tokens.len() > 1)?;
        let ends_in_keyword = tokens.last().copied().and_then(spelling).is_some();
        let is_culprit = match fault {
            Some(at) => {
                word.tokens.contains(&at)
                    || ends_in_keyword
                        && at >= word.tokens.end
                        && line.tokens[word.tokens.end..at].trim_ascii().is_empty()
            }
            None => joins_unset_variables(line, statement, &word, names),
        };
        ((is_misread || is_culprit) && word.text.starts_with(char::is_alphabetic)).then(|| {
            let message = format!("the name {} hides the keyword {hidden}", word.text);
            Mistake::new(word.tokens, message)
                .hint("BASIC finds keywords even inside words; choose another name")
        })
    })
}

/// Whether a statement that starts like an assignment was meant as one, as `FORCE=1` is and
/// `FORI=1TO9` is not.
fn is_taken_for_statement(line: &Line, statement: &Statement, names: &Names) -> bool {
    let tokens = &line.tokens[statement.tokens.clone()];
    let lacks = |sequels: &[u8]| {
        statement.fault.is_some() && !tokens.iter().any(|token| sequels.contains(token))
    };
    match keyword::spelling(tokens[0]) {
        Some("LET") => false,
        Some("FOR") => lacks(&[TO]),
        Some("IF") => lacks(&[THEN, GOTO]),
        Some("ON") => lacks(&[GOTO, GOSUB]),
        Some("DEF") => lacks(&[FN]),
        // `PRINTER=1` prints whether ER is 1.
        Some("PRINT") => statement.uses.first().is_some_and(|used| {
            used.tokens.start == statement.tokens.start + 1
                && !used.name.is_reserved()
                && !names.is_assigned(&used.letters)
        }),
        _ => statement.fault.is_some(),
    }
}

/// `PRINT SCORE` is valid, as `SC OR E`, but is a mistake if either of those is never set.
fn joins_unset_variables(line: &Line, statement: &Statement, word: &Word, names: &Names) -> bool {
    let mut keywords = line.tokens[word.tokens.clone()]
        .iter()
        .filter(|&&token| spelling(token).is_some());
    let mut inside = statement
        .uses
        .iter()
        .filter(|used| word.tokens.contains(&used.tokens.start));
    let has_digits = word
        .text
        .contains(|character: char| character.is_ascii_digit());
    keywords.all(|token| [AND, OR, NOT].contains(token))
        && !has_digits
        && inside.any(|used| !names.is_assigned(&used.letters) && !used.name.is_reserved())
}
