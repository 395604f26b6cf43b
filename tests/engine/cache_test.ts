import assert from "node:assert/strict";
import { boardEngine } from "../../src/engine/board/board_engine.ts";
import { ClusterCache } from "../../src/engine/cluster_cache.ts";
import { PlaneEngine } from "../../src/engine/plane/plane_engine.ts";
import { planOf } from "../support/experiments.ts";
import { replace } from "../support/in_process.ts";

for (const boundary of ["torus", "plane"]) {
  Deno.test(`if every cluster on the ${boundary} had the same hash, no result would change`, () => {
    const plan = planOf({ boundary, size: 16, density: 0.4, stop: "repeat", seeds: { count: 30 }, objects: true });
    const results = () => {
      const engine = boundary === "plane"
        ? new PlaneEngine(plan.condition(0), 1)
        : boardEngine(plan.condition(0), { vectors: 1 });
      return Array.from({ length: plan.runs }, (_, at) => structuredClone(engine.simulate(plan.run(at + 1))))
        .map(({ lifespan, objects }) => ({ lifespan, objects }));
    };
    const expected = results();
    assert.ok(new Set(expected.flatMap(({ objects }) => Object.keys(objects))).size > 4);

    using undo = new DisposableStack();
    const { get, set } = ClusterCache.prototype;
    replace(undo, ClusterCache.prototype, "get", function () {
      return get.call(this, 0);
    });
    replace(undo, ClusterCache.prototype, "set", function (_hash, ...entry) {
      set.call(this, 0, ...entry);
    });
    assert.deepEqual(results(), expected);
  });
}
