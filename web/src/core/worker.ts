/** The worker: takes the compiled library, and then one job at a time. */

import { generate, initSync, judge, solve } from "#wasm";
import { type Job, messageOf, type Reply } from "./jobs";

function reply(message: Reply): void {
  postMessage(message);
}

function run(job: Job): string {
  const setup = JSON.stringify(job.setup);
  switch (job.kind) {
    case "solve":
      return solve(setup, job.seconds);
    case "generate":
      return generate(setup, String(job.difficulty), Math.random() * 2 ** 32);
    case "judge":
      return judge(setup, job.file);
  }
}

// The binding calls this by name while a job runs.
Object.assign(globalThis, { reportProgress: (progress: string) => reply({ progress }) });

addEventListener("message", ({ data }: MessageEvent<WebAssembly.Module | Job>) => {
  try {
    if (data instanceof WebAssembly.Module) initSync({ module: data });
    else reply({ result: run(data) });
  } catch (error) {
    reply({ error: messageOf(error) });
  }
});
