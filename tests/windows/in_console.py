"""Run in a console of its own: `python in_console.py CHECK`. A failure's traceback goes to standard error."""

import ctypes
import msvcrt
import os
import struct
import sys
import threading
import time
from ctypes import wintypes

kernel = ctypes.WinDLL("kernel32")
for number, name in enumerate(["CONIN$", "CONOUT$"]):
    os.dup2(os.open(name, os.O_RDWR | os.O_BINARY), number)
HANDLES = [wintypes.HANDLE(msvcrt.get_osfhandle(stream.fileno())) for stream in (sys.stdin, sys.stdout)]
SHIFT, LEFT = 0x10, 0x25


def press(key, character="\0"):
    for down in (1, 0):
        event = struct.pack("HiHHHHI", 1, down, 1, key, 0, ord(character), 0)
        assert kernel.WriteConsoleInputW(HANDLES[0], event, 1, ctypes.byref(wintypes.DWORD()))


def modes():
    found = [wintypes.DWORD(), wintypes.DWORD()]
    for handle, mode in zip(HANDLES, found, strict=True):
        assert kernel.GetConsoleMode(handle, ctypes.byref(mode))
    return [mode.value for mode in found]


def shift_alone_does_not_block_and_other_keys_come():
    from age_curses_view.capabilities import capabilities
    from age_curses_view.view import CursesView

    capabilities()  # blessed turns on escape sequences, until the process ends
    before = modes()
    with CursesView() as view:
        assert modes() != before
        press(SHIFT)
        assert view.read_key(0.05) is None
        press(SHIFT)
        press(ord("A"), "A")
        press(LEFT)
        heard = [view.read_key(5), view.read_key(5)]
    assert [getattr(each, "key", each) for each in heard] == ["a", "left"], heard
    assert modes() == before, (modes(), before)


def starting_reads_no_answers():
    """Whatever waited for an answer would have to take this key from the console."""
    from age_curses_view.view import CursesView

    press(ord("A"), "a")
    with CursesView():
        waiting = wintypes.DWORD()
        kernel.GetNumberOfConsoleInputEvents(HANDLES[0], ctypes.byref(waiting))
    assert waiting.value >= 2


def tetris_is_played_and_saved_with_a_coarse_clock_stopped():
    import runpy

    from age_core.local.home import data_folder

    def play():
        while not list(data_folder().glob("saves/*.json")):  # the autosave shows that time has passed
            press(LEFT)
            time.sleep(0.2)
        press(ord("Q"), "q")

    time.monotonic = lambda: 0.0
    threading.Thread(target=play, daemon=True).start()
    sys.argv = ["age", "play", "tetris"]
    runpy.run_module("age_core", run_name="__main__")


globals()[sys.argv[1]]()
