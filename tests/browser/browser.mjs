// Chromium, and the few things that every test does in the console.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { after, afterEach, before } from "node:test";
import { Server } from "./server.mjs";

const require = createRequire(new URL("../../clients/web/", import.meta.url));

export function launch() {
  const folders = process.env.PATH.split(delimiter);
  const executablePath = folders.map((folder) => join(folder, "chromium")).find(existsSync);
  assert.ok(executablePath, "These tests need chromium on the PATH");
  return require("playwright-core").chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export async function signIn(page, token) {
  await page.getByLabel("Token").fill(token);
  await press(page, "Sign in");
  await page.getByRole("dialog", { name: "Sign in" }).waitFor({ state: "detached" });
}

/**
 * Gives a suite its server and browser. `open` signs a user in, in a browser profile of their own. A test fails if a
 * page throws, or breaks the content security policy.
 */
export function useConsole(...flags) {
  const faults = [];
  const suite = {
    async open(user, path = "/") {
      const page = await suite.browser.newPage({ viewport: { width: 1280, height: 800 }, baseURL: suite.server.url });
      page.on("pageerror", (error) => faults.push(error.stack));
      page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
      await page.goto(path);
      if (user) await signIn(page, suite.server.tokens[user]);
      return page;
    },
  };
  before(async () => {
    suite.browser = await launch();
    suite.server = await Server.start(...flags);
  });
  afterEach(async () => {
    await Promise.all(suite.browser.contexts().map((context) => context.close()));
    assert.deepEqual(faults.splice(0), []);
  });
  after(() => Promise.all([suite.browser?.close(), suite.server?.stop()]));
  return suite;
}

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const press = (scope, name) => button(scope, name).click();
export const see = (scope, text) => scope.getByText(text).first().waitFor();
export const tab = (page, name) => page.getByRole("navigation", { name: "Views" }).getByRole("link", { name }).click();

export const chooseFile = (scope, name, content) =>
  scope.locator("input[type=file]").setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(content) });

/** Fills in the open dialog by its labels, and confirms it. */
export async function confirm(page, label, values = {}) {
  const dialog = page.getByRole("dialog");
  for (const [name, value] of Object.entries(values)) await dialog.getByLabel(name, { exact: true }).fill(value);
  await press(dialog, label);
  await dialog.waitFor({ state: "detached" });
}

export const gridRow = (page, line) =>
  page.getByRole("row").filter({ has: page.getByLabel(`Select line ${line}`, { exact: true }) });

/** Types over the bad cell of a line, and leaves its editor open. */
export async function typeOver(page, line, text) {
  await gridRow(page, line).locator("[aria-invalid]").first().click();
  await page.keyboard.type(text);
}

/** The text of each cell of each row in a table's body. */
export const cellsIn = (scope) =>
  scope.locator("tbody tr").evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

export async function saved(page, label) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, label)]);
  return download.path();
}

/** What axe-core finds serious or critical, once the page has loaded all that it shows. */
export async function barriersIn(page) {
  await page.waitForFunction(() => !document.querySelector("[aria-busy]"));
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(require("axe-core").source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"], preload: false }));
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}
