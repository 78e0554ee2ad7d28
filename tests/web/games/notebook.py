"""A game that shows all that reaches it. tests/stored/ has a save of it, so its frames must stay as they are."""

from notebook_copies import copy_a_game_with_a_set

from age_core import Blueprint, Control, Game, char


class Watch:
    def step(self, me, tick):
        me.data["held"] = sorted(tick.held)
        return 0, 0


class Notebook(Game):
    """Type, click and hold."""

    tick = 0.02
    controls = {
        "type": Control("text"),
        "erase": Control("backspace"),
        "dig": Control("click"),
        "flag": Control("rightclick"),
        "cut": Control("ctrl+x"),
        "left": Control("left", holds=True),
        "lift": Control("home", holds=True),
        "crash": Control("f1"),
        "end": Control("f2"),
        "copy": Control("f3"),
    }

    def setup(self, board):
        self.text, self.others, self.score = "", [], 0
        self.last = board.recall("text", "<img src=x onerror=alert(1)></script>")
        board.on_action("type", lambda event: self.write(self.text + event.text))
        board.on_action("erase", lambda event: self.write(self.text[:-1]))
        for action in ("dig", "flag", "cut"):
            board.on_action(action, lambda event, action=action: self.others.append(f"{action}{event.at or ''}"))
        board.on_action("crash", lambda event: self.crash())
        board.on_action("end", lambda event: self.end(board))
        board.on_action("copy", lambda event: self.others.append(copy_a_game_with_a_set()))
        self.pen = board.add(Blueprint("pen", char("/"), moves=[Watch]), at=(40, 10))

    def write(self, text):
        self.text, self.score = text, len(text)

    def crash(self):
        raise ValueError("<b>out of ink</b>")

    def end(self, board):
        board.remember("text", self.text)
        board.win()

    def status(self):
        return [
            f"text={ascii(self.text)[1:-1]}; held={'+'.join(self.pen.data.get('held', ()))};",
            f"others={' '.join(self.others)};",
            f"last={self.last};",
        ]
