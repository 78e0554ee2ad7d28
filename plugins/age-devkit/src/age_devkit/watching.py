"""`age watch`: play a game, and start it again whenever its files change."""

from __future__ import annotations

import contextlib
import os
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

from age_core import AgeError, Frame, KeyEvent, Registry, Session, TextFile, UsageError, declared_options, open_view
from age_devkit.error_screen import error_screen
from age_devkit.game_files import is_path
from age_devkit.watched_files import WatchedFiles

_VIEW = "age-curses-view:curses"
_SECONDS_BETWEEN_LOOKS = 0.1
# Keys that are waiting act in the tick that they came before, but a flood of them must not hold the game up.
_MOST_LATE_KEYS = 64

Seed = int | Literal["random"] | None

_clock = time.perf_counter


def watch(path: str, seed: Seed, options: Mapping[str, str], mods: Sequence[str], registry: Registry) -> None:
    if not is_path(path):
        raise UsageError(f"age watch takes a game's file, such as game.py, and not {path!a}")
    if not os.path.isfile(path):
        raise UsageError(f"there is no file {path!a}")
    if not (sys.stdin and sys.stdout and sys.stdin.isatty() and sys.stdout.isatty()):
        raise UsageError("there is no terminal to play in. To run a game without one, use `age run`.")
    try:
        registry.lookup("view", _VIEW)
    except AgeError:
        raise UsageError("age watch needs the full-screen view: install age-curses-view") from None
    path = os.path.abspath(path)
    with contextlib.suppress(EOFError), open_view(registry, _VIEW) as view, WatchedFiles(path) as files:
        _Watcher(path, seed, options, mods, registry, files).run(view)


class _Watcher:
    """With a session, the game is in play. With none, its error or its last frame stays on the screen."""

    def __init__(
        self,
        path: str,
        seed: Seed,
        options: Mapping[str, str],
        mods: Sequence[str],
        registry: Registry,
        files: WatchedFiles,
    ) -> None:
        self._path, self._seed, self._options, self._mods = path, seed, options, mods
        self._registry, self._files = registry, files
        self._session: Session | None = None
        self._features: dict[str, list[str]] | None = None
        self._has_quit = False
        self._frame: Frame
        for value in options.values():  # which are files is known only of a game that loads, and a file may stop that
            files.add(value)

    def run(self, view: Any) -> None:
        self._start("Watching")
        shown, next_look = None, _clock()
        while not self._has_quit:
            if self._session is not None:
                self._advance(self._session, view)
            if self._frame is not shown:
                view.draw(shown := self._frame)
            if not self._has_quit:
                self._read_keys(view, next_look)
            if _clock() >= next_look:
                if self._files.have_changed():
                    self._start("Restarted")
                next_look = _clock() + _SECONDS_BETWEEN_LOOKS

    @contextlib.contextmanager
    def _showing_errors(self) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            self._session, self._frame = None, error_screen(error, self._files)

    def _start(self, verb: str) -> None:
        self._files.start_afresh()
        self._features = None
        with self._showing_errors():
            session = Session(
                self._path, seed=self._seed, options=self._options, mods=self._mods, registry=self._registry
            )
            game, seed = session.playthrough.game, session.playthrough.board.seed
            if self._seed == "random" or getattr(game, "seed", None) is None:  # a game's own seed may be what is edited
                self._seed = seed
            for name in declared_options(game.options):
                if isinstance(value := getattr(game.options, name), TextFile):
                    self._files.add(value.name)
            session.notice = f"{verb} {os.path.basename(self._path)}, with seed {seed}"
            self._session, self._frame = session, session.frame()

    def _advance(self, session: Session, view: Any) -> None:
        with self._showing_errors():
            session.advance(_clock())
            self._frame = session.frame()
            if session.closed:  # one that offers no other game closes at its end, but its author is still at work
                self._session, self._has_quit = None, session.mode != "ended"
            elif (features := session.features()) != self._features:
                provided = view.provide(frozenset(features))
                for feature, actions in features.items():
                    if actions and feature not in provided:
                        raise UsageError(f"this terminal has no {feature}, which the game needs for {actions[0]!r}")
                self._features = features

    def _read_keys(self, view: Any, next_look: float) -> None:
        for _ in range(_MOST_LATE_KEYS):
            due = None if self._session is None else self._session.wake_at
            event = view.read_key(max(0, (next_look if due is None else min(due, next_look)) - _clock()))
            if event is None:
                return
            self._hear(event)
            if self._has_quit or due is None or due > _clock():
                return

    def _hear(self, event: str | KeyEvent) -> None:
        if self._session is not None:
            with self._showing_errors():
                self._session.feed(event, _clock())
                self._has_quit = self._session.closed
            return
        event = KeyEvent("typed", event) if isinstance(event, str) else event
        key = "" if event.kind == "release" else event.key if event.key.isascii() else event.place
        self._has_quit = event.kind == "quit" or key.removeprefix("shift+") == "q"
        if key == "r":
            self._start("Restarted")
