// Every task in deno.json runs this first. It prints the arguments with which Deno then starts lifesweep:
//
//   --v8-flags=...  main.ts  --wide-vectors  --typed-in=%2Fhome%2Fann
//
// It needs all permissions, because Deno keeps /proc from any other program. So it imports no package.
// It shares no module with lifesweep either, or Deno would cache that anew for each one's flags in turn.
import { canUseWideVectors, WIDE_FLAGS } from "./engine/v8_flags.ts";
import type { WIDE_VECTORS } from "./engine/vector_width.ts";

const SAYS_WIDE: typeof WIDE_VECTORS = "--wide-vectors";

/**
 * `deno task` runs its commands in the project's folder. It leaves the user's folder in INIT_CWD, but not if an outer
 * task has set that already. Its own process stays in the user's folder, and Linux can say where that is.
 */
function folderArguments(): string[] {
  try {
    // Encoded, because the task shell collapses the white space in whatever it expands.
    return [`--typed-in=${encodeURIComponent(Deno.readLinkSync(`/proc/${Deno.ppid}/cwd`))}`];
  } catch {
    // There is no /proc outside Linux. lifesweep then uses INIT_CWD.
    return [];
  }
}

const isWide = canUseWideVectors(Deno.build.target, Deno.version.v8, Deno.env.get("LIFESWEEP_VECTORS"));
const v8Flags = isWide ? [WIDE_FLAGS] : [];
// The installed command and the tests name their own program, and ask only for the flags.
const program = Deno.args[0] === "v8-flags" ? [] : ["main.ts", ...isWide ? [SAYS_WIDE] : [], ...folderArguments()];
console.log([...v8Flags, ...program].join(" "));
