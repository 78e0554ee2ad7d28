"""One play of the game: the score, the lives, and the way from one level to the next."""

from __future__ import annotations

from functools import partial

import age_fx as fx
import age_sound as sound
import age_ui as ui
from age_core import Blueprint, Board, Event, Screen, Text, label, movement
from age_game_maze import interludes, layout, music, sounds
from age_game_maze.ghosts import CHARACTERS, EYES, blueprint
from age_game_maze.interludes import Interlude
from age_game_maze.levels import Level
from age_game_maze.pack import Pack
from age_game_maze.player import FACE, YELLOW, player
from age_game_maze.timing import SECOND

_DOT_POINTS, _PELLET_POINTS, _EXTRA_LIFE_AT = 10, 40, 10_000  # a pellet lies on a dot, which makes it 50
_FRUIT_AT = (170, 70)  # dots left
_KEYS = {"arrows": "turn", "p": "pause", "?": "help", "q": "quit"}


class Play:
    def __init__(self, board: Board, level: int) -> None:
        self._board = board
        self._level = Level(level)
        self._points, self._lives = 0, 3
        self._best = int(board.recall_best() or 0)
        board.key_lines = (1,)
        board.set_panels(layout.PANELS)
        skips = ("enter", "space")  # not the arrows, which are kept for the first move
        title = partial(interludes.title, self._best)
        board.open_dialog(Interlude(board, 3 * SECOND, title, words="Midnight Snack", keys=skips))
        self._begin_level()

    def _begin_level(self) -> None:
        board, fruit = self._board, self._level.fruit
        board.clear()
        moves = [movement("expire", ticks=10 * SECOND)]
        self._fruit = Blueprint("fruit", label(fruit.drawing, colour=fruit.colour), moves=moves)
        self._fruit_to_come = list(_FRUIT_AT)
        board.declare(self._fruit, EYES, player(self._level), blueprint(CHARACTERS[0], "scatter", self._level))
        layout.build(board, self._level)
        board.on("ate_dot", self._eat_dot)
        board.on("ate_pellet", self._eat_pellet)
        board.on("ate_fruit", self._eat_fruit)
        board.on("met", self._meet)
        board.on("came_home", self._revive)
        board.every(1, self._end_tick)
        board.on_draw(self._draw_margins)
        self._begin_life()

    def _begin_life(self) -> None:
        board = self._board
        for tag in ("player", "ghost", "eyes", "fruit"):
            for entity in board.find(tag):
                board.remove(entity)
        self._player = board.add(player(self._level), layout.START)
        self._pack = Pack(board, self._level)
        self._is_caught = False
        self._news, self._news_until = "", 0
        board.cue(music.THEME)
        ui.banner(board, "READY!", ticks=SECOND * 3 // 2)

    def _eat_dot(self, _: Event) -> None:
        self._board.cue(sounds.DOTS[self._points // _DOT_POINTS % 2])
        self._add_points(_DOT_POINTS)
        if self._fruit_to_come and self._dots <= self._fruit_to_come[0]:
            del self._fruit_to_come[0]
            if self._board.fits(self._fruit, layout.FRUIT_PLACE):
                self._board.add(self._fruit, layout.FRUIT_PLACE)

    def _eat_pellet(self, _: Event) -> None:
        self._board.cue(sounds.PELLET)
        self._board.cue(fx.burst(self._player, count=16, radius=6, colours=layout.CRUMB, seconds=0.35))
        self._add_points(_PELLET_POINTS)
        self._pack.frighten()

    def _eat_fruit(self, _: Event) -> None:
        fruit = self._level.fruit
        self._tell(f"{fruit.name.capitalize()}! +{fruit.points:,}")
        self._board.cue(sounds.FRUIT)
        self._board.cue(fx.rising_text(f"+{fruit.points:,}", self._player, colour="bright_white"))
        self._add_points(fruit.points)

    def _meet(self, event: Event) -> None:
        # Once the tick's other events are in, so that a pellet eaten in the same step saves the player.
        self._board.after(0, partial(self._fight, event))

    def _fight(self, event: Event) -> None:
        ghost = event.first
        if ghost is None or ghost.tag != "ghost":
            return
        if points := self._pack.eat(ghost):
            self._board.cue(sounds.GHOST)
            self._board.cue(fx.burst(ghost, colours=("bright_white", "bright_cyan", "blue"), seconds=0.35))
            self._add_points(points)
            paint = partial(interludes.bounty, (ghost.x, ghost.y), points)
            self._board.open_dialog(Interlude(self._board, SECOND // 3, paint))
        elif self._dots and not self._is_caught:
            self._lose_a_life()

    def _revive(self, event: Event) -> None:
        if event.first is not None:
            self._pack.revive(event.first)

    def _lose_a_life(self) -> None:
        board = self._board
        self._is_caught = True
        self._lives -= 1
        board.cue(sound.NO_MUSIC)
        board.cue(sounds.CAUGHT)
        board.cue(fx.burst(self._player, colours=(YELLOW, "orange"), delay=interludes.CATCH_TICKS / SECOND / 2))
        paint = partial(interludes.caught, (self._player.x, self._player.y))
        board.open_dialog(Interlude(board, interludes.CATCH_TICKS, paint, self._after_a_catch, "Caught!"))

    def _after_a_catch(self) -> None:
        if self._lives:
            self._begin_life()
        else:
            self._board.cue(sound.LOSE)
            self._board.lose()

    def _end_tick(self) -> None:
        if self._dots:
            self._pack.advance()
        else:
            self._board.cue(sound.NO_MUSIC)
            self._board.cue(sounds.CLEARED)
            self._board.open_dialog(
                Interlude(self._board, SECOND * 3 // 2, interludes.cleared, self._go_up, "Cleared!")
            )

    def _go_up(self) -> None:
        self._level = Level(self._level.number + 1)
        self._board.cue(fx.wipe("down", push=True))
        self._begin_level()

    def _add_points(self, points: int) -> None:
        if self._points < _EXTRA_LIFE_AT <= self._points + points:
            self._lives += 1
            self._board.cue(sounds.EXTRA_LIFE)
            self._tell("An extra life!")
        elif self._best and self._points <= self._best < self._points + points:
            self._tell("A new best!")
        self._points += points

    def _tell(self, news: str) -> None:
        self._news, self._news_until = news, self._board.ticks + 3 * SECOND

    def _draw_margins(self, screen: Screen) -> None:
        right, fruit = layout.RIGHT + 2, self._level.fruit
        figures = {(1, 1): ("SCORE", self._points), (1, 4): ("BEST", max(self._best, self._points))}
        figures |= {(right, 1): ("LEVEL", self._level.number), (right, 4): ("DOTS", self._dots)}
        for (x, y), (name, figure) in figures.items():
            screen.text(x, y, name, "grey")
            screen.text(x, y + 1, f"{figure:,}", "bright_white")
        screen.text(1, 12, "LIVES", "grey")
        for life in range(self._lives):
            screen.shape(1 + life % 3 * 3, 13 + life // 3 * 2, FACE)
        screen.text(right, 12, fruit.name.upper(), "grey")
        screen.shape(right, 13, self._fruit.shape)
        screen.text(right + 3, 13, fruit.points, "bright_white")

    @property
    def _dots(self) -> int:
        return len(self._board.find("dot"))

    @property
    def score(self) -> int:
        return self._points

    def status(self) -> list[Text]:
        keys = Text(*(Text(Text(key, colour=YELLOW), f" {does}  ", colour="grey") for key, does in _KEYS.items()))
        news = Text(self._news if self._board.ticks < self._news_until else "", colour="bright_white")
        if left := self._pack.fright_left:
            news = Text("Eat them! ", ui.bar(left, self._level.fright_ticks, 20, "#2f6bff"), "  ", news)
        return [news, keys]

    def result(self) -> list[str]:
        return [f"Score {self._points:,}, on level {self._level.number}"]

    def report(self) -> dict[str, object]:
        return {
            "score": self._points,
            "lives": self._lives,
            "level": self._level.number,
            "dots": self._dots,
            "modes": [ghost.mode for ghost in self._pack.ghosts],
        }
