"""What a page is told of a session's controls: its state, the keys, the buttons for a phone and the hints."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

from age_core import BoardFacts, Control, ReplaySession, Session
from age_web.frames import Message
from age_web.sheets import sheet, sheet_of, stopped_buttons

_ARROWS = ("left", "right", "up", "down")
_SIGNS = {**dict(zip(_ARROWS, "←→↑↓", strict=True)), "rightclick": "right-click", "text": "a-z"}
_NO_BUTTON = ("text", "click", "rightclick")
_DIALOG_BUTTONS = {"up": "up", "down": "down", "left": "left", "right": "right", "enter": "ok", "escape": "back"}
_STATUS_LINES = 3
_KEY_WORDS = ("p pause", "? help", "? keys", "q quit", "tab passes the keyboard on", "f4 passes the keyboard on")
_REPLAY_USES = [
    {"keys": ["space"], "typed": "space", "meaning": "pause, or go on"},
    {"keys": ["left"], "typed": "left", "meaning": "jump back"},
    {"keys": ["right"], "typed": "right", "meaning": "jump on"},
    {"keys": ["up"], "typed": "up", "meaning": "faster"},
    {"keys": ["down"], "typed": "down", "meaning": "slower"},
    {"keys": ["q"], "typed": "q", "meaning": "leave the replay"},
]
_STOPPED_BUTTONS = {
    "paused": {"left": "left", "right": "right", "enter": "go on", "r": "rewind", "escape": "back", "q": "quit"},
    "help": {"enter": "back"},
    "ended": {"enter": "play again", "tab": "board"},
}


class ControlsMessages:
    """A frame may come sixty times a second, and the controls seldom change."""

    def __init__(self, player: int | None = None) -> None:
        self._player = player
        self._situation: object = None
        self._message: Message = {}
        self._whole: tuple[object, Message] = None, {}

    def now(self, session: Session | ReplaySession) -> Message:
        """The controls, with the `layout` for a narrow screen, and the `sheet` of a session that draws no boxes."""
        controls, board = self._controls(session), session.playthrough.board
        panels = BoardFacts(board).panels
        is_worded = isinstance(session, Session) and session.mode != "playing" and not session.draws_boxes
        stop = (session.is_rewinding, session.effects_are_running) if is_worded and isinstance(session, Session) else ()
        if (situation := (controls, panels, board.key_lines, stop, self._situation)) != self._whole[0]:
            more = {"layout": _layout(session, self._player, controls), "clicks": _clicks(session)}
            self._whole = situation, {**more, **controls, **_worded(session, controls)}
        return self._whole[1]

    def _controls(self, session: Session | ReplaySession) -> Message:
        dialog, keyboard = session.playthrough.dialog, isinstance(session, Session) and _keyboard_of(session)
        asked = BoardFacts(session.playthrough.board).dialog_player
        situation = session.playthrough, session.mode, dialog, dialog and [*dialog.keys], asked, keyboard
        if situation != self._situation:
            self._message = (
                controls_message(session, self._player)
                if isinstance(session, Session)
                else replay_controls_message(session)
            )
            self._situation = situation
        return self._message


def controls_message(session: Session, player: int | None = None) -> Message:
    """For the shared keyboard, or for a `player` who has one to themselves. Neither is told of another's dialog."""
    if player is None and session.curtain is not None and session.mode == "playing":
        return stopped_controls("playing", {"enter": "ready"})
    board, features = session.playthrough.board, set(session.features())
    controls, dialog = session.playthrough.controls, session.playthrough.dialog
    if player is not None and BoardFacts(board).dialog_player not in (None, player):
        needs = {"text": "text", "click": "mouse", "rightclick": "mouse"}
        dialog, features = (
            None,
            {needs.get(key.rpartition("+")[2], "") for each in controls.values() for key in each.keys},
        )
    people = [each for each in session.playthrough.players if not (each.is_computer or each.number in session.bots)]
    is_shared = player is None and len(people) > 1 and getattr(board, "turn", None) is None
    is_passed = is_shared and session.viewer is not None  # They take turns at the keyboard, behind the curtain.
    is_shared = is_shared and not is_passed
    keys = [key for control in controls.values() for key in control.keys]
    keys += [key for each in people for bound in each.keys.values() for key in bound]
    if "escape" in keys and ("p" in keys or "text" in keys):
        keys.append("ctrl+p")  # which the engine then offers for pausing
    keys += () if dialog is None else dialog.keys
    if session.mode == "ended" and not session.playthrough.game.play_again:
        pads = []
    elif session.mode != "playing" and player is None:
        pads = [_pad(_STOPPED_BUTTONS[session.mode])]
        keys += _STOPPED_BUTTONS[session.mode]
    elif dialog is not None and dialog.keys:
        pads = [_pad(_dialog_buttons(dialog.keys))]
    elif is_shared:
        pads = [{**_pad(_buttons(controls)), "player": each.number, "name": each.name} for each in people[:2]]
    else:  # as a player's own keyboard, in case the game has given them other keys
        pads = [{**_pad(_buttons(controls)), "player": people[0].number if len(people) == 1 else None}]
    hints = [(_spelt(control.keys[:2]), _label(action, control)) for action, control in controls.items()]
    passing_keys = [key for key in ("tab", "f4") if key not in keys]
    if is_passed and passing_keys and session.mode == "playing" and BoardFacts(board).dialog_player is None:
        pads[0]["buttons"].append({"key": passing_keys[0], "label": "pass"})
        keys.append(passing_keys[0])
        hints.append((passing_keys[0], "pass the keyboard"))
    actions = {action: control.keys for action, control in controls.items()} if dialog is None else {}
    if is_shared:
        own = [(_spelt([bound[0] for bound in each.keys.values()]), each.name) for each in people if each.keys]
        hints = own if len(own) == len(people) else hints + own
    return {
        "type": "controls",
        "state": "paused" if session.mode == "help" else session.mode,
        "keys": sorted(set(keys)),
        "pads": pads,
        "hints": hints,
        "text": "text" in features and session.mode == "playing",
        "mouse": "mouse" in features,
        **({} if player is None else {"actions": actions}),
    }


def _keyboard_of(session: Session) -> object:
    """Who has the shared keyboard, and whether it is theirs to pass on."""
    return session.curtain, session.viewer, getattr(session.playthrough.board, "turn", None) is None


def _layout(session: Session | ReplaySession, player: int | None, controls: Message) -> Message:
    """The game's panels, as places in the frame. A box that takes keys may be anywhere, so then none are given.

    A panel that is named after a player is the chief one on that player's own screen. On any other, none is favoured.
    """
    play, facts = session.playthrough, BoardFacts(session.playthrough.board)
    is_anothers = facts.has_secrets and player is not None and facts.dialog_player not in (None, player)
    has_a_box = play.dialog is not None and bool(play.dialog.keys) and not is_anothers
    if isinstance(session, Session):
        has_a_curtain = player is None and session.curtain is not None  # It falls only at a shared keyboard.
        has_a_box |= has_a_curtain or (session.draws_boxes and session.mode != "playing")
    panels = {} if has_a_box else facts.panels
    owners = {each.name: each.number for each in play.players if each.name in panels}
    names = sorted(panels, key=lambda name: player is None or owners.get(name) != player)
    hints = [f"{key} {label}" for keys, label in controls["hints"] for key in keys.split()]
    return {
        "panels": [[x + 1, y + 1, width, height] for x, y, width, height in map(panels.__getitem__, names)],
        "together": len(owners) > 1 and player not in owners.values(),
        "keyWords": [*_KEY_WORDS, *hints],
        "status": _STATUS_LINES,
        "keyLines": list(play.board.key_lines),
        "pace": "box" if has_a_box else "turns" if play.game.tick is None else "real time",
    }


def _clicks(session: Session | ReplaySession) -> dict[str, str]:
    """The name of what each button of the mouse does, so that a page can say what a tap and a long press do."""
    controls = session.playthrough.controls.items() if session.playthrough.dialog is None else ()
    return {key: _label(action, each) for action, each in controls for key in each.keys if key.endswith("click")}


def _worded(session: Session | ReplaySession, controls: Message) -> Message:
    """What changes in the controls when the page has the words of a stopped game."""
    if isinstance(session, ReplaySession):
        drawn = {**sheet("Help"), "uses": _REPLAY_USES, "pad": controls["pads"][0], "drawn": True}
        return {"sheet": drawn} if session.mode == "help" else {}
    if session.draws_boxes or session.mode == "playing":
        return {}
    own, buttons = session.playthrough.controls, stopped_buttons(session)
    words = sheet_of(session, {action: _label(action, control) for action, control in own.items()})
    hints = [(_spelt([key]), label) for key, label in buttons.items()] if session.is_rewinding else controls["hints"]
    sheets = {"sheet": {**words, "pad": _pad(_buttons(own))}} if words else {}
    return {"keys": list(buttons), "pads": [_pad(buttons)], "hints": hints, "mouse": False, **sheets}


def own_uses(controls: Mapping[str, Control]) -> Message:
    """The table of a sheet, for a player who has a keyboard or a pad to themselves."""
    uses = [
        {"keys": each.keys, "typed": _spelt(each.keys[:3]), "meaning": each.help or _label(action, each)}
        for action, each in controls.items()
    ]
    return {"uses": uses, "pad": _pad(_buttons(controls))}


def stopped_controls(state: str, buttons: Mapping[str, str], *, text: bool = False) -> Message:
    """For a screen that has only a few keys, each with its label."""
    message: Message = {"type": "controls", "state": state, "keys": list(buttons), "pads": [_pad(buttons)]}
    message["layout"] = {"panels": [], "status": _STATUS_LINES, "pace": "box"}
    return {**message, "hints": list(buttons.items()), "text": text, "mouse": False}


def replay_controls_message(replay: ReplaySession) -> Message:
    buttons = {"left": "back", "right": "on", "up": "faster", "down": "slower", "space": "pause", "q": "leave"}
    hints = {"space": "pause", "← →": "seek", ", .": "one tick", "0-9": "jump", "↓ ↑": "speed", "q": "leave"}
    return {
        "type": "controls",
        "state": "paused" if replay.mode == "help" else replay.mode,
        "keys": list(buttons),
        "pads": [_pad(buttons)],
        "hints": list(hints.items()),
        "text": False,
        "mouse": False,
    }


def _buttons(controls: Mapping[str, Control]) -> dict[str, str]:
    """A label for one key of each action: an arrow, if it has one."""
    buttons = {}
    for action, control in controls.items():
        if keys := sorted((key for key in control.keys if key not in _NO_BUTTON), key=lambda key: key not in _ARROWS):
            buttons[keys[0]] = _label(action, control)
    return buttons


def _dialog_buttons(keys: Collection[str]) -> dict[str, str]:
    """Arrows and enter reach all of most dialogs. One that takes no enter has a button for each of its keys."""
    buttons = {key: label for key, label in _DIALOG_BUTTONS.items() if key in keys}
    others = () if "enter" in keys else keys
    return {**{key: key for key in others if key not in _NO_BUTTON}, **buttons}


def _pad(buttons: Mapping[str, str]) -> Message:
    return {"buttons": [{"key": key, "label": label} for key, label in buttons.items()]}


def _label(action: str, control: Control) -> str:
    return control.label or action.replace("_", " ").replace("-", " ")


def _spelt(keys: Sequence[str]) -> str:
    return " ".join(_SIGNS.get(key, key) for key in keys)
