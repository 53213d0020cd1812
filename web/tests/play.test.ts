/** Following a plan, and playing. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { EXAMPLE, FLIP_ID, visit } from "./visit";

const CUBES = '{"colors":4,"start":[3,2,1],"buttons":[[0,1],[1,{"stone":2,"by":-1}]],"goal":0}';

const PLANS: [name: string, fragment: string, presses: number, end: string][] = [
  ["the example", "", 4, "wwww/wwww/wwww/wwww"],
  [
    "Lights Out",
    "board=bbbbb/bbbbb/bbbbb/bbbbb/bbbbb&game=lights-out",
    15,
    "wwwww/wwwww/wwwww/wwwww/wwwww",
  ],
  ["Merlin", "board=www/wbw/www&game=merlin", 5, "bbb/bwb/bbb"],
  ["a Flip ID", `board=${FLIP_ID}`, 3, "www/www/www"],
  ["turning cubes", `board=${CUBES}`, 2, "000"],
];

for (const [name, fragment, presses, end] of PLANS) {
  test(`the plan for ${name} leads click by click to its goal`, async (t) => {
    const v = await visit(t, fragment);
    await v.says(new RegExp(`^${presses} presses`));
    assert.equal(await v.followPlan(), presses);
    assert.equal(await v.board(), end);
    await v.says(/^Solved!/);
    await v.page.getByText("On par").waitFor();
  });
}

test("after a wrong press the plan is worked out again, and par stands", async (t) => {
  const v = await visit(t, "board=bbw/bww/www&goal=white");
  await v.says(/^1 press/);
  await v.button("Follow the plan").click();
  await v.stone(3, 3).click();
  assert.equal(await v.board(), "bbw/bwb/wbb");
  await v.says(/^2 presses left/);
  assert.equal(await v.followPlan(), 2);
  assert.deepEqual(await v.score(), ["3", "1"]);
  await v.page.getByText("2 over par").waitFor();
});

test("step, undo, redo and restart move through the game", async (t) => {
  const v = await visit(t);
  await v.button("Follow the plan").click();
  await v.button("Step").click();
  await v.button("Step").click();
  assert.equal(await v.board(), "wwwb/bwbb/bbwb/bwww");
  await v.button("Undo").click();
  assert.equal(await v.board(), "wbwb/wbwb/bwwb/bwww");
  await v.says(/^3 presses left/);
  await v.button("Redo").click();
  assert.deepEqual(await v.score(), ["2", "4"]);
  await v.button("Restart").click();
  assert.equal(await v.board(), EXAMPLE);
  await v.button("Undo").click();
  assert.deepEqual(await v.score(), ["2", "4"]);
});

test("a reload keeps the player's place", async (t) => {
  const v = await visit(t);
  await v.button("Follow the plan").click();
  await v.button("Step").click();
  await v.page.waitForFunction(() => history.state?.presses.length === 1);
  await v.page.reload();
  await v.says(/^3 presses left/);
  await v.button("Restart").click();
  assert.equal(await v.board(), EXAMPLE);
});

test("a locked stone cannot be pressed", async (t) => {
  const v = await visit(t, "board=bw&locked=10");
  await v.tab("Play");
  await v.stone(1, 1).click();
  await v.warns(/locked/);
  assert.equal(await v.board(), "bw");
});

test("a new puzzle has the presses asked for, hidden but for a hint", async (t) => {
  const v = await visit(t, "game=lights-out");
  await v.tab("Play");
  await v.field("Difficulty").selectOption("exact");
  await v.enter("Presses in the shortest plan", 7);
  await v.button("New puzzle").click();
  await v.says(/The answer is hidden/);
  assert.deepEqual(await v.score(), ["0", "7"]);
  assert.equal(await v.marked.count(), 0);
  await v.button("Hint").click();
  await v.says(/Hint: press row \d, column \d/);
  await v.marked.click();
  assert.deepEqual(await v.score(), ["1", "7"]);
  assert.equal(await v.marked.count(), 0);
  await v.button("Show the answer").click();
  await v.says(/^6 presses left/);
});

test("easy, medium and hard take more and more presses", async (t) => {
  const pars = [];
  for (const level of ["Easy", "Medium", "Hard"]) {
    const v = await visit(t, `board=${Array(12).fill("w".repeat(12)).join("/")}`);
    await v.tab("Play");
    await v.field("Difficulty").selectOption(level);
    await v.button("New puzzle").click();
    await v.says(/The answer is hidden/);
    pars.push(Number((await v.score())[1]));
  }
  assert.ok(0 < pars[0] && pars[0] < pars[1] && pars[1] < pars[2], `pars ${pars}`);
});

test("a difficulty that does not exist is refused", async (t) => {
  const v = await visit(t);
  await v.tab("Play");
  await v.field("Difficulty").selectOption("exact");
  await v.enter("Presses in the shortest plan", 12);
  await v.button("New puzzle").click();
  await v.warns(/^No puzzle was made: /);
  assert.equal(await v.board(), EXAMPLE);
});
