// Fetches files from the page's own host.

import { showProgress } from "./messages.js";

/**
 * @param {string} address
 * @param {string} label What the progress bar says.
 * @returns {Promise<Blob>}
 */
export async function download(address, label) {
  const url = new URL(address, location.href);
  if (url.origin !== location.origin) throw new Error("a link can name only files on the page's own host");
  const response = await fetch(url, { mode: "same-origin" });
  if (!response.ok || !response.body) throw new Error(`the host answers ${response.status} ${response.statusText}`);

  // A host that compresses a file gives the length of the packed bytes.
  const length = response.headers.has("Content-Encoding") ? 0 : Number(response.headers.get("Content-Length"));
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, next) {
      received += chunk.length;
      showProgress(`${label}: ${(received / 1e6).toFixed(1)} MB`, length ? received / length : undefined);
      next.enqueue(chunk);
    },
  });
  return new Blob([await new Response(response.body.pipeThrough(counter)).arrayBuffer()]);
}
