"""Drives a `Session`, or a replay, for the page. Only text and numbers cross between the two languages."""

from __future__ import annotations

import json
import re
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from itertools import accumulate
from typing import Any, TypeVar

from age_core import AgeError, BoardFacts, Frame, KeyEvent, Recording, ReplaySession, Session
from age_web.browser.choices import Choices, as_text
from age_web.browser.garbage import free_garbage, keep_garbage
from age_web.browser.saves import is_untouched, text_of
from age_web.browser.sound import PageSound
from age_web.browser.storage import Storage
from age_web.browser.store import BrowserStore
from age_web.controls import ControlsMessages
from age_web.frames import Message, frame_message

_SECONDS_BETWEEN_REPORTS = 0.1
_LONGEST_WORK = 0.05
_LONGEST_DELAY = 0.1  # more is a stall, and to make it up would be unfair to the player
_DEEPEST_JSON = 200  # far deeper would overflow the browser's stack, which is the end of Python

_Shown = TypeVar("_Shown", Session, ReplaySession)


class _Stopped(KeyboardInterrupt):
    """The player has stopped a resume. It is no fault of the game's."""


class Driver:
    """`setup` is the page's, as JSON. The methods that change anything return the news, as `_news` writes it."""

    def __init__(self, setup: str, storage: Storage) -> None:
        self._setup = json.loads(setup)
        self._store, self._choices = BrowserStore(storage), Choices(self._setup)
        self._said: list[str] = []
        self._heard: object = None
        self._question: str | None = None
        self._session: Session | None = None
        self._replay: ReplaySession | None = None
        self._frame: Frame | None = None
        self._controls: Message | None = None
        self._told = 0.0  # the latest time that a session has been told
        self._controls_messages = ControlsMessages()
        self._chosen_save = ""
        self._sound = PageSound(lambda warning: self._store.warnings.append(warning))
        self._is_muted, self._shows_effects = False, True
        if sys.platform == "emscripten":
            keep_garbage()

    def has_a_save(self) -> bool:
        return bool(self._store.slot.names())

    def saves(self) -> str:
        """The `name` and `details` of each saved game, as JSON. The first is the one to offer."""
        saves = {name: saved for name in self._store.slot.names() if (saved := self._store.slot.peek(name))}
        return json.dumps([{"name": name, "details": self._choices.describe(each)} for name, each in saves.items()])

    def scores(self) -> str:
        """The tables of best scores, as JSON."""
        return json.dumps(self._store.tables())

    def check(self, options: str) -> str:
        """For the pairs of names and texts in an address: the `values` that are sound, and `refusals` of the rest."""
        values, refusals = {}, []
        for name, text in json.loads(options):
            try:
                values[name] = as_text(self._choices.checked(name, text))
            except AgeError as error:
                refusals.append(str(error))
        return json.dumps({"values": values, "refusals": refusals})

    def choose_save(self, name: str) -> None:
        """Say which of `saves` the next `resume` is for."""
        self._chosen_save = name

    def want(self, sound: bool, effects: bool) -> None:
        """Take the player's wishes, which last from one game to the next."""
        self._is_muted, self._shows_effects = not sound, effects
        for session in filter(None, [self._session, self._replay]):
            session.muted, session.shows_effects = self._is_muted, self._shows_effects

    def _take_up(self, session: _Shown) -> _Shown:
        if isinstance(session, Session):
            session.draws_boxes = False
        self._sound.listen_to(session)
        # A game may import its effects only at the first of them, and to compile them then would take several ticks.
        if sys.platform == "emscripten" and find_spec("age_fx"):
            import_module("age_fx")
        session.muted, session.shows_effects = self._is_muted, self._shows_effects
        return session

    def make_sounds(self, now: float) -> str:
        """Use the gap before the next tick. It returns only `messages` and `makes_sounds`."""
        due = shown.wake_at if (shown := self._replay or self._session) else None
        has_worked = self._sound.work(None if due is None else due - now)
        # If the gap was too short, the next tick's news asks again.
        return json.dumps({"messages": self._sound.messages(), "makes_sounds": has_worked and self._sound.is_busy})

    def flush(self) -> str:
        """Write all that is not yet stored. It returns only the news of the store."""
        self._store.flush()
        return json.dumps(self._store_news())

    def start(self, seed: str, options: str = "{}") -> str:
        """With no `seed` it has the export's, or else a new one. `options` are the player's, as JSON."""

        def begin() -> None:
            setup = self._setup
            chosen: Any = seed or setup["seed"] or "random"
            self._session = self._replay = None
            session = Session(
                setup["game"],
                seed=chosen if chosen == "random" else int(chosen),
                options=self._choices.options(json.loads(options)),
                mods=setup["mods"],
                bots=setup.get("bots", ()),
                store=self._store,
            )
            session.notice = ""  # It is advice on keys, and the page has buttons for all that.
            self._session = self._take_up(session)

        return self._news(begin)

    def resume(self, report: Callable[[float], Any]) -> str:
        """`report(share)` promises whether to go on. Not every browser lets Python wait for that."""
        ffi, due = import_module("pyodide.ffi"), time.monotonic() + _SECONDS_BETWEEN_REPORTS

        def progress(share: float) -> None:
            nonlocal due
            if time.monotonic() >= due and ffi.can_run_sync():
                if not ffi.run_sync(report(share)):
                    raise _Stopped
                due = time.monotonic() + _SECONDS_BETWEEN_REPORTS

        def begin() -> None:
            self._session = self._replay = None
            if (saved := self._store.slot.open(self._chosen_save, claim=True)) is None:
                raise AgeError("the saved game has gone: another tab has finished it")
            with suppress(_Stopped):
                bots = self._setup.get("bots", ())
                session = Session(self._setup["game"], bots=bots, store=self._store, resume=saved, progress=progress)
                self._session = self._take_up(session)

        return self._news(begin)

    def watch(self, text: str, now: float) -> str:
        """The game in play waits, paused, until the replay is left."""

        def begin() -> None:
            if self._session is not None:
                self._session.pause(now)
            if _depth_of(text) > _DEEPEST_JSON:
                raise AgeError("it is not a recording")
            recording = Recording.decode(text.encode())
            if recording.game != self._setup["name"]:
                raise AgeError(f"this is a recording of {recording.game!a}, and this page has {self._setup['name']!a}")
            self._replay = self._take_up(ReplaySession(recording, self._setup["game"]))

        return self._news(begin)

    def feed(self, key: str, now: float) -> str:
        fields = json.loads(key)
        player, at = fields.pop("player", None), fields.pop("at", None)
        event = KeyEvent(**fields, at=None if at is None else (at[0], at[1]))
        if self._replay is not None:
            return self._news(self._replay.feed, event, now)
        if (session := self._session) is None:
            return self._news(lambda: None)

        def work() -> None:
            self._catch_up(session, now)
            session.feed(event, now, player=player)

        return self._news(work)

    def advance(self, now: float) -> str:
        """A long seek gets several wakings at once. If each waited for a slow display, its batches would dwindle."""

        def work() -> None:
            if (shown := self._replay or self._session) is None:
                return
            if isinstance(shown, Session):
                self._catch_up(shown, now)
            began, spent = time.monotonic(), 0.0
            while spent < _LONGEST_WORK:
                self._told = now + spent
                shown.advance(self._told)
                self._listen(shown)
                if shown.wake_at is None or shown.wake_at > self._told:
                    break
                spent = time.monotonic() - began

        return self._news(work)

    def _catch_up(self, session: Session, now: float) -> None:
        """Run the ticks that fell due while the browser was busy, so that its painting does not slow the game."""
        ends = time.monotonic() + _LONGEST_WORK
        while (due := session.wake_at) and max(self._told, now - _LONGEST_DELAY) < due < now:
            self._told = due
            session.advance(due)
            self._listen(session)
            if time.monotonic() > ends:
                break
        self._told = now

    def _listen(self, shown: Session | ReplaySession) -> None:
        """Keep what the game has said in its last tick, whose frame may never be shown."""
        play = shown.playthrough
        if shown is self._session and not shown.failed and (tick := (play, play.board.ticks)) != self._heard:
            self._heard = tick
            self._said += BoardFacts(play.board).said_to(shown.viewer)

    def _speech(self, shown: Session | ReplaySession) -> list[str]:
        """For a screen reader: what the game has said, and then its question if that is new."""
        self._listen(shown)
        said, self._said = self._said, []
        if isinstance(shown, Session) and (question := shown.question()) not in (None, self._question):
            self._question = question
            said.append(str(question))
        return said

    def command(self, name: str, now: float) -> str:
        """`pause` or `help`, from a button; a game may have taken their keys."""

        def obey() -> None:
            if (shown := self._replay or self._session) is None:
                return
            mode, self._told = shown.mode, now
            shown.pause(now)
            if name == "help" and mode != "help":
                shown.feed("?", now)
            elif mode == "paused":
                shown.unpause(now)

        return self._news(obey)

    def recording(self) -> str:
        """Of the game in play, or else the saved one. After a crash, it is the one that makes it happen again.

        A game that nobody has touched, such as the one that a reload starts, gives way to the last finished one.
        """
        slot = self._store.slot
        recording = self._store.crashed or (self._session and self._session.recording())
        recording = recording or next(map(slot.peek, slot.names()), None)
        if recording is None or (is_untouched(recording) and not (recording.outcome or recording.crashed)):
            recording = slot.finished() or recording
        return text_of(recording) if recording else ""

    def finished_recording(self) -> str:
        """Of the last game that was played to its end, in any tab and on any visit."""
        return text_of(finished) if (finished := self._store.slot.finished()) else ""

    def _news(self, work: Callable[..., object], *arguments: object) -> str:
        """`messages` for the console; when to `wake`; any `error`; what is `showing`; and other news."""
        news: dict[str, Any] = {}
        free_garbage()
        try:
            work(*arguments)
            if (shown := self._replay or self._session) is not None and shown.muted != self._is_muted:
                self.want(not shown.muted, self._shows_effects)  # The mute key has been pressed.
            news["messages"] = self._messages()
        except (Exception, SystemExit) as error:
            news["error"] = str(error) if isinstance(error, AgeError) else f"{type(error).__name__}: {error}"
            if not isinstance(error, AgeError):
                import_module("traceback").print_exc()  # for the author, in the browser's console
            self._replay = self._controls = None
        shown = self._replay or self._session
        news["showing"] = "" if shown is None or shown.closed else "game" if shown is self._session else "replay"
        news["wake"] = shown and shown.wake_at
        self._sound.follow(shown if news["showing"] and not self._is_muted else None)
        news["messages"] = [*self._sound.messages(), *news.get("messages", ())]
        news["muted"], news["makes_sounds"] = self._is_muted, self._sound.is_busy
        return json.dumps(news | self._store_news())

    def _store_news(self) -> dict[str, Any]:
        """The `standing` of this tab's save, all that is `unsaved`, and any `warnings`."""
        news: dict[str, Any] = {"standing": self._store.slot.standing, "unsaved": self._store.unsaved()}
        for warnings in (self._store.warnings, self._session.warnings if self._session else []):
            while warnings:
                words = warnings.pop(0)
                news.setdefault("warnings", []).append(f"{words[:1].upper()}{words[1:]}.")
        return news

    def _messages(self) -> list[Message]:
        if self._replay is not None and self._replay.closed:
            self._replay = None
        shown = self._replay or self._session
        if shown is None or shown.closed:
            self._controls = None
        # A game that is left at its end has its last frame in view, which should have no effect stuck on it.
        if shown is None or shown.failed or (shown.closed and shown.mode != "ended"):
            return []
        if shown is self._session:
            self._store.crashed = None
        messages: list[Message | None] = []
        if (frame := shown.frame()) is not self._frame:
            change, said = frame_message(frame, self._frame), self._speech(shown)
            messages.append({"type": "frame", "runs": (), **(change or {}), "said": said} if change or said else None)
            self._frame = frame
        if not shown.closed and (controls := self._controls_messages.now(shown)) != self._controls:
            messages.append(controls)
            self._controls = controls
        return [each for each in messages if each is not None]


def _depth_of(text: str) -> int:
    """How deeply some JSON nests."""
    outside_strings = "".join(re.sub(r"\\.", "", text).split('"')[::2])
    return max(accumulate(1 if each in "[{" else -1 for each in re.findall(r"[][{}]", outside_strings)), default=0)
