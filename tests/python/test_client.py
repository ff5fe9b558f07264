import os
import re
from datetime import date
from decimal import Decimal
from unittest import mock

import lazaret
from lazaret import Correction, Outcome, State, Status
from lazaret.v1.manifest_pb2 import ListIdsRequest, ListIdsResponse, ManifestRequest, Report
from service import PAYMENTS, SOURCE, ServiceTest


class Importing(ServiceTest):
    def test_the_report_has_exact_amounts(self):
        report = self.load(expect_rows=5)
        self.assertEqual((report.status, report.outcome), (Status.COMPLETED, Outcome.EXCEPTIONS_OPEN))
        self.assertEqual((report.counts.accepted, report.counts.rejected), (2, 3))
        euros = report.totals["EUR"]
        self.assertEqual(
            (euros.accepted, euros.open, euros.unknown_amounts),
            (Decimal("0.30"), Decimal("90071992547409.93"), 1),
        )
        self.assertEqual(self.rows(), ["A|4000|0.10", "E|4100|0.20"])
        request = ListIdsRequest(manifest_id=report.manifest_id, set=ListIdsRequest.ACCEPTED)
        parts = self.client.stream("ListIds", request, ListIdsResponse)
        self.assertEqual([(one.line, one.key) for part in parts for one in part.ids], [(2, "A"), (6, "E")])

    def test_the_documented_example_prints_what_it_shows(self):
        self.stage.run("define", SOURCE / "examples/payments.toml", "--create-table")
        program, output = re.findall(r"```\w*\n(.*?)```", (SOURCE / "docs/python.md").read_text(), re.DOTALL)
        self.assertEqual(self.run_python("-c", program).stdout, output)

    def test_a_dry_run_and_a_repeat_load_nothing(self):
        rehearsal = self.load(dry_run=True)
        self.assertEqual((rehearsal.manifest_id, rehearsal.counts.accepted, self.rows()), ("", 2, []))
        first, second = self.load(), self.load()
        self.assertEqual((first.already_imported, second.already_imported), (False, True))
        self.assertEqual((second.manifest_id, len(self.rows())), (first.manifest_id, 2))

    def test_a_failed_import_is_a_report(self):
        report = self.load(settings=["skip_limit=1"])
        self.assertEqual((report.status, report.outcome), (Status.FAILED, Outcome.INCOMPLETE))
        self.assertIn("SkipLimitExceeded", report.failure)

    def test_a_file_that_does_not_tie_is_refused(self):
        with self.assertRaises(lazaret.InvalidRequest) as caught:
            self.load(expect_totals={"GBP": Decimal("-7.24")})
        self.assertEqual((caught.exception.reason, self.rows()), ("CONTROL_MISMATCH", []))
        self.assertEqual(self.load(expect_totals={"GBP": Decimal("-7.25")}).counts.records, 5)

    def test_an_ambiguous_file_asks_for_a_setting(self):
        text = "id,paid_on,account,amount,currency\nA,03/04/2026,4000,1.00,EUR\n"
        with self.assertRaises(lazaret.AmbiguousLayout) as caught:
            self.load(text)
        day_first = caught.exception.question.answers[0]
        self.load(text, settings=[day_first.setting])
        self.assertEqual(self.stage.sql(f"select paid_on from {self.table}"), "2026-04-03")

    def test_a_file_that_grows_is_not_sent(self):
        path = self.write()
        fstat = os.fstat

        def grow_first(descriptor):
            path.write_text(PAYMENTS + "F,2026-01-10,4000,1.00,EUR\n")
            return fstat(descriptor)

        with mock.patch("os.fstat", grow_first), self.assertRaises(lazaret.FileChanged):
            self.client.import_file(path, table=self.table)
        self.assertEqual(self.rows(), [])

    def test_refusals_have_their_own_types(self):
        manifest = self.load().manifest_id
        auditor = self.connect(token=self.new_token("auditor"))
        stop = ManifestRequest(manifest_id=manifest, reason="why")
        for kind, action in [
            (lazaret.Unauthenticated, lambda: self.connect(token="wrong")),
            (lazaret.Unauthenticated, lambda: self.connect(token="two\nlines")),
            (lazaret.NotFound, lambda: self.client.wait("999999")),
            (lazaret.NotAllowed, lambda: auditor.reprocess(manifest)),
            (lazaret.WrongState, lambda: self.client.call("Abandon", stop, Report)),
            (lazaret.InvalidRequest, lambda: self.client.call("Nothing", stop, Report)),
            (lazaret.InvalidRequest, lambda: self.client.upload(self.stage.folder)),
            (FileNotFoundError, lambda: self.client.upload(self.stage.folder / "none.csv")),
            (ValueError, lambda: self.client.import_file(self.write())),
        ]:
            with self.subTest(kind), self.assertRaises(kind):
                action()


class Correcting(ServiceTest):
    def test_rejections_have_fields_and_amounts(self):
        manifest = self.load().manifest_id
        found = [(r.line, r.key, r.amount, r.problems[0].code) for r in self.client.rejections(manifest)]
        self.assertEqual(
            found,
            [
                (3, "B", Decimal("90071992547409.93"), "FOREIGN_KEY"),
                (4, "C", None, "INVALID_AMOUNT"),
                (5, "D", Decimal("-7.25"), "FOREIGN_KEY"),
            ],
        )
        [wrong] = self.client.rejections(manifest, where={"account": "9999"})
        self.assertEqual((wrong.raw, wrong.fields["amount"]), (b"D,2026-01-08,9999,-7.25,GBP", "-7.25"))
        self.assertEqual(wrong.text, "D,2026-01-08,9999,-7.25,GBP")
        self.assertEqual(self.lines(manifest, code="FOREIGN_KEY"), [3, 5])
        self.assertEqual(self.lines(manifest, field="amount"), [4])

    def test_each_correction_stands_or_falls_alone(self):
        manifest = self.load().manifest_id
        corrections = [
            Correction(3, {"account": None}),
            Correction(4, {"amount": Decimal("1.25E+3"), "paid_on": date(2026, 2, 1)}),
            Correction(5, {"amount": Decimal("0.001")}),
        ]
        results = self.client.submit_corrections(manifest, corrections, "Checked")
        self.assertEqual([r.error_reason for r in results], ["", "", "INVALID_CORRECTION"])
        self.assertEqual(self.lines(manifest, states=[State.PROPOSED]), [3, 4])
        self.approve_all(manifest)
        self.assertEqual(self.client.reprocess(manifest).totals["EUR"].accepted, Decimal("90071992548660.23"))
        self.assertEqual(self.rows()[1:3], ["B||90071992547409.93", "C|4000|1250.00"])

    def test_an_old_etag_changes_nothing(self):
        manifest = self.load().manifest_id
        [seen] = self.client.rejections(manifest, field="amount")
        for amount, reason in [(1, ""), (2, "STALE_ETAG")]:
            [result] = self.client.submit_corrections(
                manifest, [Correction(4, {"amount": amount}, seen.etag)], "x"
            )
            self.assertEqual(result.error_reason, reason)

    def test_a_float_is_refused_before_anything_is_sent(self):
        manifest = self.load().manifest_id
        good = [Correction(3, {"account": "4000"})] * 1500
        for kind, amount in [(TypeError, 12.5), (ValueError, Decimal("NaN"))]:
            with self.assertRaises(kind):
                self.client.submit_corrections(manifest, [*good, Correction(4, {"amount": amount})], "x")
            with self.assertRaises(kind):
                self.load(expect_totals={"": amount})
        self.assertEqual(self.lines(manifest, states=[State.OPEN]), [3, 4, 5])

    def test_many_records_take_several_pages_and_calls(self):
        text = PAYMENTS.splitlines(keepends=True)[0]
        text += "".join(f"K{n},2026-01-05,none,1.00,EUR\n" for n in range(1200))
        manifest = self.load(text, settings=["skip_limit=none"]).manifest_id
        corrections = [
            Correction(r.line, {"account": 4000}, r.etag) for r in self.client.rejections(manifest)
        ]
        for _ in range(2):  # The etags are stale by the second time, so only a replay can succeed.
            results = self.client.submit_corrections(manifest, corrections, "x", request_id=self.table)
            self.assertEqual([r.line for r in results if r.proposed], list(range(2, 1202)))
