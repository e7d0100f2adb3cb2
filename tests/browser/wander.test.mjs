// A seeded player wanders carelessly over every board and editor. docs/testing.md has the settings.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { after, test } from "node:test";
import { GAMES, check, pawzles, sample, startSite } from "./harness.mjs";
import { Player } from "./wander/player.mjs";
import { STEPS } from "./wander/steps.mjs";

const { WANDER_SEEDS, WANDER_STEPS, WANDER_SHRINK_S = 120, PAWZLES_MATRIX } = process.env;
const isLong = PAWZLES_MATRIX === "full";
const SEEDS = (WANDER_SEEDS ?? (isLong ? "1 2 3 4" : "1")).split(" ");
const LENGTH = Number(WANDER_STEPS ?? (isLong ? 100 : 16));

const site = await startSite();
after(site.stop);

const SCENES = GAMES.flatMap((game, turn) => {
  const { slug, roomy = game.order } = game;
  const { path } = check(slug, pawzles(["generate", slug, "--seed", "wander", ...roomy]));
  const board = { path, isMap: slug === "dogbunny" };
  const code = sample(game).path.split("/").pop();
  const editor = { path: `/${slug}/make?copy=${code}`, firstForm: [["copy", code]] };
  const cookieless = { ...board, name: `${slug} without cookies`, refusesCookies: true };
  const ticking = { ...board, name: `${slug} ticks`, firstForm: [["set", "several.on.board"]] };
  return [
    { ...board, name: `${slug} board` },
    ...(turn && PAWZLES_MATRIX === "sample" ? [] : [cookieless]),
    { ...editor, name: `${slug} editor`, isEditor: true },
    ...(slug === "cats" ? [ticking] : []),
  ];
});

function plan(seed) {
  const steps = STEPS.filter(({ name }) => process.env.WANDER_ONLY?.includes(name) ?? true);
  return Array.from({ length: LENGTH }, (_, index) => {
    const bytes = createHash("sha256").update(`${seed} ${index}`).digest();
    const [kind, ...choices] = [0, 4, 8, 12].map((at) => bytes.readUInt32BE(at) / 2 ** 32);
    return { step: steps[Math.floor(kind * steps.length)], choices };
  });
}

/** Gives the steps that could be done, what each did, and the first fault. */
async function wander(scene, steps) {
  const player = await Player.start(site, scene);
  const done = [];
  try {
    for (const { step, choices } of steps) {
      done.push({ step, choices, said: step.name });
      done.at(-1).said = await step(player, choices);
      if (!done.at(-1).said) done.pop();
      await player.release();
      if (player.isSolved) break;
    }
    await player.check();
    return { done };
  } catch (fault) {
    return { done, fault };
  } finally {
    await player.stop();
  }
}

/** Leaves out ever smaller stretches of a failed run, for as long as it fails in the same way. */
async function shrink(scene, failed) {
  const kindOf = ({ fault }) => fault?.message.split("\n")[0];
  const deadline = Date.now() + 1000 * WANDER_SHRINK_S;
  let shortest = failed;
  for (let size = failed.done.length >> 1; size >= 1; size >>= 1) {
    for (let at = 0; at < shortest.done.length && Date.now() < deadline;) {
      const run = await wander(scene, shortest.done.toSpliced(at, size));
      if (kindOf(run) === kindOf(failed)) shortest = run;
      else at += size;
    }
  }
  return shortest;
}

test("a careless player loses nothing, and does nothing that was not meant", async (all) => {
  const runs = SEEDS.flatMap((seed) => SCENES.map((scene) => ({ seed, scene })));
  const chosen = runs.filter(({ scene }) => scene.name.includes(process.env.WANDER_SCENE ?? ""));
  const failures = [];
  let actions = 0;
  // Most of a run is waiting, so three go at once.
  const work = async () => {
    while (chosen.length) {
      const { seed, scene } = chosen.shift();
      const run = await wander(scene, plan(`${scene.name} ${seed}`));
      actions += run.done.length;
      if (!run.fault) continue;
      const { done, fault } = await shrink(scene, run);
      const lines = done.map(({ said }, index) => `  ${index + 1}. ${said}`);
      const heading = `WANDER_SCENE="${scene.name}" WANDER_SEEDS=${seed} WANDER_STEPS=${LENGTH}`;
      failures.push([heading, ...lines, fault.message].join("\n"));
      console.log(failures.at(-1));
    }
  };
  await Promise.all([work(), work(), work()]);
  all.diagnostic(`${actions} actions`);
  assert.ok(actions > 0);
  assert.equal(failures.length, 0, "Each failed run is printed above.");
});
