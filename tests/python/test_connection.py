import hashlib
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import lazaret
from lazaret import Correction, Status
from lazaret.v1.manifest_pb2 import Execution, Progress, WatchManifestRequest
from lazaret.v1.rejection_pb2 import GetRejectionRequest, Rejection
from lossy_proxy import LossyProxy
from service import PAYMENTS, ServiceTest


class Retries(ServiceTest):
    def through_proxy(self):
        proxy = self.enterContext(LossyProxy(self.stage.server.address))
        self.client = self.connect(proxy.address)
        return proxy

    def test_a_lost_upload_is_sent_again(self):
        proxy = self.through_proxy()
        proxy.lose_answer_with(hashlib.sha256(PAYMENTS.encode()).hexdigest().encode())
        self.load()
        self.assertEqual((proxy.lost, self.rows()), (1, ["A|4000|0.10", "E|4100|0.20"]))

    def test_a_lost_admission_is_not_a_second_import(self):
        proxy = self.through_proxy()
        proxy.lose_answer_with(self.table.encode())
        report = self.load()
        self.assertEqual((proxy.lost, report.already_imported), (1, False))
        self.assertEqual(self.rows(), ["A|4000|0.10", "E|4100|0.20"])

    def test_a_lost_result_is_not_a_second_proposal(self):
        proxy = self.through_proxy()
        manifest = self.load().manifest_id
        proxy.lose_answer_with(b"INVALID_CORRECTION")
        corrections = [Correction(3, {"account": "4000"}), Correction(4, {"amount": "still wrong"})]
        results = self.client.submit_corrections(manifest, corrections, "Checked")
        self.assertEqual((proxy.lost, [result.proposed for result in results]), (1, [True, False]))
        rejection = self.client.call(
            "GetRejection", GetRejectionRequest(manifest_id=manifest, line=3), Rejection
        )
        self.assertEqual([revision.action for revision in rejection.history], ["proposed"])

    def test_a_wait_outlasts_a_killed_server(self):
        gate = f"{self.table}_gate"
        self.stage.sql(
            f"""create table {gate} ();
            create function {gate}() returns trigger language plpgsql as $$ begin
              while not exists (select from {gate}) loop perform pg_sleep(0.01); end loop;
              return new;
            end $$;
            create trigger gate before insert on {self.table} for each row execute function {gate}()"""
        )
        manifest = self.load(wait=False).manifest_id
        with self.assertRaises(lazaret.Timeout):
            self.client.wait(manifest, timeout=0.05)
        impatient = self.connect(patience=0)
        with ThreadPoolExecutor() as pool:
            waiting = pool.submit(self.client.wait, manifest)
            hurried = pool.submit(self.client.wait, manifest, timeout=2)
            progress = self.client.stream(
                "WatchManifest", WatchManifestRequest(manifest_id=manifest), Progress
            )
            next(step for step in progress if step.status == Execution.STARTED)
            self.stage.server.kill()
            try:
                self.assertRaises(lazaret.Unavailable, impatient.report, manifest)
                self.assertRaises(lazaret.Unavailable, self.connect)
                self.assertRaises(lazaret.Timeout, hurried.result)
            finally:
                self.stage.server.start()
                self.stage.sql(f"insert into {gate} default values")
            self.assertEqual(waiting.result().status, Status.COMPLETED)
        self.assertEqual(self.rows(), ["A|4000|0.10", "E|4100|0.20"])


class Tls(ServiceTest):
    def certificate(self, name):
        pem, key = (str(self.stage.folder / f"{name}.{suffix}") for suffix in ("pem", "key"))
        command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes".split()
        command += [
            "-subj",
            f"/CN={name}",
            "-addext",
            "subjectAltName=IP:127.0.0.1",
            "-keyout",
            key,
            "-out",
            pem,
        ]
        subprocess.run(command, check=True, capture_output=True)
        return pem, key

    def test_each_side_verifies_the_other(self):
        (ca, server_key), (pem, key) = self.certificate("server"), self.certificate("client")
        flags = ["--workers", "0", "--tls-cert", ca, "--tls-key", server_key, "--tls-client-ca", pem]
        server = self.stage.add_replica(flags)
        self.addCleanup(server.stop)
        self.assertEqual(self.connect(server.address, tls=lazaret.Tls(ca, pem, key)).user.name, "admin")
        with mock.patch.dict(os.environ, LAZARET_CA=ca, LAZARET_CERT=pem, LAZARET_KEY=key):
            self.assertEqual(self.connect(server.address).user.name, "admin")
        # Spelled so, the address is not known to be loopback. Its certificate is a default root.
        settings = dict(GRPC_DEFAULT_SSL_ROOTS_FILE_PATH=ca, LAZARET_CERT=pem, LAZARET_KEY=key)
        with mock.patch.dict(os.environ, settings):
            run = self.run_python(
                "-c", f"import lazaret; print(lazaret.Client('ipv4:{server.address}').user.name)"
            )
        self.assertEqual(run.stdout, "admin\n", run.stderr)
        for tls in [None, lazaret.Tls(ca), lazaret.Tls(pem, pem, key)]:
            with self.subTest(tls), self.assertRaises(lazaret.Unavailable):
                self.connect(server.address, tls=tls)
