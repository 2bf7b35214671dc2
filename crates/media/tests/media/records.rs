//! Relative files.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::computer::Computer;
use crate::dos::OK;

fn open(c64: &mut Computer, length: u8) {
    c64.open(2, [&b"R,L,"[..], &[length]].concat());
}

fn seek(c64: &mut Computer, record: u16) -> String {
    c64.command([&b"P\x62"[..], &record.to_le_bytes(), &[1]].concat())
}

#[test]
fn records_of_any_length_are_as_last_written() {
    let mut rng = Rng::with_seed(1);
    // 13 and 44 are RETURN and a comma.
    for length in [1, 13, 44, 127, 254] {
        let mut c64 = Computer::new();
        let mut model = BTreeMap::new();
        for _ in 0..4 {
            open(&mut c64, length);
            for _ in 0..30 {
                let record = rng.u16(1..600);
                let bytes: Vec<_> = (0..rng.u8(1..=length)).map(|_| rng.u8(1..)).collect();
                seek(&mut c64, record);
                c64.print(2, &bytes);
                model.insert(record, bytes);
            }
            c64.close(2);
        }
        c64.open(2, "R");
        for record in 1..=*model.keys().last().unwrap() {
            assert_eq!(&c64.read(2), model.get(&record).unwrap_or(&vec![0xff]));
        }
    }
}

#[test]
fn mistakes_have_their_numbers() {
    let mut c64 = Computer::new();
    open(&mut c64, 100);
    assert_eq!(
        [seek(&mut c64, 2), seek(&mut c64, 3)],
        [OK, "50, RECORD NOT PRESENT,00,00"]
    );
    assert!(c64.command(b"P\x02\x01\x00\x65").starts_with("51,"));
    assert!(c64.command(b"P\x03\x01\x00").starts_with("70,"));
    seek(&mut c64, 2000);
    c64.print(2, "X");
    assert!(c64.status().starts_with("52,"));
    open(&mut c64, 99);
    assert!(c64.status().starts_with("50,"));
    assert_eq!(
        c64.list("$"),
        ["2 \"R\"                REL", "662 BLOCKS FREE."]
    );
}

#[test]
fn a_dos_from_the_past_does_not_undo_later_records() {
    let mut c64 = Computer::new();
    open(&mut c64, 9);
    let past = c64.dos.clone();
    c64.print(2, "LATER");
    c64.close(2);
    c64.dos = past;
    seek(&mut c64, 2);
    c64.print(2, "EARLIER");
    c64.close(2);
    open(&mut c64, 9);
    assert_eq!(
        [c64.read(2), c64.read(2)],
        ["LATER", "EARLIER"].map(str::as_bytes)
    );
}
