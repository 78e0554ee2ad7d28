"""A cell's place as one integer, so that a step is one addition and a look-up hashes no tuple."""

# Wider than anything can travel in the longest run, so rows never alias. Its low bits are irregular,
# so neighbouring rows do not crowd the same slots of a dict.
ROW = 100_000_000_000 + 40_503


def cell_key(x: int, y: int) -> int:
    return y * ROW + x
