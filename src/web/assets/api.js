// The calls to the server.

/** @import {Catalog, Command} from "./types.js" */

/** @returns {Promise<Catalog>} */
export const fetchCatalog = () => call("api/catalog", {});

/**
 * @param {Command} command
 * @param {AbortSignal} [signal]
 */
export function send(command, signal) {
  const headers = { "Content-Type": "application/json" };
  return call("api/match", { method: "POST", headers, body: JSON.stringify(command), signal });
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * @param {string} path
 * @param {RequestInit} request
 */
async function call(path, request) {
  const response = await fetch(path, request).catch(() => {
    throw new Error("the server does not answer: check that `grundy serve` is still running");
  });
  const answer = await response.json().catch(() => null);
  request.signal?.throwIfAborted();
  if (response.ok && answer) return answer;
  throw new Error(answer?.error ?? "the answer was cut off, or did not come from `grundy serve`");
}
