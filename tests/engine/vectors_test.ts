import { simulateRun } from "../../src/engine/engine.ts";
import { checkBoardVectors } from "../support/board_vectors.ts";

Deno.test("the fast engine reproduces every vector", () => checkBoardVectors(simulateRun));
