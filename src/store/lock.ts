import { join } from "node:path";
import { InputError, messageOf, WorkError } from "../messages/problems.ts";
import { type Contents, inspect, requireResults, type Results } from "./inspect.ts";
import { LOCK } from "./names.ts";

/**
 * The folders that this process is at work in. The system frees a lock when its process ends, so none is
 * ever stale. Lock files stay, because deleting one would let two processes lock two different files.
 */
export class Locks {
  readonly #files: Deno.FsFile[] = [];

  constructor(readonly warn: (message: string) => void) {}

  /** Locks a folder, making it if need be. Shards share the results folder, and each holds its own folder alone. */
  async enter(folder: string, how: "alone" | "shared"): Promise<Contents> {
    const refuseForeign = (contents: Contents): Contents => {
      if (contents.state !== "foreign") return contents;
      throw new InputError(`${folder} is not a results folder (${contents.reason}): use --out for another folder`);
    };
    // A foreign folder is left without even a lock file.
    const before = await inspect(folder);
    if (!before.names.includes(LOCK)) refuseForeign(before);
    await Deno.mkdir(folder, { recursive: true });
    await this.#take(folder, how);
    return refuseForeign(await inspect(folder));
  }

  /** Locks a folder that must already hold results, for this process alone. */
  async enterResults(folder: string): Promise<Results> {
    const before = await inspect(folder);
    if (!before.names.includes(LOCK)) requireResults(folder, before);
    await this.#take(folder, "alone");
    return requireResults(folder, await inspect(folder));
  }

  async #take(folder: string, how: "alone" | "shared"): Promise<void> {
    const file = await Deno.open(join(folder, LOCK), { read: true, write: true, create: true });
    this.#files.push(file);
    const locked = await file.tryLock(how === "alone").catch((error) => {
      this.warn(`cannot lock ${folder} (${messageOf(error)}): make sure yourself that nothing else writes there`);
      return true;
    });
    if (!locked) throw new WorkError(`another lifesweep is at work in ${folder}: wait for it, or use another folder`);
  }

  [Symbol.dispose](): void {
    for (const file of this.#files) file.close();
  }
}
