/** Answering a judge file. */

import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { EXAMPLE, IMPOSSIBLE, shows, type Visit, visit } from "./visit";

const FILE = `2\n${IMPOSSIBLE}\n${EXAMPLE}\n`.replaceAll("/", "\n");
const OUTPUT = "Case #1\nimpossible\nCase #2\n4\n";

async function paste(t: TestContext, text: string): Promise<Visit> {
  const v = await visit(t, "board=w");
  await v.tab("Judge file");
  await v.field("Paste or drop a judge file").fill(text);
  return v;
}

async function copied(v: Visit): Promise<string> {
  await v.button("Copy output").click();
  await v.warns(/output is copied/);
  return v.clipboard();
}

test("a pasted file is answered, and its output is copied", async (t) => {
  const v = await paste(t, FILE);
  assert.equal(await copied(v), OUTPUT);
  await v.field("Answers only").check();
  assert.equal(await v.field("Output").inputValue(), "impossible\n4\n");
});

test("clicking a case shows it solved", async (t) => {
  const v = await paste(t, FILE);
  await v.button("Case #2 4").click();
  await v.says(/^4 presses/);
  assert.equal(await v.board(), EXAMPLE);
  await v.button("Case #1 impossible").click();
  await v.says(/^Impossible/);
});

test("a dropped UTF-16 file is answered", async (t) => {
  const v = await paste(t, "");
  const dataTransfer = await v.page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "cases.txt"));
      return transfer;
    },
    [...Buffer.from(`\ufeff${FILE}`, "utf16le")],
  );
  await v.page.dispatchEvent("main", "drop", { dataTransfer });
  assert.equal(await copied(v), OUTPUT);
});

test("other games and sizes are chosen", async (t) => {
  const v = await paste(t, "1\nbbb\nbbb\nbbb\n");
  await v.field("Rules").selectOption("Lights Out");
  await v.enter("Size", 3);
  assert.equal(await copied(v), "Case #1\n5\n");
});

test("a bad row is named, and the answers before it stand", async (t) => {
  const v = await paste(t, FILE.replace("bwww", "bwxw"));
  await shows(v.page.getByRole("region", { name: "Input" }), /line 9, column 3: found x/);
  assert.equal(await copied(v), "Case #1\nimpossible\n");
  assert.equal(await v.board(), "w");
});

test("the copy of a long output is whole", async (t) => {
  const v = await paste(t, "");
  const buffer = Buffer.from(`${EXAMPLE}/`.replaceAll("/", "\n").repeat(50_000));
  await v.field("Open a file").setInputFiles({ name: "many.txt", mimeType: "text/plain", buffer });
  const expected = Array.from({ length: 50_000 }, (_, index) => `Case #${index + 1}\n4\n`);
  assert.ok((await copied(v)) === expected.join(""));
});
