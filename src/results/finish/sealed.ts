import { DamageError } from "../../messages/errors.ts";
import { listed } from "../../messages/wording.ts";
import { missingPaths } from "../folder/checksums.ts";
import { tidy } from "../folder/clear.ts";
import type { Manifest } from "../folder/manifest.ts";
import { publish } from "../folder/publish.ts";
import { Layout } from "../tables/layout.ts";

/** For a folder with nothing left to simulate or derive: does whatever a stop left undone, and sees that all is there. */
export async function finishSealed(folder: string, sealed: Manifest): Promise<Manifest> {
  const manifest = sealed.complete ? sealed : await publish(folder, sealed);
  await tidy(folder, manifest);
  const names = new Layout(manifest.config).names;
  const missing = (await Array.fromAsync(names, (name) => missingPaths(folder, manifest, name))).flat();
  if (missing.length === 0) return manifest;
  throw new DamageError(listed(`${folder} was complete, but`, missing.map((path) => `${path} is missing`)));
}
