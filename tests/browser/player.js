// A server, a browser, and a player's hands. GRUNDY and CHROMIUM name the two programs.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

export async function serve(...options) {
  const server = spawn(process.env.GRUNDY, ["serve", "--port", "0", ...options], { stdio: ["ignore", "pipe", "ignore"] });
  const [address] = await once(createInterface(server.stdout), "line");
  const exited = once(server, "exit");
  const stop = async () => {
    server.kill();
    await exited;
  };
  return { address, stop };
}

export const launch = () =>
  chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });

/**
 * Starts a server and a browser for the tests of one file. Its `scene` is a test of one tab, which must
 * raise no error and load nothing from elsewhere.
 */
export function theatre(...serverOptions) {
  const stage = {
    scene: (name, link, script, options = {}) =>
      test(name, async () => {
        const context = await stage.browser.newContext(options);
        const player = await sit(context, stage.server.address, link);
        await script(player, player.page);
        await player.leave();
        await context.close();
      }),
    /** A tab on a server of its own. */
    async alone(t, ...options) {
      const server = await serve(...options);
      t.after(server.stop);
      return Object.assign(await sit(await stage.browser.newContext(), server.address), { server });
    },
  };
  before(async () => ([stage.server, stage.browser] = await Promise.all([serve(...serverOptions), launch()])));
  after(async () => {
    stage.server?.stop();
    await stage.browser?.close();
  });
  return stage;
}

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** Opens a tab on the match that `link` describes, or on the server's opening. */
export async function sit(context, address, link) {
  const page = await context.newPage();
  page.setDefaultTimeout(15_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
  page.on("request", (request) => request.url().includes(new URL(address).host) || faults.push(request.url()));
  await page.goto(link ? `${address}#${new URLSearchParams({ seed: "1", ...link })}` : address);
  await page.waitForSelector("#match");
  return new Player(page, faults);
}

class Player {
  constructor(page, faults) {
    this.page = page;
    this.faults = faults;
  }

  text = (selector) => this.page.locator(selector).innerText();
  count = (selector) => this.page.locator(selector).count();
  click = (selector) => this.page.locator(selector).first().click();
  sees = (selector, text) => this.page.locator(selector, { hasText: text }).first().waitFor();
  isOver = () => this.page.isVisible("#ending");
  digits = async () => (await this.page.locator("button.digit .face").allTextContents()).join("").replaceAll("★", "");
  moveCount = async () => (await this.count("#history li")) - 1;

  /** The element of a diagram with this name. */
  cell = (name) => this.page.locator(`.cell:is([aria-label="${name}"], [aria-label^="${name}, "])`).first();
  /** The names of the elements that a selector finds. */
  names = (selector) => this.page.locator(selector).evaluateAll((cells) => cells.map((cell) => cell.ariaLabel.split(", ")[0]));

  async analyse() {
    await this.page.check("#analyse");
    await this.page.waitForSelector(".stats");
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Confirms the chosen move, and waits for the reply or the end. */
  async confirm(how = () => this.click("#confirm")) {
    const before = await this.moveCount();
    await how();
    await this.page.locator("#history li").nth(before + 1).waitFor();
    await this.page.waitForSelector("#status:not([data-state=computer])");
  }

  async leave() {
    assert.deepEqual(this.faults, []);
    await this.page.close();
  }
}
