"""`python watched.py FILE ...` is `age ...`, but keeps the newest frame in FILE, since xterm's text cannot be read."""

import sys
from pathlib import Path

from age_core.cli import main
from age_curses_view.view import CursesView

shown = Path(sys.argv.pop(1))
draw = CursesView.draw


def draw_and_tell(view, frame):
    draw(view, frame)
    shown.with_suffix(".new").write_text("\n".join(frame.lines))
    shown.with_suffix(".new").replace(shown)


CursesView.draw = draw_and_tell
status = main()
shown.with_suffix(".status").write_text(str(status))
