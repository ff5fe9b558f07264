"""A proxy on loopback that can lose an answer, as a failing network does."""

import contextlib
import select
import socket
import socketserver
import threading


class LossyProxy(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Relay)
        host, port = server.split(":")
        self.upstream = (host, int(port))
        self.address = f"127.0.0.1:{self.server_address[1]}"
        self.marker = None
        self.lost = 0
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def lose_answer_with(self, marker):
        """Cuts the connection in place of passing on the next answer that holds these bytes."""
        self.marker = marker


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        proxy = self.server
        with socket.create_connection(proxy.upstream) as upstream, contextlib.suppress(ConnectionError):
            peers = {self.request: upstream, upstream: self.request}
            while True:
                for source in select.select(list(peers), [], [])[0]:
                    data = source.recv(1 << 16)
                    if not data:
                        return
                    if source is upstream and proxy.marker and proxy.marker in data:
                        proxy.marker = None
                        proxy.lost += 1
                        return
                    peers[source].sendall(data)
