import type { CommandWords } from "../messages/problems.ts";
import type { Plan } from "../plan/plan.ts";
import type { Shard } from "../plan/shards.ts";

/** What `run` was asked to do. */
export interface RunRequest {
  /** The results folder. */
  root: string;
  plan: Plan;
  shard?: Shard;
  force: boolean;
  extend: boolean;
  /** The words of the user's command, for a refusal to offer again with more flags. */
  command: CommandWords;
}
