"""AGE's view for pipes, graders and screen readers. Use it by its name, `text`."""

from __future__ import annotations

from collections.abc import Callable

from age_core import LineView, hookimpl
from age_text_view.view import TextView


@hookimpl
def age_views() -> dict[str, Callable[[], LineView]]:
    return {"text": TextView}
