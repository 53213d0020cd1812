/** A visit to the page, in the words of someone who uses it. It knows roles and labels only. */

import assert from "node:assert/strict";
import { after, before, type TestContext } from "node:test";
import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { launch, PAGE_URL } from "./browser";

export const EXAMPLE = "bwwb/bbwb/bwwb/bwww";
export const IMPOSSIBLE = "bwbw/wwww/bbwb/bwwb";
export const FLIP_ID = "3x3:d074191345d1644c17058,798";
export const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };

let browser: Browser;
before(async () => {
  browser = await launch();
});
after(() => browser.close());

/** Opens the page. The test fails if the page throws, logs an error or asks for anything. */
export async function visit(
  t: TestContext,
  fragment = "",
  options: BrowserContextOptions = {},
): Promise<Visit> {
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ permissions, ...options });
  const page = await context.newPage();
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
  context.on("request", (request) => {
    const url = request.url();
    if (!url.startsWith(PAGE_URL) && !/^(blob|data):/.test(url)) faults.push(`asked for ${url}`);
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(`${PAGE_URL}#${fragment}`);
  await page.getByRole("status").waitFor();
  return new Visit(page);
}

export class Visit {
  constructor(readonly page: Page) {}

  /** Rows and columns count from 1, as on the page. */
  stone(row: number, column: number): Locator {
    return this.page
      .getByRole("row")
      .nth(row - 1)
      .getByRole("gridcell")
      .nth(column - 1);
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  field(label: string | RegExp): Locator {
    return this.page
      .getByLabel(label, { exact: true })
      .and(this.page.locator("input, select, textarea"));
  }

  /** The stones or buttons that the page says to press. */
  get marked(): Locator {
    const name = /press (once|twice|\d+ times)/;
    return this.page.getByRole("gridcell", { name }).or(this.button(name));
  }

  async tab(name: string): Promise<void> {
    await this.page.getByRole("tab", { name }).click();
  }

  async enter(label: string | RegExp, value: string | number): Promise<void> {
    await this.field(label).fill(String(value));
    await this.field(label).press("Enter");
  }

  async load(text: string): Promise<void> {
    await this.field(/^A board, a button puzzle/).fill(text);
    await this.button("Load").click();
  }

  /** The page holds a change back for up to a frame. Timers fire in order, so this one is after. */
  async drawn(): Promise<void> {
    await this.page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 20)));
  }

  /** Waits until the result matches. */
  async says(pattern: RegExp): Promise<void> {
    await this.drawn();
    await shows(this.page.getByRole("status"), pattern);
  }

  warns(pattern: RegExp): Promise<void> {
    return shows(this.page.getByRole("alert"), pattern);
  }

  /** The board as a screen reader hears it, written as for `--board`. */
  board(): Promise<string> {
    const words: Record<string, string> = { white: "w", black: "b", hole: "_", "any colour": "?" };
    return this.#rows((facts) => words[facts[0]] ?? facts[0].replace("colour ", ""));
  }

  /** Rows with 1 where a stone's description has this fact. */
  where(fact: string): Promise<string> {
    return this.#rows((facts) => (facts.some((each) => each.startsWith(fact)) ? "1" : "0"));
  }

  /** The presses made, and par. */
  async score(): Promise<string[]> {
    await this.drawn();
    return this.page.getByRole("definition").allInnerTexts();
  }

  /** Clicks marks until none is left, and counts the clicks. */
  async followPlan(): Promise<number> {
    await this.tab("Play");
    for (let clicks = 0; clicks < 200; clicks++) {
      await this.says(/Proven shortest|Solved/);
      if ((await this.marked.count()) === 0) return clicks;
      await this.marked.last().click();
    }
    assert.fail("the plan does not end");
  }

  clipboard(): Promise<string> {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** The fragment of the link that the page offers. */
  async link(): Promise<string> {
    await this.button("Copy link").click();
    await this.warns(/link is copied/);
    return (await this.clipboard()).replace(`${PAGE_URL}#`, "");
  }

  async #rows(symbol: (facts: string[]) => string): Promise<string> {
    await this.drawn();
    const rows = await this.page
      .getByRole("grid")
      .evaluate((grid) =>
        [...grid.children].map((row) => [...row.children].map((cell) => cell.ariaLabel ?? "")),
      );
    return rows
      .map((row) => row.map((label) => symbol(label.split(": ")[1].split(", "))).join(""))
      .join("/");
  }
}

/** Waits until an element's text matches, and otherwise fails with the text that it has. */
export async function shows(element: Locator, pattern: RegExp): Promise<void> {
  try {
    await element.filter({ hasText: pattern }).waitFor({ timeout: 60_000 });
  } catch {
    assert.match((await element.textContent()) ?? "", pattern);
  }
}
