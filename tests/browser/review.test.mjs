import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { describe, it } from "node:test";
import {
  button,
  cellsIn,
  chooseFile,
  confirm,
  gridRow,
  press,
  saved,
  see,
  signIn,
  tab,
  typeOver,
  useConsole,
} from "./browser.mjs";

describe("people at work in the quarantine", () => {
  const suite = useConsole();

  const latest = async (manifest_id, line) =>
    (await suite.server.call("auditor", "GetRejection", { manifest_id, line })).latest;
  const setAmount = (manifest_id, value) =>
    suite.server.call("reviewer", "Propose", {
      manifest_id,
      selection: { filter: { lines: [11] } },
      changes: [{ kind: "SET", field: "amount", value }],
      reason: "From the order",
    });

  async function load(manifest_id) {
    const request = { manifest_id, selection: { all: true } };
    const { etag } = await suite.server.call("controller", "Approve", { ...request, validate_only: true });
    await suite.server.call("controller", "Approve", { ...request, etag });
    await suite.server.call("clerk", "Reprocess", { manifest_id });
  }

  it("shows a colleague's edit, and keeps what was typed", async () => {
    const id = await suite.server.importExample("contested");
    const [clerk, reviewer] = await Promise.all(
      ["clerk", "reviewer"].map((user) => suite.open(user, `/manifests/${id}/review`)),
    );
    await typeOver(clerk, 11, "4800.00");
    await typeOver(reviewer, 11, "4900.00");
    await reviewer.getByLabel("Reason").fill("From the order");
    await press(reviewer, "Propose");
    await see(gridRow(reviewer, 11), "Proposed");

    await clerk.getByLabel("Reason").fill("From the invoice");
    await clerk.keyboard.press("Enter");
    await see(clerk.getByRole("alert"), "reviewer proposed: Set amount to “4900.00”");
    await see(gridRow(clerk, 11), "4800.00");
    assert.equal((await latest(id, 11)).amount, "4900.00");

    await press(clerk, "Propose mine anyway");
    await see(clerk, "Line 11 is corrected");
    await load(id);
    assert.deepEqual(await suite.server.rows("select amount from contested where payment_id = 'P-1008'"), ["4800.00"]);
  });

  it("goes to the bad cell of a line that is clicked, and pastes over it", async () => {
    const id = await suite.server.importExample("pasted");
    const page = await suite.open("clerk", `/manifests/${id}/review`);
    await page.context().grantPermissions(["clipboard-write"]);
    await gridRow(page, 8).locator("[aria-invalid]").click();
    await gridRow(page, 11).getByText("Invalid amount").click();
    await page.evaluate(() => navigator.clipboard.writeText("4800.00\r\n")); // as a spreadsheet copies a cell
    await page.keyboard.press("Control+v");
    await page.getByLabel("Reason").fill("From the ledger");
    await press(page, "Propose");
    await see(gridRow(page, 11), "Proposed");
    const [{ field, value }] = (await latest(id, 11)).changes;
    assert.deepEqual([field, value], ["amount", "4800.00"]);
  });

  it("does not approve what changed after it was shown", async () => {
    const id = await suite.server.importExample("shifting");
    await setAmount(id, "4800.00");
    const page = await suite.open("controller", `/manifests/${id}/approve`);
    await press(page, "Approve all 1");
    const dialog = page.getByRole("dialog");
    await see(dialog, "4,800.00");
    await setAmount(id, "48000.00");
    await press(dialog, "Approve");
    await see(dialog.getByRole("alert"), "changed since you looked");
    await see(dialog, "48,000.00");
    assert.equal((await latest(id, 11)).state, "PROPOSED");

    await press(dialog, "Cancel");
    await press(page, "Decline all 1");
    await confirm(page, "Decline", { Reason: "A nought too many" });
    assert.equal((await latest(id, 11)).state, "OPEN");
  });

  it("offers an auditor no way to write, and the service refuses one", async () => {
    const id = await suite.server.importExample("audited");
    await setAmount(id, "4800.00");
    const page = await suite.open("auditor", `/manifests/${id}/review`);
    await typeOver(page, 8, "2026-01-13");
    assert.equal(await page.getByRole("grid").getByRole("textbox").count(), 0);
    const writes = page.getByRole("button", {
      name: /^(Correct|Write off|Comment|Assign|Submit|Propose|Approve|Decline|Reprocess|Read)/,
    });
    assert.equal(await writes.count(), 0);
    assert.equal(await page.getByRole("link", { name: "Import" }).count(), 0);
    await tab(page, "Approve");
    await see(page, "From the order");
    assert.equal(await writes.count(), 0);

    const status = await page.evaluate(async (manifest_id) => {
      const body = JSON.stringify({ manifest_id, selection: { all: true }, reason: "No" });
      const request = { method: "POST", headers: { "Content-Type": "application/json" }, body };
      return (await fetch("/lazaret.v1.Lazaret/Decline", request)).status;
    }, id);
    assert.equal(status, 403);
    assert.equal((await latest(id, 11)).state, "PROPOSED");
  });

  it("asks to sign in again once the sign-in has expired, and keeps what was typed", async () => {
    const id = await suite.server.importExample("expiring");
    const page = await suite.open("clerk", `/manifests/${id}/review`);
    const [cookie] = await page.context().cookies();
    assert.deepEqual([cookie.httpOnly, cookie.sameSite, cookie.expires > 0], [true, "Strict", true]);
    assert.deepEqual(await page.evaluate(() => [document.cookie, localStorage.length, sessionStorage.length]), [
      "",
      0,
      0,
    ]);
    await typeOver(page, 11, "4800.00");
    await page.getByLabel("Reason").fill("From the invoice");

    await suite.server.rows("update lazaret.session set expires_at = now()");
    await see(page, "Your sign-in has expired");
    await signIn(page, suite.server.tokens.clerk);
    await press(page, "Propose");
    await see(gridRow(page, 11), "Proposed");
    const { amount, reason } = await latest(id, 11);
    assert.deepEqual([amount, reason], ["4800.00", "From the invoice"]);
  });

  it("keeps markup as text in a cell, a header, a file name and a reason", async () => {
    const markup = (place) => `<img src=x onerror=alert(1)><b>${place}`;
    const page = await suite.open("admin", "/import");
    async function seeAsText(...places) {
      for (const place of places) await see(page, markup(place));
      assert.equal(await page.locator("main img, main b").count(), 0);
    }
    await chooseFile(
      page,
      `${markup("name")}.csv`,
      `Item ID,Amount,${markup("header")}\nM-1,1.50,${markup("cell")}\nM-2,,${markup("held")}\n`,
    );
    await press(page, "Draft a new definition from this file");
    await page.getByLabel("Name", { exact: true }).fill("marked");
    await press(page, "Draft");
    await seeAsText("name", "header", "cell");
    await page.getByLabel(`Column for ${markup("header")}`).fill("remark");
    await confirm(page, "Save definition");
    await press(page, "Import");
    await see(page, "Review them");
    await tab(page, "Review");
    await seeAsText("name", "held");
    await press(page, "Write off");
    await confirm(page, "Propose", { Reason: markup("reason") });
    await tab(page, "Approve");
    await seeAsText("held", "reason");
    await tab(page, "Timeline");
    await seeAsText("name", "reason");
    assert.deepEqual(await suite.server.rows("select item_id, amount, remark from marked"), [
      `M-1|1.50|${markup("cell")}`,
    ]);
  });

  it("assigns and comments, exports to Excel, and takes an edited export back", async () => {
    const id = await suite.server.importExample("handed");
    const page = await suite.open("clerk", `/manifests/${id}/review`);
    await press(page, "Invalid amount in amount");
    await press(page, "Comment");
    await confirm(page, "Comment", { Comment: "Ask the supplier" });
    await press(page, "Assign");
    await page.getByLabel("To", { exact: true }).selectOption("reviewer");
    await confirm(page, "Assign");
    assert.deepEqual([(await latest(id, 11)).assignee, await latest(id, 8)], ["reviewer", undefined]);
    await see(page, "Ask the supplier");

    const workbook = await readFile(await saved(page, "Export to Excel"));
    await press(page, "Submit edits");
    await page.locator("input[type=file]").dispatchEvent("cancel"); // the chooser is dismissed, and the dialog stays
    await chooseFile(page, "unedited.xlsx", workbook);
    await page.getByLabel("Reason").fill("Nothing changed");
    await press(page, "Submit");
    await see(page, "0 edited rows");
    await press(page, "Close");

    const exported = await suite.server
      .cli("clerk", "export", id, "--out", `${suite.server.folder}/open.csv`)
      .then(() => readFile(`${suite.server.folder}/open.csv`, "utf8"));
    await press(page, "Submit edits");
    await chooseFile(page, "edited.csv", exported.replaceAll("4,8OO.00", "4800.00"));
    await page.getByLabel("Reason").fill("From the supplier");
    await press(page, "Submit");
    await see(page, "1 edited row: 1 proposed");
    await load(id);
    assert.deepEqual(await suite.server.rows("select amount from handed where payment_id = 'P-1008'"), ["4800.00"]);
  });

  it("scrolls through thousands of rejections with a screenful in the page", async () => {
    const lines = Array.from({ length: 3000 }, (_, index) => `N-${index + 2},25/01/2026,Alder,1.00,XXX,`);
    await suite.server.definePayments("many");
    const content = ["Payment ID,Date,Supplier,Amount,Currency,Reference", ...lines].join("\n");
    const id = await suite.server.waitFor(
      await suite.server.submit("many", content, { settings: ["skip_limit=none"] }),
    );
    const page = await suite.open("clerk", `/manifests/${id}/review`);
    await typeOver(page, 2, "GBP");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Control+End");
    await see(gridRow(page, 3001), "N-3001");
    assert.ok((await cellsIn(page.getByRole("grid"))).length < 30);

    await page.locator(".scroller").evaluate((scroller) => scroller.scrollTo({ top: 1498 * 30 }));
    await see(gridRow(page, 1500), "N-1500");
    await page.getByRole("link", { name: "line 2", exact: true }).click();
    await see(page, "Set currency to “GBP”");
    assert.equal(await button(page, "Discard").count(), 1);
  });
});
