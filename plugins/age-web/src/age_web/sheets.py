"""The pause, help and end screens as words, for a page to set as its own text.

A sheet has a `title`, some `lines`, a table of `uses`, and the `keys` that now do something. A use is given as a
keyboard has it and as a pad has it, since only the page knows which device is in hand.
"""

from __future__ import annotations

from collections.abc import Mapping

from age_core import Session, harmless
from age_web.frames import Message

_PAUSE_KEYS = ("p", "escape", "ctrl+p")


def stopped_buttons(session: Session) -> dict[str, str]:
    """The keys of a game that is not in play, each with the name of its button."""
    if session.mode == "help":
        return {"enter": "back"}
    if session.mode == "ended":
        return {"enter": "play again", "q": "quit"}
    if session.is_rewinding:
        return {"left": "earlier", "right": "later", "enter": "go on", "escape": "back"}
    return {"enter": "go on", **({"r": "rewind"} if session.offers_rewind else {}), "q": "quit"}


def sheet_of(session: Session, labels: Mapping[str, str]) -> Message | None:
    """`labels` has the name of each action's button."""
    if session.mode == "help":
        return _help(session, labels)
    keys = stopped_buttons(session)
    if session.mode == "paused" and not session.is_rewinding:
        return sheet("Paused", keys={"p": "resume", **{key: keys[key] for key in keys if key != "enter"}})
    if words := session.ending():
        return {**sheet(harmless(words[0]), *map(harmless, words[1:]), keys=keys), "beside": True}
    return None


def sheet(title: str, *lines: str, keys: Mapping[str, str] | None = None) -> Message:
    return {"title": title, "lines": list(lines), "uses": [], "keys": list((keys or {}).items())}


def _help(session: Session, labels: Mapping[str, str]) -> Message:
    play = session.playthrough
    people = [each for each in play.players if not each.is_computer and each.number not in session.bots]
    uses, taken = [], set[str]()
    for action, control in play.controls.items():
        own = {each.name: each.keys[action] for each in people if action in each.keys}
        typed = [f"{name}: {' '.join(keys)}" for name, keys in own.items()] if len(people) > 1 else []
        taken.update(control.keys, *own.values())
        uses.append(
            {
                "keys": control.keys,
                "typed": ", ".join(typed or [key.replace("rightclick", "right-click") for key in control.keys]),
                "meaning": control.help or labels[action],
            }
        )
    pause = next((key for key in _PAUSE_KEYS if key not in taken and not (key == "p" and "text" in taken)), "")
    uses.append({"keys": [], "typed": pause, "tool": "Pause", "meaning": "pause, to rewind or to quit"})
    about = (type(play.game).__doc__ or "").strip().partition("\n")[0]
    return {**sheet("Help", *filter(None, [harmless(about)]), keys={"enter": "back"}), "uses": uses}
