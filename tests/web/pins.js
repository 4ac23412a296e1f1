// What tests/pinned/check.sh and recipes.sh do, for a library. `run(words, inputs)` gives its result.
const crypto = require("node:crypto");
const fs = require("node:fs");
const path = require("node:path");
const { quote, root } = require("./node_library.js");

const pinned = path.join(root, "tests/pinned");

function readPins(name) {
  const lines = fs.readFileSync(path.join(pinned, name), "utf8").split("\n");
  return lines.filter((line) => /^\w/.test(line)).map((line) => line.split(/ +/));
}

function readFiles(folder, pattern) {
  const names = fs.readdirSync(folder, { recursive: true }).filter((name) => pattern.test(name));
  return names.map((name) => [name, fs.readFileSync(path.join(folder, name))]);
}

async function filesOf(run, words, inputs = []) {
  const { files, error } = await run(quote(words), inputs);
  if (error) throw new Error(`${words.join(" ")}: ${error}`);
  return files;
}

async function hashOfSteps(run, words) {
  const output = words.includes("-o") ? [] : ["-o", "-", "format=r32"];
  const files = await filesOf(run, ["--size", "67x45", "--seed", "7", ...words, ...output]);
  return crypto.createHash("sha256").update(files.get("-"));
}

async function hashOfRecipe(run, words) {
  const files = await filesOf(run, ["--recipe", ...words, "--size", "96"]);
  const hash = crypto.createHash("sha256");
  for (const name of [...files.keys()].sort()) {
    let bytes = files.get(name);
    if (name.endsWith(".png")) {
      bytes = (await filesOf(run, ["-i", name, "-o", "a.r32"], [[name, bytes]])).get("a.r32");
    }
    hash.update(`${name}\n`).update(bytes);
  }
  return hash;
}

// Returns how many pins there are, and the words of those whose hash differs.
async function checkPins(run) {
  await filesOf(
    run,
    ["-s", "1", "--stats"],
    [
      ...readFiles(pinned, /\.(png|ttf)$/),
      ...readFiles(`${pinned}/../inputs`, /\.(png|tif)$/).map(([name, bytes]) => [
        `../inputs/${name}`,
        bytes,
      ]),
      ...readFiles(path.join(root, "examples"), /\.recipe$/),
      ...readFiles(`${pinned}/../stored`, /\.recipe$/).map(([name, bytes]) => [
        `../tests/stored/${name}`,
        bytes,
      ]),
      ["photo.png", fs.readFileSync(path.join(pinned, "daylight.png"))],
    ],
  );
  const pins = [
    ...readPins("hashes.txt").map((pin) => [hashOfSteps, ...pin]),
    ...readPins("recipes.txt").map((pin) => [hashOfRecipe, ...pin]),
  ];
  const changed = [];
  for (const [hashOf, wanted, ...words] of pins) {
    const found = (await hashOf(run, words)).digest("hex");
    if (!found.startsWith(wanted)) changed.push(words.join(" "));
  }
  return { count: pins.length, changed };
}

module.exports = { checkPins };
