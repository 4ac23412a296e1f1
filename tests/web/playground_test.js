// The playground, as a user meets it. A picture of each state is left in build-web/screenshots/.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { unzipSync } = require("fflate");
const { openSite, settled } = require("./browser.js");
const { root } = require("./node_library.js");
const { checkPins } = require("./pins.js");

let site;
before(async () => {
  site = await openSite();
});
after(() => site.close());

// Runs the steps on a new page, which starts from those fields of a link.
async function visit(fields, steps, options) {
  const page = await site.newPage(options);
  await page.goto(`${site.url}#${new URLSearchParams({ size: 512, ...fields })}`);
  await steps(page);
  assert.deepEqual(page.faults, []);
  await page.context().close();
}

function snap(page, name) {
  return page.screenshot({ path: `${root}/build-web/screenshots/${name}.png` });
}

// A corner has the status, and the foot has any message.
async function picture(page) {
  const box = await page.locator("#picture").boundingBox();
  const clip = { x: box.x + box.width / 2 - 60, y: box.y + 80, width: 120, height: 100 };
  return (await page.screenshot({ clip })).toString("base64");
}

async function copied(page, button) {
  await page.click(button);
  await page.waitForSelector("#status:text('Copied')");
  return page.evaluate(() => navigator.clipboard.readText());
}

async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return fs.readFileSync(await download.path());
}

async function typeAtEnd(page, text) {
  await page.focus(".cm-content");
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText(text);
}

// Runs the copied command in a folder with those inputs, and compares its files with the downloads.
async function expectSameAsCommand(page, name, inputs = []) {
  const cwd = fs.mkdtempSync(`${root}/build-web/command-`);
  for (const input of inputs) fs.writeFileSync(path.join(cwd, input.name), input.buffer);
  const env = { PATH: `${path.dirname(process.env.GPUNOISE)}:${process.env.PATH}` };
  execFileSync("bash", ["-ec", await copied(page, "#copy-command")], { cwd, env });
  assert.ok(fs.readFileSync(`${cwd}/${name}.glb`).equals(await downloaded(page, "#glb")));
  const maps = Object.entries(unzipSync(await downloaded(page, "#maps")));
  assert.equal(maps.length, fs.readdirSync(`${cwd}/${name}`).length);
  for (const [file, bytes] of maps) assert.ok(fs.readFileSync(`${cwd}/${file}`).equals(bytes));
  assert.equal(fs.readdirSync(cwd).length, 2 + inputs.length);
  fs.rmSync(cwd, { recursive: true });
}

test("choose, tune, break, mend, reload, follow a link and download", () =>
  visit({}, async (page) => {
    await settled(page);
    await snap(page, "opening");
    await page.check("[name=material][value=planks]");
    await settled(page);
    const plain = await picture(page);
    await page.locator("#parameters [type=range]").first().press("End");
    await settled(page);
    assert.notEqual(await picture(page), plain);
    await expectSameAsCommand(page, "planks");

    const good = await picture(page);
    await typeAtEnd(page, "tint = v *? #f64");
    await settled(page, "failed");
    const line = await page.locator(".cm-lineNumbers .cm-gutterElement").last().textContent();
    assert.match(await page.textContent("#problems"), new RegExp(`^line ${line}: `));
    assert.match(await page.textContent(".cm-line:has(.cm-lintRange-error)"), /^tint = /);
    assert.equal(await picture(page), good);
    await snap(page, "error");
    for (const key of [...Array(5).fill("ArrowLeft"), "Backspace"]) await page.keyboard.press(key);
    await settled(page);
    assert.equal(await page.textContent("#problems"), "");
    const tinted = await picture(page);
    assert.notEqual(tinted, good);

    await page.check("[name=material][value=sand]");
    await page.check("[name=material][value=planks]");
    await page.reload();
    await settled(page);
    assert.equal(await picture(page), tinted);
    const recipe = (await downloaded(page, "#recipe")).toString();
    assert.match(recipe, /--param rows=20 .*tint = v \* #f64$/s);
    await expectSameAsCommand(page, "planks");

    const other = await site.newPage();
    await other.goto(await copied(page, "#copy-link"));
    await settled(other);
    assert.equal(await picture(other), tinted);
    await other.click("#reset");
    await other.click("#defaults");
    await settled(other);
    assert.equal(await picture(other), plain);
    await other.close();
  }));

test("no link, other tab or download loses an edit or an error", () =>
  visit({ size: 256, view: "albedo" }, async (page) => {
    const shownCommand = (tab) => tab.textContent("#command");
    await settled(page);
    await typeAtEnd(page, "# Mine.");
    const other = await page.context().newPage();
    await other.goto(`${site.url}#size=256&view=albedo&p.cracks=1`);
    await other.check("[name=view][value=normal]");
    await other.check("[name=material][value=sand]");
    await other.check("[name=material][value=bricks]");
    assert.match(await shownCommand(other), /--call bricks cracks=1/);
    const later = await page.context().newPage();
    await later.goto(site.url);
    await settled(later);
    assert.match(await shownCommand(later), /# Mine/);
    await later.goto(`${site.url}#size=256&view=albedo`);
    await later.waitForSelector("#command:text('--call bricks')");
    await later.press(".cm-content", "Control+z");
    assert.match(await shownCommand(later), /# Mine/);

    const names = [];
    await page.bringToFront();
    page.on("download", (download) => names.push(download.suggestedFilename()));
    await page.evaluate(() => {
      for (const id of ["glb", "maps"]) document.getElementById(id).click();
      document.querySelector("[type=text][name=wear]").value = 5;
      document.querySelector("[type=text][name=wear]").dispatchEvent(new Event("change"));
    });
    while (names.length < 2) await page.waitForEvent("download");
    await settled(page, "failed");
    assert.deepEqual(names.sort(), ["bricks.glb", "bricks.zip"]);
    assert.match(await page.textContent("#problems"), /wear=5/);
  }));

test("each map has a view, and the repeat too", () =>
  visit({ material: "lava", view: "albedo", size: 256 }, async (page) => {
    const pictures = new Set();
    for (const view of ["albedo", "normal", "height", "ao", "roughness", "metal", "emissive"]) {
      await page.check(`[name=view][value=${view}]`);
      await settled(page);
      pictures.add(await picture(page));
    }
    await page.check("[name=repeats]");
    await settled(page);
    assert.equal(pictures.add(await picture(page)).size, 8);
    await snap(page, "repeat");
  }));

test("a photo becomes a material, and outlasts a reload", () =>
  visit({ material: "tile-photo", size: 256 }, async (page) => {
    await settled(page, "failed");
    assert.match(await page.textContent("#problems"), /^Drop a photo/);
    await page.check("[name=material][value=bricks]");
    await settled(page);
    const buffer = fs.readFileSync(`${root}/examples/pebbles.jpg`);
    const photo = { name: "Anna's beach {1}.jpg", mimeType: "image/jpeg", buffer };
    await page.setInputFiles("#photo", photo);
    await page.waitForSelector("#title:text('tile-photo')");
    await settled(page);
    await page.setInputFiles("#photo", { ...photo, name: "notes.txt", buffer: Buffer.from("x") });
    await page.waitForSelector("#problems:text('notes.txt')");
    await page.reload();
    await settled(page);
    await snap(page, "photo");
    await expectSameAsCommand(page, "tile-photo", [photo]);
  }));

test("a link's text stays text, in the page and in the command", () => {
  const markup = "<img src=x onerror=alert(1)>";
  const recipe = `--param note=a "${markup}"\n# END\n# \x1b[201~ $(touch made)\n--noise\n`;
  return visit({ recipe, "p.note": "'; touch made #", size: 256 }, async (page) => {
    await settled(page);
    assert.equal(await page.textContent("#parameters small"), markup);
    assert.ok(!(await page.textContent("#command")).includes("\x1b"));
    await expectSameAsCommand(page, "bricks");
  });
});

test("the page goes on after OpenGL, too large a size and endless work", () =>
  visit({ recipe: "--noise --preview", view: "albedo" }, async (page) => {
    const retype = async (text) => {
      await page.focus(".cm-content");
      await page.keyboard.press("Control+A");
      await page.keyboard.insertText(text);
    };
    await settled(page, "failed");
    assert.match(await page.textContent("#problems"), /a browser has none/);
    await retype("--noise --erode");
    await page.selectOption("[name=size]", "8192");
    await page.waitForSelector("#problems:text('lower the size')");
    await snap(page, "memory");
    await page.selectOption("[name=size]", "512");
    await retype("--noise --fluid 100000");
    await page.waitForTimeout(1000);
    await retype("--noise");
    await settled(page);
  }));

test("it works by keyboard, at a phone's width", () =>
  visit(
    { size: 256 },
    async (page) => {
      await settled(page);
      const tabTo = async (selector) => {
        for (let i = 0; !(await page.$(`${selector}:focus`)); i++) {
          assert.ok(i < 40, `Tab does not reach ${selector}`);
          await page.keyboard.press("Tab");
        }
      };
      await tabTo("[name=material]");
      await page.keyboard.press("ArrowRight");
      await page.waitForSelector("#title:not(:text('bricks'))");
      await settled(page);
      await tabTo("#scene");
      const front = await picture(page);
      await page.keyboard.press("ArrowLeft");
      assert.notEqual(await picture(page), front);
      await snap(page, "phone");
      for (const selector of ["[type=range]", "#glb", ".cm-content"]) await tabTo(selector);
      await page.keyboard.press("Tab");
      assert.equal(await page.$(".cm-content:focus"), null);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
    },
    { viewport: { width: 375, height: 760 } },
  ));

test("it works on a server that sends no special headers", async () => {
  const page = await site.newPage();
  await page.route(site.url, (route) =>
    route.fulfill({ path: `${root}/build-web/site/index.html` }),
  );
  await page.goto(`${site.url}#size=512&view=normal`);
  await settled(page);
  assert.equal(await page.evaluate(() => crossOriginIsolated), false);
  await page.close();
});

test("every pinned hash matches in Chromium, on threads", async () => {
  const page = await site.newPage();
  await page.goto(`${site.url}licences.txt`);
  const worker = await page.evaluateHandle(() => new Worker("worker.js", { name: "3" }));
  const ask = (worker, [words, inputs]) =>
    new Promise((resolve) => {
      worker.onmessage = ({ data: { result } }) =>
        result && resolve({ ...result, files: [...result.files] });
      worker.postMessage({ words, inputs: new Map(inputs) });
    });
  const { changed } = await checkPins(async (words, inputs) => {
    const plain = inputs.map(([name, bytes]) => [name, new Uint8Array(bytes)]);
    const result = await worker.evaluate(ask, [words, plain]);
    return { ...result, files: new Map(result.files) };
  });
  assert.deepEqual(changed, []);
  await page.close();
});
