"""Free a game that is no longer wanted, such as the one that an undo has replaced, without overflowing the stack.

Python frees a linked list by recursion. In a browser it cannot see how deep the real stack is, so a few thousand nodes
are the end of it. So the collector is told to keep what it finds, and that is freed from time to time in another way.
"""

import gc

_MOST_OBJECTS_KEPT = 100_000


def keep_garbage() -> None:
    gc.set_debug(gc.DEBUG_SAVEALL)


def free_garbage() -> None:
    """The collector empties objects in turn. One list holds them all and comes last, so none takes another along."""
    if len(gc.garbage) > _MOST_OBJECTS_KEPT:
        # What was kept may be all that refers to a game that has been dropped since, so look for all of it afresh.
        _let_go()
        gc.collect()
        # Python promises no order between generations, but each freeze puts what is new at the end of a single one.
        gc.freeze()
        _let_go()
        gc.freeze()
        gc.unfreeze()
        gc.set_debug(0)
        gc.collect()
        keep_garbage()


def _let_go() -> None:
    """Move what was kept to a list that refers to itself, which only the collector can free."""
    holder: list[object] = [*gc.garbage]
    holder.append(holder)
    gc.garbage.clear()
