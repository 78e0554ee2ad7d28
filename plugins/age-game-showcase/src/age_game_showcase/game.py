"""The tour: stepping between scenes, replaying them, and their captions."""

from dataclasses import dataclass

from age_core import Board, Control, Game, Text, UsageError, option

_PLAY_ACTIONS = ("left", "right", "up", "down", "fire", "click")
_CONTROLS_OF_REVISION_1 = {
    "next": Control("n", help="the next scene"),
    "back": Control("b", help="the scene before"),
    "replay": Control("r", help="this scene again"),
    "left": Control("left", "a", repeats=True),
    "right": Control("right", "d", repeats=True),
    "up": Control("up", "w", repeats=True),
    "down": Control("down", "s", repeats=True),
    "fire": Control("space", help="jump, fire or choose, as the scene says"),
}


@dataclass(frozen=True)
class Options:
    scene: str = option("1", "the scene to start at: its name, such as gravity, or its number")


class Showcase(Game):
    """Tour the engine, with one scene for each feature."""

    revision = 3
    older_revisions = (1, 2)
    controls = _CONTROLS_OF_REVISION_1 | {
        "left": Control("left", "a", repeats=True, holds=True, opposes="right"),
        "right": Control("right", "d", repeats=True, holds=True),
        "fire": Control("space", holds=True, once=True, help="jump, fire or choose, as the scene says"),
        "click": Control("click", "enter", help="drop a crate, in the scene about clicks"),
    }
    options: Options = Options()

    def setup(self, board: Board) -> None:
        from age_game_showcase import scenes  # here, since every start of `age` imports this module

        self.practice = True
        self._board = board
        if self.revision < 2:
            self._scenes, self.controls = scenes.SCENES_OF_REVISION_1, _CONTROLS_OF_REVISION_1
        else:
            self._scenes = scenes.SCENES_OF_REVISION_2 if self.revision == 2 else scenes.SCENES
            board.add_player("Player 1")
            board.add_player("Player 2", keys={"left": "j", "right": "l", "up": "i", "down": "k"})
        first = self._index_of(self.options.scene)
        # Setting each scene once makes all their tags known, so that a player can name any of them.
        for index in (*range(len(self._scenes)), first):
            self._show(index)

    def _index_of(self, wanted: str) -> int:
        names = [scene.name for scene in self._scenes]
        for index, name in enumerate(names):
            if wanted.strip().lower().replace("_", "-") in (name, str(index + 1)):
                return index
        raise UsageError(f"no scene {wanted!a}: give a number from 1 to {len(names)}, or one of {', '.join(names)}")

    def _show(self, index: int) -> None:
        board = self._board
        self._index = index % len(self._scenes)
        self._scene = self._scenes[self._index]
        board.clear(border=self.border, size=self.size)
        board.inherits_paper = False
        self._status = self._scene.build(board)
        # These come last, because a scene may clear the board again to choose its own border or size.
        board.on_action("next", lambda _: self._show(index + 1))
        board.on_action("back", lambda _: self._show(index - 1))
        board.on_action("replay", lambda _: self._show(index))
        self._replay = board.after(self._scene.ticks, lambda: self._show(index))
        if self._scene.keys:
            for action in _PLAY_ACTIONS:
                if action in self.controls:
                    board.on_action(action, lambda _: self._put_off_replay())

    def _put_off_replay(self) -> None:
        self._replay.cancel()
        self._replay = self._board.after(self._scene.ticks, lambda: self._show(self._index))

    def status(self) -> list[str | Text]:
        scene = self._scene
        title = f"{self._index + 1}/{len(self._scenes)}  {scene.name}"
        return [
            Text(title, "    ", self._status()) if self._status else title,
            scene.caption,
            f"{scene.keys:<38}n next  b back  r replay  q quit",
        ]

    def report(self) -> dict[str, object]:
        return {"scene": self._scene.name, "number": self._index + 1, "caption": self._scene.caption}
