// What the user is told when a command fails.
import { fileURLToPath } from "node:url";
import { shellLine } from "../messages/commands.ts";
import { commandsOfferedBy, InputError, isBug, messageOf } from "../messages/problems.ts";
import { commandLine, typedCommand } from "./invocation.ts";
import { Interrupted } from "./terminal/interruption.ts";
import { note } from "./terminal/output.ts";

/** Says what went wrong, and gives the exit status. */
export function reportFailure(error: unknown): number {
  note(describeFailure(error));
  if (error instanceof Interrupted) return error.status;
  return error instanceof InputError ? 2 : 1;
}

export function describeFailure(error: unknown): string {
  return [explain(error), ...commandsOfferedBy(error).map((words) => commandLine(...words))].join("\n  ");
}

/** Whatever was thrown, in words. */
function explain(error: unknown): string {
  if (isBug(error)) return error.stack ?? error.message;
  const cause = rootCause(error);
  if (cause instanceof Deno.errors.NotCapable) {
    const command = shellLine(["deno", "run", "--allow-all", fileURLToPath(Deno.mainModule), ...typedCommand()]);
    return `${cause.message}\nDeno keeps some paths from a program that lacks that flag. To give it:\n  ${command}`;
  }
  const { code } = cause as { code?: string };
  const isReadOnly = cause instanceof Deno.errors.PermissionDenied || code === "EROFS" || code === "EACCES";
  if (!isReadOnly) return messageOf(error);
  const advice = "That place is read-only or closed to you: change its permissions, or use another folder.";
  return `${messageOf(error)}\n${advice}`;
}

function rootCause(error: unknown): unknown {
  return error instanceof Error && error.cause ? rootCause(error.cause) : error;
}
