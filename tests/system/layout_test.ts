// No figure of a report is cut, split or hidden: on a phone, on a laptop or on paper. Needs Debian's chromium.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { inBrowser } from "../support/browser.ts";
import { ROOT } from "../support/program.ts";
import { Scratch } from "../support/scratch.ts";

/** A4 less the page's margins, in CSS pixels. */
const A4 = Math.floor((210 - 2 * 14) * 96 / 25.4);

/** Runs in the page. A number here is a word of digits, so a code or a file's name is none. */
function faultsInLayout() {
  const faults = [];
  const isShown = (element) => element.getClientRects().length > 0;
  const pageWidth = document.documentElement.clientWidth;
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  let numbers = 0;
  for (let node; (node = walker.nextNode());) {
    const parent = node.parentElement;
    if (parent.closest("svg, script") || !isShown(parent)) continue;
    const frame = parent.closest(".frame");
    const saysItScrolls = frame && isShown(frame.querySelector(".hint"));
    const room = (parent.closest("td, th") ?? document.body).getBoundingClientRect();
    const right = Math.min(room.right, saysItScrolls ? Infinity : frame?.getBoundingClientRect().right ?? pageWidth);
    for (const { 0: number, index } of node.data.matchAll(/(?<![\w.,/-])\d([\d.,x]*\d)?%?(?![\w/])/g)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + number.length);
      const boxes = [...range.getClientRects()].filter(({ width }) => width > 0);
      numbers++;
      if (new Set(boxes.map(({ top }) => Math.round(top))).size > 1) faults.push(`${number} is on two lines`);
      if (boxes.some((box) => box.right > right + 1 || box.left < room.left - 1)) faults.push(`${number} is cut off`);
    }
  }
  for (const caption of document.querySelectorAll("figcaption, small, .role-title-subtitle text")) {
    const scale = caption.getScreenCTM?.()?.a ?? 1;
    const pixels = scale * parseFloat(getComputedStyle(caption).fontSize);
    if (isShown(caption) && pixels < 10.95 && matchMedia("screen").matches) {
      faults.push(`a caption has ${pixels} pixels`);
    }
  }
  for (const image of document.images) {
    if (image.getBoundingClientRect().width < image.naturalWidth) faults.push(`${image.alt} is shrunk`);
  }
  for (const box of document.querySelectorAll(".scrolls")) {
    box.scrollLeft = box.scrollWidth;
    const labelsStay =
      box.querySelector("tbody th").getBoundingClientRect().left >= box.getBoundingClientRect().left - 1;
    if (!labelsStay) faults.push("labels scroll away");
    const hidesRows = box.querySelector("table").offsetHeight > box.offsetHeight;
    if (hidesRows && !isShown(box.parentElement.querySelector(".hint span"))) faults.push("rows are hidden");
    box.scrollLeft = 0;
  }
  return numbers > 50 ? faults : ["there is hardly a number"];
}

const SHIPPED = readdirSync(`${ROOT}/experiments`).filter((name) => name.endsWith(".json") && name !== "schema.json");
const CASES = {
  ...Object.fromEntries(SHIPPED.map((name) => [name, [`${ROOT}/experiments/${name}`]])),
  "two rules": "--rule Life,HighLife --boundary dead,torus --size 16,24,32 --density 0.1..0.5..0.1 --seeds 1..100"
    .split(" "),
  "a class": ["--pattern", "class", "--objects"],
};
const CLASS = {
  "class/alice/blinker.txt": "OOO",
  "class/bob/r.rle": "b2o$2o$bo!",
  "class/carol_with_a_very_long_name/homework_2/beacon.rle": "2o$2o$2b2o$2b2o!",
};

for (const [name, words] of Object.entries(CASES)) {
  Deno.test(`no number is cut or split in the report of ${name}`, async () => {
    using scratch = new Scratch(CLASS);
    await scratch.ok("run", ...words, "--out", "out");
    await inBrowser(scratch.path("out/report.html"), async (page) => {
      for (const [media, width] of [["screen", 375], ["screen", 1280], ["print", A4]]) {
        await page.emulateMedia({ media });
        await page.setViewportSize({ width, height: 800 });
        await page.reload();
        assert.deepEqual(await page.evaluate(faultsInLayout), [], `${media} at ${width}`);
        if (width === 1280) assert.equal(await page.locator(".first-screen .frame:not(.fits)").count(), 0);
      }
      await page.emulateMedia({ media: "screen" });
    });
  });
}
