// Plays an ink story in inkjs. Reads {main, routes, seeds, turns} and writes one account of each play.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";

const { Compiler, CompilerOptions, Story } = createRequire(resolve(process.argv[2], "engines.js"))("inkjs/full");
const { main, routes = [], seeds = [], turns = 500 } = JSON.parse(readFileSync(0, "utf8"));
const MOST_LINES = 5000;

const read = (file) => readFileSync(file, "utf8").replace(/^\uFEFF/, "");
const files = { ResolveInkFilename: (name) => resolve(dirname(main), name), LoadInkFileContents: read };

function compile() {
  const errors = [];
  const note = (message, kind) => kind === 2 && errors.push(message);
  try {
    const json = new Compiler(read(main), new CompilerOptions(main, [], true, note, files)).Compile().ToJson();
    return errors.length ? { errors } : { json };
  } catch (error) {
    return { errors: [...errors, String(error)] };
  }
}

function places(story) {
  const named = (container) => [...container.namedContent].filter(([name]) => /^[^\s$-]+$/.test(name));
  return named(story.mainContentContainer).flatMap(([knot, inner]) => [knot, ...named(inner).map(([name]) => `${knot}.${name}`)]);
}

function play(json, seed, pick, most = turns) {
  const story = new Story(json);
  const account = { offered: [], taken: [], text: "", error: null };
  story.onError = (message, kind) => kind === 2 && (account.error ??= message);
  story.allowExternalFunctionFallbacks = true;
  story.state.storySeed = seed;
  try {
    for (;;) {
      for (let line = 0; story.canContinue && line < MOST_LINES; line++) account.text += story.Continue();
      const labels = story.currentChoices.map((choice) => choice.text.split(/\s+/).filter(Boolean).join(" "));
      account.offered.push(labels);
      const index = labels.length && account.taken.length < most ? pick(labels, account.taken.length) : -1;
      if (index < 0) break;
      account.taken.push(index);
      story.ChooseChoiceIndex(index);
    }
  } catch (error) {
    account.error ??= String(error);
  }
  const names = [...story.variablesState._globalVariables.keys()];
  account.variables = Object.fromEntries(names.map((name) => [name, String(story.variablesState.$(name))]));
  account.visited = places(story).filter((path) => story.state.VisitCountAtPathString(path) > 0);
  return account;
}

function atRandom(seed) {
  let state = seed;
  return (labels) => Math.floor(((state = (Math.imul(state ^ (state >>> 15), 2246822507) + 374761393) >>> 0) / 2 ** 32) * labels.length);
}

const { json, errors = [] } = compile();
// A route that needs luck is tried with several seeds, and so is one on which two choices share a label.
// A shuffle of two follows the seed's last bit, so the label must not. One with no goal is to end where the story runs out.
const follow = ({ choices, tries, goal }) => {
  for (let seed = 1; seed <= tries; seed++) {
    const pick = (labels, turn) => (seed % 4 < 2 ? labels.indexOf(choices[turn]) : labels.lastIndexOf(choices[turn]));
    const { taken, visited, error, offered, text } = play(json, seed, pick, choices.length);
    const isStuck = /out of content|end of content/.test(error) && !offered.at(-1).length;
    const isThere = goal ? visited.includes(goal) || goal === "The beginning" : isStuck;
    if (taken.length === choices.length && isThere) return { has_arrived: true, text };
  }
  return { has_arrived: false };
};
const result = json ? { routes: routes.map(follow), plays: seeds.map((seed) => play(json, seed, atRandom(seed))) } : { errors };
process.stdout.write(JSON.stringify(result));
