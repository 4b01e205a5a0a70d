// A browser without WebGPU, a lost device, a panic, and storage that is full or refused.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { isLit, variable } from "./browser.js";
import { scenario } from "./scenario.js";

scenario("without WebGPU it names browsers that have it", async (visitor) => {
  await visitor.page.addInitScript("delete Navigator.prototype.gpu");
  await visitor.visit();
  assert.match(await visitor.page.getByRole("alert").innerText(), /no WebGPU.*Chrome.*Safari.*Firefox/s);
  await visitor.screenshot("no-webgpu");
});

scenario("a lost device is replaced, and the game goes on where it was", async (visitor) => {
  await visitor.page.addInitScript(`
    const { requestDevice } = GPUAdapter.prototype;
    window.devices = [];
    GPUAdapter.prototype.requestDevice = async function (descriptor) {
      return devices[devices.length] = await requestDevice.call(this, descriptor);
    };`);
  await visitor.visit();
  await visitor.waitTics(20);
  await visitor.page.evaluate("devices[0].destroy()");
  await visitor.until("there is another device", () => visitor.page.evaluate("devices.length === 2"));
  await visitor.until("it draws", async () => isLit(await visitor.picture()));
  assert.ok((await visitor.game("tic")) >= 20);
  assert.equal(await visitor.page.locator("#log li").count(), 0);
});

scenario("a panic shows its message, and a way to start again", async (visitor) => {
  await visitor.visit();
  // wgpu panics when the browser throws here.
  await visitor.page.evaluate("GPUQueue.prototype.writeBuffer = () => { throw new Error('planted'); }; 0");
  await visitor.page.getByRole("alert").waitFor();
  assert.match(await visitor.page.getByRole("alert").innerText(), /Smelt has stopped.*panicked at.*planted/s);
  await visitor.screenshot("panic");
  await visitor.page.getByText("Start the showcase").click();
  await visitor.page.locator("#games li").first().waitFor();
});

scenario("when storage is full it says so, and what was stored is still there", async (visitor, desktop) => {
  const { page } = visitor;
  const session = await page.context().newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", {
    origin: new URL(variable("SMELT_PAGE")).origin,
    quotaSize: 1e6,
  });
  const patch = "Thing 12\nHit points = 1\n";
  await visitor.visit();
  await visitor.logs("the wipe has ended");
  await visitor.press("F6");
  const save = readFileSync(await visitor.download("quick.save", desktop.folder));

  await visitor.drop(desktop.write("big.deh", `${patch}# ${randomBytes(2e6).toString("base64")}\n`));
  await visitor.isTold(/Cannot store .*big\.deh.*: the browser's storage is full/);
  await page.locator("#games .unstored", { hasText: "big.deh" }).waitFor();
  await visitor.screenshot("storage-full");

  await visitor.visit();
  assert.deepEqual(await visitor.game("paths"), []);
  assert.ok(save.equals(readFileSync(await visitor.download("quick.save", desktop.folder))));
});

scenario(
  "when storage is refused it says so, and a save can still be loaded and downloaded",
  async (visitor, desktop) => {
    await visitor.page.addInitScript("indexedDB.open = () => { throw new DOMException('denied', 'SecurityError'); }");
    await visitor.visit();
    await visitor.isTold("This browser refuses storage (denied)");
    await visitor.logs("the wipe has ended");
    await visitor.press("F6 F9");
    await visitor.logs("loaded saves/showcase/quick.save");
    await visitor.page.locator("#files .unstored", { hasText: "quick.save" }).waitFor();
    assert.ok(readFileSync(await visitor.download("quick.save", desktop.folder)).length > 1000);
  },
);
