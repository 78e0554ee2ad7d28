"""A game that shows the text, clicks and chords that reach it."""

from age_core import Control, Game


class Notepad(Game):
    """Type and click."""

    tick = 0.02
    controls = {
        "type": Control("text"),
        "dig": Control("click"),
        "flag": Control("rightclick"),
        "cut": Control("ctrl+x", "shift+tab"),
        "submit": Control("enter"),
        "crash": Control("f1"),
        "end": Control("f2"),
    }

    def setup(self, board):
        self.text, self.texts, self.others = "", 0, []
        board.on_action("type", self.write)
        for action in ("dig", "flag", "cut", "submit"):
            board.on_action(action, lambda event, action=action: self.others.append(f"{action}{event.at or ''}"))
        board.on_action("crash", lambda event: 1 / 0)
        board.on_action("end", lambda event: board.lose())

    def write(self, event):
        self.text += event.text
        self.texts += 1

    def status(self):
        return [f"{len(self.text)} in {self.texts}.", ascii(self.text[-40:]), f"[{' '.join(self.others)}]"]
