"""The scenes, in the order of the tour."""

from types import ModuleType

from age_game_showcase.scene import Scene
from age_game_showcase.scenes import (
    contact,
    control,
    flourishes,
    hearing,
    inputs,
    looks,
    pictures,
    responses,
    screen,
    space,
    spawning,
    travel,
)


def _scenes_in(*chapters: ModuleType) -> tuple[Scene, ...]:
    return tuple(each for chapter in chapters for each in vars(chapter).values() if isinstance(each, Scene))


SCENES_OF_REVISION_1 = _scenes_in(looks, travel, control, space, responses, spawning)
SCENES_OF_REVISION_2 = SCENES_OF_REVISION_1 + _scenes_in(screen, inputs, contact)
# New scenes go at the end, so that every scene keeps its number.
SCENES = SCENES_OF_REVISION_2 + _scenes_in(pictures, hearing, flourishes)
