// Plays the browser build in Chromium. `web/test` builds it, sets the environment and runs this.
const assert = require("node:assert/strict");
const { once } = require("node:events");
const { readdirSync, readFileSync } = require("node:fs");
const { createServer } = require("node:http");
const { extname, join } = require("node:path");
const { after, before, test } = require("node:test");
const { chromium } = require("playwright-core");

const { CHROMIUM, NATIVE_SUMMARY, SITE } = process.env;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
// Only a failure waits this long. A debug build without a GPU is slow.
const PATIENCE = 120_000;

let server, browser;

before(async () => {
  server = createServer(({ url }, response) => {
    const file = readdirSync(SITE).find((file) => url.split("?")[0] === `/${file}`);
    if (!file) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(file)] }).end(readFileSync(join(SITE, file)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  browser = await chromium.launch({
    executablePath: CHROMIUM,
    args: ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
});

after(async () => {
  await browser?.close();
  server.close();
});

/** Opens the game with empty storage. The test fails if the page logs an error, or lacks an import. */
async function open(t, query) {
  const page = await browser.newPage({ viewport: { width: 384, height: 216 } });
  const errors = [];
  page.setDefaultTimeout(PATIENCE);
  // Closing the page ends whatever the test is waiting for.
  const fail = (error) => {
    errors.push(error);
    t.diagnostic(error);
    page.close();
  };
  page.on("pageerror", (error) => fail(error.message));
  page.on("console", (message) => {
    if (message.type() === "error" || /gl\.js|Panic/.test(message.text())) fail(message.text());
  });
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(`http://127.0.0.1:${server.address().port}/index.html?${query}`);
  return page;
}

const shown = (page) => page.locator("output:not(:empty)").textContent();
const nextFrames = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

/** The first status that passes `check`. */
async function status(page, check = () => true) {
  for (const deadline = Date.now() + PATIENCE; ; await page.waitForTimeout(20)) {
    const status = JSON.parse(await shown(page));
    if (check(status)) return status;
    assert(Date.now() < deadline, `${check} never held of ${JSON.stringify(status)}`);
  }
}

test("the bundled recording ends in the same state as it does natively", async (t) => {
  const { ticks, hash } = await status(await open(t, "replay"));
  const native = JSON.parse(NATIVE_SUMMARY);
  assert(ticks > 0);
  assert.deepEqual({ ticks, hash }, { ticks: native.ticks, hash: native.hash });
  t.diagnostic(`${hash} after ${ticks} ticks`);
});

/** Chooses the first slot on the title screen, and gives the first status of play. */
async function start(page) {
  await page.waitForFunction(() => document.querySelector("canvas").onkeydown);
  await nextFrames(page);
  await page.keyboard.press("Enter");
  return status(page);
}

/** Runs right and hops, which leads to the first room's first cog. */
async function collectCog(page) {
  await page.keyboard.down("ArrowRight");
  let now = await status(page);
  for (let hop = 0; now.cogs === 0; hop++) {
    assert(hop < 30, `no cog was reached: ${JSON.stringify(now)}`);
    for (const [move, ticks] of [["down", 20], ["up", 5]]) {
      await page.keyboard[move]("Space");
      const until = now.ticks + ticks;
      now = await status(page, (later) => later.ticks >= until);
    }
  }
  await page.keyboard.up("ArrowRight");
}

test("keys start a game and move the toy", async (t) => {
  const page = await open(t, "status");
  const first = await start(page);
  const [x, y] = (await status(page, (now) => now.ticks > 30)).toy;
  assert.equal(x, first.toy[0]);

  await page.keyboard.down("Space");
  await status(page, (now) => now.toy[1] < y - 10);
  await page.keyboard.up("Space");
  await page.keyboard.down("ArrowRight");
  await status(page, (now) => now.toy[0] > x + 20);
});

test("the picture reaches the page", async (t) => {
  const page = await open(t, "status");
  await start(page);
  // The browser wipes the canvas after showing it, so it is read in the frame that draws it.
  const colours = await page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    const pixels = new Uint8Array(gl.drawingBufferWidth * gl.drawingBufferHeight * 4);
    gl.readPixels(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return new Set(new Uint32Array(pixels.buffer)).size;
  });
  assert(colours > 10, `the canvas has only ${colours} colours`);
});

test("a cog stays collected after a reload", async (t) => {
  const page = await open(t, "status");
  assert.equal((await start(page)).cogs, 0);
  await collectCog(page);
  // Pausing saves at once.
  await page.keyboard.press("Escape");
  await nextFrames(page);
  const { cogs } = await status(page);

  await page.reload();
  assert.equal((await start(page)).cogs, cogs);
});

test("play goes on when storage is full", async (t) => {
  const page = await open(t, "status");
  await page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(size, "x".repeat(size));
      } catch {}
    }
  });
  await start(page);
  await status(page, (now) => now.ticks > 60);
  const keys = await page.evaluate(() => Object.keys(localStorage));
  assert.deepEqual(keys.filter((key) => key.startsWith("windup/")), []);
});
