"""Standard streams that are closed, full, or no longer read."""

from __future__ import annotations

import errno
import os
import sys


def open_missing_streams() -> None:
    """Python gives None for a stream that the caller closed. Have it read as empty, or swallow what is written."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115 - it lasts as long as the process


def reader_has_gone(error: BaseException) -> bool:
    """Whether an error in a plugin is a broken pipe that is our own output, and not one of its own."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        import _winapi
        import msvcrt

        try:  # a flush would not do, since an unbuffered stream has nothing to write
            _winapi.WriteFile(msvcrt.get_osfhandle(1), b"")
        except OSError as failure:
            return isinstance(failure, BrokenPipeError)
    if not isinstance(error, BrokenPipeError):
        return False
    import select  # only a broken pipe pays for this import

    if not hasattr(select, "poll"):
        return True
    poll = select.poll()
    poll.register(1, select.POLLOUT)
    return any(events & (select.POLLERR | select.POLLHUP) for _, events in poll.poll(0))


def flush_or_discard() -> None:
    """Python flushes once more as it leaves, and a failure then would change the exit status."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
