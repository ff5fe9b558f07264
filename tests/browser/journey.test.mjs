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
  tab,
  typeOver,
  useConsole,
} from "./browser.mjs";

const HEADER = "Payment ID,Date,Supplier,Amount,Currency,Reference\n";

// A-1 has more digits than a JavaScript number holds. Lines 3 and 4 have Excel's day numbers for dates, line 5 has
// letters in its amount, and line 6 repeats line 2.
const JANUARY = `${HEADER}A-1,25/01/2026,Alder,9007199254740993.01,GBP,
A-2,46030,Birch,20.50,GBP,
A-3,46031,Cedar,30.25,GBP,
A-4,26/01/2026,Damson,4O.00,GBP,
A-1,25/01/2026,Alder,9007199254740993.01,GBP,
`;

describe("a file's way through the console", () => {
  const suite = useConsole();

  async function startImport(definition, content) {
    await suite.server.definePayments(definition);
    const page = await suite.open("clerk", "/import");
    await chooseFile(page, `${definition}.csv`, content);
    await page.getByLabel("Definition").selectOption(definition);
    return page;
  }

  it("goes from upload through a bulk fix, approval and reprocess to sign-off", async () => {
    const clerk = await startImport("january", JANUARY);
    const table = () => suite.server.rows("select payment_id, paid_on, amount from january order by 1");
    await clerk.getByLabel("Expected").first().fill("5");
    await press(clerk, "Preview");
    await see(clerk, "This is a preview");
    assert.deepEqual(await table(), []);

    await press(clerk, "Import");
    await see(clerk, "Review them");
    await tab(clerk, "Review");
    await press(clerk, "Read paid_on as Excel day numbers");
    await see(clerk.getByRole("dialog"), "50.75 GBP");
    await confirm(clerk, "Propose", { Reason: "Saved from Excel" });

    await typeOver(clerk, 5, "forty");
    await see(clerk.getByRole("alert"), '"forty"');
    await clerk.keyboard.press("Control+A");
    await clerk.keyboard.type("40.00");
    await see(clerk, "the record is valid");
    await clerk.keyboard.press("Enter");
    await clerk.keyboard.type("Checked against the invoice");
    await clerk.keyboard.press("Enter");
    await see(gridRow(clerk, 5), "Proposed");

    await clerk.keyboard.press("ArrowDown");
    await clerk.keyboard.press("Space");
    await press(clerk, "Write off");
    await confirm(clerk, "Propose", { Reason: "Sent twice" });

    const controller = await suite.open("controller");
    await controller.getByRole("link", { name: "Decide on 4 proposals" }).click();
    await see(controller, "Sent twice");
    const damson = (await cellsIn(controller))[2];
    assert.deepEqual(damson.slice(1, 7), [
      "A-4",
      "amount 4O.00",
      "amount 40.00",
      "unreadable",
      "40.00 GBP",
      "clerk Checked against the invoice",
    ]);
    await press(controller, "Approve all 4");
    await confirm(controller, "Approve");
    assert.deepEqual(await table(), ["A-1|2026-01-25|9007199254740993.01"]);

    await press(clerk, "Reprocess");
    await confirm(clerk, "Reprocess");
    await see(clerk, "Reconciled with exceptions");

    await controller.reload();
    await tab(controller, "Reconcile");
    await press(controller, "Sign off");
    await confirm(controller, "Sign off");
    await see(controller.locator(".heading"), "Signed off");
    const bridge = await cellsIn(controller.getByRole("region", { name: "From received to loaded" }));
    assert.deepEqual(bridge.at(-1), ["Loaded", "4", "9,007,199,254,741,083.76"]);
    assert.deepEqual(await table(), [
      "A-1|2026-01-25|9007199254740993.01",
      "A-2|2026-01-08|20.50",
      "A-3|2026-01-09|30.25",
      "A-4|2026-01-26|40.00",
    ]);

    await tab(controller, "Timeline");
    await see(controller, "controller signed off the manifest as reconciled with exceptions");
  });

  it("refuses a file that does not tie to its control, says why, and loads nothing", async () => {
    const page = await startImport("short", `${HEADER}B-1,25/01/2026,Alder,10.00,GBP,\n`);
    await page.getByLabel("Expected").last().fill("25.00");
    await press(page, "Import");
    assert.match(await page.getByRole("alert").textContent(), /(?=.*25\.00)(?=.*10\.00)/s);
    assert.deepEqual(await suite.server.rows("select * from short"), []);

    await page.getByLabel("Expected").last().fill("10.00");
    await press(page, "Import");
    await see(page, "Fully accepted");
    assert.deepEqual(await suite.server.rows("select payment_id, amount from short"), ["B-1|10.00"]);
  });

  it("asks which way a date is meant, and loads it that way", async () => {
    const page = await startImport("unclear", `${HEADER}C-1,03/04/2026,Alder,10.00,GBP,\n`);
    await press(page, "Import");
    await see(page.getByRole("alert"), "03/04/2026");
    await page.getByRole("button", { name: /March/ }).click();
    await see(page, "This is a preview");
    await press(page, "Import");
    await see(page, "Fully accepted");
    assert.deepEqual(await suite.server.rows("select payment_id, paid_on from unclear"), ["C-1|2026-03-04"]);
  });

  it("does not read the next file by what was said of the last", async () => {
    const page = await startImport("second", `${HEADER}D-1,03/04/2026,Alder,10.00,GBP,\n`);
    await press(page, "Preview");
    await page.getByRole("button", { name: /March/ }).click();
    await see(page, "This is a preview");
    await chooseFile(page, "another.csv", `${HEADER}D-2,05/06/2026,Birch,20.00,GBP,\n`);
    await press(page, "Import");
    await see(page.getByRole("alert"), "05/06/2026");
    assert.deepEqual(await suite.server.rows("select * from second"), []);
  });

  it("restarts a failed import with a new skip limit", async () => {
    await suite.server.definePayments("halted");
    const id = await suite.server.waitFor(await suite.server.submit("halted", JANUARY, { settings: ["skip_limit=1"] }));
    const page = await suite.open("clerk", `/manifests/${id}`);
    await see(page.getByRole("alert"), "SkipLimitExceeded");
    await press(page, "Restart");
    await confirm(page, "Restart", { "New skip limit (optional)": "none" });
    await see(page, "Exceptions open");
    assert.deepEqual(await suite.server.rows("select payment_id, amount from halted"), ["A-1|9007199254740993.01"]);

    await tab(page, "Records");
    await press(page, "Rejected 4");
    const ids = (await readFile(await saved(page, "Download all as CSV"), "utf8")).split("\r\n");
    assert.deepEqual(ids.slice(1, 4), ['3,"A-2",20.50,"GBP",', '4,"A-3",30.25,"GBP",', '5,"A-4",,"GBP",']);
    assert.equal(await button(page, "Restart").count(), 0);
  });
});
