// Calls `main` in this process, which is several times quicker than starting one. The working folder belongs to the
// whole process, so tests that use this must not run beside one another.
import { main } from "../../src/cli/program.ts";
import type { Exit } from "./program.ts";
import { WarmWorker } from "./warm_worker.ts";

export async function callMain(args: string[], cwd: string, env: Record<string, string> = {}): Promise<Exit> {
  using undo = new DisposableStack();
  const exit = { code: 0, stdout: "", stderr: "" };
  const streamTo = (name: string) => ({
    isTerminal: () => false,
    writeSync(bytes: Uint8Array) {
      exit[name] += new TextDecoder().decode(bytes);
      return bytes.length;
    },
  });
  replace(undo, globalThis, "Worker", WarmWorker);
  // No test cuts the power, and waiting for the disk is a third of a small run.
  for (const name of ["sync", "syncData"]) replace(undo, Deno.FsFile.prototype, name, () => Promise.resolve());
  // Libraries warn through the console.
  replace(undo, console, "warn", (...words) => exit.stderr += `${words.join(" ")}\n`);
  for (const [name, value] of Object.entries({ INIT_CWD: "", ...env })) {
    undo.adopt(Deno.env.get(name), (old) => old === undefined ? Deno.env.delete(name) : Deno.env.set(name, old));
    Deno.env.set(name, value);
  }
  undo.adopt(Deno.cwd(), Deno.chdir);
  exit.code = await main(args, cwd, streamTo("stdout"), streamTo("stderr"));
  return exit;
}

export function replace(undo: DisposableStack, owner, name: string, value): void {
  undo.adopt(owner[name], (old) => owner[name] = old);
  owner[name] = value;
}

/**
 * Runs a command as if it were killed just before its Nth rename or removal: that one, and all after it, fail and
 * change nothing. Gives whether it got that far.
 */
export async function stoppedAt(step: number, args: string[], cwd: string): Promise<boolean> {
  using undo = new DisposableStack();
  let taken = 0;
  for (const name of ["rename", "remove"]) {
    const real = Deno[name];
    replace(undo, Deno, name, (...args) => ++taken >= step ? Promise.reject(new Error("stopped")) : real(...args));
  }
  const { removeSync } = Deno;
  replace(undo, Deno, "removeSync", (path) => {
    if (++taken >= step) throw new Error("stopped");
    removeSync(path);
  });
  const { code, stderr } = await callMain(args, cwd);
  if (code !== 0 && !stderr.includes("stopped")) throw new Error(stderr);
  return taken >= step;
}
