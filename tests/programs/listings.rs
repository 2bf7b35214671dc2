//! `breadbin programs`, and what holds for every listing.

use breadbin::basic::listing;

use crate::common::Folder;
use crate::game::source;

const NAMES: [&str; 5] = ["lander", "gravity", "falling", "repel", "jump"];

#[test]
fn each_is_listed_with_a_description() {
    let ran = Folder::new().run(["programs"]);
    let entries = ran
        .exits(0)
        .lines()
        .map(|line| line.split_once("  ").unwrap());
    assert_eq!(entries.map(|(name, _)| name).collect::<Vec<_>>(), NAMES);
}

#[test]
fn a_printed_listing_checks_clean_and_runs_as_its_name_does() {
    for name in NAMES {
        let folder = Folder::new();
        let printed = folder.run(["programs", &name.to_uppercase()]);
        assert_eq!(printed.exits(0), source(&format!("{name}.bas")));
        folder.write("mine.bas", printed.bytes);

        let checked = folder.run(["check", "mine.bas"]);
        assert_eq!((checked.exits(0), checked.stderr.as_str()), ("", ""));
        let screen = |file| {
            folder
                .run(["exec", file, "--seconds=2", "--screen"])
                .exits(3)
                .to_owned()
        };
        assert_eq!(screen("mine.bas"), screen(name));
    }
}

#[test]
fn an_unknown_name_is_refused_with_the_known_ones() {
    Folder::new()
        .run(["programs", "pong"])
        .is_refused_with(&NAMES);
}

#[test]
fn every_line_can_be_typed_into_the_screen_editor() {
    const LONGEST_LINE: usize = 79;
    for name in NAMES {
        let text = source(&format!("{name}.bas"));
        for line in text.lines() {
            assert!(
                listing::keys(line).unwrap().len() <= LONGEST_LINE,
                "{name}: {line}"
            );
        }
    }
}
