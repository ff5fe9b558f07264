from lazaret import State
from service import ServiceTest


class CorrectFromLookup(ServiceTest):
    def correct(self, manifest, field, lookup):
        return self.run_python("examples/correct_from_lookup.py", manifest, field, self.write(lookup, ".map"))

    def test_known_values_are_proposed_and_then_load(self):
        manifest = self.load().manifest_id
        run = self.correct(manifest, "account", "wrong,right\n400O,4000\n\n7777,4100\n")
        self.assertEqual((run.returncode, run.stdout), (0, "1 proposed, 0 refused, 2 not in the lookup.\n"))
        run = self.correct(manifest, "amount", "wrong,right\n12x.50,12y.50\n")
        self.assertEqual((run.returncode, run.stderr[:7]), (1, "line 4:"))
        self.approve_all(manifest)
        self.client.reprocess(manifest)
        self.assertEqual(self.rows(), ["A|4000|0.10", "B|4000|90071992547409.93", "E|4100|0.20"])

    def test_a_bad_lookup_or_field_proposes_nothing(self):
        manifest = self.load().manifest_id
        for field, lookup, complaint in [
            ("account", "wrong,right\n400O,4000\n400O,4100\n", "line 3"),
            ("account", "wrong,right\n400O,4000\n9999\n", "line 3"),
            ("acount", "wrong,right\n400O,4000\n", "no field 'acount'"),
        ]:
            run = self.correct(manifest, field, lookup)
            self.assertEqual(run.returncode, 2)
            self.assertIn(complaint, run.stderr)
        self.assertEqual(self.lines(manifest, states=[State.OPEN]), [3, 4, 5])
