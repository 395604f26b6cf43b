import { join } from "node:path";
import { messageOf, WorkError } from "../../messages/problems.ts";
import { LOCK } from "../disk/names.ts";

/**
 * The folders that this process is at work in. The system frees a lock when its process ends, so none is
 * ever stale. Lock files stay, because deleting one would let two processes lock two different files.
 */
export class Locks {
  readonly #files: Deno.FsFile[] = [];

  constructor(readonly warn: (message: string) => void) {}

  /** Shards share the results folder, and each holds its own folder alone. */
  async take(folder: string, how: "alone" | "shared"): Promise<void> {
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
