"""A loopback relay between a phone and the server, whose link can be slowed, stalled and cut."""

import contextlib
import queue
import socket
import threading
import time

UP, DOWN = "to the server", "to the phone"


class _Connection:
    def __init__(self, phone, server):
        self.ends, self.dead = (phone, server), False
        self.flowing = {UP: threading.Event(), DOWN: threading.Event()}

    def hold(self, ways):
        for way, flowing in self.flowing.items():
            flowing.clear() if way in ways else flowing.set()

    def close(self):
        self.dead = True
        self.hold(())
        for end in self.ends:
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()


class Relay:
    def __init__(self, server):
        self._target = ("127.0.0.1", server.port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.received = 0
        """Bytes that went to the phone."""
        self.delay = 0.0
        """Seconds, each way."""
        self._connections = set()
        self._stalled = ()
        self._up = True
        threading.Thread(target=self._accept, daemon=True).start()

    def through(self, url):
        return url.replace(f":{self._target[1]}/", f":{self.port}/")

    def cut(self, silently=False):
        """A silent cut is a dead router: the sockets stay open, and nothing ever gets through them again."""
        self._up = False
        for connection in list(self._connections):
            connection.dead = True
            if not silently:
                connection.close()

    def stall(self, *ways):
        """Hold the bytes back, both ways unless one is named."""
        self._stalled = ways or (UP, DOWN)
        for connection in list(self._connections):
            connection.hold(self._stalled)

    def mend(self, late=False):
        """With `late`, only new connections get through, and what was held waits for `deliver`."""
        self._up, self._stalled = True, ()
        if not late:
            self.deliver()

    def deliver(self):
        for connection in list(self._connections):
            connection.hold(())

    def close(self):
        self._listener.close()
        self.cut()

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
                connection = _Connection(phone, server)
                self._connections.add(connection)
                connection.hold(self._stalled)
                threading.Thread(target=self._carry, args=(connection,), daemon=True).start()

    def _carry(self, connection):
        threads = []
        for way, (source, sink) in ((UP, connection.ends), (DOWN, connection.ends[::-1])):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            on_the_way = queue.SimpleQueue()
            threads += [
                threading.Thread(target=self._take, args=(source, on_the_way), daemon=True),
                threading.Thread(target=self._give, args=(connection, way, on_the_way, sink), daemon=True),
            ]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        self._connections.discard(connection)
        connection.close()

    def _take(self, source, on_the_way):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                on_the_way.put((time.monotonic() + self.delay, data))
        on_the_way.put((0, b""))

    def _give(self, connection, way, on_the_way, sink):
        data = None
        with contextlib.suppress(OSError):
            while data != b"":
                due, data = on_the_way.get()
                time.sleep(max(0, due - time.monotonic()))
                connection.flowing[way].wait()
                if not connection.dead:
                    self.received += len(data) * (way == DOWN)
                    sink.sendall(data) if data else sink.shutdown(socket.SHUT_WR)
