"""A property for a name that a program may already use for something of its own."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    overridable = property
else:

    class overridable:  # noqa: N801 - it is used as `property` is
        """A property that gives way to a plain attribute of the same name."""

        def __init__(self, getter: Callable[[Any], Any]) -> None:
            self._getter = getter
            self.__doc__ = getter.__doc__

        def __get__(self, instance: object, owner: type | None = None) -> Any:
            return self if instance is None else self._getter(instance)
