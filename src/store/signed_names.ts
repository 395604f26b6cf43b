// Names that show that lifesweep chose them, so that what a kill leaves behind can be removed, and nothing of the user's.
// Such a name has twelve random digits, and eight more that are a checksum of all before them:
//
//   rows-3f9a1c07be52 + its CRC-32 + .part
import { crc32 } from "node:zlib";

const SIGNED = /^(.+)-([\da-f]{12})([\da-f]{8})\.part$/;

export function signedName(purpose: string): string {
  const start = `${purpose}-${crypto.randomUUID().slice(-12)}`;
  return `${start}${checksumOf(start)}.part`;
}

/** The purpose that `signedName` was given, if it made this name. */
export function purposeOf(name: string): string | undefined {
  const [, purpose, random, checksum] = SIGNED.exec(name) ?? [];
  return purpose && checksum === checksumOf(`${purpose}-${random}`) ? purpose : undefined;
}

function checksumOf(text: string): string {
  return crc32(text).toString(16).padStart(8, "0");
}
