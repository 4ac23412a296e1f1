// Serves the built playground, and opens it in headless Chromium.
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { chromium } = require("playwright-core");
const { root } = require("./node_library.js");

async function openSite() {
  const words = [`${root}/scripts/playground.py`, "serve", `${root}/build-web/site`, "0"];
  const server = spawn("python3", words, { stdio: ["ignore", "pipe", "inherit"] });
  const [url] = /http\S+/.exec(await once(server.stdout, "data"));
  const browser = await chromium.launch({
    executablePath: "/usr/bin/chromium",
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  });
  return {
    url,
    // Each page is that of a new user. `faults` collects its exceptions and foreign requests.
    async newPage(options) {
      const user = await browser.newContext({ viewport: { width: 1360, height: 860 }, ...options });
      const page = await user.newPage();
      page.setDefaultTimeout(60_000);
      await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
      page.faults = [];
      page.on("pageerror", (error) => page.faults.push(error.message));
      page.on(
        "console",
        (message) => message.type() === "error" && page.faults.push(message.text()),
      );
      page.on("request", (request) => {
        if (!request.url().includes(new URL(url).host)) page.faults.push(request.url());
      });
      return page;
    },
    async close() {
      await browser.close();
      server.kill();
    },
  };
}

// Waits until the page has its full picture, or has failed.
function settled(page, phase = "done") {
  return page.waitForSelector(`#stage[data-phase=${phase}]`);
}

module.exports = { openSite, settled };
