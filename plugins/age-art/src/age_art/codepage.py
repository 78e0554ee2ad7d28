"""Code page 437 as a PC showed it. Python's codec has control characters where the screen had pictures."""

PICTURES = dict(enumerate(" ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼")) | {0x7F: "⌂", 0xA0: " "}
"""A table for `str.translate`. It also turns a no-break space, which a cell cannot hold, into a plain one."""
