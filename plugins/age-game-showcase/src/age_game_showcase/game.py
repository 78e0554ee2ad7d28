"""The tour: stepping between scenes, replaying them, and their captions."""

from dataclasses import dataclass

from age_core import Board, Control, Game, UsageError, option

_PLAY_ACTIONS = ("left", "right", "up", "down", "fire")


@dataclass(frozen=True)
class Options:
    scene: str = option("1", "the scene to start at: its name, such as gravity, or its number")


class Showcase(Game):
    """Tour the engine, with one scene for each feature."""

    controls = {
        "next": Control("n", help="the next scene"),
        "back": Control("b", help="the scene before"),
        "replay": Control("r", help="this scene again"),
        "left": Control("left", "a", repeats=True),
        "right": Control("right", "d", repeats=True),
        "up": Control("up", "w", repeats=True),
        "down": Control("down", "s", repeats=True),
        "fire": Control("space", help="jump, fire or choose, as the scene says"),
    }
    options: Options = Options()

    def setup(self, board: Board) -> None:
        from age_game_showcase.scenes import SCENES  # here, since every start of `age` imports this module

        self.practice = True
        self._board = board
        self._scenes = SCENES
        first = self._index_of(self.options.scene)
        # Setting each scene once makes all their tags known, so that a player can name any of them.
        for index in (*range(len(SCENES)), first):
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
        self._scene.build(board)
        # These come last, because a scene may clear the board again to choose its own border or size.
        board.on_action("next", lambda _: self._show(index + 1))
        board.on_action("back", lambda _: self._show(index - 1))
        board.on_action("replay", lambda _: self._show(index))
        self._replay = board.after(self._scene.ticks, lambda: self._show(index))
        if self._scene.keys:
            for action in _PLAY_ACTIONS:
                board.on_action(action, lambda _: self._put_off_replay())

    def _put_off_replay(self) -> None:
        self._replay.cancel()
        self._replay = self._board.after(self._scene.ticks, lambda: self._show(self._index))

    def status(self) -> list[str]:
        scene = self._scene
        return [
            f"{self._index + 1}/{len(self._scenes)}  {scene.name}",
            scene.caption,
            f"{scene.keys:<38}n next  b back  r replay  q quit",
        ]

    def report(self) -> dict[str, object]:
        return {"scene": self._scene.name, "number": self._index + 1, "caption": self._scene.caption}
