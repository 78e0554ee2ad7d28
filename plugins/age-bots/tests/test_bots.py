"""The bots at small games that were not written for them. benchmarks/strength.py plays whole matches."""

import collections
import itertools
import random

import pytest

from age_core import AgeError, Control, Game, Input, Playthrough, Registry, Session, UsageError

REGISTRY = Registry.discover()


def bot(name="search", **arguments):
    return REGISTRY.lookup("bot", name).factory(**arguments)


def after(game, actions="", seed=0, **attributes):
    play = Playthrough(type(game.__name__, (game,), attributes), seed=seed, registry=REGISTRY)
    play.run(actions)
    return play


class Table(Game):
    tick, seats = None, 2

    def setup(self, board):
        self.board = board
        for seat in range(self.seats):
            board.add_player(f"Seat {seat + 1}")
        board.turn = 1
        for action in self.controls:
            board.on_action(action, self.act)

    def pass_the_turn(self):
        self.board.turn = self.board.turn % self.seats + 1


class Sticks(Table):
    """Whoever takes the last one wins."""

    sticks = 21
    controls = {f"take{n}": Control(str(n)) for n in (1, 2, 3)} | {"undo": Control("u", undoes=True)}

    def act(self, event):
        self.sticks -= int(event.name[-1])
        if self.sticks <= 0:
            self.board.win(player=event.player)
        self.pass_the_turn()


class Noughts(Table):
    marks, refuses = "." * 9, "in silence"
    controls = {letter: Control(letter) for letter in "abcdefghi"}
    lines = (0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)

    def status(self):
        return [getattr(self, "note", "")]

    def act(self, event):
        self.mark("abcdefghi".index(event.name))

    def mark(self, square):
        self.note = ""
        if self.marks[square] != ".":
            if self.refuses == "aloud":
                self.board.say(f"{square} is taken")
            elif self.refuses == "in its status":
                self.note = f"{square} is taken"
            return
        self.marks = marks = f"{self.marks[:square]}{self.board.turn}{self.marks[square + 1 :]}"
        if any(marks[a] == marks[b] == marks[c] != "." for a, b, c in self.lines):
            self.board.win(player=self.board.turn)
        elif "." not in marks:
            self.board.tie()
        self.pass_the_turn()


class Clicked(Noughts):
    controls = {"mark": Control("click")}

    def act(self, event):
        self.mark(event.at[0])

    def open_moves(self):
        return [Input("mark", at=(x, 0)) for x, mark in enumerate(self.marks) if mark == "."]


@pytest.mark.parametrize("sticks", [21, 18, 11])
def test_it_solves_a_game_with_few_positions(sticks):
    assert bot().choose(after(Sticks, sticks=sticks), 1) == f"take{sticks % 4}"


def test_it_goes_on_for_longer_where_paths_meet_and_so_solves_nim():
    class Nim(Table):
        heaps = 3, 5, 7
        controls = {f"take{n}": Control(chr(97 + n)) for n in range(21)}

        def act(self, event):
            heap, count = divmod(int(event.name[4:]), 7)
            if count < self.heaps[heap]:
                self.heaps = tuple(size - (count + 1) * (each == heap) for each, size in enumerate(self.heaps))
                self.pass_the_turn() if any(self.heaps) else self.board.win(player=event.player)

    assert {bot(effort=400, seed=seed).choose(after(Nim), 1) for seed in range(2)} <= {"take0", "take7", "take14"}


def test_it_finds_a_position_that_is_kept_in_a_closure_on_the_screen():
    def setup(self, board):
        left = [14]

        def act(event):
            left[0] -= int(event.name[-1])
            board.win(player=event.player) if left[0] <= 0 else self.pass_the_turn()

        self.act = act
        Table.setup(self, board)
        board.on_draw(lambda screen: screen.text(0, 0, "|" * left[0]))

    play = after(Sticks, setup=setup, open_moves=lambda self: ["take1", "take2", "take3"])
    assert [bot(seed=seed).choose(play, 1) for seed in range(3)] == ["take2"] * 3


def test_among_three_players_each_is_taken_to_play_for_themselves():
    class Bids(Table):
        seats, controls, bids = 3, {"a": Control("a"), "b": Control("b")}, ""

        def act(self, event):
            self.bids += event.name
            # After a, the third player could hand the win to the second, but would rather tie.
            ends = {"aaa": 2, "aab": None, "aba": 2, "abb": None, "baa": 1, "bab": 3, "bba": 1, "bbb": 3}
            if self.bids in ends:
                self.board.win(player=ends[self.bids]) if ends[self.bids] else self.board.tie()
            self.pass_the_turn()

    assert {bot(seed=seed).choose(after(Bids), 1) for seed in range(6)} == {"a"}


@pytest.mark.parametrize("refuses", ["in silence", "aloud", "in its status"])
def test_it_makes_no_move_that_the_game_refuses(refuses):
    assert bot().choose(after(Noughts, "a e i", refuses=refuses), 2) in "bdfh"  # A corner would lose to a fork.
    lost = after(Noughts, "a b e i g", refuses=refuses)
    assert {bot(seed=seed).choose(lost, 2) for seed in range(3)} <= set("cdfh")


def test_a_position_that_is_kept_as_text_is_not_taken_for_a_message():
    class Spaced(Sticks):
        row = "| " * 10

        def act(self, event):
            self.row = self.row[2 * int(event.name[-1]) :]
            self.pass_the_turn() if self.row else self.board.win(player=event.player)

    assert {bot(seed=seed).choose(after(Spaced), 1) for seed in range(4)} == {"take2"}


def test_clicks_come_from_open_moves():
    play = after(Clicked, "mark@0,0 mark@4,0 mark@1,0")
    assert bot().choose(play, 2) == Input("mark", at=(2, 0))
    assert {bot("random", seed=seed).choose(play, 2).at[0] for seed in range(60)} == {2, 3, 5, 6, 7, 8}


class Wager(Table):
    """`low` wins on four faces of a die, and `high` on the other two."""

    controls = {"high": Control("h"), "low": Control("l")}

    def act(self, event):
        is_right = (self.board.random.randint(1, 6) <= 4) == (event.name == "low")
        self.board.win(player=1 if is_right else 2)


def test_it_plays_the_odds_and_cannot_see_the_dice():
    plays = [after(Wager, seed=seed) for seed in range(8)]
    for play in plays:
        assert bot(effort=100).choose(play, 1) == "low"
        play.step("low")
    assert {play.board.winner for play in plays} == {1, 2}


def test_it_knows_that_it_will_see_a_roll_before_its_next_move():
    class Call(Table):
        controls, coin = {name: Control(name[0]) for name in ("gamble", "look", "heads", "tails")}, None

        def act(self, event):
            if self.coin:
                self.board.win(player=1 if event.name == self.coin else 2)
            elif event.name == "look":
                self.coin = self.board.random.choice(["heads", "tails"])
            elif event.name == "gamble":
                self.board.win(player=1 if self.board.random.random() < 0.7 else 2)

    assert bot(effort=200).choose(after(Call), 1) == "look"


class Pig(Table):
    controls, scores, total = {"roll": Control("r"), "hold": Control("h")}, (0, 0), 0

    def act(self, event):
        face = self.board.random.randint(1, 6) if event.name == "roll" else 0
        self.total = 0 if face == 1 else self.total + face
        if face < 2:
            self.scores = [score + self.total * (seat == event.player) for seat, score in enumerate(self.scores, 1)]
            self.total = 0
            self.board.win(player=event.player) if max(self.scores) >= 1000 else self.pass_the_turn()

    def report(self):
        return {"scores": self.scores}


@pytest.mark.parametrize(("total", "move"), [(5, "roll"), (45, "hold")])
def test_in_a_long_game_it_goes_by_the_scores(total, move):
    for seat, actions in [(1, ""), (2, "hold")]:
        play = after(Pig, actions)
        play.game.total = total
        assert bot(effort=200).choose(play, seat) == move


def test_alone_it_goes_for_the_best_score_though_every_game_ends_alike():
    class Orchard(Game):
        tick, score, trees, days = None, 0, 1, 5
        controls = {"pick": Control("k"), "plant": Control("t")}

        def setup(self, board):
            board.every(1, lambda: self.work(board))

        def work(self, board):
            self.score += self.trees * (board.action == "pick")
            self.trees, self.days = self.trees + (board.action == "plant"), self.days - 1
            if not self.days:
                board.win()

    play = after(Orchard)
    while not play.board.outcome:
        play.step(bot().choose(play, 1))
    assert play.game.score == 9


def test_it_waits_for_a_computers_reply():
    class Solo(Sticks):
        def setup(self, board):
            self.board = board
            board.turn = board.add_player("Person")
            board.add_player("Computer", computer=lambda: f"take{self.sticks % 4 or 1}")
            for action in self.controls:
                board.on_action(action, self.act)

        waiting = property(lambda self: self.board.turn == 1)

    assert bot().choose(after(Solo, sticks=14), 1) == "take2"


def test_where_all_move_at_once_it_does_not_choose_its_rivals_move():
    class Both(Table):
        controls = {"safe": Control("s"), "bold": Control("b"), "wild": Control("w")}

        def setup(self, board):
            super().setup(board)
            board.turn = None

        def act(self, event):
            mine, theirs = (self.board.input(seat).action for seat in (1, 2))
            self.board.win(player=1 if (theirs != "safe" if mine == "safe" else theirs == "safe") else 2)

    assert bot(effort=200).choose(after(Both), 1) == "safe"


def test_its_move_depends_on_nothing_that_it_has_done_before():
    veteran, plays = bot(effort=12), [after(Noughts, seed=seed) for seed in range(6)]
    moves = [veteran.choose(play, 1) for play in plays]
    assert moves == [bot(effort=12).choose(play.fork(), 1) for play in plays]
    assert len(set(moves)) > 1


def test_a_session_hears_keys_while_it_thinks(monkeypatch):
    monkeypatch.setattr("time.perf_counter", itertools.count(0, 0.001).__next__)
    session = Session(Noughts, bots=["1=search"], registry=REGISTRY)
    for _ in range(20):
        session.advance(0)
    assert "Seat 1 is thinking" in str(session.frame())
    assert session.playthrough.board.ticks == 0


def test_random_never_undoes_and_plays_with_secrets_and_in_real_time():
    def setup(self, board):
        Sticks.setup(self, board)
        board.keep_secrets()

    for attributes in ({}, {"setup": setup}, {"tick": 0.1, "controls": {"take2": Control("2")}}):
        session = Session(type("Other", (Sticks,), attributes), seed=1, bots=["1=random", "2=random"])
        for second in range(50):
            session.advance(second)
        assert session.playthrough.board.outcome == "win"
        assert "undo" not in session.recording().actions


class Secret(Sticks):
    def setup(self, board):
        super().setup(board)
        board.keep_secrets()


@pytest.mark.parametrize("controls", [Sticks.controls, {"take3": Control("click")}])
def test_with_secrets_random_keeps_to_the_open_moves(controls):
    game = type("Listed", (Secret,), {"controls": controls, "open_moves": lambda self: ["take3"]})
    session = Session(game, seed=1, bots=["1=random", "2=random"])
    for second in range(50):
        session.advance(second)
    assert (session.playthrough.board.outcome, session.playthrough.board.ticks) == ("win", 7)


def test_with_secrets_a_bot_is_not_told_anothers_open_moves(tmp_path):
    (tmp_path / "nosy.py").write_text(
        "class Nosy:\n"
        "    def choose(self, play, player): pass\n"
        "    def check(self, play): raise ValueError(f'saw {list(play.open_moves)}')\n"
    )
    game = type("Listed", (Secret,), {"open_moves": lambda self: ["take3"]})
    for seat, seen in ((1, r"saw \['take3'\]"), (2, r"saw \[\]")):
        with pytest.raises(AgeError, match=seen):
            Session(game, bots=[f"{seat}={tmp_path / 'nosy.py'}"])


@pytest.mark.parametrize(
    ("game", "call", "cause"),
    [
        (Secret, "search", "cannot play a game with secrets"),
        (type("Timed", (Noughts,), {"tick": 0.1}), "search", "only turn-based games"),
        (type("Mouse", (Noughts,), {"controls": Clicked.controls}), "random", "give it an open_moves"),
        (type("Hidden", (Secret,), {"controls": Clicked.controls}), "random", "give it an open_moves"),
        (Sticks, "search:effort=0", "effort"),
    ],
)
def test_what_it_cannot_do_is_refused_before_the_game_starts(game, call, cause):
    with pytest.raises(UsageError, match=cause):
        Session(game, bots=[f"2={call}"], registry=REGISTRY)


@pytest.mark.parametrize("moves", [None, "a", [(1, 2)]])
def test_open_moves_of_the_wrong_kind_are_named(moves):
    with pytest.raises(AgeError, match=r"open_moves\(\) must give a list"):
        bot().choose(after(Noughts, open_moves=lambda self: moves), 1)


@pytest.mark.parametrize(("name", "arguments"), [("random", {}), ("search", {"effort": 5})])
def test_a_game_that_changes_as_it_lists_its_moves_is_left_as_it_was(name, arguments):
    class Lazy(Sticks):
        def setup(self, board):
            super().setup(board)
            self.barred = collections.defaultdict(bool)

        def open_moves(self):
            return [move for move in ("take1", "take2") if not self.barred[move]]

    play = after(Lazy)
    assert bot(name, **arguments).choose(play, 1) in ("take1", "take2")
    assert not play.game.barred


def test_search_leaves_the_module_random_as_it_was():
    class Lucky(Sticks):
        def act(self, event):
            self.sticks -= random.randrange(2)
            super().act(event)

    play, before = after(Lucky), random.getstate()
    bot(effort=5).choose(play, 1)
    assert random.getstate() == before
