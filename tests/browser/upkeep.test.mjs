import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { describe, it } from "node:test";
import { button, cellsIn, confirm, press, saved, see, useConsole } from "./browser.mjs";
import { example } from "./server.mjs";

const unzip = (path, member) =>
  execFileSync("python3", ["-c", "import sys, zipfile; print(zipfile.Path(*sys.argv[1:]).read_text())", path, member], {
    encoding: "utf8",
  });

/** As when a person returns to the tab, which makes it read everything again. */
async function comeBackLater(page) {
  await page.clock.setFixedTime(Date.now() + 60_000);
  await page.evaluate(() => window.dispatchEvent(new Event("visibilitychange")));
}

describe("the steps that are seldom taken", () => {
  const suite = useConsole("--auto-recover=false");

  const writeOff = (user, manifest_id, line) =>
    suite.server.call(user, "Propose", {
      manifest_id,
      selection: { filter: { lines: [line] } },
      changes: [{ kind: "WRITE_OFF" }],
      reason: "Void",
    });

  it("asks an approver to decide only on other people's proposals", async () => {
    const own = await suite.server.importExample("own");
    const mixed = await suite.server.importExample("mixed");
    await writeOff("admin", own, 8);
    await writeOff("admin", mixed, 8);
    await writeOff("reviewer", mixed, 13);
    const page = await suite.open("admin");
    await see(page, "Decide on");
    await page.locator(".tasks[aria-busy]").waitFor({ state: "detached" });
    const decisions = (await cellsIn(page.locator(".tasks"))).filter(([task]) => task.startsWith("Decide"));
    assert.deepEqual(
      decisions.map((cells) => cells.slice(0, 2)),
      [["Decide on 1 proposal", "mixed.csv"]],
    );

    await page.getByRole("link", { name: "Decide on" }).click();
    await press(page, "Approve 1 by others");
    await confirm(page, "Approve");
    await button(page, "Decline all 1").waitFor();
    await page.getByRole("button", { name: /^Approve/ }).waitFor({ state: "detached" });
    const { rejections } = await suite.server.call("auditor", "ListRejections", { manifest_id: mixed });
    assert.deepEqual(
      rejections.map(({ line, state }) => `${line} ${state}`),
      ["8 PROPOSED", "11 OPEN", "13 WRITTEN_OFF"],
    );
  });

  it("says that its count of proposals is an upper bound when there are too many to read", async () => {
    await suite.server.definePayments("flood");
    const lines = Array.from({ length: 25_000 }, (_, index) => `N-${index},25/01/2026,Alder,1.00,XXX,`);
    const content = ["Payment ID,Date,Supplier,Amount,Currency,Reference", ...lines].join("\n");
    const id = await suite.server.waitFor(
      await suite.server.submit("flood", content, { settings: ["skip_limit=none"] }),
    );
    const request = { manifest_id: id, selection: { all: true }, reason: "Void" };
    await suite.server.call("reviewer", "Propose", { ...request, changes: [{ kind: "WRITE_OFF" }] });
    await see(await suite.open("admin"), "Decide on up to 25,000 proposals");
    await see(await suite.open("controller"), "Decide on 25,000 proposals");
    await suite.server.call("controller", "Decline", request);
  });

  it("recovers an import only once its worker is lost, and then abandons it", async () => {
    await suite.server.definePayments("stuck");
    await suite.server.rows(`
      create function stall() returns trigger language plpgsql as 'begin perform pg_sleep(600); return new; end';
      create trigger stall before insert on stuck for each row when (new.payment_id = 'P-1003') execute function stall()`);
    const id = await suite.server.submit("stuck", await readFile(example("payments.csv")), {
      settings: ["chunk_size=2"],
    });
    const page = await suite.open("clerk", `/manifests/${id}`);
    await see(page.locator(".progress"), "2 records");
    await press(page, "Recover");
    await press(page.getByRole("dialog"), "Recover");
    await see(page.getByRole("dialog").getByRole("alert"), "lease is still live");

    await suite.server.rows("update lazaret.lease set holder = 'lost', expires_at = now()");
    await confirm(page, "Recover");
    await see(page.getByRole("alert"), "WorkerLost");
    await press(page, "Abandon");
    await confirm(page, "Abandon", { Reason: "The bank will send it again" });
    await see(page.locator(".heading"), "Abandoned");
    assert.equal(await button(page, "Restart").count(), 0);
    assert.deepEqual(await suite.server.rows("select payment_id, amount from stuck order by 1"), [
      "P-1001|1250.00",
      "P-1002|842.17",
    ]);
  });

  it("declines a reversal, which leaves the rows", async () => {
    const id = await suite.server.importExample("kept");
    await suite.server.call("clerk", "ProposeReversal", { manifest_id: id, reason: "Wrong month" });
    const page = await suite.open("controller");
    await page.getByRole("link", { name: "Decide on a reversal" }).click();
    await press(page, "Decline reversal");
    await see(page.getByRole("dialog"), "Wrong month");
    await confirm(page, "Decline reversal", { Reason: "It is January's" });
    await button(page, "Approve reversal").waitFor({ state: "detached" });
    assert.deepEqual(await suite.server.rows("select count(*), sum(amount) from kept"), ["9|25278.17"]);
    await page.goto(`/manifests/${id}/timeline`);
    await see(page, "controller declined the reversal: “It is January's”");
  });

  it("exports the period report of the manifests that the filter shows", async () => {
    await suite.server.importExample("wanted");
    await suite.server.importExample("unwanted", { name: "other.csv" });
    const page = await suite.open("auditor", "/manifests");
    const exported = async () => {
      const path = await saved(page, "Period report as Excel");
      return unzip(path, "xl/worksheets/sheet1.xml");
    };
    await page.getByLabel("Definition").selectOption("wanted");
    const sheet = await exported();
    assert.match(sheet, /wanted\.csv.*15090\.75.*10187\.42/s);
    assert.doesNotMatch(sheet, /other\.csv/);

    await page.getByLabel("To", { exact: true }).fill("2001-01-31");
    await see(page, "No manifest matches");
    assert.doesNotMatch(await exported(), /wanted\.csv/);
  });

  it("saves an edited definition as its next version, and keeps an edit that is refused", async () => {
    await suite.server.definePayments("edited");
    const page = await suite.open("admin", "/definitions?name=edited");
    const editor = page.getByLabel("Definition as TOML");
    const first = await editor.inputValue();
    await editor.fill(`chunk_sise = 5\n${first}`);
    await press(page, "Save as the next version");
    await see(page.getByRole("alert"), "chunk_size");
    assert.equal(await editor.inputValue(), `chunk_sise = 5\n${first}`);

    await editor.fill(`chunk_size = 5\n${first}`);
    await press(page, "Save as the next version");
    await page.getByRole("heading", { name: "edited, version 2" }).waitFor();
    const { definitions } = await suite.server.call("auditor", "ListDefinitions");
    assert.equal(definitions.find(({ name }) => name === "edited").toml, `chunk_size = 5\n${first}`);

    // What was typed and saved must not hide a colleague's later version.
    await suite.server.call("admin", "Define", { toml: `chunk_size = 7\n${first}` });
    await comeBackLater(page);
    await page.getByRole("heading", { name: "edited, version 3" }).waitFor();
    assert.equal(await editor.inputValue(), `chunk_size = 7\n${first}`);

    await page.getByRole("link", { name: "Write one" }).click();
    await page.getByRole("heading", { name: "A new definition" }).waitFor();
    await editor.fill(first.replaceAll("edited", "written"));
    await page.getByLabel("Create the table").check();
    await press(page, "Save");
    await page.getByRole("heading", { name: "written, version 1" }).waitFor();
    assert.deepEqual(await suite.server.rows("select count(*) from written"), ["0"]);
  });

  it("replaces one's own token and stays signed in, though a call fails in between", async () => {
    const old = suite.server.tokens.reviewer;
    const page = await suite.open("reviewer", "/users");
    await page.route("/session", async (route) => {
      const refused = page.waitForResponse((response) => response.status() === 401);
      await comeBackLater(page);
      await refused;
      await route.continue();
    });
    await press(page, "Replace token: reviewer");
    const signedIn = page.waitForResponse("/session");
    await press(page, "Replace");
    await signedIn;
    suite.server.tokens.reviewer = await page.locator(".token").textContent();
    await confirm(page, "Close");
    await page.reload();
    await button(page, "Replace token: reviewer").waitFor();
    assert.equal((await suite.server.call("reviewer", "WhoAmI")).user.name, "reviewer");
    suite.server.tokens.old = old;
    await assert.rejects(suite.server.call("old", "WhoAmI"), /unauthenticated/);
  });

  it("says so when a new token was lost on the way, and gives another", async () => {
    const page = await suite.open("admin", "/users");
    await page.route("**/RotateToken", (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await press(page, "Replace token: auditor");
    await press(page, "Replace");
    await see(page.getByRole("dialog"), "lost on the way");
    await confirm(page, "Close");

    await press(page, "Replace token: auditor");
    await press(page, "Replace");
    suite.server.tokens.auditor = await page.locator(".token").textContent();
    assert.equal((await suite.server.call("auditor", "WhoAmI")).user.name, "auditor");
  });
});
