//! Files as their formats' descriptions lay them out.

/// Where the blocks at track 18, sectors 0 and 1 lie in a `.d64`.
pub const HEADER: usize = 0x16500;
pub const DIRECTORY: usize = 0x16600;
/// Track 17, sector 0: the first block that a file gets.
pub const FIRST_BLOCK: usize = 0x15000;

/// Bytes in which any misplacement shows.
pub fn noise(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    fastrand::Rng::with_seed(length as u64).fill(&mut bytes);
    bytes
}

/// A tape with programs given as start, end and bytes.
pub fn t64(programs: &[(u16, u16, &[u8])]) -> Vec<u8> {
    const TABLE_LENGTH: usize = 30;
    let mut image = b"C64S tape image file".to_vec();
    image.resize(0x20, 0);
    image.extend([0, 1, TABLE_LENGTH as u8, 0, programs.len() as u8, 0]);
    image.resize(0x40, b' ');
    let data_begins = 0x40 + 0x20 * TABLE_LENGTH;
    let mut data = Vec::new();
    for (start, end, bytes) in programs {
        image.extend([[1, 0x82], start.to_le_bytes(), end.to_le_bytes(), [0, 0]].concat());
        image.extend(((data_begins + data.len()) as u64).to_le_bytes());
        image.extend(b"PROGRAM         ");
        data.extend(*bytes);
    }
    image.resize(data_begins, 0);
    [image, data].concat()
}

/// A cartridge with the levels of EXROM and GAME, and chips given as bank, address and bytes.
pub fn crt(hardware: u8, [exrom, game]: [u8; 2], chips: &[(u16, u16, &[u8])]) -> Vec<u8> {
    let mut file = b"C64 CARTRIDGE   \0\0\0\x40\x01\0\0".to_vec();
    file.extend([hardware, exrom, game]);
    file.resize(0x40, 0);
    for &(bank, address, rom) in chips {
        let size = rom.len() as u16;
        file.extend(b"CHIP");
        file.extend(
            [0, size + 16, 0, bank, address, size]
                .map(u16::to_be_bytes)
                .concat(),
        );
        file.extend(rom);
    }
    file
}
