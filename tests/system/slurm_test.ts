// Needs Debian's slurm-wlm and munge. The cluster has one node and listens on loopback only.
import assert from "node:assert/strict";
import { VARIED } from "../support/experiments.ts";
import { HAS_WIDE_VECTORS, ROOT, start, succeed, until } from "../support/program.ts";
import { Scratch } from "../support/scratch.ts";

async function startCluster(home) {
  const ask = async (...command) => (await succeed(command, home.root)).stdout.trim();
  const host = await ask("hostname", "-s");
  const user = await ask("id", "-un");
  const port = 20_000 + Deno.pid % 5000 * 2;
  for (const folder of ["state", "spool"]) Deno.mkdirSync(home.path(folder));
  Deno.chmodSync(home.root, 0o755);
  home.write(
    "slurm.conf",
    `
    ClusterName=test
    SlurmctldHost=${host}(127.0.0.1)
    SlurmctldPort=${port}
    SlurmdPort=${port + 1}
    SlurmUser=${user}
    SlurmdUser=${user}
    CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
    AuthInfo=socket=${home.path("munge.sock")}
    StateSaveLocation=${home.path("state")}
    SlurmdSpoolDir=${home.path("spool")}
    SlurmctldPidFile=${home.path("ctld.pid")}
    SlurmdPidFile=${home.path("d.pid")}
    ProctrackType=proctrack/linuxproc
    MaxArraySize=20
SchedulerParameters=max_array_tasks=15
    SelectType=select/cons_tres
    SelectTypeParameters=CR_CPU
    SlurmdParameters=config_overrides
    NodeName=${host} NodeAddr=127.0.0.1 CPUs=2
    PartitionName=main Nodes=ALL Default=YES
  `.replace(/^ +/gm, ""),
  );

  const env = { SLURM_CONF: home.path("slurm.conf") };
  const daemons = [];
  const daemon = (name, ...args) => daemons.push(start([`/usr/sbin/${name}`, ...args], home.root, env));
  const stop = async () => {
    for (const { kill, exit } of daemons.toReversed()) {
      kill("SIGTERM");
      await exit;
    }
  };
  try {
    await ask("/usr/sbin/mungekey", "--create", `--keyfile=${home.path("munge.key")}`);
    const files = { "key-file": "key", socket: "sock", "pid-file": "pid", "seed-file": "seed" };
    daemon(
      "munged",
      "-F",
      ...Object.entries(files).map(([flag, ending]) => `--${flag}=${home.path(`munge.${ending}`)}`),
    );
    await until(() => home.has("munge.sock"), "munged");
    daemon("slurmctld", "-D");
    daemon("slurmd", "-D");
    await until(
      async () => (await start(["sinfo", "-ho", "%t"], home.root, env).exit).stdout.includes("idle"),
      "the node",
    );
  } catch (error) {
    await stop();
    throw error;
  }
  return { env, [Symbol.asyncDispose]: stop };
}

Deno.test("the shipped script runs an experiment on Slurm", async (test) => {
  const config = `it's a "sweep".json`;
  const out = "my $results";
  using home = new Scratch();
  using scratch = new Scratch({ [config]: VARIED, "config.json": VARIED, "bad.json": { size: 0 } });
  await using cluster = await startCluster(home);
  const submit = (...args) => start([`${ROOT}/experiments/slurm.sh`, ...args], scratch.root, cluster.env).exit;
  const drained = () =>
    until(async () => (await succeed(["squeue", "-h"], home.root, cluster.env)).stdout === "", "the jobs");

  await test.step("the merged files are those of an unsharded run", async () => {
    const { code, stderr } = await submit(config, "3", out, "--time=5");
    assert.equal(code, 0, stderr);
    await scratch.run("whole");
    await drained();
    scratch.assertSameTables(out, "whole");
  });

  await test.step("--extend works, also under --export=NONE and the user's own --array", async () => {
    scratch.write(config, { ...VARIED, seeds: { count: 30 } });
    const { code, stderr } = await submit("--extend", config, "2", out, "--export=NONE", "--array", "1-2%1");
    assert.equal(code, 0, stderr);
    assert.match(stderr, /400 kept and 80 new/);
    assert.equal(stderr.includes("Engine: 256-bit"), HAS_WIDE_VECTORS);
    const merges = await succeed(["squeue", "-hr", "-n", "lifesweep-merge", "-o", "%i"], home.root, cluster.env);
    assert.match(merges.stdout, /^\d+\n$/);
    await scratch.run("larger", "--seeds", "1..30");
    await drained();
    scratch.assertSameTables(out, "larger");
  });

  await test.step("a bad config, or more shards than an array holds, is not submitted", async () => {
    assert.match((await submit(config, "20", "many")).stderr, /MaxArraySize is 20: use at most 19 shards/);
    assert.match((await submit(config, "16", "many")).stderr, /max_array_tasks is 15/);
    for (const option of ["--quiet", "--qui", "-vQ", "--chdir=/tmp", "--chd", "-D/tmp"]) {
      assert.match((await submit(config, "2", "other", option)).stderr, new RegExp(`^Leave out ${option}`));
    }
    assert.equal((await submit("bad.json", "2", "bad")).code, 2);
    assert.equal((await succeed(["squeue", "-h"], home.root, cluster.env)).stdout, "");
  });

  await test.step("failed shards do not leave the merge waiting", async () => {
    scratch.write("foreign/thesis.tex", "");
    assert.equal((await submit(config, "2", "foreign")).code, 0);
    await drained();
    assert.deepEqual(scratch.list("foreign"), ["thesis.tex"]);
  });
});

Deno.test("the merge goes to the cluster that sbatch chose for the shards", async () => {
  const sbatch = '#!/bin/sh\necho "$@" >> calls\necho "7;second"\n';
  using scratch = new Scratch({ "bin/sbatch": sbatch, "bin/scontrol": "#!/bin/sh\n", "config.json": {} });
  for (const name of ["sbatch", "scontrol"]) Deno.chmodSync(scratch.path("bin", name), 0o755);
  const env = { PATH: `${scratch.path("bin")}:${Deno.env.get("PATH")}` };
  await succeed(
    [`${ROOT}/experiments/slurm.sh`, "config.json", "2", "out", "--clusters=first,second"],
    scratch.root,
    env,
  );
  assert.match(
    scratch.read("calls").split("\n")[1],
    /--clusters=first,second --clusters=second --dependency=afterok:7 /,
  );
});
