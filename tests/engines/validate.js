// validate.js FILE... runs Khronos's glTF validator. A warning counts as a failure.
const fs = require("node:fs");
const path = require("node:path");
const validator = require("gltf-validator");

async function main(files) {
  for (const file of files) {
    const { issues } = await validator.validateBytes(fs.readFileSync(file), {
      externalResourceFunction: (uri) =>
        fs.promises.readFile(path.join(path.dirname(file), decodeURIComponent(uri))),
    });
    if (issues.numErrors + issues.numWarnings > 0) {
      throw new Error(`${file}: ${JSON.stringify(issues.messages.slice(0, 5), null, 1)}`);
    }
  }
  console.log(`The glTF validator passes ${files.length} files without a warning`);
}

main(process.argv.slice(2));
