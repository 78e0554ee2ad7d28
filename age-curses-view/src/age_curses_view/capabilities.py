"""What kind of terminal this is, from blessed's database or else the system's."""

from __future__ import annotations

import io
import locale
import os
import sys
from typing import NamedTuple

from age_core import UsageError

_THIRD_ROW_SECOND_COLUMN = "\x1b[3;2H"
_CLEAR = "\x1b[H\x1b[J"

# Terminals that blessed does not know, and the nearest that it does. Few systems install their descriptions.
_KIN = {
    **dict.fromkeys(["gnome", "iterm", "kmscon", "konsole", "mosh", "nsterm", "vte", "xfce"], "xterm-256color"),
    **dict.fromkeys(["apple_terminal", "terminator", "terminology"], "xterm-256color"),
    **dict.fromkeys(["cygwin", "dvtm", "eterm"], "xterm"),
    "fbterm": "linux",
    "urxvt": "rxvt-unicode",
}

# These are known by their names, since ssh does not pass COLORTERM on.
_WITH_TRUE_COLOUR = ("xterm-kitty", "xterm-ghostty", "alacritty", "foot", "wezterm", "contour")


class Capabilities(NamedTuple):
    enter: str
    leave: str
    colours: int
    modern: bool
    """Whether it can be trusted to ignore a question that it does not know."""
    true_colour: bool = False
    unicode: bool = False


class _Description(NamedTuple):
    jump: str
    second_screen: str
    first_screen: str
    hide_cursor: str
    show_cursor: str
    colours: int


_SCREENS, _SCREENS_AND_TITLE = ("\x1b[?1049h", "\x1b[?1049l"), ("\x1b[?1049h\x1b[22;0;0t", "\x1b[?1049l\x1b[23;0;0t")
_XTERM = _Description(_THIRD_ROW_SECOND_COLUMN, *_SCREENS_AND_TITLE, "\x1b[?25l", "\x1b[?12l\x1b[?25h", 256)
_SCREEN = _Description(_THIRD_ROW_SECOND_COLUMN, *_SCREENS, "\x1b[?25l", "\x1b[34h\x1b[?25h", 256)

# What blessed says of the commonest terminals. To import it would be a third of the wait for the first frame.
_WELL_KNOWN = {
    **dict.fromkeys(["xterm-256color", "alacritty", "foot", "wezterm"], _XTERM),
    **dict.fromkeys(["screen-256color", "tmux-256color"], _SCREEN),
    "xterm-ghostty": _SCREEN._replace(show_cursor=_XTERM.show_cursor),
    "xterm-kitty": _SCREEN._replace(show_cursor="\x1b[?12h\x1b[?25h"),
}


def capabilities() -> Capabilities:
    name = os.environ.get("TERM", "vtwin10" if sys.platform == "win32" else "")
    known = {} if sys.platform == "win32" else _WELL_KNOWN  # There, it is blessed that turns escape sequences on.
    terminal = known.get(name) or _from_blessed(name) or _from_system(name)
    if terminal is None or terminal.jump != _THIRD_ROW_SECOND_COLUMN:
        raise UsageError(
            f"{f'TERM is {name!r}' if name else 'TERM is not set'}, so this terminal cannot be drawn on. "
            "If it can, set TERM=xterm-256color; if not, use `age run`."
        )
    monochrome = os.environ.get("NO_COLOR") or name.endswith(("-m", "-mono"))
    colours = max(terminal.colours, 256 if "256color" in name or name.endswith("-direct") else 0)
    true_colour = _has_true_colour(name)
    colours = max(colours, 256) if true_colour else colours
    return Capabilities(
        enter=terminal.second_screen + terminal.hide_cursor,
        # The prompt must not land in the picture, and a second screen may be promised but turned off, as in GNU screen.
        leave=_CLEAR + terminal.show_cursor + terminal.first_screen,
        colours=0 if monochrome else colours,
        modern=bool(terminal.second_screen) and not name.startswith("linux"),
        true_colour=true_colour,
        unicode=_takes_utf8(),
    )


def _has_true_colour(name: str) -> bool:
    if name.endswith("-direct") or name.startswith(_WITH_TRUE_COLOUR):
        return True
    # GNU screen passes on the variables of the terminal round it, but not its colours.
    if name.startswith(("linux", "vt1", "vt2")) or (name.startswith("screen") and "TMUX" not in os.environ):
        return False
    is_windows_terminal = "WT_SESSION" in os.environ and (name == "vtwin10" or "256color" in name)
    return os.environ.get("COLORTERM", "").lower() in ("truecolor", "24bit") or is_windows_terminal


def _takes_utf8() -> bool:
    if sys.platform == "win32":
        return os.device_encoding(1) == "cp65001"
    else:  # noqa: RET505 - mypy passes over only a whole branch
        names = [os.environ.get(variable, "") for variable in ("LC_ALL", "LC_CTYPE", "LANG")]
        if sys.flags.utf8_mode and names[1] in ("C.UTF-8", "C.utf8", "UTF-8"):
            del names[1]  # Python sets this itself in the C locale, and it says nothing of the terminal
        name = next(filter(None, names), "C")
        # By its name first, since ssh passes on locales that are not installed.
        encoding = name.partition(".")[2] or ("" if name in ("C", "POSIX") else locale.nl_langinfo(locale.CODESET))
        return encoding.lower().replace("-", "").startswith("utf8")


def _from_blessed(name: str) -> _Description | None:
    import blessed

    family = name.replace(".", "-").partition("-")[0]
    for kind in filter(None, [name, family, "xterm" if "color" in name else "", _KIN.get(family.lower())]):
        # NO_COLOR would blank every capability, not only colours. And on a stream of its own, blessed asks the
        # real terminal nothing, so it cannot wait for answers that never come.
        hidden = os.environ.pop("NO_COLOR", None)
        try:
            terminal = blessed.Terminal(kind=kind, stream=io.StringIO(), force_styling=True)
        finally:
            if hidden is not None:
                os.environ["NO_COLOR"] = hidden
        if terminal.kind == kind:
            return _Description(
                terminal.move_xy(1, 2),
                terminal.enter_fullscreen,
                terminal.exit_fullscreen,
                terminal.hide_cursor,
                terminal.normal_cursor,
                terminal.number_of_colors,
            )
    return None


def _from_system(name: str) -> _Description | None:
    """Through `tput`, since Python's curses can describe only one terminal in the life of a process."""
    import subprocess  # only a rare terminal pays for this import

    def ask(*question: str) -> str:
        done = subprocess.run(["tput", "-T", name, *question], stdin=subprocess.DEVNULL, capture_output=True)
        return "" if done.returncode else done.stdout.decode("ascii", "replace").replace("\0", "")

    try:
        if not name or not (jump := ask("cup", "2", "1")):
            return None
        return _Description(jump, ask("smcup"), ask("rmcup"), ask("civis"), ask("cnorm"), int(ask("colors") or 0))
    except (OSError, ValueError):
        return None
