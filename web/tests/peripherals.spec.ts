// What a game saves to its cartridge, and what a program prints, are kept.

import type { Locator } from "@playwright/test";
import { crt } from "./crt";
import { expect, link, type Site, test } from "./site";

/** An EasyFlash that clears one more byte of its flash at each press of space, and shows how many are clear. */
function countingGame(): [string, Buffer] {
  const high = Buffer.alloc(0x2000, 0xff);
  // prettier-ignore
  high.set([
    0xa9, 0x14, 0x8d, 0x18, 0xd0, 0xa9, 0xff, 0x8d, 0x02, 0xdc, // shows $0400, and selects every key
    0xa2, 0xff, 0xe8, 0xbd, 0x00, 0x80, 0xf0, 0xfa,             // $E00A: counts the clear bytes
    0x8a, 0x09, 0x30, 0x8d, 0x00, 0x04,                         // shows the count
    0xa9, 0x10, 0x2c, 0x01, 0xdc, 0xd0, 0xfb,                   // waits for space
    0xa9, 0xaa, 0x8d, 0x55, 0x85, 0xa9, 0x55, 0x8d, 0xaa, 0x82, // unlocks the flash
    0xa9, 0xa0, 0x8d, 0x55, 0x85, 0xa9, 0x00, 0x9d, 0x00, 0x80, // clears the next byte
    0xa9, 0x10, 0x2c, 0x01, 0xdc, 0xf0, 0xfb, 0x4c, 0x0a, 0xe0, // waits for the key to come up
  ]);
  high.writeUint16LE(0xe000, 0x1ffc);
  return ["game.crt", crt("easyFlash", Buffer.alloc(0x2000, 0xff), high)];
}

function showsCount(site: Site, count: number): Promise<void> {
  return expect(site.screen).toContainText(new RegExp(`^${count}`));
}

async function countTo(site: Site, count: number): Promise<void> {
  await site.page.locator("#screen").press("Space");
  await showsCount(site, count);
}

/** The rows in Files, which is left open. */
async function outputs(site: Site): Promise<Locator> {
  await site.press("Files");
  return site.page.locator("#outputs > li");
}

/** Waits until the cartridge in Files has this many bytes clear. */
async function hasStored(site: Site, count: number): Promise<void> {
  const FIRST_BYTE = 0x50;
  const clearBytes = async (): Promise<number> =>
    (await site.download(".crt: game.saved.crt")).bytes.subarray(FIRST_BYTE).indexOf(0xff);
  await site.press("Files");
  await expect.poll(clearBytes).toBe(count);
  await site.page.keyboard.press("Escape");
}

async function play(site: Site, count: number): Promise<void> {
  await site.drop(countingGame());
  await showsCount(site, count);
}

test("a game's saves survive a reload, even at once, and can be downloaded", async ({ site, page }) => {
  await site.visit();
  await play(site, 0);
  await countTo(site, 1);
  await expect(await outputs(site)).toHaveText([/^game\.saved\.crt\s*Saved games/]);
  await site.visit();
  await play(site, 1);
  await countTo(site, 2);
  await page.reload();
  await expect(site.screen).toContainText(/\S/);
  await play(site, 2);

  await expect(await outputs(site)).toHaveCount(1);
  const { name, bytes } = await site.download(".crt: game.saved.crt");
  page.once("dialog", (question) => void question.accept());
  await site.press("Delete: game.saved.crt");
  await page.keyboard.press("Escape");
  await play(site, 0);
  await site.drop([name, bytes]);
  await showsCount(site, 2);
});

test("a game that saves in two tabs keeps both versions, and either can be carried on", async ({ site, page }) => {
  await site.visit();
  await play(site, 0);
  const second = await site.secondTab();
  await play(second, 0);
  await countTo(second, 1);
  await countTo(second, 2);
  await hasStored(second, 2);
  await countTo(site, 1);
  const rows = await outputs(site);
  await expect(rows).toHaveText([/Saved games/, /Earlier saved games/]);
  await rows.nth(1).locator(".title").click();
  await showsCount(site, 2);
  await countTo(site, 3);
  await page.reload();
  await expect(site.screen).toContainText(/\S/);
  await play(site, 3);
});

test("a save after going back in time does not replace the later one", async ({ site, page }) => {
  const timeline = page.getByRole("slider", { name: "Timeline" });
  await site.visit();
  await play(site, 0);
  // The timeline starts at the first whole picture, so a key that is pressed sooner cannot be undone.
  await expect(timeline).toHaveAttribute("max", /^[1-9]/);
  await countTo(site, 1);
  await countTo(site, 2);
  await hasStored(site, 2);
  await site.press("Pause");
  await timeline.press("Home");
  await showsCount(site, 0);
  await site.press("Carry on");
  await countTo(site, 1);
  const rows = await outputs(site);
  await expect(rows).toHaveCount(2);
  await rows.nth(1).locator(".title").click();
  await showsCount(site, 2);
});

test("a printout grows from run to run, apart from the user's own", async ({ site, page }) => {
  const printing = link("report", '10 OPEN 4,4:PRINT#4,"TOTAL";6*7:CLOSE 4:PRINT "DONE"');
  await site.visit(printing);
  await expect(site.screen).toContainText("DONE");
  await page.reload();
  await expect(site.screen).toContainText("DONE");
  await site.blank();
  await site.type('OPEN 4,4:PRINT#4,"MINE":CLOSE 4');
  await expect(await outputs(site)).toHaveCount(2);
  expect((await site.download(".txt: my printout.txt")).bytes.toString()).toBe("MINE\n");
  expect((await site.download(".txt: report printout.txt")).bytes.toString()).toBe("TOTAL 42 \nTOTAL 42 \n");

  await site.visit(printing.replace("./", "play.html"));
  await expect(site.screen).toContainText("DONE");
  expect((await site.download("Download the printout")).bytes.toString()).toBe("TOTAL 42 \n".repeat(3));
});
