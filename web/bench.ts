/**
 * Measures the page: the time from an edit to its answer, and the proof of all-on 39×39 against
 * the command line's. It needs `cargo build --release` and `cargo xtask web`.
 */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { Page } from "playwright-core";
import { allOn, launch, PAGE_URL } from "./tests/browser";

const NATIVE = fileURLToPath(new URL("../target/release/turnover", import.meta.url));
const SIDES = [4, 5, 9, 14, 19];
const EDITS = 100;
const PROOF_RUNS = 5;
const FRAME_MILLISECONDS = 1000 / 60;

/** Times an action from the event that it causes until its proven answer is laid out. */
async function timed(
  page: Page,
  event: string,
  act: () => Promise<unknown>,
): Promise<[number, string]> {
  const stopwatch = await page.evaluateHandle((type) => {
    const status = document.querySelector("[role=status]") as HTMLElement;
    const { promise, resolve } = Promise.withResolvers<[number, string]>();
    addEventListener(
      type,
      ({ timeStamp }) => {
        new MutationObserver((_, observer) => {
          if (!["optimal", "impossible"].includes(status.dataset.status ?? "")) return;
          observer.disconnect();
          // Asking for a size forces the page's style and layout to be brought up to date.
          status.getBoundingClientRect();
          resolve([performance.now() - timeStamp, status.textContent]);
        }).observe(status, { attributeFilter: ["data-status"] });
      },
      { once: true, capture: true },
    );
    return { promise };
  }, event);
  await act();
  return stopwatch.evaluate(({ promise }) => promise);
}

/** Clicks stones and clicks them back, so that at least every other board needs a search. */
async function editTimes(page: Page, side: number): Promise<number[]> {
  await page.goto(`${PAGE_URL}#${allOn(side)}`);
  const status = page.getByRole("status").filter({ hasText: "Proven" });
  const allOnAnswer = await status.textContent();
  const times = [];
  for (let edit = 0; edit < EDITS; edit++) {
    const stone = page.locator(`[data-place="${((edit >> 1) * 37) % side ** 2}"]`);
    await stone.hover();
    // A person's pace: the last stone has finished turning.
    await page.waitForTimeout(300);
    const [time, answer] = await timed(page, "pointerdown", () => page.mouse.down());
    await page.mouse.up();
    if (edit % 2 === 1) assert.equal(answer, allOnAnswer);
    times.push(time);
  }
  return times.sort((a, b) => a - b);
}

async function proofTimes(page: Page): Promise<{ native: number; browser: number }> {
  const started = performance.now();
  const flags = "solve --all-on 39 --threads 1 --format count".split(" ");
  const presses = execFileSync(NATIVE, flags, { encoding: "utf8" }).trim();
  const native = performance.now() - started;

  await page.goto(`${PAGE_URL}#${allOn(39, "w")}`);
  await page.getByText("Already solved").waitFor();
  const [browser, answer] = await timed(page, "click", () =>
    page.getByRole("button", { name: "All black" }).click(),
  );
  assert.ok(answer.startsWith(`${presses} presses`), answer);
  return { native, browser };
}

const browser = await launch();
async function onNewPage<T>(measure: (page: Page) => Promise<T>): Promise<T> {
  const page = await browser.newPage();
  const result = await measure(page);
  await page.close();
  return result;
}

console.log(`Chromium ${browser.version()}\n\nEdit to answer, ${EDITS} clicks on each board`);
for (const side of SIDES) {
  const times = await onNewPage((page) => editTimes(page, side));
  const [median, high, worst] = [0.5, 0.95, 1].map((share) =>
    times[Math.ceil(share * EDITS) - 1].toFixed(1),
  );
  const inFrame = times.filter((time) => time <= FRAME_MILLISECONDS).length;
  console.log(
    `  ${side}x${side}: median ${median} ms, 95th percentile ${high}, worst ${worst}; ${inFrame} within a frame`,
  );
}

const runs = [];
for (let run = 0; run < PROOF_RUNS; run++) runs.push(await onNewPage(proofTimes));
const native = Math.min(...runs.map((run) => run.native));
const inBrowser = Math.min(...runs.map((run) => run.browser));
console.log(`\nAll-on 39x39 proven, best of ${PROOF_RUNS}`);
console.log(
  `  native, one thread: ${native.toFixed(0)} ms; page: ${inBrowser.toFixed(0)} ms; ratio ${(inBrowser / native).toFixed(2)}`,
);
await browser.close();
