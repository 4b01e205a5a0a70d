// Chromium with the page in it. `cargo xtask web --test` builds and serves the page, and says where it is.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

/** @import { Browser, BrowserContextOptions, Locator, Page } from "playwright-core" */
/** @import { Player } from "../page/player.js" */

const FLAGS = [
  ["--enable-unsafe-webgpu", "--enable-features=Vulkan", "--use-vulkan=swiftshader", "--use-angle=swiftshader"],
  ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
].flat();
const PATIENCE_MILLISECONDS = 60_000;

/**
 * @param {string} name
 * @returns {string}
 */
export function variable(name) {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set; run \`cargo xtask web --test\``);
  return value;
}

/** @returns {Promise<Browser>} */
export function launch() {
  const onPath = () => execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath: process.env.SMELT_CHROMIUM ?? onPath(), args: FLAGS });
}

/** One visitor, with storage of their own. */
export class Visitor {
  /** @type {string[]} What the program has logged. */
  log = [];
  /** @type {string[]} The addresses that the page has asked for. */
  requests = [];

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE_MILLISECONDS);
    page.on("console", (message) => this.log.push(message.text()));
    page.on("request", (request) => this.requests.push(request.url()));
    page.on("dialog", (dialog) => dialog.accept());
  }

  /**
   * @param {Browser} browser
   * @param {BrowserContextOptions} [options] The view is small unless they say otherwise, since a CPU draws it.
   * @returns {Promise<Visitor>}
   */
  static async of(browser, options) {
    const context = await browser.newContext({ viewport: { width: 880, height: 490 }, ...options });
    return new Visitor(await context.newPage());
  }

  /** @param {string} [query] */
  async visit(query = "") {
    await this.page.goto(variable("SMELT_PAGE") + query);
    this.log = [];
    await this.page.evaluate(async (script) => {
      Object.assign(window, { player: await (await import(script)).started });
    }, "./main.js");
  }

  /**
   * Puts a file on the page's host.
   * @param {string} path
   */
  async host(path) {
    await this.page.route(variable("SMELT_PAGE") + encodeURI(basename(path)), (route) => route.fulfill({ path }));
  }

  /**
   * @template {"caption" | "mode" | "tic" | "paths" | "isFullscreen"} Name
   * @param {Name} name
   * @returns {Promise<Player["game"][Name]>}
   */
  game(name) {
    return this.page.evaluate((name) => /** @type {any} */ (window).player.game[name], name);
  }

  /**
   * @param {string} what
   * @param {() => unknown} isSo
   */
  async until(what, isSo) {
    const end = Date.now() + PATIENCE_MILLISECONDS;
    while (!(await isSo())) {
      const stopped = await this.page.locator("#stopped-text").textContent();
      if (Date.now() > end || stopped) throw new Error(`in vain: ${what}\n${stopped}\n${this.log.join("\n")}`);
      await this.page.waitForTimeout(30);
    }
  }

  /**
   * Waits for a line of the log, and forgets the lines up to it.
   * @param {string} words
   */
  async logs(words) {
    const index = () => this.log.findIndex((line) => line.includes(words));
    await this.until(words, () => index() >= 0);
    this.log.splice(0, index() + 1);
  }

  /** @param {number} tics */
  async waitTics(tics) {
    const last = (await this.game("tic")) + tics;
    await this.until(`tic ${last}`, async () => (await this.game("tic")) >= last);
  }

  /**
   * Each key gets a frame, since a menu may answer it in the next.
   * @param {string} keys
   */
  async press(keys) {
    for (const key of keys.split(" ")) {
      await this.page.keyboard.press(key);
      await this.frames(2);
    }
  }

  /**
   * Taps a button on a phone, and clicks it elsewhere.
   * @param {Locator} button
   */
  async push(button) {
    await ((await this.page.evaluate("navigator.maxTouchPoints > 0")) ? button.tap() : button.click());
  }

  /** @param {number} count */
  async frames(count) {
    for (let frame = 0; frame < count; frame++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /**
   * Drags files from the disk on to the game, as a file manager does.
   * @param {string[]} files
   */
  async drop(...files) {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      await session.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
    }
  }

  /**
   * @param {string} name
   * @param {string} folder
   * @returns {Promise<string>} Where it is.
   */
  async download(name, folder) {
    const arriving = this.page.waitForEvent("download");
    await this.push(this.page.getByLabel(`Download ${name}`).first());
    await (await arriving).saveAs(join(folder, name));
    return join(folder, name);
  }

  /**
   * @param {string | RegExp} words
   * @returns {Promise<void>}
   */
  isTold(words) {
    return this.page.locator("#messages li", { hasText: words }).waitFor();
  }

  /** @returns {Promise<PNG>} What the canvas holds in the next frame. */
  async picture() {
    const address = await this.page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      return document.querySelector("canvas")?.toDataURL() ?? "";
    });
    return decode(address);
  }

  /**
   * Keeps a picture of the whole page in `target/web-screenshots`, to be looked at.
   * @param {string} name
   */
  async screenshot(name) {
    await this.page.screenshot({ path: `${variable("SMELT_SITE")}-screenshots/${name}.png` });
  }
}

/**
 * @param {string} address A data address.
 * @returns {PNG}
 */
export function decode(address) {
  return PNG.sync.read(Buffer.from(address.slice(address.indexOf(",")), "base64"));
}

/**
 * @param {string} path
 * @returns {PNG}
 */
export function readPng(path) {
  return PNG.sync.read(readFileSync(path));
}

/**
 * @param {PNG} picture
 * @param {(red: number, green: number, blue: number) => boolean} test
 * @returns {number} The share of its pixels that pass.
 */
export function shareOf({ data }, test) {
  let passed = 0;
  for (let at = 0; at < data.length; at += 4) {
    if (test(data.readUInt8(at), data.readUInt8(at + 1), data.readUInt8(at + 2))) passed += 4;
  }
  return passed / data.length;
}

/** @type {(picture: PNG) => boolean} */
export const isLit = (picture) => shareOf(picture, (red, green, blue) => red + green + blue > 0) > 0.8;
