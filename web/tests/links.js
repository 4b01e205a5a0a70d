// What a link can ask for, and that the page plays and draws exactly as the desktop does.

import assert from "node:assert/strict";
import { decode, readPng } from "./browser.js";
import { scenario } from "./scenario.js";

scenario("a link plays a demo on a mod from a time", async (visitor, desktop) => {
  await visitor.host(desktop.zip("my mod.zip", { "umapinfo.txt": 'map MAP01 { levelname = "Ours" }' }));
  // MAP01 with no monsters, where the player stands still for 200 seconds.
  const header = [109, 2, 1, 1, 0, 0, 0, 1, 0, 1, 0, 0, 0];
  desktop.write("idle.lmp", Uint8Array.from([...header, ...Array(4 * 7000).fill(0), 0x80]));
  desktop.smelt("-iwad freedoom2 -nodraw -recordfromto idle.lmp run.lmp");
  await visitor.host(desktop.path("run.lmp"));
  await visitor.visit("?file=my%20mod.zip&playdemo=run.lmp&skipsec=1:20");
  assert.deepEqual([await visitor.game("mode"), await visitor.game("caption")], ["demo", "MAP01: Ours"]);
  assert.ok((await visitor.game("tic")) >= 80 * 35);
  await visitor.waitTics(35);
  await visitor.screenshot("link");
});

scenario("a link that cannot be followed says why, as text, and reaches no other host", async (visitor) => {
  await visitor.visit("?file=//127.0.0.1:1/mod.wad");
  await visitor.isTold("mod.wad: a link can name only files on the page's own host");
  await visitor.visit(`?file=${encodeURIComponent("<img src=x>.zip")}`);
  await visitor.isTold("<img src=x>.zip: the host answers 404");
  await visitor.waitTics(1);
  assert.ok(!visitor.requests.some((address) => new URL(address).port === "1" || address.endsWith("/x")));
});

scenario("a demo's trace, its pixels and its melt equal the desktop's", async (visitor, desktop) => {
  const [demo, tics] = ["-iwad freedoom2 -playdemo demo1", [50, 400, 900]];
  desktop.smelt(`frames ${demo} --tics ${tics} --wipes --hud classic --size 640x400 --out .`);
  await visitor.visit();
  const { trace, pictures } = await visitor.page.evaluate(
    async ({ script, tics }) => {
      /** @type {typeof import("../page/smelt.js")} */
      const { Screen } = await import(script);
      const replay = await /** @type {any} */ (window).player.smelt.replay("iwad=freedoom2&playdemo=demo1");
      const canvas = document.createElement("canvas");
      const screen = await Screen.open(canvas);
      screen.resize(640, 400);
      /** @type {Record<string, string>} */
      const pictures = {};
      const trace = replay.trace();
      for (let step = 1; step <= 20; step++) {
        replay.step();
        replay.draw(screen);
      }
      pictures["tic-000001-wipe-20.png"] = canvas.toDataURL();
      for (const tic of tics) {
        while (replay.tic < tic) replay.step();
        replay.draw(screen);
        pictures[`tic-${String(tic).padStart(6, "0")}.png`] = canvas.toDataURL();
      }
      return { trace, pictures };
    },
    { script: "./smelt.js", tics },
  );
  assert.ok(trace.length > 0 && trace === desktop.smelt(`trace ${demo}`));
  assert.equal(Object.keys(pictures).length, 4);
  for (const [name, address] of Object.entries(pictures)) {
    assert.ok(decode(address).data.equals(readPng(desktop.path(name)).data), name);
  }
});
