"""Pig as the engine plays it: one move in each tick."""

from age_core import Board, Control, Game
from age_game_pig import narration
from age_game_pig.options import Options
from age_game_pig.panels import Panels
from age_game_pig.rules import Die, Match, Move, Player
from age_game_pig.strategies import STRATEGIES


class Pig(Game):
    """Roll for points and bank them, before a 1 takes them away."""

    tick = None
    revision, older_revisions = 2, (1,)  # Revision 1 has no names, and advises on every seed.
    seed = 0
    play_again = False
    pace = 0.8
    controls = {"roll": Control("r", help="roll the die"), "hold": Control("h", help="bank the turn total")}
    options: Options = Options()
    state: Match

    def setup(self, board: Board) -> None:
        from age_game_pig import effects, sounds  # here, since every `age` command imports this file

        self._sounds_of, self._effects_of = sounds.of_a_move, effects.of_a_move
        self.practice = self.options.hints
        self.mode = f"{','.join(self.options.kinds())} to {self.options.goal}"
        players = [
            Player(f"{'Player' if kind == 'human' else kind.capitalize()} {number}", STRATEGIES.get(kind))
            for number, kind in enumerate(self.options.kinds(), 1)
        ]
        self.state = Match(players, Die(board.random), self.options.goal)
        for player in players:
            board.add_player(player.name, computer=player.strategy is not None)
        board.turn = 1
        self._board = board
        self._take_names()
        self._panels = Panels(board, self.state)
        board.every(1, self._play)
        self._say(narration.opening(self.state, self._seed_note))

    @property
    def _seed_note(self) -> str:
        return narration.seed_note(self._board.seed, is_fresh=self.revision > 1 and self._board.seed != Pig.seed)

    def _take_names(self) -> None:
        if self.revision > 1:
            for number, player in enumerate(self.state.players, 1):
                player.name = self._board.name_of(number)

    def _play(self) -> None:
        self._take_names()
        move = self._make_move()
        if move is None:
            return
        match = self.state
        self._panels.show(move)
        self._say(narration.account(match, move))
        self._board.turn = number = match.current + 1  # the winner keeps the turn
        if match.winner is not None:
            if match.player.strategy is not None and any(each.strategy is None for each in match.players):
                self._board.lose(winner=number)
            else:
                self._board.win(player=number)
        self._cue(move)

    def _cue(self, move: Move) -> None:
        for sound in self._sounds_of(move, self._board.outcome):
            self._board.cue(sound)
        for effect in self._effects_of(move, self._board.outcome, self._panels):
            self._board.cue(effect)

    def _make_move(self) -> Move | None:
        match, action = self.state, self._board.action
        if match.player.strategy is not None:
            action = "hold" if match.player.strategy.holds(match.position) else "roll"
        if action is None:
            return None
        return match.hold() if action == "hold" else match.roll()

    def _say(self, lines: list[str]) -> None:
        for line in lines:
            self._board.say(line)

    @property
    def waiting(self) -> bool:
        return self.state.player.strategy is None

    @property
    def score(self) -> int:
        return self.state.players[0].score

    def prompt(self) -> str:
        question = f"{self.state.player.name}, roll or hold?"
        return f"{narration.hint(self.state)} {question}" if self.options.hints else question

    def status(self) -> list[str]:
        match = self.state
        player, note = match.player, self._seed_note
        if match.winner is not None:
            return [f"{player.name} wins!", note, ""]
        if self.revision > 1 and self._board.seed != Pig.seed:
            note = ""  # A guest who saw the seed could foresee the dice.
        figures = f"{player.name}: turn total {match.turn_total}, score {player.score}."
        if not self.waiting:
            return [figures, note, ""]
        question = f"{figures}   r roll   h hold   ? help   q quit"
        return [question, narration.hint(match), note] if self.options.hints else [question, note, ""]

    def result(self) -> list[str]:
        return narration.standings(self.state)

    def report(self) -> dict[str, object]:
        match = self.state
        return {
            "players": self.options.kinds(),
            "goal": match.goal,
            "scores": [player.score for player in match.players],
            "turn_total": match.turn_total,
            "current": match.current,
            "winner": match.winner,
            "last_roll": match.die.face,
        }
