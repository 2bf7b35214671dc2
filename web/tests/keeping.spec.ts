// Nothing is lost.

import { expect, link, Site, test } from "./site";

const WRITE = (name: string): string => `OPEN 1,8,2,"${name},S,W":PRINT#1,"${name}":CLOSE 1:PRINT "WROTE";1`;

async function filesOnDisks(site: Site): Promise<string[]> {
  await site.press("Files");
  const names = await site.page.locator("#disks ul .title").allTextContents();
  await site.page.keyboard.press("Escape");
  return names.sort();
}

/** How many disks are in storage, where a crash cannot reach them. */
function storedDisks({ page }: Site): Promise<number> {
  return page.evaluate(
    () =>
      new Promise<number>((resolve) => {
        const opening = indexedDB.open("breadbin");
        opening.onsuccess = () => {
          const reading = opening.result.transaction("items").objectStore("items").getAll();
          reading.onsuccess = () => resolve(reading.result.filter(({ kind }) => kind === "disk").length);
        };
      }),
  );
}

test("a listing survives a reload that cuts its storing short, and waits at READY", async ({ site, page }) => {
  await site.visit("./#program=gravity");
  await site.append("600 REM");
  await site.saved();
  // The browser drops this edit's transaction, as it may when a page closes.
  await page.evaluate(() => {
    IDBTransaction.prototype.commit = function () {
      this.onabort = null;
      this.abort();
    };
  });
  await site.append(" MINE");
  await expect(page.locator("#saved")).toHaveText("Saving…");
  await page.reload();
  await site.saved();
  await expect(site.editor).toContainText("600 REM MINE");
  await expect(site.screen).toContainText("BYTES FREE");
  await site.type("LIST 600");
  await expect(site.screen).toContainText("600 REM MINE");
  await expect(await site.listings()).toHaveText(["gravity"]);
});

test("a file that a program has left open survives a reload", async ({ site, page }) => {
  await site.visit();
  await site.run('10 OPEN 1,8,2,"DIARY,S,W":PRINT#1,"DEAR DIARY":PRINT "WRITING"\n20 GOTO 20');
  await expect(site.screen).toContainText("WRITING");
  await page.reload();
  await site.press("Files");
  expect((await site.download(".seq: DIARY")).bytes.toString()).toBe("DEAR DIARY\r");
});

test("a listing and a SAVE survive a crash", async ({ site, page, context }) => {
  await site.visit();
  await site.run('10 SAVE "SELF",8:PRINT "STORED"');
  await expect(site.screen).toContainText("STORED");
  await expect.poll(() => storedDisks(site)).toBe(1);
  const crashed = page.waitForEvent("crash");
  (await context.newCDPSession(page)).send("Page.crash").catch(() => undefined);
  await crashed;

  const after = await new Site(await context.newPage()).visit();
  await expect(after.editor).toContainText('10 SAVE "SELF",8');
  await after.press("Files");
  expect((await after.download(".bas: SELF")).bytes.toString()).toContain('10 SAVE "SELF",8:PRINT "STORED"');
  expect([...(await after.download(".prg: SELF")).bytes.subarray(0, 2)]).toEqual([1, 8]);
  expect((await after.download(".d64: my disk.d64")).bytes).toHaveLength(174_848);
});

test("examples, links, files and pasting all leave the user's listing as it was", async ({ site, page }) => {
  await site.visit();
  await site.write("10 REM PRECIOUS");
  await page.getByLabel("Name of the listing").fill("lander");
  await site.press("lander");
  await site.append("9999 REM");
  await site.visit(link("lander", "10 REM LINKED"));
  await expect(site.editor).toHaveText("10 REM LINKED");
  await site.append(" AND CHANGED");
  await site.drop(["lander.bas", "10 REM DROPPED"]);
  await expect(site.editor).toHaveText("10 REM DROPPED");
  await site.write("10 REM PASTED");
  await page.reload();
  await expect(await site.listings()).toHaveText(["untitled", "lander 4", "lander 3", "lander 2", "lander"]);
  await page.locator("#listings").getByRole("button", { name: "lander", exact: true }).click();
  await expect(site.editor).toHaveText("10 REM PRECIOUS");
});

test("a link's program cannot touch the user's disk", async ({ site }) => {
  await site.visit();
  await site.run(`10 ${WRITE("MINE")}`);
  await expect(site.screen).toContainText("WROTE 1");
  await site.visit(link("tidy", '10 OPEN 15,8,15,"S0:*":CLOSE 15:PRINT "TIDIED"'));
  await expect(site.screen).toContainText("TIDIED");
  expect(await filesOnDisks(site)).toEqual(["MINE"]);
});

test("a second tab follows the first, and both write to one disk", async ({ site }) => {
  await site.visit();
  await site.write("10 REM ONE");
  await site.saved();
  const second = await site.secondTab();
  await second.append(" TWO");
  await expect(site.editor).toHaveText("10 REM ONE TWO");
  await site.append(" THREE");
  await expect(second.editor).toHaveText("10 REM ONE TWO THREE");

  await site.blank();
  await site.type(WRITE("FIRST"));
  await expect.poll(() => filesOnDisks(second)).toEqual(["FIRST"]);
  await second.type(WRITE("SECOND"));
  await expect.poll(() => filesOnDisks(site)).toEqual(["FIRST", "SECOND"]);
  await expect(site.page.locator("#disks > li")).toHaveCount(1);
});

test("two tabs that do not hear of each other's changes both keep theirs", async ({ site, context }) => {
  await context.addInitScript(() => (BroadcastChannel.prototype.postMessage = () => undefined));
  await site.visit();
  await site.write("10 REM");
  await site.saved();
  const second = await site.secondTab();
  for (const [tab, word] of [
    [site, " LEFT"],
    [second, " RIGHT"],
  ] as const) {
    await tab.append(word);
    await tab.saved();
  }
  await site.page.reload();
  await expect(site.editor).toHaveText("10 REM RIGHT");
  await (await site.listings()).nth(1).click();
  await expect(site.editor).toHaveText("10 REM LEFT");
});

test("a program that is typed on the C64 is kept until it is saved", async ({ site, page }) => {
  await site.visit();
  await site.blank();
  await site.type("10 REM TYPED");
  await expect(await site.listings()).toHaveText(["typed on the C64"]);
  await page.reload();
  await expect(site.editor).toHaveText("10 REM TYPED");
  await site.type("20 REM MORE");
  await site.type('SAVE "TYPED",8');
  await expect.poll(() => filesOnDisks(site)).toEqual(["TYPED"]);
  await expect(await site.listings()).toHaveText(["typed on the C64"]);
});

test("a program that is saved on tape survives a reload", async ({ site, page }) => {
  await site.visit(link("taper", '10 PRINT "FROM TAPE"'));
  await expect(site.screen).toContainText("READY");
  await site.type('SAVE "REEL"');
  await expect.poll(() => filesOnDisks(site)).toEqual(["REEL"]);
  await page.reload();
  await expect(site.screen).toContainText(/FROM TAPE\s+READY/);
  await site.type("NEW");
  await site.type('LOAD "REEL"');
  await expect(site.screen).toContainText(/LOADING\s+READY/);
  await site.type("LIST");
  await expect(site.screen).toContainText('10 PRINT "FROM TAPE"');
});

test("refused storage is reported, and the work can still be downloaded", async ({ site, page }) => {
  await page.addInitScript(() => {
    for (const name of ["indexedDB", "localStorage"]) {
      Object.defineProperty(window, name, {
        get: () => {
          throw new DOMException("denied", "SecurityError");
        },
      });
    }
  });
  await site.visit();
  await expect(site.alert).toContainText("refuses to store");
  await site.write("10 REM UNSTORED");
  await expect(page.locator("#saved")).toHaveText("Not saved");
  await site.press("jump");
  await site.press("Files");
  expect((await site.download(".bas: untitled")).bytes.toString()).toBe("10 REM UNSTORED");
});

test("full storage is reported, keeps the last version, and catches up when there is room", async ({ site, page }) => {
  await site.visit();
  await site.write("10 REM FITS");
  await site.saved();
  await page.evaluate(() => {
    const put = Object.getOwnPropertyDescriptor(IDBObjectStore.prototype, "put") ?? {};
    Object.assign(window, { makeRoom: () => Object.defineProperty(IDBObjectStore.prototype, "put", put) });
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await site.append(" NO MORE");
  await expect(site.alert).toContainText("storage is full");
  await expect(page.locator("#saved")).toHaveText("Not saved");
  const second = await site.secondTab();
  await expect(second.editor).toHaveText("10 REM FITS");
  await page.evaluate("makeRoom(), 0");
  await site.saved();
  await expect(site.alert).toHaveCount(0);
  await expect(second.editor).toHaveText("10 REM FITS NO MORE");
});

async function fillStorage({ page }: Site, version: number, items: object[]): Promise<void> {
  await page.goto("notices.txt");
  await page.evaluate(
    ({ version, items }) =>
      new Promise((resolve) => {
        const opening = indexedDB.open("breadbin", version);
        opening.onupgradeneeded = () => {
          const store = opening.result.createObjectStore("items", { keyPath: "key" });
          for (const item of items) store.put(item);
        };
        opening.onsuccess = () => resolve(0);
      }),
    { version, items },
  );
}

test("version 1 of the storage opens whole, past a damaged item", async ({ site, page }) => {
  await site.visit(link("maker", '10 PRINT "OLD PROGRAM"'));
  await site.press("Share");
  const bytes = new Uint8Array((await site.download(/^\.d64/)).bytes);
  await page.goto("notices.txt");
  await page.evaluate(() => void indexedDB.deleteDatabase("breadbin"));
  await fillStorage(site, 1, [
    { key: "a", id: "a", savedAt: 1, kind: "listing", name: "old", text: '10 LOAD "MAKER",8', disk: "mine" },
    { key: "b", id: "mine", savedAt: 2, kind: "disk", name: "my disk.d64", bytes },
    { key: "c", id: "hardware", savedAt: 3, kind: "hardware", ntsc: true, c64c: false },
    { key: "d", id: "d", savedAt: 4, kind: "listing", text: 5 },
    { key: "e", id: "mine", savedAt: 5, kind: "printout", name: "my printout.txt", text: "HELLO\n" },
    { key: "f", id: "1x-2y", savedAt: 6, kind: "cartridge", name: "game.saved.crt", bytes: new Uint8Array(64) },
  ]);
  await site.visit();
  await expect(site.alert).toContainText("1 stored item cannot be read");
  await site.press("Run");
  await expect(site.screen).toContainText("OLD PROGRAM");
  await site.type('PRINT "PAL";PEEK(678)');
  await expect(site.screen).toContainText("PAL 0");
  await site.press("Files");
  await expect(page.locator("#outputs .title")).toHaveText(["game.saved.crt", "my printout.txt"]);
});

test("a full printout ends with no gap", async ({ site }) => {
  const text = "\n".repeat(1_000_000 - 4);
  await fillStorage(site, 1, [{ key: "a", id: "mine", savedAt: 1, kind: "printout", name: "my printout.txt", text }]);
  await site.visit();
  await site.run('10 OPEN 4,4:PRINT#4,"A LONG LINE":INPUT "MORE";A$:PRINT#4,A$');
  await expect(site.screen).toContainText("MORE?");
  await site.type("2");
  await expect(site.alert).toContainText("my printout.txt is full");
  await site.press("Files");
  expect((await site.download(".txt: my printout.txt")).bytes.toString().trimStart()).toBe("A LONG LINE\n");
});

test("storage from a newer breadbin is reported", async ({ site }) => {
  await fillStorage(site, 2, []);
  await site.visit();
  await expect(site.alert).toContainText("newer breadbin");
});
