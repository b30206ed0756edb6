"""A real Mosquitto for benchmarks and tests, run from the project's configuration on loopback."""

import os
import re
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Self

from node.failure import Failure
from node.net.addresses import Address

CONFIG = Path(__file__).parents[1] / "mosquitto.conf"
_SEARCH = [os.environ.get("PATH", ""), "/usr/sbin", "/usr/local/sbin", "/opt/homebrew/sbin"]
PROGRAM = shutil.which("mosquitto", path=os.pathsep.join(_SEARCH))


def free_port() -> int:
    with socket.socket() as sock:
        sock.bind(("127.0.0.1", 0))
        return int(sock.getsockname()[1])


class Mosquitto:
    """`with Mosquitto() as broker:` serves at `broker.address`. Keywords replace settings."""

    def __init__(self, **settings: object) -> None:
        self.address = Address("127.0.0.1", free_port())
        self.process: subprocess.Popen[bytes] | None = None
        self._settings = {**settings, "listener": f"{self.address.port} {self.address.host}"}

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self) -> None:
        """Returns once the broker accepts connections."""
        if not PROGRAM:
            raise Failure("Mosquitto is not installed")
        with tempfile.TemporaryDirectory() as folder:
            config = Path(folder, "mosquitto.conf")
            config.write_text(self._config(), encoding="utf-8")
            self.process = subprocess.Popen(
                [PROGRAM, "-c", config], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
            self._wait_until_listening(self.process)

    def stop(self) -> None:
        """Kills the broker, with no goodbye to its clients."""
        if self.process:
            self.process.kill()
            self.process.wait()
            self.process = None

    def _config(self) -> str:
        text = CONFIG.read_text(encoding="utf-8")
        for name, value in self._settings.items():
            text, count = re.subn(rf"(?m)^{name} .*$", f"{name} {value}", text)
            assert count == 1, f"mosquitto.conf should set {name} once"
        return text

    def _wait_until_listening(self, process: subprocess.Popen[bytes]) -> None:
        deadline = time.monotonic() + 10
        while process.poll() is None and time.monotonic() < deadline:
            try:
                socket.create_connection(self.address, timeout=1).close()
            except OSError:
                time.sleep(0.02)
            else:
                return
        self.stop()
        raise Failure("Mosquitto did not start: try `mosquitto -c mosquitto.conf` to see why")
