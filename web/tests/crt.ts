// Makes cartridge files.

/** A cartridge's number in a `.crt`, its EXROM and GAME lines at power-on, and its kind of chip. */
const BOARDS = {
  normal: { number: 0, lines: [0, 1], chip: 0 },
  easyFlash: { number: 32, lines: [1, 0], chip: 2 },
};

/** A `.crt` whose first bank has these chips of 8 KiB, from $8000 on. */
export function crt(board: keyof typeof BOARDS, ...roms: Buffer[]): Buffer {
  const { number, lines, chip } = BOARDS[board];
  const header = Buffer.alloc(0x40);
  header.write("C64 CARTRIDGE   \0\0\0\x40\x01\0", "latin1");
  header.set([0, number, ...lines], 0x16);
  const packets = roms.flatMap((rom, index) => [
    Buffer.from("CHIP\0\0\x20\x10", "latin1"),
    Buffer.from([0, chip, 0, 0, 0x80 + 0x20 * index, 0, 0x20, 0]),
    rom,
  ]);
  return Buffer.concat([header, ...packets]);
}
