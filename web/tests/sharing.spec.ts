import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { expect, link, Site, test } from "./site";

const MARKUP = `</script><img src=x onerror=alert(1)><b id=injected>'&"`;
const MAX_FIRST_VISIT_BYTES = 900_000;

test("a link carries the listing to another browser, and its tag embeds it", async ({ site, page, browser }) => {
  const text = '10 PRINT "SHARED £π{rvon}"\n\n# ünïcödé 🎮\n';
  await site.visit();
  await site.write(text);
  await site.press("Share");
  const [address, tag] = [await page.locator("#link").inputValue(), await page.locator("#embed").inputValue()];

  const friend = await new Site(await browser.newPage()).visit(address);
  await expect(friend.screen).toContainText("SHARED £π");
  await friend.press("Share");
  expect((await friend.download(/^\.bas/)).bytes.toString()).toBe(text);
  await friend.page.goto("notices.txt");
  await friend.page.setContent(`<h1>A tutorial</h1>${tag}`);
  await expect(friend.page.frameLocator("iframe").locator("#screen-text")).toContainText("SHARED £π");
  await friend.page.close();
});

test("a link of version 1 still opens, even with a sentence's punctuation after it", async ({ site }) => {
  await site.visit("./#listing=1.eJxLK8qvSs3jMjRQCAjy9AtRUApzDQr29PdT8PdzVeICAIzgCEM).");
  await expect(site.screen).toContainText("VERSION ONE");
});

test("a damaged, enormous or unknown link gets a clear message, and the user's work stays", async ({ site, page }) => {
  await site.visit();
  await site.write("10 REM MINE");
  await site.saved();
  const good = link("name", '10 PRINT "A LISTING THAT IS LONG ENOUGH TO CUT"');
  const cases: [string, string][] = [
    [good.slice(0, -1), "damaged"],
    [good.slice(0, -8), "damaged"],
    [good.slice(0, 30) + (good[30] === "A" ? "B" : "A") + good.slice(31), "damaged"],
    ["./#listing=", "damaged"],
    ["./#listing=1.%ff%", "damaged"],
    [link("name", Buffer.from([0xff, 0xfe])), "damaged"],
    [good.replace("=1.", "=2."), "newer breadbin"],
    [link("name", Buffer.alloc(20_000_000, "A")), "too large"],
    [`./#listing=1.${"A".repeat(1_000_000)}`, "too large"],
    ["./#program=constructor", 'No program called "constructor"'],
    ["./#mine=unknown", "not in this browser"],
  ];
  for (const [address, message] of cases) {
    await page.goto(address);
    await expect(site.alert).toContainText(message);
    await expect(site.editor).toHaveText("10 REM MINE");
    await site.press("Dismiss");
  }
  await page.goto(good.replace("./", "play.html").slice(0, -8));
  await expect(site.alert).toContainText("damaged");
});

test("text from a link, a file or a program is never markup", async ({ site, page }, info) => {
  const program = `10 A$="<B ID=INJECTED>":PRINT A$:SAVE "<IMG SRC>",8\n20 PRINT 1/0:REM <IMG SRC=X>`;
  const hasNoMarkup = () => expect(page.locator("#injected, #INJECTED, img:not(h1 img)")).toHaveCount(0);
  await site.visit(link(MARKUP, program));
  await expect(site.screen).toContainText("DIVISION BY ZERO");
  await expect(site.variable("A$")).toContainText("<B ID=INJECTED>");
  await site.append(" ");
  await expect(await site.listings()).toHaveText([MARKUP]);
  await expect(page.locator("#disks")).toContainText("<IMG SRC>");
  await hasNoMarkup();
  await site.drop([`${MARKUP}.d64`, "short"]);
  await expect(site.alert).toContainText(MARKUP);
  await hasNoMarkup();

  await site.press("Share");
  const tag = await page.locator("#embed").inputValue();
  const exported = await site.download(/^\.html/);
  expect(exported.name).not.toMatch(/[<>/"]/);
  writeFileSync(info.outputPath("game.html"), exported.bytes);
  await site.visit(pathToFileURL(info.outputPath("game.html")).href);
  await expect(page).toHaveTitle(MARKUP);
  await hasNoMarkup();
  await page.goto("notices.txt");
  await page.setContent(tag);
  await expect(page.locator("body *")).toHaveCount(1);
});

test("the exported page plays from disk with no network, and keeps what its program saves", async ({
  site,
  page,
  context,
}, info) => {
  await site.visit();
  await site.write(
    '10 OPEN 1,8,2,"BEST,S,R":INPUT#1,B:CLOSE 1:PRINT "BEST" B\n20 INPUT "SCORE";S\n30 OPEN 1,8,2,"@0:BEST,S,W":PRINT#1,S:CLOSE 1:PRINT "KEPT"',
  );
  await site.press("Share");
  const file = info.outputPath("game.html");
  writeFileSync(file, (await site.download(/^\.html/)).bytes);

  const requests: string[] = [];
  context.on("request", (request) => requests.push(request.url()));
  await context.setOffline(true);
  await site.visit(pathToFileURL(file).href);
  await expect(site.screen).toContainText("SCORE?");
  await site.type("42");
  await expect(site.screen).toContainText("KEPT");
  await page.reload();
  await expect(site.screen).toContainText("BEST 42");
  expect(requests.filter((address) => !address.startsWith("data:") && address !== page.url())).toEqual([]);
});

test("a screenshot and a GIF are downloaded", async ({ site, page }) => {
  await site.visit();
  await site.press("Share");
  const png = await site.download(/^\.png/);
  expect([png.name, png.bytes.readUint32BE(16), png.bytes.readUint32BE(20)]).toEqual(["gravity.png", 384, 272]);
  await site.press(/^\.gif/);
  const { bytes } = await site.download("Stop the GIF");
  const width = await page.evaluate(
    async (gif) => (await createImageBitmap(new Blob([new Uint8Array(gif)]))).width,
    [...bytes],
  );
  expect([bytes.toString("latin1", 0, 6), width]).toEqual(["GIF89a", 384]);
});

test("the whole site, with its offline copy, is within its budget", () => {
  const files = readdirSync("dist", { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const sizes = files.map((file) => gzipSync(readFileSync(join(file.parentPath, file.name)), { level: 9 }).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(MAX_FIRST_VISIT_BYTES);
});

test.describe("after one visit", () => {
  test.use({ serviceWorkers: "allow" });

  test("the site works with no network", async ({ site, page, context }) => {
    await site.visit();
    await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
    await context.setOffline(true);
    await context.route("**", (route) => route.abort());
    const offline = await site.secondTab("./index.html#program=falling");
    await expect(offline.editor).toContainText("GRAVITY=");
    await offline.press("Share");
    expect((await offline.download(/^\.html/)).name).toBe("falling.html");
    await offline.visit(link("offline", '10 PRINT "NO NETWORK"', "play.html"));
    await expect(offline.screen).toContainText("NO NETWORK");
  });
});
