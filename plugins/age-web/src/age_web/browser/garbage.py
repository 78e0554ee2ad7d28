"""Free a game that is no longer wanted, such as the one that an undo has replaced, without overflowing the stack.

Python frees a linked list by recursion. In a browser it cannot see how deep the real stack is, so a few thousand nodes
are the end of it. So the collector is told to keep what it finds, and that is freed from time to time in another way.
"""

import gc

_MOST_OBJECTS_KEPT = 100_000


def keep_garbage() -> None:
    gc.set_debug(gc.DEBUG_SAVEALL)


def free_garbage() -> None:
    """The collector empties objects, oldest first. A new list holds them all till last, so none takes another along."""
    if len(gc.garbage) > _MOST_OBJECTS_KEPT:
        gc.collect()
        holder: list[object] = [*gc.garbage]
        holder.append(holder)
        gc.garbage.clear()
        gc.set_debug(0)
        del holder
        gc.collect()
        keep_garbage()
