"""A PulseAudio server of our own, whose only device is a recorder. The tests of sound listen through it too."""

from __future__ import annotations

import os
import subprocess
import tempfile
import threading
import time
from array import array
from pathlib import Path

RATE = 22_050
PROGRAMS = ("pulseaudio", "parec")

_PATIENCE = 20


class NullSink:
    """A program that has the variables in `environment` plays into it, and can reach no other device."""

    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="age-")  # The path of a socket must be short.
        folder = Path(self._folder.name)
        self._socket = folder / "socket"
        (folder / "alsa.conf").touch()
        self.environment = {
            **dict.fromkeys(("SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"), ""),
            "PULSE_SERVER": f"unix:{self._socket}",
            "PULSE_COOKIE": str(folder / "cookie"),
            "XDG_RUNTIME_DIR": str(folder),
            "ALSA_CONFIG_PATH": str(folder / "alsa.conf"),
        }
        self.heard: list[tuple[float, bytes]] = []
        """Each piece of the recording, with the time by `time.monotonic` at which it came."""
        self._processes: list[subprocess.Popen[bytes]] = []

    def start(self) -> None:
        self._socket.unlink(missing_ok=True)
        self._run(
            *("pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", "--realtime=no", "--high-priority=no"),
            "--disable-shm",
            *("-L", f"module-null-sink sink_name=s rate={RATE} channels=1 format=s16le norewinds=1"),
            *("-L", f"module-native-protocol-unix auth-anonymous=1 socket={self._socket}"),
        )
        deadline, before = time.monotonic() + _PATIENCE, len(self.heard)
        while not self._socket.exists() and time.monotonic() < deadline:
            time.sleep(0.02)
        recorder = self._run("parec", "-d", "s.monitor", f"--rate={RATE}", "--channels=1", "--latency-msec=5")
        threading.Thread(target=self._listen, args=[recorder], daemon=True).start()
        while len(self.heard) == before:
            if time.monotonic() > deadline:
                raise TimeoutError("PulseAudio did not start")
            time.sleep(0.02)

    def stop(self) -> None:
        while self._processes:
            (process := self._processes.pop(0)).kill()
            process.wait()

    def close(self) -> None:
        self.stop()
        self._folder.cleanup()

    def samples(self, since: float = 0) -> array[int]:
        return array("h", b"".join(piece for at, piece in self.heard[:] if at >= since))

    def _run(self, *command: str) -> subprocess.Popen[bytes]:
        home = dict.fromkeys(("HOME", "XDG_CONFIG_HOME"), self._folder.name)
        variables = {**os.environ, **self.environment, **home, "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
        self._processes.append(
            subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        )
        return self._processes[-1]

    def _listen(self, recorder: subprocess.Popen[bytes]) -> None:
        assert recorder.stdout is not None
        with recorder.stdout as pipe:
            while len(piece := pipe.read(128)) == 128:
                self.heard.append((time.monotonic(), piece))
