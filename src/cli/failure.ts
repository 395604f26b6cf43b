// Turns whatever was thrown into words and an exit status.
import { fileURLToPath } from "node:url";
import { InputError, isBug, messageOf } from "../messages/problems.ts";
import { shellLine, typedCommand } from "./invocation.ts";
import { Interrupted } from "./terminal/interruption.ts";

export function exitStatusOf(error: unknown): number {
  if (error instanceof Interrupted) return error.status;
  return error instanceof InputError ? 2 : 1;
}

export function explain(error: unknown): string {
  if (isBug(error)) return error.stack ?? error.message;
  const cause = rootCause(error);
  if (cause instanceof Deno.errors.NotCapable) {
    const command = shellLine(["deno", "run", "--allow-all", fileURLToPath(Deno.mainModule), ...typedCommand()]);
    return `${cause.message}\nDeno keeps some paths from a program that lacks that flag. To give it:\n  ${command}`;
  }
  const isReadOnly = cause instanceof Deno.errors.PermissionDenied || (cause as { code?: string }).code === "EROFS" ||
    (cause as { code?: string }).code === "EACCES";
  if (!isReadOnly) return messageOf(error);
  const advice = "That place is read-only or closed to you: change its permissions, or use another folder.";
  return `${messageOf(error)}\n${advice}`;
}

function rootCause(error: unknown): unknown {
  return error instanceof Error && error.cause ? rootCause(error.cause) : error;
}
