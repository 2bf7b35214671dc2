//! What editors and magazines call the keys that have no character.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::petscii::{PI, PI_KEY, RETURN, SHIFT, SHIFT_SPACE};

const LINE_FEED: u8 = 0x0a;

/// Each code's names, separated by commas. The first is the one that we write, as petcat does.
const NAMES: [(u8, &str); 48] = [
    (3, "stop,run/stop,run stop"),
    (5, "wht,white,whi,WH"),
    (8, "dish,up/lo lock on,shift c= off"),
    (9, "ensh,up/lo lock off,shift c= on"),
    (RETURN, "return,ret"),
    (14, "swlc,lower,lowercase,cset1,shift c="),
    (17, "down,cursor down,crsr down,cur down,CD"),
    (18, "rvon,rvs,rvs on,rvrs on,reverse on,RV"),
    (19, "home,hom,clr/home,HM"),
    (20, "del,delete"),
    (27, "esc"),
    (28, "red,RD"),
    (29, "rght,right,cursor right,crsr right,cur right,CR"),
    (30, "grn,green,GN"),
    (31, "blu,blue,BL"),
    (b' ', "space,spaces"),
    (b'\\', "pound,EP"),
    (b'^', "up arrow,arrow up"),
    (b'_', "back arrow,left arrow,arrow left"),
    (129, "orng,orange,orn,OR"),
    (133, "f1"),
    (134, "f3"),
    (135, "f5"),
    (136, "f7"),
    (137, "f2"),
    (138, "f4"),
    (139, "f6"),
    (140, "f8"),
    (141, "sret,shift return,sh ret,s return"),
    (142, "swuc,upper,uppercase,upcase,cset0"),
    (144, "blk,black,BK"),
    (145, "up,cursor up,crsr up,cur up,sh cursor down,CU"),
    (146, "rvof,off,rvs off,rvrs off,reverse off,RO"),
    (147, "clr,clear,SC"),
    (148, "inst,insert,ins,IN"),
    (149, "brn,brown,BR"),
    (150, "lred,pink,light red,lt red,lig.red,lrd,LR"),
    (151, "gry1,gray1,dark gray,dk gray,gr1,G1"),
    (152, "gry2,gray2,gray,medium gray,gr2,G2"),
    (153, "lgrn,light green,lt green,lig.green,lgr,LG"),
    (154, "lblu,light blue,lt blue,lig.blue,lbl,LB"),
    (155, "gry3,gray3,light gray,lt gray,gr3,G3"),
    (156, "pur,purple,PU"),
    (157, "left,cursor left,crsr left,cur left,CL"),
    (158, "yel,yellow,YL"),
    (159, "cyn,cyan,CY"),
    (SHIFT_SPACE, "shift space,sh space,s space,sspc,SS"),
    (PI, "pi"),
];

/// A key held down with another.
struct Modifier {
    /// Longest first, so that none hides another.
    names: &'static [&'static str],
    /// The name that we write.
    written: &'static str,
    /// What the letters A to Z give.
    letters: [u8; 26],
    /// What other keys give, each named by its own PETSCII.
    others: &'static [(u8, u8)],
}

const fn counting_from(first: u8) -> [u8; 26] {
    let mut codes = [first; 26];
    let mut index = 1;
    while index < codes.len() {
        codes[index] += index as u8;
        index += 1;
    }
    codes
}

#[rustfmt::skip]
const MODIFIERS: [Modifier; 3] = [
    Modifier {
        names: &["shift", "sh", "s"],
        written: "SHIFT",
        letters: counting_from(b'A' | SHIFT),
        others: &[
            (b'\\', 169), (b'@', 186), (b'*', 192), (b'+', 219), (b'-', 221), (b'^', PI_KEY),
            (b' ', SHIFT_SPACE), (RETURN, 141),
        ],
    },
    Modifier {
        names: &["cbm", "cm", "c=", "c"],
        written: "CBM",
        letters: [
            176, 191, 188, 172, 177, 187, 165, 180, 162, 181, 161, 182, 167,
            170, 185, 175, 171, 178, 174, 163, 184, 190, 179, 189, 183, 173,
        ],
        others: &[
            (b'@', 164), (b'+', 166), (b'\\', 168), (b'-', 220), (b'*', 223), (b'^', PI_KEY),
            (b'1', 129), (b'2', 149), (b'3', 150), (b'4', 151),
            (b'5', 152), (b'6', 153), (b'7', 154), (b'8', 155),
        ],
    },
    Modifier {
        names: &["control", "cntrl", "ctrl", "ct"],
        written: "CTRL",
        letters: counting_from(1),
        others: &[
            (b'1', 144), (b'2', 5), (b'3', 28), (b'4', 159), (b'5', 156),
            (b'6', 30), (b'7', 31), (b'8', 158), (b'9', 18), (b'0', 146),
            (b';', 29), (b'^', 30), (b':', 27), (b'\\', 28), (b'=', 31),
        ],
    },
];

impl Modifier {
    fn keys(&self) -> impl Iterator<Item = (u8, u8)> {
        (b'A'..)
            .zip(self.letters)
            .chain(self.others.iter().copied())
    }

    /// The name that we write for this modifier with `key`.
    fn name(&self, key: u8) -> String {
        match key {
            b'\\' => format!("{}-POUND", self.written),
            _ => format!("{}-{}", self.written, char::from(key)),
        }
    }

    /// The code for a lower-case `name` that is this modifier, a separator and a key.
    fn code(&self, name: &str) -> Option<u8> {
        let keys = self.names.iter().flat_map(|&modifier| {
            let rest = name.strip_prefix(modifier);
            let separated = rest.and_then(|rest| rest.strip_prefix([' ', '-', '+']));
            [separated, rest.filter(|_| modifier == "c=")]
        });
        keys.flatten().find_map(|key| {
            let key = key_named(key.trim())?;
            self.keys()
                .find_map(|(plain, code)| (plain == key).then_some(code))
        })
    }
}

fn key_named(name: &str) -> Option<u8> {
    match name {
        "asterisk" => Some(b'*'),
        "£" => Some(b'\\'),
        "↑" => Some(b'^'),
        _ if name.len() == 1 => Some(name.as_bytes()[0].to_ascii_uppercase()),
        _ => named(name),
    }
}

fn names() -> impl Iterator<Item = (u8, &'static str)> {
    NAMES
        .iter()
        .flat_map(|&(code, names)| names.split(',').map(move |name| (code, name)))
}

/// A name without the differences that do not count.
fn bare(name: &str) -> String {
    let mut bare = name.to_ascii_lowercase();
    bare.retain(|character| !matches!(character, ' ' | '.' | '-' | '_'));
    match bare.contains("grey") {
        true => bare.replace("grey", "gray"),
        false => bare,
    }
}

fn named(name: &str) -> Option<u8> {
    static BY_NAME: LazyLock<HashMap<String, u8>> =
        LazyLock::new(|| names().map(|(code, name)| (bare(name), code)).collect());
    BY_NAME.get(&bare(name)).copied()
}

/// The code that `name` stands for.
pub(super) fn code(name: &str) -> Option<u8> {
    // Combinations come first: `s c` is Shift-C, but `sc` clears the screen.
    let name = name.trim().to_ascii_lowercase();
    MODIFIERS
        .iter()
        .find_map(|modifier| modifier.code(&name))
        .or_else(|| named(&name))
}

/// The name that we write for `code`.
pub(super) fn name(code: u8) -> Option<String> {
    // petcat knows none of these by a name that we read.
    if matches!(code, LINE_FEED | SHIFT_SPACE | PI_KEY) {
        return None;
    }
    let own = names().find_map(|(named, name)| (named == code).then(|| name.to_owned()));
    own.or_else(|| {
        MODIFIERS.iter().find_map(|modifier| {
            let (key, _) = modifier.keys().find(|&(_, combined)| combined == code)?;
            Some(modifier.name(key))
        })
    })
}

/// Every name that can stand in braces, with its PETSCII, for completing one. The first for each
/// code is the one that [`write`](super::write()) uses. Ahoy!'s names of two capitals are left out.
pub fn code_names() -> Vec<(String, u8)> {
    let own =
        names().filter(|(_, name)| !name.starts_with(|first: char| first.is_ascii_uppercase()));
    let combinations = MODIFIERS.iter().flat_map(|modifier| {
        let keys = modifier.keys().filter(|(key, _)| key.is_ascii_graphic());
        keys.map(|(key, code)| (modifier.name(key), code))
    });
    own.map(|(code, name)| (name.to_owned(), code))
        .chain(combinations)
        .collect()
}

/// The known name that is most like `name`.
pub(super) fn nearest(name: &str) -> &'static str {
    let name = bare(name);
    let likeness = |known: &str| strsim::normalized_damerau_levenshtein(&name, &bare(known));
    let nearest = names()
        .map(|(_, known)| known)
        .min_by(|a, b| likeness(b).total_cmp(&likeness(a)));
    nearest.unwrap_or_default()
}
