import { InputError, messageOf } from "../messages/errors.ts";

const MAX_BYTES = 16 * 2 ** 20;

/** Reads a config or a pattern, never taking in more than the limit even from a pipe. */
export function readInputFile(path: string): Uint8Array {
  const bytes = new Uint8Array(MAX_BYTES + 1);
  let length = 0;
  try {
    using file = Deno.openSync(path);
    for (let read; length < bytes.length && (read = file.readSync(bytes.subarray(length)));) length += read;
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) throw new InputError("no such file: check its name and folder");
    if (error instanceof Deno.errors.IsADirectory) throw new InputError("this is a folder: name a file");
    throw new InputError(`cannot read it: ${messageOf(error)}`);
  }
  if (length > MAX_BYTES) throw new InputError("the file is larger than the limit of 16 MiB");
  return bytes.subarray(0, length);
}
