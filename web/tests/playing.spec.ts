import { readFileSync } from "node:fs";
import { crt } from "./crt";
import { expect, link, test } from "./site";

const SHOW_JOYSTICK = '10 PRINT "{home}STICK" 31-(PEEK(56320) AND 31) "{left}. ":GOTO 10';
const SHOW_KEY = '10 PRINT "{home}KEY" PEEK(197) "{left}. ":GOTO 10';

test("keys are typed by their characters, on any layout", async ({ site, page }) => {
  await site.visit();
  await site.blank();
  const german = { key: "?", code: "Minus", shiftKey: true };
  const french = { key: "2", code: "Digit2", shiftKey: true };
  const afterDeadCircumflex = { key: "³", code: "Digit3" };
  const quote = { key: '"', code: "Digit3" };
  const altGraph = { key: "@", code: "KeyQ", ctrlKey: true, altKey: true };
  const russian = { key: "ф", code: "KeyA" };
  await page.locator("#screen").evaluate(
    (field, keys) => {
      for (const key of keys)
        for (const type of ["keydown", "keyup"]) field.dispatchEvent(new KeyboardEvent(type, key));
    },
    [german, french, afterDeadCircumflex, quote, altGraph, russian, { key: "Enter", code: "Enter" }],
  );
  await expect(site.screen).toContainText(/\?2↑3"@A\s+8 @A/);
});

test("the arrows and a gamepad are a joystick once the program reads one", async ({ site, page }) => {
  await site.visit(link("stick", SHOW_JOYSTICK));
  await expect(site.screen).toContainText("STICK 0.");
  await page.locator("#screen").click();
  await page.keyboard.down("ArrowLeft");
  await page.keyboard.down("Space");
  await expect(site.screen).toContainText("STICK 20.");
  // Leaving the screen lets go of everything.
  await page.keyboard.press("Tab");
  await expect(site.screen).toContainText("STICK 0.");
  await page.evaluate(() => {
    navigator.getGamepads = () => [null, { axes: [1, 0], buttons: [{ pressed: true }] } as unknown as Gamepad];
  });
  await expect(site.screen).toContainText("STICK 24.");
});

test("sound is queued without a gap or an overlap", async ({ site, page }) => {
  await page.addInitScript(() => {
    const blocks: unknown[] = [];
    Object.assign(window, { blocks });
    AudioBufferSourceNode.prototype.start = function (when = 0) {
      const samples = this.buffer?.getChannelData(0) ?? [];
      const { currentTime, sampleRate } = this.context;
      const swing = Math.max(...samples) - Math.min(...samples);
      blocks.push({ start: when * sampleRate, length: samples.length, queuedAt: currentTime * sampleRate, swing });
    };
  });
  await site.visit();
  await site.run("10 S=54272:POKE S+24,15:POKE S+1,30:POKE S+6,240:POKE S+4,17\n20 GOTO 20");
  type Block = Record<"start" | "length" | "queuedAt" | "swing", number>;
  const loudBlocks = async () => (await page.evaluate<Block[]>("blocks")).filter(({ swing }) => swing > 0.05).slice(10);
  await expect.poll(async () => (await loudBlocks()).length).toBeGreaterThan(50);
  const blocks = await loudBlocks();
  for (const [index, next] of blocks.slice(1).entries()) {
    const end = (blocks[index]?.start ?? 0) + (blocks[index]?.length ?? 0);
    // Only a host that has fallen behind the speaker may start afresh.
    if (next.queuedAt < end) expect(next.start).toBeCloseTo(end, 3);
  }
});

test("programs, disks and states are opened, and a bad file is refused by name", async ({ site, page }) => {
  await site.visit();
  await site.write('10 PRINT "FROM A FILE"');
  await site.press("Share");
  const [prg, disk] = [await site.download(/^\.prg/), await site.download(/^\.d64/)];
  await page.keyboard.press("Escape");
  await site.blank();
  await site.drop(["game.d64", disk.bytes]);
  await expect(site.screen).toContainText("FROM A FILE");
  await expect(page.locator("#other-file")).toContainText("game.d64");
  await site.blank();
  await site.drop(["game.prg", prg.bytes]);
  await expect(site.editor).toHaveText('10 PRINT "FROM A FILE"');
  await site.drop(["windows.bas", Buffer.from('\ufeff10 PRINT "WIDE"\r\n20 END\r\n', "utf16le")]);
  await expect(site.screen).toContainText("WIDE");

  await site.drop(["short.d64", disk.bytes.subarray(0, 1000)]);
  await expect(site.alert).toContainText("short.d64: not a whole disk image");
  await expect(site.screen).toContainText("WIDE");
  await site.drop(["old.state", readFileSync("../crates/session/tests/states/samples/version-1/basic.state")]);
  await expect(page.locator("#other-file")).toContainText("old.state");
});

test("a tune and a cartridge are opened", async ({ site }) => {
  const tune = Buffer.alloc(0x7c);
  tune.write("PSID\0\x02\0\x7c\x10\0\x10\0\x10\0\0\x01\0\x01", "latin1");
  tune.write("A FINE TUNE", 0x16);
  await site.visit();
  await site.drop(["tune.sid", Buffer.concat([tune, Buffer.from([0x60])])]);
  await expect(site.screen).toContainText("A FINE TUNE");

  const rom = Buffer.alloc(0x2000);
  // LDA #$14, STA $D018, LDA #"Z", STA $0400, BNE *
  const showLetter = [0xa9, 0x14, 0x8d, 0x18, 0xd0, 0xa9, 26, 0x8d, 0x00, 0x04, 0xd0, 0xfe];
  rom.set([0x09, 0x80, 0x09, 0x80, 0xc3, 0xc2, 0xcd, 0x38, 0x30, ...showLetter]);
  await site.drop(["game.crt", crt("normal", rom)]);
  await expect(site.screen).toContainText(/^Z/);
});

test("a ROM of the user's own is kept, and ROMs that do not work are refused", async ({ site, page }) => {
  await site.visit();
  await site.drop(["kernal.bin", new Uint8Array(8192)], ["basic.bin", new Uint8Array(8192)]);
  await expect(site.alert).toContainText("did not reach READY");
  await site.drop(["chargen", new Uint8Array(4096).fill(0x55)]);
  await site.press("Machine and ROMs");
  await expect(page.locator("#state-chargen")).toHaveText("yours");
  await page.reload();
  await site.press("Machine and ROMs");
  await expect(page.locator("#state-chargen")).toHaveText("yours");
  await expect(page.locator("#state-kernal")).toHaveText("built in");
});

test("Tab reaches every control and is never trapped", async ({ site, page }) => {
  await site.visit();
  await expect(site.screen).toContainText("READY");
  const reached: string[] = [];
  for (let presses = 0; presses < 60; presses++) {
    await page.keyboard.press("Tab");
    reached.push(await page.evaluate(() => document.activeElement?.ariaLabel ?? document.activeElement?.id ?? ""));
  }
  const wanted = [
    "share",
    "run",
    "BASIC listing",
    "draw",
    "C64 keyboard. Tab leaves it.",
    "Pause",
    "Timeline",
    "Stop plotting V",
  ];
  expect(reached).toEqual(expect.arrayContaining(wanted));
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("the joystick and the keys can be held, and nothing sticks out sideways", async ({ site, page }) => {
    const fingers = await page.context().newCDPSession(page);
    const hold = async (...places: [selector: string, x: number][]) => {
      const touchPoints = [];
      for (const [id, [selector, x]] of places.entries()) {
        const box = await page.locator(selector).boundingBox();
        if (box) touchPoints.push({ id, x: box.x + x * box.width, y: box.y + box.height / 2 });
      }
      await fingers.send("Input.dispatchTouchEvent", { type: places.length ? "touchStart" : "touchEnd", touchPoints });
    };
    await site.visit(link("stick", SHOW_JOYSTICK));
    await expect(site.screen).toContainText("STICK 0.");
    await hold([".stick", 0.9], [".fire", 0.5]);
    await expect(site.screen).toContainText("STICK 24.");
    await hold();
    await expect(site.screen).toContainText("STICK 0.");

    await site.visit(link("key", SHOW_KEY));
    await site.press("On-screen keyboard");
    await expect(site.screen).toContainText("KEY 64.");
    await hold(["[data-key=W]", 0.5]);
    await expect(site.screen).toContainText("KEY 9.");
    await hold();
    await expect(site.screen).toContainText("KEY 64.");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});
