// How the console does with a million rejections, and with many consoles open during an import.
//
//   scripts/console bench        BENCH_ROWS sets the size of each file, BENCH_CONSOLES how many consoles are open
import { once, setMaxListeners } from "node:events";
import { Agent, request } from "node:http";
import { cpus, loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { gridRow, launch, see, signIn, typeOver } from "./browser.mjs";
import { Server } from "./server.mjs";

const ROWS = Number(process.env.BENCH_ROWS ?? 1_000_000);
const CONSOLES = Number(process.env.BENCH_CONSOLES ?? 50);
const REPEATS = 9;

function file(amount) {
  const rows = Array.from({ length: ROWS }, (_, index) => `B-${index},25/01/2026,Alder,${amount(index)},GBP,\n`);
  return `Payment ID,Date,Supplier,Amount,Currency,Reference\n${rows.join("")}`;
}

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

function report(name, times) {
  const sorted = [...times].sort((a, b) => a - b);
  const at = (share) => `${sorted[Math.floor(share * (sorted.length - 1))].toFixed(0)} ms`;
  console.log(
    `${name}: ${times.length === 1 ? at(0) : `median ${at(0.5)}, 99% ${at(0.99)}, slowest ${at(1)}, of ${times.length}`}`,
  );
}

// Times are taken inside the page, so that they leave out the driver. Each ends with the frame that shows the result.
function startStopwatch() {
  let since = 0;
  addEventListener("keydown", (event) => (since = event.timeStamp), true);
  window.untilShown = (text) =>
    new Promise((resolve) => {
      const look = () =>
        document.querySelector("tr.current")?.textContent.includes(text)
          ? setTimeout(() => resolve(performance.now() - since))
          : requestAnimationFrame(look);
      requestAnimationFrame(look);
    });
  window.opened = window.untilShown("B-0");
}

async function afterKey(page, key, text) {
  await page.evaluate((text) => void (window.pending = window.untilShown(text)), text);
  await page.keyboard.press(key);
  return page.evaluate(() => window.pending);
}

async function measureGrid(server, browser, id) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.addInitScript(startStopwatch);
  await page.goto(server.url);
  await signIn(page, server.tokens.clerk);
  const openings = [];
  for (let round = 0; round < REPEATS; round++) {
    await page.goto(`${server.url}/manifests/${id}/review`);
    openings.push(await page.evaluate(() => window.opened));
  }
  report("From the address to the grid's first rows", openings);

  const edits = [];
  for (let line = 2; line < 2 + REPEATS; line++) {
    await typeOver(page, line, "1.00");
    if (line === 2) await page.getByLabel("Reason").fill("Measured");
    await see(page, "the record is valid");
    edits.push(await afterKey(page, "Enter", "Proposed"));
    await see(gridRow(page, line), "Proposed");
  }
  report("From Enter to the confirmed edit", edits);
  report("From Ctrl+End to the last row", [await afterKey(page, "Control+End", `B-${ROWS - 1}`)]);
  await page.close();
}

/** The calls that a tab makes by itself, with the milliseconds between them. Half show the overview, half the grid. */
function pollsOf(index, manifest_id) {
  const overview = [
    ["ListManifests", { page_size: 50 }, 5000],
    ["ListManifests", { filter: { unclosed: true } }, 5000],
    ["GetAgeing", {}, 15_000],
  ];
  const grid = [
    ["GetReport", { manifest_id }, 5000],
    ["ListCauses", { manifest_id }, 5000],
    ["GetRejection", { manifest_id, line: 2 }, 2500],
    ["ListRejections", { manifest_id, with_fields: true }, 10_000],
  ];
  return index % 2 ? grid : overview;
}

/** Stands in for one browser, as fifty real ones would measure the machine and not the server. */
async function openConsole(server, index, ids, signal) {
  const agent = new Agent({ keepAlive: true, maxSockets: 6 });
  const times = [];
  async function call(name, message) {
    const isStream = name === "WatchManifest";
    const json = JSON.stringify(message);
    const headers = {
      Authorization: `Bearer ${server.tokens.auditor}`,
      "Content-Type": `application/${isStream ? "connect+" : ""}json`,
    };
    const sent = request(`${server.url}/lazaret.v1.Lazaret/${name}`, { method: "POST", agent, headers });
    const [response] = await once(
      sent.end(isStream ? `\0\0\0\0${String.fromCharCode(json.length)}${json}` : json),
      "response",
    );
    if (response.statusCode !== 200) throw new Error(`${name} was answered with ${response.statusCode}`);
    await once(response.resume(), isStream ? "data" : "end");
    if (isStream) response.destroy();
  }
  async function poll([name, message, pause]) {
    const wait = (ms) => sleep(ms, true, { signal }).catch(() => false);
    for (let next = (pause * index) / CONSOLES; await wait(next); next = pause)
      times.push(await timed(() => call(name, message)));
  }
  const watching = index % 2 ? [] : [["WatchManifest", { manifest_id: ids.running }, 700]];
  await Promise.all([...pollsOf(index, ids.rejected), ...watching].map(poll));
  agent.destroy();
  return times;
}

async function measureImport(server, consoles, rejected) {
  await server.definePayments(`beside_${consoles}`);
  const running = await server.submit(
    `beside_${consoles}`,
    file((index) => `${index}.50`),
  );
  const done = new AbortController();
  setMaxListeners(Infinity, done.signal);
  const open = Array.from({ length: consoles }, (_, index) =>
    openConsole(server, index, { rejected, running }, done.signal),
  );
  report(`Import of ${ROWS} rows beside ${consoles} consoles`, [await timed(() => server.waitFor(running))]);
  done.abort();
  const times = await Promise.all(open);
  if (consoles === 0) return;
  report("Their calls", times.flat());
  console.log(`Consoles that were answered: ${times.filter((calls) => calls.length > 0).length} of ${consoles}`);
}

const browser = await launch();
const server = await Server.start();
try {
  await server.definePayments("rejected");
  const id = await server.waitFor(
    await server.submit(
      "rejected",
      file(() => "n/a"),
      { settings: ["skip_limit=none"] },
    ),
  );
  console.log(`${cpus().length} x ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}. ${ROWS} rejections.`);
  await measureGrid(server, browser, id);
  await measureImport(server, 0, id);
  await measureImport(server, CONSOLES, id);
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
