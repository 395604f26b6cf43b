// Starts lifesweep as users do: a process of its own, with the permissions of its tasks.
import assert from "node:assert/strict";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import project from "../../deno.json" with { type: "json" };
import { canUseWideVectors } from "../../src/engine/v8_flags.ts";

export const ROOT = resolve(import.meta.dirname!, "../..");
export const MAIN = join(ROOT, "main.ts");
export const PERMISSIONS = Object.keys(project.permissions.default).map((name) => `--allow-${name}`);
export const TASK = [Deno.execPath(), "task", "--quiet", "--config", join(ROOT, "deno.json")];
export const HAS_WIDE_VECTORS = canUseWideVectors(Deno.build.target, Deno.version.v8);
export const LIFESWEEP = [Deno.execPath(), "run", ...PERMISSIONS, MAIN];

export interface Exit {
  code: number;
  stdout: string;
  stderr: string;
}

export interface Started {
  child: Deno.ChildProcess;
  exit: Promise<Exit>;
  kill(signal: Deno.Signal): void;
}

export function start([command, ...args]: string[], cwd: string, more: Record<string, string> = {}): Started {
  // An inherited INIT_CWD would misplace relative paths, and NO_COLOR hides what the help asks of the environment.
  const { INIT_CWD: _, NO_COLOR: __, ...env } = Deno.env.toObject();
  const child = new Deno.Command(command, {
    args,
    cwd,
    clearEnv: true,
    env: { ...env, ...more },
    stdin: "null",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const text = new TextDecoder();
  const exit = child.output().then(({ code, stdout, stderr }) => ({
    code,
    stdout: text.decode(stdout),
    stderr: text.decode(stderr),
  }));
  const kill = (signal: Deno.Signal) => {
    try {
      child.kill(signal);
    } catch {
      // It has already ended.
    }
  };
  return { child, exit, kill };
}

export async function succeed(command: string[], cwd: string, env?: Record<string, string>): Promise<Exit> {
  const exit = await start(command, cwd, env).exit;
  assert.equal(exit.code, 0, `${command.join(" ")}\n${exit.stdout}${exit.stderr}`);
  return exit;
}

export async function until(condition: () => unknown, what: string): Promise<void> {
  const deadline = Date.now() + 60_000;
  while (!await condition()) {
    assert.ok(Date.now() < deadline, `gave up waiting for ${what}`);
    await sleep(5);
  }
}
