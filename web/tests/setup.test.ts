/** Setting up: games, rules, painting, pasting and free wiring. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { EXAMPLE, FLIP_ID, PHONE, visit } from "./visit";

test("a named game brings its size and rules", async (t) => {
  const v = await visit(t);
  await v.field("Game").selectOption("Lights Out");
  await v.button("All black").click();
  assert.equal(await v.board(), Array(5).fill("bbbbb").join("/"));
  await v.says(/^15 presses Proven shortest. Ends on all white/);
});

test("a click turns one stone, and a drag paints a line that one undo takes back", async (t) => {
  const v = await visit(t);
  await v.stone(1, 2).click();
  assert.equal(await v.board(), "bbwb/bbwb/bwwb/bwww");
  await v.stone(3, 1).dragTo(v.stone(3, 4));
  assert.equal(await v.board(), "bbwb/bbwb/wwww/bwww");
  await v.button("Undo").click();
  assert.equal(await v.board(), "bbwb/bbwb/bwwb/bwww");
});

test("a tap turns a stone once", async (t) => {
  const v = await visit(t, "board=012/000&colors=3", PHONE);
  await v.stone(1, 2).tap();
  assert.equal(await v.board(), "022/000");
});

test("holes and locks are painted, and the plan avoids them", async (t) => {
  const v = await visit(t, "board=bbbb&goal=white");
  await v.button("Holes").click();
  await v.stone(1, 4).click();
  await v.says(/^1 press/);
  await v.button("Locks").click();
  await v.stone(1, 2).click();
  assert.equal(await v.board(), "bbb_");
  assert.equal(await v.where("locked"), "0100");
  await v.says(/^Impossible/);
});

test("resizing keeps the stones that still fit", async (t) => {
  const v = await visit(t);
  await v.enter("Rows", 2);
  await v.enter("Columns", 5);
  assert.equal(await v.board(), "bwwbw/bbwbw");
});

test("colours, press, wrap and goal are all chosen", async (t) => {
  const v = await visit(t, "board=www/www/www");
  await v.enter("Colours", 3);
  await v.field("A press turns").selectOption("stencil");
  await v.enter(/^Stencil/, "011");
  await v.field(/^Wrap/).check();
  await v.field("Goal").selectOption("All colour 2");
  await v.tab("Play");
  await v.stone(1, 3).click();
  assert.equal(await v.board(), "101/000/000");
  assert.equal(await v.link(), "board=000/000/000&colors=3&press=011&wrap&goal=2");
});

test("a goal picture is drawn, with ? for any colour", async (t) => {
  const v = await visit(t, "board=www/www");
  await v.field("Goal").selectOption("picture");
  await v.stone(1, 1).click();
  await v.stone(2, 1).dblclick();
  await v.stone(1, 2).click();
  assert.equal(await v.board(), "bbw/?ww");
  await v.says(/^1 press .* goal picture/);
  await v.followPlan();
  assert.equal(await v.board(), "bbw/bww");
});

test("a change that cannot be made says why, and the field goes back", async (t) => {
  const v = await visit(t);
  await v.enter("Rows", 0);
  await v.warns(/Rows: expected a whole number from 1/);
  await v.field("A press turns").selectOption("merlin");
  await v.warns(/merlin is played on a 3x3 board/);
  assert.equal(await v.field("Rows").inputValue(), "4");
  assert.equal(await v.field("A press turns").inputValue(), "plus");
  assert.equal(await v.board(), EXAMPLE);
});

test("a pasted board keeps the rules, and other kinds bring their own", async (t) => {
  const v = await visit(t, "game=lights-out-2000");
  await v.load("My level\n[[0,2],[1,0]]");
  await v.warns(/My level/);
  assert.equal(await v.link(), "board=02/10&game=lights-out-2000");
  await v.load(FLIP_ID);
  await v.says(/^3 presses/);
  assert.equal(await v.board(), "wbb/bbw/wbb");
  await v.load('{"start":[1,0],"buttons":[[0]],"goal":0,"names":["Lever"]}');
  await v.says(/^1 press/);
  assert.match(await v.marked.innerText(), /^Lever/);
});

test("Ctrl+V anywhere loads a board, and a UTF-16 file opens", async (t) => {
  const v = await visit(t);
  await v.page.evaluate(() => navigator.clipboard.writeText("#.\n.#"));
  await v.page.keyboard.press("ControlOrMeta+v");
  await v.says(/^2 presses/);
  assert.equal(await v.board(), "bw/wb");
  const buffer = Buffer.from("\ufeffbb\r\nbw\r\n", "utf16le");
  await v.field("Open a file").setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer });
  await v.says(/^1 press/);
  assert.equal(await v.board(), "bb/bw");
});

test("a bad paste names its fault and leaves the board alone", async (t) => {
  const v = await visit(t);
  const pastes: [string, RegExp][] = [
    ["bwb\nbxb", /line 2, column 2: found x/],
    ['{"start":[0],"buttons":[[3]]}', /stone 3, which is out of range/],
    ["3x3#12345", /only a random seed/],
    [`${"b".repeat(129)}\n`.repeat(129), /129x129 is too large for this page/],
  ];
  for (const [text, message] of pastes) {
    await v.load(text);
    await v.warns(message);
    assert.equal(await v.board(), EXAMPLE);
  }
});

test("free wiring: pick a button, then click the stones that it moves", async (t) => {
  const v = await visit(t);
  await v.field("Game").selectOption("buttons");
  await v.enter("Stones", 3);
  await v.enter("Buttons", 2);
  await v.button(/^Button 2/).click();
  await v.stone(1, 1).click();
  await v.enter(/^Wire a step/, 3);
  await v.stone(1, 3).click();
  await v.enter("Name of button 2", "Crank");
  await v.tab("Play");
  assert.equal(await v.board(), "132");
  await v.button(/^Crank/).click();
  assert.equal(await v.board(), "101");
});
