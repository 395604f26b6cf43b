import assert from "node:assert/strict";
import { simulateReference } from "../../src/life/reference.ts";
import { checkBoardVectors } from "../support/board_vectors.ts";
import { checkPlaneVectors } from "../support/plane_vectors.ts";

Deno.test("the reference engine reproduces every vector of the plane", () => {
  assert.equal(checkPlaneVectors(simulateReference), 269);
});

Deno.test("the reference engine reproduces every vector of a bounded board", () =>
  checkBoardVectors(simulateReference));
