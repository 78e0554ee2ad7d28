"""What a host and a guest say to each other, as JSON over a WebSocket; and how a host reads a guest's part."""

from __future__ import annotations

import json
from typing import Any, NamedTuple

from age_core import AgeError, KeyEvent, UsageError, name_in_force

VERSION = 1
# What a host takes beyond `hello` and a plain `key`: a message, and a key's time. One of 0.2 takes neither.
OFFERS = ["wants", "ms"]
PATH = "socket"  # beside the page, so that a proxy can put both under any path

MOST_BYTES = 8192  # a paste of the longest text that a game takes
MOST_REQUEST_BYTES = 32_768
MOST_TEXT = 1000
MOST_NAME = 16
MESSAGES_A_SECOND = 200
MOST_GUESTS = 64
MOST_STRANGERS = 64  # connections that have not yet given the secret
SECONDS_TO_SAY_HELLO = 5
SECONDS_TO_FALTER = 0.55  # an answer that is later than this stops a real-time game
SECONDS_OF_SILENCE = 8
MOST_SPARES = 16

# What a guest takes from a host.
MOST_BYTES_FROM_HOST = 2**20  # the largest screen, with a colour to each cell
MESSAGES_A_SECOND_FROM_HOST = 1000

# Codes for closing.
FAREWELL, MALFORMED, TOO_BIG = 1000, 1008, 1009
WRONG_VERSION, WRONG_LINK, TOO_FAST, FULL, LATE, REPLACED = range(4000, 4006)
WORTH_RETRYING = (1001, 1005, 1006, 1011, LATE)
HOST_HAS_LEFT = "the host has left"  # After this farewell alone, the match may be resumed.

_KINDS = ("press", "release", "typed", "paste", "away", "quit")
_MOST_KEY = 16
CLICKS = ("click", "rightclick")


class Refusal(Exception):
    """The connection is to be closed."""

    def __init__(self, code: int, reason: str) -> None:
        super().__init__(reason)
        self.code, self.reason = code, reason


class Hello(NamedTuple):
    secret: str
    name: str
    ticket: str
    """From an earlier welcome, to have the same seat again."""
    takes_over: bool
    """Whether the seat is wanted even if the host has not yet seen its old connection drop."""
    spares: tuple[str, ...] = ()
    """The tickets of a browser's other tabs. One of those tabs may have been closed."""


class Key(NamedTuple):
    event: KeyEvent
    player: int | None
    """Whose buttons on a touch screen it is from. Only `--view web` takes any notice."""
    milliseconds: int | None = None
    """When it happened, by the guest's clock."""


class Wants(NamedTuple):
    """What a guest asks of a host whose `about` offers it."""

    sound: bool
    effects: bool


def encode(message: dict[str, Any]) -> str:
    return json.dumps(message, separators=(",", ":"), ensure_ascii=False)


def read_hello(data: str | bytes) -> Hello:
    fields = _fields(data, "hello")
    del fields["type"]
    if (version := fields.pop("version", None)) != VERSION or type(version) is not int:
        raise Refusal(
            WRONG_VERSION, f"the host speaks version {VERSION} of the protocol: use the same age-web as it does"
        )
    spares = fields.pop("spares", [])
    if not isinstance(spares, list) or len(spares) > MOST_SPARES:
        raise Refusal(MALFORMED, f"spares must be a list of at most {MOST_SPARES} tickets")
    hello = Hello(
        _text(fields, "secret", 100), _text(fields, "name", MOST_TEXT), _text(fields, "ticket", 100),
        fields.pop("takes_over", False) is True, tuple(_text({"ticket": each}, "ticket", 100) for each in spares),
    )  # fmt: skip
    _check_that_none_is_left(fields)
    return hello._replace(name=tidy_name(hello.name))


def read_message(data: str | bytes) -> Key | Wants:
    fields = _fields(data, "key", "wants")
    return _key(fields) if fields.pop("type") == "key" else _wants(fields)


def _wants(fields: dict[str, Any]) -> Wants:
    wants = Wants(fields.pop("sound", False), fields.pop("effects", True))
    _check_that_none_is_left(fields)
    if any(type(wish) is not bool for wish in wants):
        raise Refusal(MALFORMED, "sound and effects must be true or false")
    return wants


def _key(fields: dict[str, Any]) -> Key:
    kind, at, player = (fields.pop(name, None) for name in ("kind", "at", "player"))
    if not ((ms := fields.pop("ms", None)) is None or (type(ms) is int and 0 <= ms < 2**53)):
        raise Refusal(MALFORMED, "a key's time must be a whole number of milliseconds")
    key, place = _text(fields, "key", _MOST_KEY), _text(fields, "place", _MOST_KEY)
    text = _text(fields, "text", MOST_TEXT)
    _check_that_none_is_left(fields)
    is_a_cell = isinstance(at, list) and len(at) == 2 and all(type(each) is int and abs(each) < 1000 for each in at)
    if kind not in _KINDS or not (at is None or is_a_cell) or not (player is None or type(player) is int):
        raise Refusal(MALFORMED, "a key has a wrong kind, cell or player")
    # A game counts on a cell with each click, and on a character with each key that it takes as text.
    name, placed = (each.lower().rpartition("+")[2] for each in (key, place))
    if (name in CLICKS) != (at is not None) or name == "text" or placed in (*CLICKS, "text"):
        raise Refusal(MALFORMED, "no keyboard or mouse gives that key")
    return Key(KeyEvent(kind, key, place, text, None if at is None else (at[0], at[1])), player, ms)


def own_name(given: str) -> str:
    """What `--name` gives, or else the settings."""
    try:
        return name_in_force(given)
    except AgeError as error:
        raise UsageError(str(error)) from None


def tidy_name(name: str) -> str:
    return " ".join("".join(each for each in name if each.isprintable() or each.isspace()).split())[:MOST_NAME]


def _fields(data: str | bytes, *kinds: str) -> dict[str, Any]:
    try:
        fields = json.loads(data) if isinstance(data, str) else None
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict) or fields.get("type") not in kinds:
        raise Refusal(MALFORMED, f"a message of the type {' or '.join(kinds)} was expected, as JSON")
    return fields


def _text(fields: dict[str, Any], name: str, most: int) -> str:
    text = fields.pop(name, "")
    if not isinstance(text, str) or len(text) > most:
        raise Refusal(MALFORMED, f"{name} must be text of at most {most} characters")
    return text.encode(errors="replace").decode()  # JSON can spell half a character


def _check_that_none_is_left(fields: dict[str, Any]) -> None:
    if fields:
        raise Refusal(MALFORMED, "a guest sends only keys and a name")
