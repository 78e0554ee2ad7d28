"""The scenes, in the order of the tour."""

from age_game_showcase.scene import Scene
from age_game_showcase.scenes import control, looks, responses, space, spawning, travel

SCENES: tuple[Scene, ...] = tuple(
    each
    for chapter in (looks, travel, control, space, responses, spawning)
    for each in vars(chapter).values()
    if isinstance(each, Scene)
)
