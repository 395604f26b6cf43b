const OLDEST = "2.7.14";

export function whyTooOld(version: string): string | undefined {
  const [have, need] = [version, OLDEST].map((text) => text.split(".").map((part) => parseInt(part)));
  const differing = need.findIndex((part, at) => part !== have[at]);
  if (differing < 0 || have[differing] > need[differing]) return undefined;
  return `lifesweep needs Deno ${OLDEST} or later, and this is Deno ${version}: run "deno upgrade"`;
}
