// The better known string-width takes ten times as long to load, which the first command would feel.
import stringWidth from "fast-string-width";
import { harmless } from "./wording.ts";

/** In a terminal's columns, as it is printed there. */
export function widthOfText(text: string): number {
  return stringWidth(harmless(text));
}
