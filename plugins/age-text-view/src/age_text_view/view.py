"""The view itself."""

from __future__ import annotations

import contextlib
import io
import sys
from collections.abc import Iterable, Mapping

from age_core import Control, Frame, Input, harmless
from age_text_view.answers import WrongAnswer, choices, meaning_of, text_action
from age_text_view.dialogs import dialog_answer, dialog_hint, is_dialog

_LONGEST_ANSWER = 4096


class TextView:
    """Lines out and lines in, for turn-based games."""

    def __enter__(self) -> TextView:
        self._status: list[str] = []
        self._game_speaks = self._has_had_dialog = False
        if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.errors == "strict":
            # A stray byte is a wrong answer, not a crash. It is too late to say so if the program has read already.
            with contextlib.suppress(io.UnsupportedOperation):
                sys.stdin.reconfigure(errors="replace")
        return self

    def __exit__(self, *_: object) -> None:
        """Nothing was taken over."""

    def provide(self, features: Iterable[str]) -> frozenset[str]:
        """Text and cells are typed, so there is nothing to turn on."""
        return frozenset({"text", "mouse"}.intersection(features))

    def draw(self, frame: Frame) -> None:
        # A game that never speaks is followed by its status lines instead.
        # Speech takes a free status line, and a banner or a log's line does not. With none free, it may be either.
        status = [line.rstrip() for line in frame.status if line.strip()]
        width = len(frame.lines[0])
        self._game_speaks = self._game_speaks or any(line[:width].rstrip() in status for line in frame.said)
        may_be_speech = bool(frame.said and frame.status[-1].strip())
        lines = list(frame.said)
        if not (self._game_speaks or may_be_speech) and status != self._status:
            lines += status
            self._status = status
        for line in lines:
            print(harmless(line), flush=True)

    def conceal(self) -> None:
        """Clear a terminal and what it has scrolled away, so that the next player cannot read this one's secrets."""
        self._status = []
        if sys.stdout.isatty():
            print("\x1b[H\x1b[2J\x1b[3J", end="", flush=True)

    def ask(self, question: str, controls: Mapping[str, Control]) -> str | Input | None:
        if is_dialog(controls):
            question += dialog_hint(question, controls, is_first=not self._has_had_dialog)
            self._has_had_dialog, understand = True, dialog_answer
        else:
            question, understand = f"{question} [{choices(controls)}]", meaning_of
        question = "\n".join(map(harmless, question.split("\n")))
        while True:
            print(question, end=" ", flush=True)
            try:
                return understand(self._read_answer(as_typed=text_action(controls) is not None), controls)
            except WrongAnswer as hint:
                print(harmless(hint))

    def _read_answer(self, *, as_typed: bool) -> str:
        line = rest = sys.stdin.readline(_LONGEST_ANSWER)
        while len(rest) == _LONGEST_ANSWER and not rest.endswith("\n"):
            rest = sys.stdin.readline(_LONGEST_ANSWER)
        answer = line.replace("\ufeff", "").rstrip("\r\n")
        if not (line and sys.stdin.isatty() and sys.stdout.isatty()):
            # No terminal has echoed it, and a transcript should show it.
            shown = answer if as_typed else answer.strip().lower()
            print("".join(c if " " <= c <= "~" else "?" for c in shown[:40]))
        if not line:
            raise EOFError
        return answer
