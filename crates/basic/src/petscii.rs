//! PETSCII and screen codes as Unicode.

/// Ends a line.
pub const RETURN: u8 = 0x0d;
/// Selects [`Charset::Lowercase`] when printed.
pub const SELECT_LOWERCASE: u8 = 0x0e;
/// Pi as BASIC stores it.
pub const PI: u8 = 0xff;
/// Pi as the keyboard sends it.
pub(crate) const PI_KEY: u8 = 0xde;
pub(crate) const SHIFT_SPACE: u8 = 0xa0;
/// The bit that tells a shifted letter from a plain one.
pub(crate) const SHIFT: u8 = 0x80;
/// The bit of a screen code that swaps its colours.
pub const REVERSE: u8 = 0x80;

const FIRST_GRAPHIC: u8 = 0x40;

/// One of the two fonts in the character ROM.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Charset {
    /// Capitals and graphics, as at power-on.
    #[default]
    Uppercase,
    /// Small letters and capitals.
    Lowercase,
}

/// Screen codes 64 to 127. Where Unicode's exact shape is among the legacy computing symbols,
/// which few terminal fonts have, this is the nearest common one.
#[rustfmt::skip]
const GRAPHICS: [char; 64] = [
    '─', '♠', '│', '─', '⎻', '⎺', '⎼', '│', '│', '╮', '╰', '╯', '⌞', '╲', '╱', '⌜',
    '⌝', '●', '⎽', '♥', '⎸', '╭', '╳', '○', '♣', '⎹', '♦', '┼', '░', '│', 'π', '◥',
    ' ', '▌', '▄', '▔', '▁', '▏', '▒', '▕', '░', '◤', '▕', '├', '▗', '└', '┐', '▂',
    '┌', '┴', '┬', '┤', '▎', '▍', '▐', '▔', '▀', '▃', '⌟', '▖', '▝', '┘', '▘', '▚',
];

/// The character that a screen code shows, whether in reverse video or not.
pub fn screen_code_to_char(code: u8, charset: Charset) -> char {
    match (code & !REVERSE, charset) {
        (code @ 0x01..=0x1a, Charset::Lowercase) => char::from(b'a' + code - 1),
        (code @ 0x41..=0x5a, Charset::Lowercase) => char::from(code),
        (0x5e, Charset::Lowercase) => '▒',
        (0x5f, Charset::Lowercase) => '▧',
        (0x69, Charset::Lowercase) => '▨',
        (0x7a, Charset::Lowercase) => '✓',
        (0x1c, _) => '£',
        (0x1e, _) => '↑',
        (0x1f, _) => '←',
        (code @ 0x00..=0x1f, _) => char::from(b'@' + code),
        (code @ 0x20..=0x3f, _) => char::from(code),
        (code, _) => GRAPHICS[usize::from(code - FIRST_GRAPHIC)],
    }
}

/// The character that printing `byte` shows. A control code, RETURN included, shows none.
pub fn to_char(byte: u8, charset: Charset) -> Option<char> {
    let screen_code = match byte {
        0x00..=0x1f | 0x80..=0x9f => return None,
        0x20..=0x3f => byte,
        0x40..=0x5f | 0xa0..=0xbf => byte - 0x40,
        0x60..=0x7f => byte - 0x20,
        PI => PI_KEY - 0x80,
        0xc0..=0xfe => byte - 0x80,
    };
    Some(screen_code_to_char(screen_code, charset))
}

/// The key code that types `character`. A capital is shifted only where that shows a capital.
pub fn from_char(character: char, charset: Charset) -> Option<u8> {
    Some(match character {
        'A'..='Z' if charset == Charset::Lowercase => character as u8 | SHIFT,
        ' '..='_' | 'a'..='z' => character.to_ascii_uppercase() as u8,
        '£' => b'\\',
        '↑' => b'^',
        '←' => b'_',
        '~' => PI_KEY,
        // Several keys draw a line or an edge; these are the ones that meet the corners.
        '─' | '`' => 0xc0,
        '│' | '|' => 0xdd,
        '▕' => 0xa7,
        _ => {
            return (SHIFT_SPACE..=0xdf).find(|&byte| {
                [Charset::Uppercase, charset]
                    .iter()
                    .any(|&charset| to_char(byte, charset) == Some(character))
            });
        }
    })
}

/// Whether `byte` is a letter typed with SHIFT.
pub(crate) fn is_shifted_letter(byte: u8) -> bool {
    (byte ^ SHIFT).is_ascii_uppercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_byte_shows_as_a_control_character() {
        for charset in [Charset::Uppercase, Charset::Lowercase] {
            for byte in 0..=u8::MAX {
                assert!(!screen_code_to_char(byte, charset).is_control());
                assert!(!to_char(byte, charset).is_some_and(char::is_control));
            }
        }
    }

    #[test]
    fn typing_what_is_shown_shows_it_again() {
        for charset in [Charset::Uppercase, Charset::Lowercase] {
            for shown in (0..=u8::MAX).filter_map(|byte| to_char(byte, charset)) {
                let typed = from_char(shown, charset).unwrap();
                assert_eq!(to_char(typed, charset), Some(shown));
            }
        }
    }

    #[test]
    fn letters_follow_the_character_set() {
        let shown = |charset| [0x41, 0xd1].map(|byte| to_char(byte, charset).unwrap());
        assert_eq!(shown(Charset::Uppercase), ['A', '●']);
        assert_eq!(shown(Charset::Lowercase), ['a', 'Q']);
        assert_eq!(from_char('Q', Charset::Uppercase), Some(0x51));
        assert_eq!(from_char('Q', Charset::Lowercase), Some(0xd1));
    }
}
