// Times the module on one thread beside the command's --vector baseline, and then how soon the
// playground's draft follows a slider. scripts/web --bench runs it.
const { execFileSync } = require("node:child_process");
const { openSite, settled } = require("./browser.js");
const { openLibrary } = require("./node_library.js");

const JOBS = [
  "--size 2048 --octaves 6",
  "--size 2048 --noise cellular --blur 8 --normal-map",
  ...["bricks", "planks", "pebbles", "lava", "landscape"].map(
    (name) => `--call ${name} --size 1024`,
  ),
];

function median(values) {
  return values.sort((a, b) => a - b)[values.length >> 1];
}

async function compareWithCommand() {
  const library = await openLibrary();
  for (const job of JOBS) {
    const format = job.includes("--call") ? "glb" : "png";
    const times = [[], []];
    // Each run has another seed, so that nothing is cached. The first ones warm the compiler up.
    for (let seed = 0; seed < 7; seed++) {
      const words = `${job} --seed ${seed} --vector baseline --threads 1 --json --format ${format} -o`;
      times[0].push(JSON.parse(library.run(`${words} a`).report).time_ms);
      const report = execFileSync(process.env.GPUNOISE, [...words.split(" "), "/dev/null"]);
      times[1].push(JSON.parse(report).time_ms);
    }
    const [own, native] = times.map(median);
    console.log(`${own.toFixed(0)} ms, ${(own / native).toFixed(2)} times native: ${job}`);
  }
}

// Runs in the page. It ends when the page has the decoded picture, and leaves out the drawing.
function timeDraft(value) {
  const [stage, slider] = ["#stage", "[name=wear]"].map((name) => document.querySelector(name));
  return new Promise((resolve) => {
    const start = performance.now();
    slider.value = value;
    slider.dispatchEvent(new Event("input"));
    new MutationObserver(() => resolve(performance.now() - start)).observe(stage, {
      attributes: true,
    });
  });
}

async function timeSlider() {
  const site = await openSite();
  for (const view of ["lit", "albedo"]) {
    const page = await site.newPage();
    await page.goto(`${site.url}#material=bricks&view=${view}`);
    const times = [];
    for (let step = 1; step <= 15; step++) {
      await settled(page);
      await page.screenshot(); // This waits for the drawing.
      times.push(await page.evaluate(timeDraft, step / 20));
    }
    console.log(`${median(times).toFixed(0)} ms from the slider to the bricks' draft, ${view}`);
    await page.close();
  }
  await site.close();
}

compareWithCommand().then(timeSlider);
