"""The page on which a game's options are set."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial

import age_ui as ui
from age_core import Option, TextFile
from age_launcher.choices import Choices, fault_in_seed, values_of
from age_launcher.look import ACCENT, BAD, GOLD, QUIET, Line, Pages, Row, columns

_LONGEST_ANSWER = 1000
_ABOUT_SEED = (
    "The same whole number deals the same game again, and random deals a new one. Empty leaves it to the game."
)


class Form:
    def __init__(
        self, pages: Pages, title: str, choices: Choices, start: Callable[[], object], back: Callable[[], object]
    ) -> None:
        self._pages, self._title, self._choices, self._start, self._back = pages, title, choices, start, back

    def show(self, selected: int = 0) -> None:
        choices = self._choices
        refusal = choices.refusal()
        warning: list[Line] = [("", None), (refusal, BAD)] if refusal else []
        start = columns("Start", "not yet" if refusal else "", BAD)
        rows = [Row(start, self._try_to_start, [("Play with these options.", None), *warning], refusal or "")]
        for place, option in enumerate(choices.options.values(), 1):
            colour = GOLD if option.name in choices.given else QUIET
            label = columns(_spelt(option), choices.shown(option.name) or "none", colour)
            rows.append(Row(label, partial(self._edit, option, place), [*_card(option), *warning], option.help))
        seed = columns("Seed", choices.seed or "usual", GOLD if choices.seed else QUIET)
        rows += [
            Row(seed, partial(self._ask_seed, len(rows)), [("SEED", ACCENT), (_ABOUT_SEED, None)]),
            Row("Reset", self._reset, [("Put every option back as it was.", None)]),
            Row("Back", self._back),
        ]
        self._pages.show(f"{self._title}: options", rows, self._back, selected)

    def _try_to_start(self) -> None:
        if refusal := self._choices.refusal():
            ui.message(self._pages.board, refusal, self.show, title="Change an option first", colour=BAD)
        else:
            self._start()

    def _reset(self) -> None:
        self._choices.given, self._choices.seed = {}, ""
        self.show()

    def _edit(self, option: Option, place: int) -> None:
        values, now = values_of(option), self._choices.shown(option.name)
        back = partial(self.show, place)

        def tidied(text: str) -> str:
            return os.path.expanduser(text.strip()) if option.type is TextFile else text

        def take(text: str) -> None:
            self._choices.choose(option.name, tidied(text))
            back()

        if values == ["off", "on"]:
            take("on" if now == "off" else "off")
        elif values:
            rows = [Row(value or "none", partial(take, value), _card(option)) for value in values]
            self._pages.show(_spelt(option), rows, back, values.index(now) if now in values else 0)
        else:
            ui.question(
                self._pages.board,
                "\n".join(filter(None, [_sentence(option.help), _wanted(option)])),
                take,
                default=now,
                limit=_LONGEST_ANSWER,
                check=lambda text: self._choices.fault_in(option.name, tidied(text)),
                cancel=back,
                title=_spelt(option),
            )

    def _ask_seed(self, place: int) -> None:
        back = partial(self.show, place)

        def take(text: str) -> None:
            self._choices.seed = text.strip()
            back()

        board, now = self._pages.board, self._choices.seed
        ui.question(board, _ABOUT_SEED, take, default=now, limit=18, check=fault_in_seed, cancel=back, title="Seed")


def _spelt(option: Option) -> str:
    return option.name.replace("_", " ").capitalize()


def _sentence(words: str) -> str:
    return words and words[0].upper() + words[1:] + "." * (words[-1] not in ".!?")


def _wanted(option: Option) -> str:
    return "" if option.type is str and option.help else f"Give {option.expected}."


def _card(option: Option) -> list[Line]:
    return [(_spelt(option).upper(), ACCENT), (_sentence(option.help or option.expected), None)]
