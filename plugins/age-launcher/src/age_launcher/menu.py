"""The menu, as a game that lasts until another is chosen."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import age_ui as ui
from age_core import Board, Game, Text
from age_launcher.catalogue import Entry
from age_launcher.choices import Choices, describe, option_flags
from age_launcher.form import Form
from age_launcher.look import ACCENT, BAD, GOLD, GOOD, QUIET, Line, Pages, Row, columns, game_card, game_row

_REFUSED = 2
_STATUS_WIDTH = 78
_NO_GAMES = "No game is installed. Install one, such as age-game-tetris, from where you got AGE."
_KEYS = {"arrows": "move", "enter": "or a click chooses", "esc": "back", "q": "quit"}


@dataclass
class Visit:
    """What lasts from one showing of the menu to the next. None of it is stored."""

    choices: dict[str, Choices] = field(default_factory=dict)
    """By each game's qualified name."""
    game: str = ""
    """The one that was last opened."""
    wanted: list[str] | None = None
    """The words for `age play`, once the player has chosen."""
    from_form: bool = False
    status: int = 0
    """The exit status of the last `age play`."""
    printed: list[str] = field(default_factory=list)
    """Its standard output."""
    told: list[str] = field(default_factory=list)
    """Its standard error."""


class Menu(Game):
    """Choose a game with the arrows and Enter, or with the mouse."""

    tick = None
    play_again = False

    # A game whose constructor takes arguments has no saves, scores or memory, which is as a menu should be.
    def __init__(
        self, entries: Sequence[Entry], broken: Sequence[tuple[str, str]], visit: Visit, *, full_screen: bool
    ) -> None:
        self._entries, self._broken, self._visit, self._full_screen = entries, broken, visit, full_screen

    def setup(self, board: Board) -> None:
        self._board, self._pages, self._news = board, Pages(board), ""
        board.say("AGE", shown=False)  # for the text view, which has no logo
        visit = self._visit
        last = next((each for each in self._entries if each.offer.qualified_name == visit.game), None)
        title, words = last.title if last else "AGE", "\n".join([*visit.printed, *visit.told])
        needs_other_options = last is not None and visit.status == _REFUSED and visit.from_form
        then = partial(self._show_form, last) if last and needs_other_options else self._show_games
        if words and visit.status:
            what = "could not be played" if visit.status == _REFUSED else "has crashed"
            ui.message(board, words, then, title=f"{title} {what}", colour=BAD)
        elif visit.printed or len(visit.told) > 1 or len(words) > _STATUS_WIDTH:
            ui.message(board, words, then, title=title, colour=GOLD)
        else:
            self._news = words[:1].upper() + words[1:]
            then()

    def status(self) -> list[Text]:
        # These keys do nothing in the text view. A message or a question has others, and shows them.
        if not (self._full_screen and self._pages.is_open):
            return []
        keys = (Text("  ", Text(key, colour=ACCENT), " ", Text(use, colour=QUIET), " ") for key, use in _KEYS.items())
        return [Text(*keys), Text("  ", self._news, colour=GOOD)]

    def _show_games(self) -> None:
        rows = [game_row(entry, partial(self._open, entry)) for entry in self._entries]
        if not rows:
            advice = partial(ui.message, self._board, _NO_GAMES, self._show_games)
            rows.append(Row("No games yet", advice, [(_NO_GAMES, None)], _NO_GAMES))
        if self._broken:
            reasons = "\n".join(f"{name}: {reason}" for name, reason in self._broken)
            explain = partial(ui.message, self._board, reasons, self._show_games, title="Set aside", colour=BAD)
            card = [("These could not be loaded:", None), *((name, BAD) for name, _ in self._broken)]
            rows.append(Row(columns("Broken plugins", str(len(self._broken)), BAD), explain, card))
        rows.append(Row("Quit", self._board.quit, [("Thanks for playing.", None)]))
        names = [entry.offer.qualified_name for entry in self._entries]
        selected = names.index(self._visit.game) if self._visit.game in names else 0
        self._pages.show("Games", rows, self._board.quit, selected)

    def _open(self, entry: Entry) -> None:
        self._news = ""
        self._visit.game = name = entry.offer.qualified_name
        if name not in self._visit.choices:
            try:
                # Only now is one made, so that a slow or broken game holds up nobody who wants another.
                self._visit.choices[name] = Choices(entry.offer.factory().options)
            except (Exception, SystemExit) as error:
                words = f"{describe(error)}\nFor the traceback: age play {name} --debug"
                ui.message(self._board, words, self._show_games, title=f"{entry.title} cannot start", colour=BAD)
                return
        self._show_game(entry)

    def _show_game(self, entry: Entry) -> None:
        card = game_card(entry)
        rows = [Row("Resume", partial(self._play, ["--resume"]), card)] * entry.has_save
        rows.append(Row("New game", partial(self._play, []), card))
        for label, given in self._visit.choices[self._visit.game].presets.items():
            settings: list[Line] = [(f"{name}: {text}", GOLD) for name, text in given.items()]
            rows.append(Row(label, partial(self._play_preset, given), [*card[:3], *settings]))
        rows += [Row("Options", partial(self._show_form, entry), card), Row("Back", self._show_games, card)]
        self._pages.show(entry.title, rows, self._show_games)

    def _show_form(self, entry: Entry) -> None:
        choices = self._visit.choices[self._visit.game]

        def start() -> None:
            self._play(choices.flags(), from_form=True)

        Form(self._pages, entry.title, choices, start, partial(self._show_game, entry)).show()

    def _play_preset(self, given: dict[str, str]) -> None:
        self._visit.choices[self._visit.game].given = dict(given)  # for the form to start from
        self._play(option_flags(given))

    def _play(self, flags: list[str], *, from_form: bool = False) -> None:
        self._visit.wanted, self._visit.from_form = [self._visit.game, *flags], from_form
        self._board.quit()
