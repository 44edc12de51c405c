"""As much of a client as the fault tests need: a WebSocket, and a few records of docs/protocol.md."""

import contextlib
import socket
import struct
from collections.abc import Iterator
from urllib.parse import urlsplit

HELLO, ACK, INPUT = 1, 2, 3
ADMITTED, GOODBYE, INPUT_ACK, MESSAGE, REGIONS = 2, 3, 15, 16, 17
REFUSED, UNKNOWN_PLAYER = 3, 12
NEW_PLAYER = bytes(32)


def var(number: int) -> bytes:
    return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + var(number >> 7)


def read_var(data: bytes, at: int) -> tuple[int, int]:
    number = shift = 0
    while True:
        number |= (data[at] & 0x7F) << shift
        at, shift = at + 1, shift + 7
        if data[at - 1] < 0x80:
            return number, at


def sized(data: bytes) -> bytes:
    return var(len(data)) + data


def port_of(url: str) -> int:
    return urlsplit(url).port or 0


class Connection:
    """Every failure, a closed connection too, is an OSError."""

    def __init__(self, url: str, *, token: str | None = None, player: bytes = NEW_PLAYER) -> None:
        """With a token it plays, and without one it watches. `player` is an id and its secret."""
        port = port_of(url)
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=10)
        self.received = b""
        self.message = b""
        self.socket.sendall(
            f"GET /ws HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )
        while b"\r\n\r\n" not in self.received:
            self.receive()
        self.received = self.received.split(b"\r\n\r\n", 1)[1]
        head = b"TCTS" + struct.pack("<HB", 1, token is not None)
        self.send(HELLO, head + sized((token or "").encode()) + sized(b"") + player)

    def close(self) -> None:
        self.socket.close()

    def receive(self) -> None:
        if not (data := self.socket.recv(1 << 16)):
            raise ConnectionResetError
        self.received += data

    def send_frame(self, opcode: int, payload: bytes) -> None:
        self.socket.sendall(bytes([0x80 | opcode, 0x80 | len(payload)]) + bytes(4) + payload)

    def send(self, kind: int, fields: bytes) -> None:
        self.send_frame(2, bytes([kind]) + sized(fields))

    def take_frame(self) -> tuple[int, bytes] | None:
        data = self.received
        if len(data) < 2:
            return None
        start = {126: 4, 127: 10}.get(data[1], 2)
        end = start + (int.from_bytes(data[2:start]) if start > 2 else data[1])
        if len(data) < end:
            return None
        self.received = data[end:]
        return data[0], data[start:end]

    def messages(self) -> Iterator[bytes]:
        while frame := self.take_frame():
            flags, payload = frame
            if flags & 0xF == 9:
                self.send_frame(10, payload)
            elif flags & 0xF <= 2:
                self.message += payload
                if flags & 0x80:
                    whole, self.message = self.message, b""
                    yield whole

    def records(self, seconds: float) -> list[tuple[int, bytes]]:
        """Those that have come, or that come within the time."""
        self.socket.settimeout(seconds)
        records = []
        with contextlib.suppress(TimeoutError):
            self.receive()
        for message in self.messages():
            at = 4
            while at < len(message):
                size, start = read_var(message, at + 1)
                records.append((message[at], message[start : start + size]))
                at = start + size
            # The server may have closed already, and what it said last is still wanted.
            with contextlib.suppress(OSError):
                self.send(ACK, message[:4])
        return records
