// three.js FILE... has three.js draw each scene or texture in Chromium, as NAME.three.png. The page
// gets its files from this program, and not from a server.
const path = require("node:path");
const { chromium } = require("playwright-core");

const folders = { three: path.join(process.env.NODE_PATH, "three"), page: __dirname, files: "." };
const imports = { three: "/three/build/three.module.js", "three/addons/": "/three/examples/jsm/" };

function respond(route) {
  const [, folder, ...rest] = new URL(route.request().url()).pathname.split("/");
  if (folder in folders) return route.fulfill({ path: path.join(folders[folder], ...rest) });
  const body = `<script type="importmap">${JSON.stringify({ imports })}</script>`;
  return route.fulfill({ contentType: "text/html", body });
}

async function main(files) {
  const browser = await chromium.launch({
    executablePath: "/usr/bin/chromium",
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  });
  const page = await browser.newPage();
  let complaints = [];
  page.on("console", (message) => {
    if (!message.text().includes("GPU stall")) complaints.push(message.text());
  });
  await page.route("**/*", respond);
  await page.goto("http://localhost/");
  for (const file of files) {
    complaints = [];
    await page.evaluate(async (url) => (await import("/page/draw.js")).draw(url), `/files/${file}`);
    await page.locator("canvas").screenshot({ path: `${file.replace(/\.glb$/, "")}.three.png` });
    if (complaints.length > 0) {
      console.error(`${file}: ${complaints.join("\n")}`);
      process.exitCode = 1;
    }
  }
  await browser.close();
}

main(process.argv.slice(2));
