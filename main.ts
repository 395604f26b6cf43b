import { whyTooOld } from "./src/cli/deno_version.ts";
import { startWorkerEarly } from "./src/runner/threads.ts";

const refusal = whyTooOld(Deno.version.deno);
if (refusal) {
  console.error(refusal);
  Deno.exit(2);
}

// The parser has yet to load, so this is a guess. A wrong one changes only the speed.
if (Deno.args.includes("run") && !Deno.args.includes("--dry-run")) startWorkerEarly();

// Loaded only now, because an old Deno may fail in loading them.
const { outliveTerminalIfDetached } = await import("./src/cli/terminal/interruption.ts");
outliveTerminalIfDetached();
const { main } = await import("./src/cli/program.ts");

// Exit outright: a worker in the middle of a huge board would keep the process alive.
Deno.exit(await main(Deno.args, ".", Deno.stdout, Deno.stderr));
