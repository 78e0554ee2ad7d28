"""Real play, with its effects, as an SVG that moves: a few seconds of one recording after another.

Most of a frame stays as it was, so each stretch of a row is written once, in a group that says when it shows.
"""

from __future__ import annotations

import html
from collections.abc import Iterator, Mapping
from itertools import groupby
from pathlib import Path

from age_core import Frame, Recording, Registry, rgb_of, split_colour
from age_core.session.cues import CuePlayer
from age_core.timeline.replay import Replay, game_of

_CELL_WIDTH, _CELL_HEIGHT, _MARGIN = 9, 18, 12
_WIDTH, _HEIGHT = 80 * _CELL_WIDTH + 2 * _MARGIN, 25 * _CELL_HEIGHT + 2 * _MARGIN
_FRAMES_A_SECOND, _SECONDS_OF_EACH = 10, 5


def film(first_ticks: Mapping[Path, int]) -> str:
    """Each recording is shown from its tick on."""
    frames = [frame for path, tick in first_ticks.items() for frame in _frames(path, tick)]
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" width="{_WIDTH}" height="{_HEIGHT}" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15" shape-rendering="crispEdges">',
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="8" fill="#111"/>',
    ]
    for elements_of in (_papers, _inks):
        showings: dict[str, list[int]] = {}
        for number, frame in enumerate(frames):
            for element in elements_of(frame):
                showings.setdefault(element, []).append(number)
        for numbers, elements in groupby(sorted(showings, key=showings.__getitem__), showings.__getitem__):
            parts.append(_group("".join(elements), numbers, len(frames)))
    return "\n".join([*parts, "</svg>\n"])


def _frames(path: Path, first_tick: int) -> Iterator[Frame]:
    recording, registry, cues = Recording.decode(path.read_bytes()), Registry.discover(), CuePlayer()
    replay = Replay(recording, game_of(recording, registry, None), registry)
    while replay.ticks < first_tick:
        replay.step()
    for number in range(_FRAMES_A_SECOND * _SECONDS_OF_EACH):
        now = number / _FRAMES_A_SECOND
        while (seconds := (replay.ticks - first_tick) * replay.tick) < now:
            replay.step()
            cues.advance(seconds)
            cues.play(replay.timeline, seconds)
        yield cues.frame(replay.timeline, None)


def _group(content: str, numbers: list[int], count: int) -> str:
    """A viewer that cannot animate shows the first frame."""
    changes = [number for number in range(count) if not number or (number in numbers) != (number - 1 in numbers)]
    values = ["visible" if number in numbers else "hidden" for number in changes]
    times = ";".join(f"{number / count:.3g}" for number in changes)
    timing = f'keyTimes="{times}" dur="{count / _FRAMES_A_SECOND:g}s" calcMode="discrete" repeatCount="indefinite"'
    animation = f'<animate attributeName="visibility" values="{";".join(values)}" {timing}/>'
    return f'<g visibility="{values[0]}">{animation}{content}</g>'


def _papers(frame: Frame) -> Iterator[str]:
    """A full block is drawn as paper too, so that its neighbours meet it in any font."""
    for y, (line, colours) in enumerate(zip(frame.rich_lines, frame.rich_colours, strict=True)):
        papers = [
            split_colour(colour or "white")[character != "█"] for character, colour in zip(line, colours, strict=True)
        ]
        for paper, run in groupby(range(len(line)), papers.__getitem__):
            if paper:
                left, *others = run
                size = f'width="{(1 + len(others)) * _CELL_WIDTH}" height="{_CELL_HEIGHT}"'
                yield f'<rect x="{_left(left)}" y="{_MARGIN + y * _CELL_HEIGHT}" {size} fill="{_fill(paper)}"/>'


def _inks(frame: Frame) -> Iterator[str]:
    """Each character is placed by itself, so that the grid holds in any font."""
    for y, (line, colours) in enumerate(zip(frame.rich_lines, frame.rich_colours, strict=True)):
        inks = [split_colour(colour)[0] or "white" for colour in colours]
        for ink, run in groupby((x for x, character in enumerate(line) if character not in " █"), inks.__getitem__):
            columns = list(run)
            places, text = (
                " ".join(str(_left(x)) for x in columns),
                html.escape("".join(line[x] for x in columns), False),
            )
            yield f'<text x="{places}" y="{_MARGIN + y * _CELL_HEIGHT + 14}" fill="{_fill(ink)}">{text}</text>'


def _left(column: int) -> int:
    return _MARGIN + column * _CELL_WIDTH


def _fill(colour: str) -> str:
    return f"#{bytes(rgb_of(colour)).hex()}"
