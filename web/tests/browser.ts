/** Starts Chromium for the tests and the benchmark, which open the built page from disk. */

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Browser, chromium } from "playwright-core";

export const PAGE_URL = new URL("../../target/web/index.html", import.meta.url).href;

function findChromium(): string {
  const directories = (process.env.PATH ?? "").split(delimiter);
  const found = ["chromium", "chromium-browser", "google-chrome"]
    .flatMap((name) => directories.map((directory) => join(directory, name)))
    .find(existsSync);
  if (!found) throw new Error("no Chromium on PATH: install it, or set CHROMIUM to its path");
  return found;
}

export function launch(): Promise<Browser> {
  if (!existsSync(fileURLToPath(PAGE_URL))) throw new Error("no page: run `cargo xtask web` first");
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? findChromium(),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/** The fragment for a square of black stones that must end white. */
export function allOn(side: number): string {
  return `board=${Array(side).fill("b".repeat(side)).join("/")}&goal=white`;
}
