// What a reload or the Back button brings back. Each entry of the tab's history holds its own match.

/** @import {Table} from "./table.js" */
/** @import {Memory} from "./types.js" */

/** For a new entry with no link, such as when the address is typed again: the tab's last match. */
const STORAGE_KEY = "grundy-table";

/** @param {Table} table */
export function remember({ view: { saved, isSure }, undone, wantsAnalysis }) {
  /** @type {Memory} */
  const memory = { saved, isSure, undone, wantsAnalysis };
  try {
    history.replaceState(memory, "", location.pathname);
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(memory));
  } catch {
    // Without storage, only resuming is lost.
  }
}

/** @returns {Memory | null} */
export function recall() {
  try {
    return history.state ?? JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null");
  } catch {
    return null;
  }
}
