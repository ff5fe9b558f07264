import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { cellsIn, chooseFile, confirm, gridRow, press, see, tab, useConsole } from "./browser.mjs";

// Line 3 has a separator in a name, and line 4 has no amount.
const STATEMENT = Buffer.from(
  `Buchungstag;Empfänger;Betrag;Währung\r
13.11.2026;Müller & Söhne;-1.204,50;EUR\r
14.11.2026;Café Größe; Inh. Jäger;-850,00;EUR\r
15.11.2026;Bäckerei Weiß;;EUR\r
16.11.2026;Société Générale;2.000,00;EUR\r
`,
  "latin1",
);

// J-2 is out by 9.00.
const LEDGER = `Journal No,Account,Debit,Credit
J-1,Repairs,120.00,
J-1,Creditors,,120.00
J-2,Rent,450.00,
J-2,Bank,,459.00
`;

describe("a file that no definition knows", () => {
  const suite = useConsole();

  async function draft(name, content) {
    const page = await suite.open("admin", "/import");
    await chooseFile(page, `${name}.csv`, content);
    await press(page, "Draft a new definition from this file");
    await page.getByLabel("Name").fill(name);
    await press(page, "Draft");
    return page;
  }

  async function importAndReview(page) {
    await confirm(page, "Save definition");
    await press(page, "Import");
    await see(page, "Review them");
    await tab(page, "Review");
  }

  async function approveAndReprocess(page, controller, count) {
    await press(controller, `Approve all ${count}`);
    await confirm(controller, "Approve");
    await press(page, "Reprocess");
    await confirm(page, "Reprocess");
  }

  const openApproval = (page) => suite.open("controller", page.url().replace("review", "approve"));
  const bridgeIn = (page) => cellsIn(page.getByRole("region", { name: "From received to loaded" }));

  it("is adjusted by an admin and imported, and after a reversal is not shown as loaded", async () => {
    const admin = await draft("fees", "Fee ID,Amount,Remark\nF-1,1.50,one\nF-2,2.25,two\n");
    await admin.getByLabel("Column for Amount").fill("net");
    await press(admin.getByRole("row", { name: "Remark" }), "Leave out");
    await confirm(admin, "Save definition");
    await press(admin, "Import");
    await see(admin, "Fully accepted");
    const table = () =>
      suite.server.rows("select to_jsonb(fees) - 'lazaret_manifest' - 'lazaret_line' from fees order by fee_id");
    assert.deepEqual(await table(), ['{"net": 1.50, "fee_id": "F-1"}', '{"net": 2.25, "fee_id": "F-2"}']);

    await press(admin, "Propose reversal");
    await confirm(admin, "Propose reversal", { Reason: "Wrong month" });
    const controller = await suite.open("controller", admin.url());
    await press(controller, "Approve reversal");
    await confirm(controller, "Approve reversal");
    assert.deepEqual(await table(), []);

    await see(controller, "no longer in the table");
    assert.deepEqual((await bridgeIn(controller)).at(-1), ["Loaded, then reversed", "2", "3.75"]);
    await controller.goto("/manifests?definition=fees");
    await see(controller, "fees.csv");
    assert.deepEqual((await cellsIn(controller))[0].slice(4), ["Reversed", "–", "–", "–", "–"]);
  });

  it("keeps the accents of a statement in windows-1252, and has a broken line mended whole", async () => {
    const admin = await draft("statement", STATEMENT);
    await admin.getByRole("dialog").getByLabel("Encoding").selectOption("windows-1252");
    await press(admin, "Draft");
    await admin.getByLabel("Column for Empfänger").fill("payee");
    await admin.getByLabel("Column for Währung").fill("münze");
    await importAndReview(admin);

    await press(admin, "Edit the whole line");
    const line = await admin.getByLabel("Record", { exact: true }).inputValue();
    await confirm(admin, "Propose", { Record: line.replace("Größe;", "Größe,"), Reason: "A separator in the name" });
    await admin.getByLabel("Select line 4").check();
    await press(admin, "Write off");
    await confirm(admin, "Propose", { Reason: "No payment" });
    await tab(admin, "Reconcile");
    assert.deepEqual((await bridgeIn(admin))[0], ["Received", "4", "795.50"]);

    await tab(admin, "Review");
    const controller = await openApproval(admin);
    await see(controller, "15.11.2026;Bäckerei Weiß;;EUR");
    await approveAndReprocess(admin, controller, 2);
    assert.deepEqual(await suite.server.rows("select payee, betrag, münze from statement order by buchungstag"), [
      "Müller & Söhne|-1204.50|EUR",
      "Café Größe, Inh. Jäger|-850.00|EUR",
      "Société Générale|2000.00|EUR",
    ]);
  });

  it("holds a journal that does not balance, and loads it once an amount is corrected with the mouse", async () => {
    const admin = await draft("ledger", LEDGER);
    await admin.getByLabel("Journal", { exact: true }).selectOption("journal_no");
    await admin.getByLabel("Column for Journal No").fill("journal");
    await importAndReview(admin);
    await see(admin, "nets to 9.00");
    await gridRow(admin, 5).getByText("459.00").dblclick();
    assert.equal(await admin.locator("[aria-invalid]").count(), 0);
    await admin.keyboard.type("450.00");
    await admin.getByLabel("Reason", { exact: true }).fill("From the lease");
    await press(admin, "Propose");
    await see(gridRow(admin, 5), "Proposed");
    await approveAndReprocess(admin, await openApproval(admin), 1);
    assert.deepEqual(await suite.server.rows("select journal, amount from ledger order by lazaret_line"), [
      "J-1|-120.00",
      "J-1|120.00",
      "J-2|-450.00",
      "J-2|450.00",
    ]);
  });

  it("has no amount or key once they are taken away, and no two columns of one name", async () => {
    const admin = await draft("rates", "Rate ID,Name,Amount\nR-1,Standard,20.00\n");
    await admin.getByLabel("Amount", { exact: true }).selectOption("");
    await press(admin.getByRole("row", { name: "Rate ID" }), "Leave out");
    const name = admin.getByLabel("Column for Name");
    await name.fill("amount");
    assert.equal(await name.evaluate((input) => input.form.checkValidity()), false);
    await name.fill("band");
    await confirm(admin, "Save definition");
    await press(admin, "Import");
    await see(admin, "Fully accepted");
    assert.deepEqual((await bridgeIn(admin)).at(-1), ["Loaded", "1"]);
    await tab(admin, "Records");
    await admin.getByRole("columnheader", { name: "Line" }).waitFor();
    assert.deepEqual(await cellsIn(admin), [["2"]]);
    assert.deepEqual(await suite.server.rows("select band, amount from rates"), ["Standard|20.00"]);
  });
});
