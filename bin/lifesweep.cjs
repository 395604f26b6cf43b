#!/usr/bin/env node
// The command that npm installs: it starts main.ts on the Deno that came with the package.
const { spawn, spawnSync } = require("node:child_process");
const { constants } = require("node:os");
const { join } = require("node:path");
const process = require("node:process");

const root = join(__dirname, "..");
const args = process.argv.slice(2);

// The binary itself, because the deno package's own launcher does not pass signals on. package.json lists it as
// optional only to hide it from Deno, whose tasks would otherwise download it and run it in place of themselves.
function findDeno() {
  try {
    return require("deno/install_api.cjs").runInstall();
  } catch (error) {
    console.error(`lifesweep cannot find the Deno that npm installs with it (${error.message.split("\n")[0]}).`);
    console.error("Install it again with --include=optional, on a system that Deno supports.");
    process.exit(1);
  }
}

/** The same flags that the tasks in deno.json get. */
function v8Flags(deno) {
  const script = join(root, "src", "launch.ts");
  const command = ["run", "--quiet", "--no-config", "--no-npm", "--allow-env", script, "v8-flags"];
  const { stdout } = spawnSync(deno, command, { encoding: "utf8" });
  return stdout?.match(/\S+/g) ?? [];
}

const deno = findDeno();
const wideFlags = v8Flags(deno);
const flags = [
  "--quiet",
  "--no-prompt",
  "--allow-read",
  "--allow-write",
  "--allow-env",
  ...wideFlags,
];
const program = [
  join(root, "main.ts"),
  ...wideFlags.length > 0 ? ["--wide-vectors"] : [],
];
const child = spawn(deno, ["run", ...flags, "--config", join(root, "deno.json"), ...program, ...args], {
  stdio: "inherit",
});
// On Windows, kill() is fatal, and Ctrl-C reaches the child from the console anyway.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  process.on(signal, () => process.platform !== "win32" && child.kill(signal));
}
child.on("exit", (status, signal) => process.exit(status ?? 128 + constants.signals[signal]));
