//! The keyboard matrix and the joysticks, which share the two ports of the first CIA.

use breadbin_state::{Fields, Record};
use serde::{Deserialize, Serialize};

macro_rules! key_matrix {
    ($($key:ident,)*) => {
        /// A key of the matrix, valued as the KERNAL numbers it: 8 × its line of port A + its line of port B.
        ///
        /// RESTORE is not in the matrix: see [`C64::press_restore`](crate::C64::press_restore).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[expect(missing_docs, reason = "each is named after its keycap")]
        pub enum Key { $($key,)* }

        impl Key {
            /// Every key, in the order of its number.
            pub const ALL: [Key; 64] = [$(Key::$key,)*];
        }
    };
}

key_matrix! {
    Delete, Return,    CursorRight, F7,     F1,         F3,        F5,      CursorDown,
    Digit3, W,         A,           Digit4, Z,          S,         E,       LeftShift,
    Digit5, R,         D,           Digit6, C,          F,         T,       X,
    Digit7, Y,         G,           Digit8, B,          H,         U,       V,
    Digit9, I,         J,           Digit0, M,          K,         O,       N,
    Plus,   P,         L,           Minus,  Period,     Colon,     At,      Comma,
    Pound,  Asterisk,  Semicolon,   Home,   RightShift, Equals,    UpArrow, Slash,
    Digit1, LeftArrow, Control,     Digit2, Space,      Commodore, Q,       RunStop,
}

/// One of the two joystick sockets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ControlPort {
    /// Read at `$DC01`.
    One,
    /// Read at `$DC00`.
    Two,
}

/// Which switches of a joystick are closed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each is named after its switch")]
pub struct Joystick {
    pub up: bool,
    pub down: bool,
    pub left: bool,
    pub right: bool,
    pub fire: bool,
}

impl Joystick {
    /// The port lines that the closed switches pull low.
    fn grounded(self) -> u8 {
        [self.fire, self.right, self.left, self.down, self.up]
            .into_iter()
            .fold(0, |lines, closed| lines << 1 | u8::from(closed))
    }
}

/// Every switch wired to the first CIA.
#[derive(Clone, Default, PartialEq)]
pub struct Controls {
    /// One bit for each key that is down, by its number.
    keys: u64,
    grounded_a: u8,
    grounded_b: u8,
}

impl Controls {
    pub fn set_key(&mut self, key: Key, down: bool) {
        self.keys = self.keys & !(1 << key as u8) | u64::from(down) << key as u8;
    }

    pub fn set_joystick(&mut self, port: ControlPort, joystick: Joystick) {
        match port {
            ControlPort::One => self.grounded_b = joystick.grounded(),
            ControlPort::Two => self.grounded_a = joystick.grounded(),
        }
    }

    /// Whether a key that is down joins any of these lines of port B to port A.
    #[inline]
    pub fn has_key_on(&self, lines: u8) -> bool {
        self.keys & u64::from_le_bytes([lines; 8]) != 0
    }

    /// The levels on ports A and B, given those that the CIA drives.
    ///
    /// A key joins two lines and a low wins, so lows spread both ways through held keys: three
    /// corners of a rectangle make a ghost of the fourth.
    #[inline]
    pub fn levels(&self, [a, b]: [u8; 2]) -> [u8; 2] {
        let mut low = [!a | self.grounded_a, !b | self.grounded_b];
        let mut spreading = self.keys != 0;
        while spreading {
            let before = low;
            for (line, joined) in self.keys.to_le_bytes().into_iter().enumerate() {
                if low[0] >> line & 1 != 0 || low[1] & joined != 0 {
                    low = [low[0] | 1 << line, low[1] | joined];
                }
            }
            spreading = low != before;
        }
        low.map(|lines| !lines)
    }
}

impl Record for Controls {
    fn fields(&mut self, fields: &mut Fields) {
        const SWITCHES: u8 = 0x1f;
        fields.any("keys", &mut self.keys);
        fields.bits("joystick_1", &mut self.grounded_b, SWITCHES);
        fields.bits("joystick_2", &mut self.grounded_a, SWITCHES);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holding(keys: &[Key]) -> Controls {
        let mut controls = Controls::default();
        keys.iter().for_each(|&key| controls.set_key(key, true));
        controls
    }

    #[test]
    fn a_key_shows_only_while_its_line_is_scanned() {
        let controls = holding(&[Key::Space]);
        assert_eq!(controls.levels([0x7f, 0xff]), [0x7f, 0xef]);
        assert_eq!(controls.levels([0xfe, 0xff]), [0xfe, 0xff]);
        assert_eq!(controls.levels([0xff, 0xef]), [0x7f, 0xef]);
    }

    #[test]
    fn three_keys_make_a_ghost_of_the_fourth() {
        let ghost_of_d = holding(&[Key::W, Key::A, Key::R]).levels([0xfb, 0xff]);
        assert_eq!(ghost_of_d[1], 0xf9);
    }

    #[test]
    fn joysticks_ground_their_own_port() {
        let mut controls = Controls::default();
        let idle = Joystick::default();
        controls.set_joystick(
            ControlPort::Two,
            Joystick {
                up: true,
                fire: true,
                ..idle
            },
        );
        controls.set_joystick(ControlPort::One, Joystick { left: true, ..idle });
        assert_eq!(controls.levels([0xff, 0xff]), [0xee, 0xfb]);
    }
}
