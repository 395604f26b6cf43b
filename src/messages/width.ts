import stringWidth from "string-width";
import { harmless } from "./wording.ts";

/** In a terminal's columns, as it is printed there. */
export function widthOfText(text: string): number {
  return stringWidth(harmless(text));
}
