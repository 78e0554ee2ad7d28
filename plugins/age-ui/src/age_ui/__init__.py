"""Title screens, menus, talk boxes, questions, messages, banners, grids, logs and bars for AGE games."""

from age_ui.grids import Grid
from age_ui.menus import menu
from age_ui.notices import banner, message
from age_ui.panels import Log, bar
from age_ui.questions import question
from age_ui.talking import talk
from age_ui.titles import title

__all__ = ["Grid", "Log", "banner", "bar", "menu", "message", "question", "talk", "title"]
