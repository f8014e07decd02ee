"""A loopback relay between a phone and the server, whose link can be cut."""

import contextlib
import socket
import threading


class Relay:
    def __init__(self, server):
        self._target = ("127.0.0.1", server.port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.received = 0
        """Bytes that went to the phone."""
        self._links = []
        self._dead = set()
        self._up = True
        threading.Thread(target=self._accept, daemon=True).start()

    def through(self, url):
        return url.replace(f":{self._target[1]}/", f":{self.port}/")

    def cut(self, silently=False):
        """A silent cut is a dead router: the sockets stay open, and nothing ever gets through them again."""
        self._up = False
        self._dead.update(self._links)
        if not silently:
            self._close_all()

    def mend(self):
        self._up = True

    def close(self):
        self._listener.close()
        self._close_all()

    def _close_all(self):
        for link in self._links:
            with contextlib.suppress(OSError):
                link.shutdown(socket.SHUT_RDWR)
            link.close()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                phone, _ = self._listener.accept()
                try:
                    if not self._up:
                        raise ConnectionError
                    server = socket.create_connection(self._target)
                except OSError:
                    phone.close()
                    continue
                self._links += [phone, server]
                for ends in ((phone, server, False), (server, phone, True)):
                    threading.Thread(target=self._pump, args=ends, daemon=True).start()

    def _pump(self, source, sink, to_phone):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                if source not in self._dead:
                    self.received += len(data) * to_phone
                    sink.sendall(data)
            if source not in self._dead:
                sink.shutdown(socket.SHUT_WR)
