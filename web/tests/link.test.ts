/** Sharing. People keep links, so an entry of `links.json` may be added but never changed. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { PAGE_URL } from "./browser";
import links from "./links.json";
import { EXAMPLE, FLIP_ID, visit } from "./visit";

for (const { link, written, board, says } of links) {
  test(`#${link} is read and written as promised`, async (t) => {
    const v = await visit(t, link);
    await v.says(new RegExp(says));
    assert.equal(await v.board(), board);
    assert.equal(await v.link(), written ?? link);
  });
}

test("the address follows edits", async (t) => {
  const v = await visit(t, `board=${FLIP_ID}`);
  await v.stone(1, 1).click();
  await v.page.waitForURL(`${PAGE_URL}#board=3x3:d074191345d1644c17058,f98`);
  await v.page.reload();
  assert.equal(await v.board(), "bbb/bbw/wbb");
});

test("a bad first link gives a message over the example", async (t) => {
  const v = await visit(t, "board=bw/b");
  await v.warns(/^That link could not be opened: in board, /);
  await v.says(/^4 presses/);
  assert.equal(await v.board(), EXAMPLE);
});

test("a bad link names its fault and leaves the board alone", async (t) => {
  const v = await visit(t, "board=bb/bw");
  const faults: [string, RegExp][] = [
    ["board=bw/bx", /found x/],
    ["board=", /in board, |empty/],
    ["board=bw&board=wb", /board is given twice/],
    ["board=bw&gaol=white", /gaol is not a key/],
    ["board=bw&colors=256", /in colors, expected a number from 2 to 255/],
    ["board=bw&goal=7", /goal colour 7 is out of range/],
    ["board=bw&goal=any&target=ww", /cannot both be given/],
    ["board=bw&target=www", /target/],
    ["board=bw&wrap=maybe", /in wrap, /],
    ["game=chess", /chess is not a game/],
    ["board=%7", /broken % escape/],
    [`board=${FLIP_ID}&press=x`, /has its own wiring/],
  ];
  for (const [link, message] of faults) {
    await v.page.goto(`${PAGE_URL}#${link}`);
    await v.warns(message);
    assert.equal(await v.board(), "bb/bw");
    await v.button("Dismiss").click();
  }
});

test("text from a link is shown as text", async (t) => {
  const name = "<em>Lever</em>";
  const puzzle = JSON.stringify({ start: [1], buttons: [[0]], goal: 0, names: [name] });
  const v = await visit(t, `board=${encodeURIComponent(puzzle)}`);
  assert.ok((await v.marked.innerText()).startsWith(name));
  await v.page.goto(`${PAGE_URL}#game=${encodeURIComponent(name)}`);
  await v.warns(/<em>Lever<\/em> is not a game/);
  assert.equal(await v.page.locator("em").count(), 0);
});
