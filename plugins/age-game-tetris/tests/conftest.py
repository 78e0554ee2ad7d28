import pytest

from age_core import Playthrough


class Play(Playthrough):
    """A game of Tetris, read in the field's own columns and rows."""

    @property
    def state(self):
        return self.game.report()

    @property
    def stack(self):
        """The field without the empty rows at its top."""
        rows = self.state["field"]
        while rows and rows[0] == "." * 10:
            rows.pop(0)
        return rows

    def cells(self, tag="piece"):
        (entity,) = self.board.find(tag)
        left = self.board.find("wall")[0].x + 2
        return {((x - left) // 2, y - self.board.camera[1]) for x, y in entity.cells}

    def top(self):
        return min(row for _, row in self.cells())

    def lock(self, actions):
        """Steer the piece to rest and lock it. Returns the points for that, leaving out those for dropping."""
        self.run(actions)
        before = self.game.score
        self.run("drop .*18")
        return self.game.score - before

    def ticks_to_lock(self):
        start, pieces = self.board.ticks, self.state["pieces"]
        while self.state["pieces"] == pieces:
            self.step()
        return self.board.ticks - start


@pytest.fixture
def plugins():
    return ["age_game_tetris", "age_behaviours"]


@pytest.fixture
def play(tmp_path, registry):
    """Start a game. `field` is its rows with spaces between them, or the bytes of a file."""

    def start(queue="", field=None, *, seed=0, **options):
        if field is not None:
            options["field"] = path = tmp_path / "field.txt"
            path.write_bytes(field if isinstance(field, bytes) else "\n".join(field.split()).encode())
        return Play("tetris", seed=seed, options={"queue": queue, **options}, registry=registry)

    return start
