#!/usr/bin/env node
// Stands in for the command. Each file that a word names is an input.
const fs = require("node:fs");
const { openLibrary, quote } = require("./node_library.js");

async function main(words) {
  const library = await openLibrary();
  for (const name of words.map((word) => word.replace(/^\w+=/, ""))) {
    if (fs.existsSync(name) && fs.statSync(name).isFile()) {
      library.setInput(name, fs.readFileSync(name));
    }
  }
  const { files, report, error } = library.run(quote(words));
  for (const [name, bytes] of files) fs.writeFileSync(name, bytes);
  process.stdout.write(report);
  if (error) console.error(error);
  process.exitCode = error ? 1 : 0;
}

main(process.argv.slice(2));
