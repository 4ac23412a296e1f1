// Opens the WebAssembly module that scripts/web has built, under Node.
const fs = require("node:fs");
const path = require("node:path");

const root = path.join(__dirname, "../..");
const { Library } = require(path.join(root, "build-web/library.js"));

function openLibrary() {
  const wasmBinary = fs.readFileSync(path.join(root, "build-web/gpunoise.wasm"));
  return Library.open(require(path.join(root, "build-web/gpunoise.js")), 1, { wasmBinary });
}

function quote(words) {
  return words.map((word) => `'${word}'`).join(" ");
}

module.exports = { openLibrary, quote, root };
