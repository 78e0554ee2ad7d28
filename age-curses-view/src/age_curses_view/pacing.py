"""Keep a slow link from filling with frames that are out of date.

The buffers between us and a far terminal hold many seconds of output, and take it without complaint. So now and
then we ask the terminal where its cursor is. The answer shows that it has drawn all that went before.
"""

from __future__ import annotations

import math

QUESTION = "\x1b[6n"

_BYTES_BETWEEN_QUESTIONS = 1024
_MOST_UNANSWERED = 3
_PATIENCE = 3.0


class Pacing:
    def __init__(self) -> None:
        self.answers = False
        """Whether this terminal has been answering."""
        self.unanswered = 0
        self.last_heard = 0.0
        self._bytes = 0

    def ask(self, now: float) -> str:
        if not self.unanswered:
            self.last_heard = now
        self.unanswered += 1
        self._bytes = 0
        return QUESTION

    def after(self, output: str, now: float) -> str:
        """What to send after `output`."""
        self._bytes += len(output)
        return self.ask(now) if self.answers and self._bytes >= _BYTES_BETWEEN_QUESTIONS else ""

    def hear(self, now: float) -> None:
        if self.unanswered:
            self.answers, self.last_heard = True, now
            self.unanswered -= 1

    def hold_until(self, now: float) -> float:
        """How long to send no frame, unless an answer comes first. One that stops answering is not waited for."""
        if self.unanswered < _MOST_UNANSWERED or not self.answers:
            return -math.inf
        if now >= self.last_heard + _PATIENCE:
            self.answers, self.unanswered = False, 1
        return self.last_heard + _PATIENCE
