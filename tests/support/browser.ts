// Needs Debian's chromium.
import assert from "node:assert/strict";
import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { ROOT, succeed } from "./program.ts";

// Playwright looks for WSL under /proc as it loads, which Deno allows only with every permission, network included.
const { existsSync } = fs;
fs.existsSync = (path) => !String(path).startsWith("/proc/") && existsSync(path);
const { chromium } = await import("playwright-core");

/** Opens a report, and fails if it logs, raises a dialog or asks for anything but itself. */
export async function inBrowser(path, look) {
  const executablePath = (await succeed(["sh", "-c", "command -v chromium"], ROOT)).stdout.trim();
  const browser = await chromium.launch({ executablePath });
  try {
    const page = await browser.newPage();
    const url = pathToFileURL(path).href;
    const trouble = [];
    page.on("console", (message) => trouble.push(message.text()));
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("dialog", (dialog) => trouble.push(dialog.message()) && dialog.dismiss());
    page.on("request", (request) => request.url() !== url && trouble.push(request.url()));
    await page.goto(url);
    await look(page);
    await page.setViewportSize({ width: 320, height: 700 });
    // The page refits its tables on the resize event, which the browser sends just before the next frame.
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, "wider than a phone");
    const overflows = await page.locator("pre").evaluateAll((all) =>
      all.filter((pre) => pre.scrollWidth > pre.clientWidth).length
    );
    assert.equal(overflows, 0, "a command is cut");
    assert.deepEqual(trouble, []);
  } finally {
    await browser.close();
  }
}
