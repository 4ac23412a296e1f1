// The WebAssembly module under Node.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const { test } = require("node:test");
const zlib = require("node:zlib");
const { openLibrary, root } = require("./node_library.js");
const { checkPins } = require("./pins.js");

test("every pinned hash matches", async () => {
  const library = await openLibrary();
  const { count, changed } = await checkPins((words, inputs) => {
    for (const [name, bytes] of inputs) library.setInput(name, bytes);
    return library.run(words);
  });
  assert.deepEqual(changed, []);
  assert.ok(count > 250);
});

test("files have the command's bytes", async () => {
  const library = await openLibrary();
  for (const format of ["png", "glb", "ktx2", "exr", "npy"]) {
    const words = `--size 300x200 --call lava -o - format=${format}`;
    const wanted = execFileSync(process.env.GPUNOISE, words.split(" "));
    assert.ok(wanted.equals(library.run(words).files.get("-")), format);
  }
});

test("photos are read as the command reads them", async () => {
  const library = await openLibrary();
  const jpeg = fs.readFileSync(`${root}/examples/pebbles.jpg`);
  const convert = (...words) => execFileSync("convert", ["-", ...words], { input: jpeg });
  for (const input of [
    jpeg,
    convert("webp:-"),
    convert("-interlace", "PNG", "-gamma", "1.4", "png:-"),
  ]) {
    library.setInput("photo", input);
    const words = ["-i", "-", "-o", "-", "format=r8"];
    const wanted = execFileSync(process.env.GPUNOISE, words, { input });
    assert.ok(wanted.equals(library.run("-i photo -o a.r8").files.get("a.r8")));
  }
});

test("what a browser cannot do is refused, and the module goes on", async () => {
  const library = await openLibrary();
  library.setInput("vast.png", fs.readFileSync(`${root}/tests/inputs/ramp.png`).subarray(0, 50));
  const cases = [
    ["--preview -o a.png", /no OpenGL context: a browser has none/],
    ["--size 16384 --erode -o a.png", /memory/],
    ["--size 40000 --math rgb(x,y,0) -o a.r32", /memory/],
    ["-i vast.png -o a.png", /vast.png/],
    ["--size 8 -o a.ktx2 codec=astc4x4", /no libastcenc in a browser/],
  ];
  for (const [words, cause] of cases) {
    assert.match(library.run(words).error, cause);
    assert.equal(library.run("--size 4 -o a.r8").files.get("a.r8").length, 16);
  }
});

test("the module is under 1.5 MB compressed", () => {
  for (const name of ["gpunoise", "gpunoise-threads"]) {
    assert.ok(zlib.gzipSync(fs.readFileSync(`${root}/build-web/${name}.wasm`)).length < 1.5e6);
  }
});
