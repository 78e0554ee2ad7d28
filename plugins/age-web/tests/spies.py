"""A game in which every secret of player N has `ssN` in it, or a sound or a key that is only theirs."""

from age_core import Blueprint, Control, Game, constant, label

KEYS = {1: "f7", 2: "f8"}


@constant
class Whisper:
    def __init__(self, words, is_music=False):
        self.words, self.is_music = words, is_music

    def wav(self):
        return self.words.encode()


@constant
class Glint:
    seconds = 0.3

    def __init__(self, words):
        self.words = words

    def draw(self, screen, age, before):
        screen.text(0, 12, self.words)


class Ask:
    waiting = True

    def __init__(self, board, player):
        self.board, self.keys, self.words = board, (KEYS[player],), f"ask-ss{player}"

    def step(self, given):
        if given.action:
            self.board.close_dialog(self)

    def draw(self, screen):
        screen.text(0, 15, self.words)

    def prompt(self):
        return self.words


class Spies(Game):
    tick = None
    controls = {name: Control(name[0]) for name in ("draw", "ask", "glint", "win")} | {
        "undo": Control("u", undoes=True)
    }

    def setup(self, board):
        self.board, self.drawn = board, {1: 0, 2: 0}
        board.keep_secrets()
        for player in (board.add_player("North"), board.add_player("South")):
            board.say(f"dealt-ss{player}", to=player)
            board.cue(Whisper(f"tune-ss{player}", is_music=True), to=player)
        board.on_action("draw", lambda event: self.draw(event.player))
        board.on_action("ask", lambda event: board.open_dialog(Ask(board, event.player), player=event.player))
        board.on_action("glint", lambda event: board.cue(Glint(f"glint-ss{event.player}"), to=event.player))
        board.on_action("win", lambda event: board.win(player=event.player))

    def draw(self, player):
        self.drawn[player] += 1
        card = Blueprint("card", label(f"card{self.drawn[player]}-ss{player}"))
        self.board.add(card, (0, self.drawn[player]), seen_by=player)
        self.board.cue(Whisper(f"whisper-ss{player}"), to=player)

    def status(self):
        return [f"drawn {self.drawn[1]} and {self.drawn[2]}", f"status-ss{self.board.viewer}"]
