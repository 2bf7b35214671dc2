//! `exec --input`, `--gif` and `--wav`.

use crate::common::{Folder, gif_pictures, indexed_png};

fn play(listing: &str, script: impl AsRef<[u8]>) -> crate::common::Ran {
    let folder = Folder::with("p.bas", listing);
    folder.write("keys.txt", script);
    folder.run(["exec", "p.bas", "--input", "keys.txt", "--seconds", "20"])
}

#[test]
fn keys_go_through_the_matrix_at_their_time() {
    let listing = "10 TI$=\"000000\"\n20 IF PEEK(197)<>10 THEN 20\n30 PRINT INT(TI/60+.5)\n40 IF PEEK(197)=10 THEN 40\n50 PRINT INT(TI/60+.5)";
    assert_eq!(
        play(
            listing,
            "\u{feff}# hold A\r\n5 release a\r\n\r\n2 press A\r\n"
        )
        .exits(0),
        " 2 \n 5 \n"
    );
}

#[test]
fn a_script_answers_input_and_the_prompt() {
    let script = "1 tap SHIFT 4\n1.5 tap return\n2 type PRINT A$;A${return}";
    assert_eq!(play("10 INPUT A$", script).exits(0), "? \n$$\n");
}

#[test]
fn a_script_may_be_saved_in_any_way_and_have_comments() {
    let script = "idle 1 # first\r1 type £#\r2 tap RETURN # sends it\r";
    let utf_16 = "\u{feff}".encode_utf16().chain(script.encode_utf16());
    let windows_1252 = script.chars().map(|character| character as u8);
    for saved in [
        script.into(),
        utf_16.flat_map(u16::to_le_bytes).collect(),
        Vec::from_iter(windows_1252),
    ] {
        assert_eq!(play("10 INPUT A$:PRINT A$", saved).exits(0), "? \n£#\n");
    }
}

#[test]
fn joysticks_move_in_either_port() {
    let listing =
        "10 WAIT 56320,16,16:PRINT PEEK(56320)AND31\n20 WAIT 56321,4,4:PRINT PEEK(56321)AND31";
    let script = "1 joystick 2 up fire\n2 joystick 2 none\n3 joystick 1 left\n4 release all";
    assert_eq!(play(listing, script).exits(0), " 14 \n 27 \n");
}

#[test]
fn run_stop_and_restore_break_a_program() {
    assert_eq!(
        play("10 GOTO 10", "1 tap RUNSTOP").exits(0),
        "\nBREAK IN 10\n"
    );
    play(
        "10 WAIT 2,0",
        "1 press RUNSTOP\n1.1 restore\n1.2 release RUNSTOP",
    )
    .exits(0);
}

#[test]
fn a_wrong_script_is_refused_with_its_line() {
    let mistakes = [
        ("1 tap ENTER", "RETURN"),
        ("soon tap A", "soon"),
        ("1 jump", "jump"),
        ("1 joystick 3", "port"),
        ("idle 1e6", "600"),
        ("1 end now", "nothing may follow"),
        ("1 type {claer}", "line 2: unknown code"),
    ];
    for (line, cause) in mistakes {
        play("10 END", format!("0 tap A\n{line}")).is_refused_with(&["keys.txt", "line 2", cause]);
    }
}

#[test]
fn a_gif_lasts_as_long_as_the_run_and_ends_on_its_last_picture() {
    let folder = Folder::new();
    for standard in ["--model=c64", "--ntsc"] {
        folder
            .run([
                "exec",
                "gravity",
                "--seconds=4",
                "--gif=g.gif",
                "--screenshot=s.png",
                standard,
            ])
            .exits(3);
        let pictures = gif_pictures(&folder.read("g.gif"));
        let length: u16 = pictures.iter().map(|(_, delay)| delay).sum();
        assert!((396..=406).contains(&length), "{length}");
        assert!(pictures.len() > 30 && pictures.iter().all(|&(_, delay)| delay >= 2));
        assert!(pictures.last().unwrap().0 == indexed_png(&folder.read("s.png")).2);
    }
}

#[test]
fn a_wav_lasts_as_long_as_the_run() {
    let folder = Folder::new();
    folder
        .run(["exec", "gravity", "--seconds=1.5", "--wav=w.wav"])
        .exits(3);
    let wav = hound::WavReader::open(folder.path().join("w.wav")).unwrap();
    let seconds = f64::from(wav.duration()) / f64::from(wav.spec().sample_rate);
    assert!((seconds - 1.5).abs() < 0.01, "{seconds}");
}
