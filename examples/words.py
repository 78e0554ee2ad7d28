"""Guess a five-letter word: age play examples/words.py"""

from pathlib import Path

from age_core import Board, Control, Event, Game, Screen, Text, UsageError

LIST = Path(__file__).with_name("words.txt").read_text(encoding="utf-8-sig", errors="replace").replace(",", " ")
WORDS = [word.upper() for word in LIST.split() if len(word) == 5 and word.isascii() and word.isalpha()]
UNTRIED, ABSENT, ELSEWHERE, RIGHT = range(4)
FORMS = [" {} ", "-{}-", "({})", "[{}]"]  # Each mark has a form too, so that it can be read with no colour, or aloud.
COLOURS = [None, "grey", "black on bright_yellow", "black on bright_green"]
LEGEND = {RIGHT: "in its place", ELSEWHERE: "elsewhere in the word", ABSENT: "not in it, or no more"}


def marks(guess: str, word: str) -> list[int]:
    """Each letter of the word answers for one of the guess, and those in their places come first."""
    found = [RIGHT if given == wanted else ABSENT for given, wanted in zip(guess, word, strict=True)]
    spare = [wanted for wanted, mark in zip(word, found, strict=True) if mark != RIGHT]
    for place, letter in enumerate(guess):
        if found[place] != RIGHT and letter in spare:
            found[place] = ELSEWHERE
            spare.remove(letter)
    return found


def tile(letter: str, mark: int) -> Text:
    return Text(FORMS[mark].format(letter), colour=COLOURS[mark])


class Words(Game):
    """Guess the five-letter word in six tries."""

    tick, typed, refusal = None, "", ""
    score: float = 0
    controls = {"type": Control("text"), "erase": Control("backspace"), "guess": Control("enter")}

    def setup(self, board: Board) -> None:
        if not WORDS:
            raise UsageError("words.txt has no word of five letters from A to Z, or is not saved as UTF-8")
        self.board, self.word, self.rows = board, board.random.choice(WORDS), list[list[tuple[str, int]]]()
        for action in self.controls:
            board.on_action(action, self.act)
        board.on_draw(self.paint)
        board.set_panels({"guesses": (3, 1, 35, 18), "letters": (45, 2, 28, 7)})
        board.say("Guess the word. [A] is in its place, (A) is elsewhere, and -A- is not in it.", shown=False)

    def act(self, event: Event) -> None:
        text, self.refusal = (event.text or "").upper(), ""
        if event.name == "erase":
            self.typed = self.typed[:-1]
        elif event.name == "guess" or len(event.text or "") > 1:  # a paste, or the text view's line, comes whole
            self.guess(text.strip() or self.typed)
        elif len(text) == 1 and "A" <= text <= "Z":  # the capital of one letter may be two
            self.typed = (self.typed + text)[:5]

    def guess(self, guess: str) -> None:
        # Any five letters will do: the list has only the answers, and lacks most real words.
        if len(guess) != 5 or not (guess.isascii() and guess.isalpha()):
            self.refusal = "Too short: type five letters." if len(guess) < 5 else "Five letters, please: A to Z."
            self.board.say(self.refusal, shown=False)
            return
        self.rows.append(list(zip(guess, marks(guess, self.word), strict=True)))
        self.board.say(" ".join(str(tile(*each)) for each in self.rows[-1]), shown=False)
        self.typed, won = "", guess == self.word
        if won or len(self.rows) == 6:
            streak = self.board.recall("streak", 0) + 1 if won else 0  # recalled now, in case this game was resumed
            self.board.remember("streak", streak)
            self.board.remember("longest", max(streak, self.board.recall("longest", 0)))
            self.score = 7 - len(self.rows) if won else 0
            (self.board.win if won else self.board.lose)()

    def paint(self, screen: Screen) -> None:
        rows = [*self.rows, [(letter, UNTRIED) for letter in self.typed.ljust(5, "_")], *[[(" ", UNTRIED)] * 5] * 5]
        for y, row in enumerate(rows[:6]):
            for x, (letter, mark) in enumerate(row):
                screen.box(3 + 7 * x, 1 + 3 * y, 7, 3, None if y == len(self.rows) else "grey", style="round")
                screen.text(5 + 7 * x, 2 + 3 * y, tile(letter, mark))
        known = dict(sorted(each for row in self.rows for each in row))  # sorted, so that a letter's best mark stays
        for place, letter in enumerate("ABCDEFGHIJKLMNOPQRSTUVWXYZ"):
            screen.text(45 + place % 7 * 4, 2 + place // 7 * 2, tile(letter, known.get(letter, UNTRIED)))
        for y, (mark, meaning) in enumerate(LEGEND.items()):
            screen.text(45, 13 + 2 * y, Text(tile("A", mark), " ", meaning))

    def status(self) -> list[str | Text]:
        streak = f"Streak {self.board.recall('streak', 0)}, longest {self.board.recall('longest', 0)}"
        return [streak, Text(self.refusal, colour="orange") if self.refusal else "Type, then Enter. Esc pauses."]

    def result(self) -> list[str]:
        return [f"The word was {self.word}" if self.board.outcome else "Not guessed yet", str(self.status()[0])]
