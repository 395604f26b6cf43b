import { Buffer } from "node:buffer";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { InputError, messageOf } from "../messages/errors.ts";
import { refuseDanglingLink } from "./paths.ts";

const MAX_BYTES = 16 * 2 ** 20;
const CHUNK_BYTES = 2 ** 16;

/** A config's or a pattern's text, in the encoding that its byte-order mark names, or else UTF-8. */
export function readInputFile(path: string): string {
  try {
    return legacyHookDecode(readWithinLimit(path), "utf-8");
  } catch (error) {
    if (error instanceof InputError || error instanceof Deno.errors.NotCapable) throw error;
    if (error instanceof Deno.errors.IsADirectory) throw new InputError("this is a folder: name a file");
    if (!(error instanceof Deno.errors.NotFound)) throw new InputError(`cannot read it: ${messageOf(error)}`);
    refuseDanglingLink(path);
    throw new InputError("no such file: check its name and folder");
  }
}

/** Never takes in much more than the limit, even from a pipe. */
function readWithinLimit(path: string): Uint8Array {
  using file = Deno.openSync(path);
  const chunks: Uint8Array[] = [];
  for (let length = 0; length <= MAX_BYTES;) {
    const chunk = new Uint8Array(CHUNK_BYTES);
    const read = file.readSync(chunk);
    if (!read) return Buffer.concat(chunks);
    chunks.push(chunk.subarray(0, read));
    length += read;
  }
  throw new InputError("the file is larger than the limit of 16 MiB");
}
