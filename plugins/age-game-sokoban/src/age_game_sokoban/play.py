"""One play of the game: count the moves, notice the solving push, and go from level to level."""

from __future__ import annotations

import textwrap
from functools import partial

import age_fx as fx
import age_sound as sound
import age_ui as ui
from age_core import Board, Entity, Event, Screen, Text
from age_game_sokoban import sounds
from age_game_sokoban.level_menu import LevelMenu
from age_game_sokoban.levels import BOXES, Level
from age_game_sokoban.options import Options
from age_game_sokoban.progress import best_solution, keep_if_best, pushes_in, tally
from age_game_sokoban.tiles import DIRECTIONS, GOLD, GREEN, QUIET
from age_game_sokoban.warehouse import Warehouse

_KEYS = {"arrows": "move", "u": "undo", "r": "restart", "m": "levels", "v": "solution", "?": "help", "q": "quit"}
_KEY_LINE = Text(*(Text(Text(key, colour=GOLD), f" {does}  ", colour=QUIET) for key, does in _KEYS.items()))
_MOST_BURSTS = 8  # With one for each box of a large level, nothing else could be seen.


class Play:
    def __init__(self, board: Board, options: Options, revision: int) -> None:
        self._board, self._read_pack = board, partial(options.read, revision)
        self._menu = LevelMenu(board, self._read_pack, self._enter)
        self._solved_now: dict[int, Level] = {}
        board.inherits_paper = True
        if options.level is not None:
            self._enter(options.level)
            return
        # A newcomer, and so a bot too, starts at once. One who comes back is offered the level after the last solved.
        playable = [level for level in self._levels if not level.refusal]
        solved = [level.number for level in playable if best_solution(board, level) is not None]
        self._enter(next((each for each in playable if each.number > max(solved, default=0)), playable[0]).number)
        if solved:
            self._menu.open(self._number)
        if refused := [level for level in self._levels if level.refusal]:
            others = f" (and {len(refused) - 1} more; see m)" * (len(refused) > 1)
            board.say(f"Refused: {refused[0].refusal}{others}.")

    @property
    def _levels(self) -> tuple[Level, ...]:
        return self._read_pack().levels

    @property
    def _level(self) -> Level:
        return self._levels[self._number - 1]

    @property
    def _best(self) -> str | None:
        """It is not kept on the game, where an undo would take it back."""
        return best_solution(self._board, self._level)

    def _enter(self, number: int) -> None:
        self._number = number
        self._was_unsolved = self._best is None
        self._begin()
        self._board.clear_undo()

    def _begin(self) -> None:
        board, level = self._board, self._level
        self._warehouse = Warehouse(board, level)
        board.key_lines = (1,)
        self._moves = ""
        self._is_solved = self._is_resting = False
        for action in DIRECTIONS:
            board.on_action(action, self._walk)
        board.on_action("restart", self._restart)
        board.on_action("next", self._ask_for_next)
        board.on_action("menu", self._open_menu)
        board.on_action("solution", self._show_solutions)
        board.on_draw(self._draw_success)
        board.on_draw(self._menu.draw)
        board.say("Push every box onto a goal." + f" This level is by {level.author}." * bool(level.author))

    def _walk(self, event: Event) -> None:
        # The player's own movement takes the step, after this and before the timers.
        player = self._warehouse.player
        if self._is_solved:
            self._board.after(0, self._go_on)
        else:
            box = self._warehouse.box_ahead(event.name)
            self._board.after(0, partial(self._count, event.name[0], (player.x, player.y), box))

    def _count(self, letter: str, start: tuple[int, int], box: Entity | None) -> None:
        warehouse = self._warehouse
        if (warehouse.player.x, warehouse.player.y) == start:
            self._board.cue(sounds.BLOCKED)
            self._board.skip_undo()
            return
        self._moves += letter if box is None else letter.upper()
        self._board.cue(sounds.STEP if box is None else sounds.PUSH)
        if box is not None and box.alive:
            warehouse.repaint(box)
            if warehouse.stored() == self._level.count(BOXES):
                self._succeed()
            elif warehouse.is_on_a_goal(box):
                self._board.cue(sounds.STORED)
                self._board.cue(fx.burst(box, count=14, radius=6, colours=GREEN, characters="+·", seconds=0.35))

    def _succeed(self) -> None:
        board, moves, best = self._board, self._moves, self._best
        self._is_solved = True
        board.set_panels({})  # The box of success lies outside the level.
        board.cue(sounds.SOLVED)
        for box in board.find("box")[:_MOST_BURSTS]:
            board.cue(fx.burst(box, radius=10, colours=("bright_white", GREEN, GOLD), fall=2, seconds=0.7))
        self._warehouse.stand_still()
        self._solved_now[self._number] = self._level
        keep_if_best(board, self._level, moves)
        praise = " A new best!" if best is not None and len(moves) < len(best) else ""
        board.say(f"Solved in {tally(moves)}.{praise}")
        board.say(moves, shown=False)
        # For one step no key is taken, so that an arrow that is still held does not sweep the result away.
        self._is_resting = True
        board.after(1, self._wake)

    def _wake(self) -> None:
        self._is_resting = False

    def _go_on(self) -> None:
        """To the next level; after the last, to the first that is unsolved. With none left, the game is won."""
        board, playable = self._board, [level for level in self._levels if not level.refusal]
        later = [level for level in playable if level.number > self._number]
        unsolved = [
            level for level in playable if level.number not in self._solved_now and best_solution(board, level) is None
        ]
        if unsolved or (later and not self._was_unsolved):
            self._enter((later or unsolved)[0].number)
            board.cue(fx.wipe("left", push=True, seconds=0.3))
        else:
            self._is_solved = False
            board.cue(sound.WIN)
            board.win()

    def _ask_for_next(self, _: Event) -> None:
        if self._is_solved:
            self._go_on()
        else:
            self._board.skip_undo()

    def _restart(self, _: Event) -> None:
        if not self._moves:
            self._board.skip_undo()
        self._board.cue(sounds.RESTART)
        self._begin()

    def _open_menu(self, _: Event) -> None:
        self._board.skip_undo()
        self._menu.open(self._number)

    def _show_solutions(self, _: Event) -> None:
        self._board.skip_undo()
        known = {"Your moves": self._moves, "Your best": self._best, "The pack's solution": self._level.solution}
        parts = [f"{name}, {tally(moves)}:\n{moves}" for name, moves in known.items() if moves]
        key = "l u r d are left, up, right and down. A capital is a push."
        text = "\n\n".join([*parts, key]) if parts else "No solution is known yet."
        ui.message(self._board, text, title=self._level.name, colour=GOLD)

    def _draw_success(self, screen: Screen) -> None:
        if not self._is_solved:
            return
        (width, height), hint = screen.size, "enter goes on"
        rows = textwrap.wrap(self._moves, width - 8)
        if len(rows) > 2:
            rows, hint = [rows[0], rows[1][:-3] + "..."], f"v shows it all, {hint}"
        inside = max(len(rows[0]), len(hint) + 2) + 4
        left, top = (width - inside) // 2 - 1, height - len(rows) - 2
        if self._warehouse.player.y - screen.camera[1] >= height // 2:
            top = 0  # out of the way of the last push
        screen.box(left, top, inside + 2, len(rows) + 2, GREEN, title="Solved!", style="round")
        for place, row in enumerate(rows, 1):
            screen.text(left + 1, top + place, row.center(inside), "bright_white")
        screen.text(left + (inside - len(hint)) // 2, top + len(rows) + 1, f" {hint} ", GREEN)

    @property
    def waiting(self) -> bool:
        return not self._is_resting

    @property
    def score(self) -> int:
        return len(self._solved_now)

    def status(self) -> list[Text]:
        return [self._standing(), _KEY_LINE]

    def _standing(self) -> Text:
        level, best = self._level, self._best
        counts = {
            "Boxes": f"{self._warehouse.stored()}/{level.count(BOXES)}",
            "Moves": len(self._moves),
            "Pushes": pushes_in(self._moves),
            **({} if best is None else {"Best": len(best)}),
        }
        figures = Text(*(Text(Text(f"  {name} ", colour=QUIET), count) for name, count in counts.items()))
        name = f"Level {level.number}/{len(self._levels)} {level.title}"
        return Text(Text(name[: self._board.screen_size[0] - len(figures)].rstrip(), colour=GOLD), figures)

    def prompt(self) -> str:
        question = "Enter goes on." if self._is_solved else "Your move?"
        return "\n".join([str(self._standing()), *self._warehouse.picture(), question])

    def result(self) -> list[str]:
        solved = sum(best_solution(self._board, level) is not None for level in self._levels)
        return [f"{solved} of {len(self._levels)} levels solved"]

    def report(self) -> dict[str, object]:
        return {
            "level": self._number,
            "levels": len(self._levels),
            "moves": len(self._moves),
            "pushes": pushes_in(self._moves),
            "solved": self._is_solved,
            "picture": self._warehouse.picture(),
            "lurd": self._moves,
        }
