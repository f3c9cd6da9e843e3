"""Going round the table."""

from functools import cache


@cache
def from_left_of(seat: int, players: int) -> tuple[int, ...]:
    """Every seat, clockwise, ending with the one given."""
    return tuple((seat + step) % players for step in range(1, players + 1))
