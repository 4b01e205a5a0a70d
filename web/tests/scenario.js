// Gives each test a new visitor and a desktop of its own.

import { after, test } from "node:test";
import { launch, Visitor } from "./browser.js";
import { Desktop } from "./desktop.js";

/** @import { BrowserContextOptions } from "playwright-core" */

const browser = await launch();
after(() => browser.close());

/**
 * @param {string} name
 * @param {(visitor: Visitor, desktop: Desktop) => Promise<void>} run
 * @param {BrowserContextOptions} [options]
 */
export function scenario(name, run, options) {
  test(name, async () => {
    const [visitor, desktop] = [await Visitor.of(browser, options), new Desktop()];
    try {
      await run(visitor, desktop);
    } catch (error) {
      await visitor.screenshot(`failed ${name}`);
      throw error;
    } finally {
      await visitor.page.context().close();
      desktop.remove();
    }
  });
}
