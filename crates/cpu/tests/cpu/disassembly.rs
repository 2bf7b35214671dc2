//! Instructions as text.

use breadbin_cpu::Instruction;

fn at(address: u16, bytes: &[u8]) -> Instruction {
    Instruction::read(address, |wanted| {
        bytes[usize::from(wanted.wrapping_sub(address))]
    })
}

#[test]
fn every_mode_reads_as_assembly() {
    let cases: [(&[u8], &str); 14] = [
        (&[0x18], "CLC"),
        (&[0x0A], "ASL A"),
        (&[0xA9, 0x05], "LDA #$05"),
        (&[0xA7, 0xFB], "LAX $FB"),
        (&[0xB5, 0xFB], "LDA $FB,X"),
        (&[0xB6, 0xFB], "LDX $FB,Y"),
        (&[0x8D, 0x20, 0x00], "STA $0020"),
        (&[0x9D, 0x00, 0x04], "STA $0400,X"),
        (&[0x99, 0x00, 0xD8], "STA $D800,Y"),
        (&[0x6C, 0x14, 0x03], "JMP ($0314)"),
        (&[0xA1, 0x22], "LDA ($22,X)"),
        (&[0xB1, 0x22], "LDA ($22),Y"),
        (&[0xD0, 0xFE], "BNE $FFFF"),
        (&[0x10, 0x7F], "BPL $0080"),
    ];
    for (bytes, text) in cases {
        let instruction = at(0xFFFF, bytes);
        assert_eq!(instruction.to_string(), text);
        assert_eq!(usize::from(instruction.length()), bytes.len());
    }
}

#[test]
fn a_name_can_stand_for_an_address() {
    let indirect = at(0, &[0xB1, 0x7A]);
    assert_eq!(indirect.address(), Some(0x7A));
    assert_eq!(indirect.with_operand("text").to_string(), "LDA (text),Y");
    assert_eq!(at(0, &[0xA9, 0x7A]).address(), None);
}
