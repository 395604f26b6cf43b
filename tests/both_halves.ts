// Runs the two halves of the quick tests side by side, and lets each finish even if the other fails.
const runHalf = (task: string) => new Deno.Command(Deno.execPath(), { args: ["task", task] }).spawn().status;

const statuses = await Promise.all(["test:even", "test:odd"].map(runHalf));
Deno.exit(statuses.every(({ success }) => success) ? 0 : 1);
