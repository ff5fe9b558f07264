import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { describe, it } from "node:test";
import { barriersIn, chooseFile, confirm, press, saved, see, signIn, typeOver, useConsole } from "./browser.mjs";
import { example } from "./server.mjs";

describe("every view", () => {
  const suite = useConsole();

  it("opens at its own address, and has nothing that axe-core finds serious", async () => {
    const id = await suite.server.importExample("payments", { controls: [{ kind: "ROWS", expected: "12" }] });
    const writeOff = { selection: { filter: { lines: [13] } }, changes: [{ kind: "WRITE_OFF" }], reason: "Sent twice" };
    await suite.server.call("clerk", "Propose", { manifest_id: id, ...writeOff });
    const page = await suite.open();
    const barriers = [];
    async function check(text) {
      await see(page, text);
      barriers.push(...(await barriersIn(page)).map((barrier) => `${page.url()}, at "${text}": ${barrier}`));
    }
    async function visit(path, text) {
      await page.goto(path);
      await check(text);
    }

    await check("Sign in to Lazaret");
    await signIn(page, suite.server.tokens.admin);
    await check("Review 2 rejections");
    await visit("/manifests", "payments.csv");
    await visit(`/manifests/${id}`, "Declared rows");
    await visit(`/manifests/${id}/records?set=rejected`, "P-1008");
    await visit(`/manifests/${id}/timeline`, "proposed to write off 1 record: “Sent twice”");
    await visit(`/manifests/${id}/approve`, "Sent twice");
    await press(page, "Approve all 1");
    await check("As received");
    await visit("/audit", "added the user controller");
    await visit("/audit/search?key=P-1004", "Sent twice");
    await visit("/audit/verify", "Keep a checkpoint");
    await visit("/definitions", "payments, version 1");
    await visit("/users", "controller");
    await press(page, "Add a user");
    await check("only reads");
    await visit("/manifests/999", "Try again");
    await visit("/import", "Control totals");
    await chooseFile(page, "payments.csv", await readFile(example("payments.csv")));
    await press(page, "Draft a new definition from this file");
    await page.getByLabel("Name").fill("drafted");
    await press(page, "Draft");
    await check("Adjust the draft");
    await visit(`/manifests/${id}/review`, "As received");
    await typeOver(page, 11, "4800.00");
    await check("the record is valid");
    await press(page, "Correct");
    await check("Only where");
    assert.deepEqual(barriers, []);
  });

  it("verifies the log against a checkpoint that it saved, and hands out an evidence pack", async () => {
    const id = await suite.server.importExample("evidenced");
    const page = await suite.open("auditor", "/audit/verify");
    await chooseFile(page, "checkpoint.txt", await readFile(await saved(page, "Download a checkpoint")));
    await press(page, "Verify");
    await see(page, "The log is intact");

    await page.goto(`/manifests/${id}`);
    assert.equal((await readFile(await saved(page, "Evidence pack"), "latin1")).slice(0, 2), "PK");
    assert.match(await readFile(await saved(page, "Report as CSV"), "utf8"), /15090\.75/);
    await suite.server.rows("update evidenced set amount = 1 where payment_id = 'P-1002'");
    await press(page, "Check against the table");
    await see(page.getByRole("alert"), "P-1002");
  });

  it("adds a user whose token works until they are disabled", async () => {
    const admin = await suite.open("admin", "/users");
    await press(admin, "Add a user");
    await admin.getByLabel("Name").fill("treasury");
    await admin.getByLabel("approver").check();
    await press(admin, "Save");
    suite.server.tokens.treasury = await admin.locator(".token").textContent();
    await confirm(admin, "Close");
    assert.deepEqual((await suite.server.call("treasury", "WhoAmI")).user.roles, ["approver"]);

    await press(admin, "Change: treasury");
    await admin.getByLabel("Disabled").check();
    await confirm(admin, "Save");
    await assert.rejects(suite.server.call("treasury", "WhoAmI"), /unauthenticated/);

    await press(admin, "Sign out");
    await admin.getByLabel("Token", { exact: true }).fill(suite.server.tokens.treasury);
    await press(admin, "Sign in");
    await admin.getByRole("dialog").getByRole("alert").waitFor();
  });
});
