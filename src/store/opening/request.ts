import type { CommandWords } from "../../messages/commands.ts";
import type { Plan } from "../../plan/plan.ts";
import type { Shard } from "../../plan/shards.ts";
import type { CheckedFolder } from "./kept.ts";

/** What `run` or `merge` was asked to do. */
export interface RunRequest {
  /** The results folder. */
  root: string;
  plan: Plan;
  shard?: Shard;
  force: boolean;
  extend: boolean;
  /** A bare `run DIR --extend` also simulates again the conditions whose mean census has no standard errors. */
  fillsErrors?: true;
  /** The folders that `merge` takes the runs from, if it is pooling. */
  pooled?: CheckedFolder[];
  /** The words of the user's command, for a refusal to offer again with more flags. */
  command: CommandWords;
}
