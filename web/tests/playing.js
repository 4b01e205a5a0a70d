// The showcase, each way of playing it, and its sound.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { brotliCompressSync, constants } from "node:zlib";
import { isLit, variable } from "./browser.js";
import { scenario } from "./scenario.js";

/** @import { Visitor } from "./browser.js" */
/** @import { Desktop } from "./desktop.js" */
/** @import { Report } from "../page/speaker.js" */

const PHONE = { viewport: { width: 390, height: 750 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

/**
 * Records the showcase while `play` runs, and has the desktop play the demo.
 * @param {Visitor} visitor
 * @param {Desktop} desktop
 * @param {() => Promise<void>} play
 * @returns {Promise<{ walked: boolean, turned: boolean, fired: boolean }>} What the demo's commands do.
 */
async function record(visitor, desktop, play) {
  await visitor.push(visitor.page.getByText("Record a demo"));
  await visitor.logs("recording to");
  await visitor.logs("the wipe has ended");
  await play();
  await visitor.push(visitor.page.getByText("Stop recording"));
  await visitor.logs("recorded demos/map01.lmp");
  const demo = readFileSync(await visitor.download("map01.lmp", desktop.folder));
  const tics = desktop.smelt("trace -showcase map01.lmp").trim().split("\n").length;
  // Boom's header has 109 bytes. A command is a move, a strafe, a turn and the buttons.
  const any = (/** @type {number} */ part, mask = 0xff) =>
    Array.from({ length: tics }, (_, tic) => demo.readUInt8(109 + 4 * tic + part)).some((byte) => byte & mask);
  return { walked: any(0), turned: any(2), fired: any(3, 1) };
}

test("the program with the showcase is at most 3 MB after Brotli", (context) => {
  const site = variable("SMELT_SITE");
  const files = readdirSync(site).filter((name) => /\.(html|css|js|svg|wasm)$/.test(name));
  // The best quality takes ten times as long, and gives less.
  const params = { [constants.BROTLI_PARAM_QUALITY]: 9 };
  const sizes = files.map((name) => brotliCompressSync(readFileSync(join(site, name)), { params }).length);
  const total = sizes.reduce((sum, size) => sum + size);
  context.diagnostic(`${total} bytes`);
  assert.ok(files.includes("smelt_bg.wasm") && total <= 3_000_000);
});

scenario(
  "the showcase starts at once, and follows the size of the window and the full screen",
  async (visitor) => {
    await visitor.visit();
    await visitor.logs("the wipe has ended");
    assert.equal(await visitor.page.title(), "The Foundry - Smelt");
    assert.ok(isLit(await visitor.picture()));
    assert.ok(!visitor.requests.some((address) => address.endsWith(".zip")));
    await visitor.screenshot("desktop");

    await visitor.page.setViewportSize({ width: 500, height: 300 });
    await visitor.until("the game fills the window", async () => (await visitor.picture()).width === 500);
    await visitor.press("Alt+Enter");
    await visitor.page.locator("#stage:fullscreen").waitFor();
    await visitor.page.evaluate(() => document.exitFullscreen());
    await visitor.until("the setting follows", async () => !(await visitor.game("isFullscreen")));
  },
  { viewport: { width: 1280, height: 720 } },
);

scenario("keys and a locked pointer play, and losing the lock opens the menu", async (visitor, desktop) => {
  const { page } = visitor;
  await visitor.visit();
  const did = await record(visitor, desktop, async () => {
    await page.mouse.click(200, 200);
    await page.waitForFunction(() => document.pointerLockElement);
    await page.keyboard.down("w");
    await page.mouse.down();
    await page.mouse.move(300, 200, { steps: 2 });
    await visitor.waitTics(5);
    await page.mouse.up();
    await page.evaluate(() => document.exitPointerLock());
    await visitor.until("the menu opens", async () => (await visitor.game("mode")) === "menu");
  });
  assert.deepEqual(did, { walked: true, turned: true, fired: true });
});

scenario("a gamepad plays, and a wheel beside it does not", async (visitor, desktop) => {
  await visitor.visit();
  /** @type {(mapping: string) => Promise<void>} */
  const hold = async (mapping) => {
    await visitor.page.evaluate((mapping) => {
      const buttons = Array.from({ length: 16 }, (_, index) => ({ pressed: index === 7 }));
      const axes = mapping ? [0, -1, 0, 0] : [0, 0, 1, 0];
      Object.assign(navigator, { getGamepads: () => [null, { index: 1, mapping, axes, buttons }] });
    }, mapping);
    await visitor.waitTics(5);
  };
  const did = await record(visitor, desktop, () => hold("").then(() => hold("standard")));
  assert.deepEqual(did, { walked: true, turned: false, fired: true });
});

scenario(
  "Start on a gamepad splits the showcase",
  async (visitor) => {
    await visitor.visit();
    await visitor.logs("the wipe has ended");
    await visitor.press("w");
    for (const button of [-1, 9, -1, 0, -1]) {
      await visitor.page.evaluate((down) => {
        const buttons = Array.from({ length: 16 }, (_, index) => ({ pressed: index === down }));
        Object.assign(navigator, { getGamepads: () => [{ index: 0, mapping: "standard", axes: [], buttons }] });
      }, button);
      await visitor.frames(2);
      if (button === 9) await visitor.screenshot("joining");
    }
    await visitor.logs("the wipe has ended");
    await visitor.screenshot("split");
    const { data, width, height } = await visitor.picture();
    const leftOfMiddle = (/** @type {number} */ row) => data.readUIntBE(4 * (row * width + width / 2 - 1), 3);
    assert.ok(
      Array.from({ length: height }, (_, row) => leftOfMiddle(row)).every((color) => color === leftOfMiddle(0)),
    );
  },
  { viewport: { width: 800, height: 400 } },
);

scenario(
  "on a phone two thumbs play, and taps work the menu",
  async (visitor, desktop) => {
    const { page } = visitor;
    await visitor.visit();
    const session = await page.context().newCDPSession(page);
    const did = await record(visitor, desktop, async () => {
      const fire = await page.getByText("Fire", { exact: true }).boundingBox();
      assert.ok(fire);
      const thumbs = (/** @type {number} */ slid) => [
        { id: 0, x: 80, y: fire.y + 40 - slid },
        { id: 1, x: fire.x + 50 - slid, y: fire.y + 40 },
      ];
      await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: thumbs(0) });
      await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: thumbs(30) });
      await visitor.waitTics(5);
      await visitor.screenshot("phone");
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    });
    assert.deepEqual(did, { walked: true, turned: true, fired: true });
    assert.equal((await visitor.picture()).width, 780);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);

    await page.getByText("Menu", { exact: true }).tap();
    await page.getByText("Back", { exact: true }).waitFor();
    await visitor.screenshot("phone-menu");
    await page.setViewportSize({ width: 750, height: 340 });
    await page.evaluate(() => scrollTo(0, 0));
    await visitor.frames(3);
    // Continue is the menu's first row.
    await page.touchscreen.tap(375, 100);
    await page.getByText("Fire", { exact: true }).waitFor();
    await visitor.logs("the wipe has ended");
    await visitor.screenshot("phone-sideways");
    await page.getByText("Menu", { exact: true }).tap();
    await page.getByText("Games and files").tap();
    await page.waitForFunction("scrollY > innerHeight");
  },
  PHONE,
);

scenario(
  "sound starts at the first gesture, outlasts a stall, and stops with the game in a hidden tab",
  async (visitor) => {
    const { page } = visitor;
    await page.addInitScript(() => {
      const heard = { played: 0, gaps: 0, context: /** @type {BaseAudioContext | null} */ (null), isLoud: () => false };
      Object.assign(window, { heard });
      window.AudioWorkletNode = class extends AudioWorkletNode {
        constructor(/** @type {ConstructorParameters<typeof AudioWorkletNode>} */ ...made) {
          super(...made);
          const [meter, samples] = [new AnalyserNode(this.context), new Float32Array(2048)];
          this.connect(meter);
          heard.context = this.context;
          heard.isLoud = () => {
            meter.getFloatTimeDomainData(samples);
            return samples.some((sample) => Math.abs(sample) > 0.001);
          };
          this.port.addEventListener("message", (/** @type {MessageEvent<Report>} */ { data }) => {
            heard.played = data.played.song;
            heard.gaps += data.gaps.song;
          });
        }
      };
    });
    await visitor.visit("?iwad=freedoom1&warp=E1M1&nomonsters");
    await visitor.logs("the wipe has ended");
    assert.equal(await page.evaluate("heard.context"), null);
    await visitor.press("Shift");
    await visitor.until("the song is heard", () => page.evaluate("heard.isLoud() && heard.played > 2 * 48000"));
    const [before, gaps] = /** @type {[number, number]} */ (await page.evaluate("[heard.played, heard.gaps]"));
    await page.evaluate("for (const end = Date.now() + 1000; Date.now() < end; );");
    await visitor.until("the song goes on", () => page.evaluate(`heard.played > ${before} + 2 * 48000`));
    assert.equal(await page.evaluate("heard.gaps"), gaps);

    // Headless Chromium never hides a tab by itself.
    await page.evaluate(() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
    });
    const tic = await visitor.game("tic");
    await visitor.until("the sound stops", () => page.evaluate("heard.context.state === 'suspended'"));
    await visitor.frames(5);
    assert.deepEqual([await visitor.game("mode"), await visitor.game("tic")], ["menu", tic]);
  },
);
