"""Weighted sums over many items, taken a stretch at a time so that they need little memory."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from .arguments import Array
from .blocks import STRETCH_ROWS, Index, block_indices, stretches
from .checking import inspected
from .kinds import NUMBER


class Weights:
    """Loop over it for each stretch of the items, with their shares. All the shares add up to 1."""

    def __init__(self, weights: ArrayLike | None, count: int) -> None:
        self.given = np.broadcast_to(1.0, count) if weights is None else _checked(weights, count)
        self.largest, self.total = 1.0, count
        if weights is not None:
            self.largest = self.given.max()  # Dividing by this keeps the sum from overflowing.
            self.total = sum((self.given[part] / self.largest).sum() for part in self._parts())

    def __iter__(self) -> Iterator[tuple[slice, Array]]:
        return ((part, self.given[part] / self.largest / self.total) for part in self._parts())

    def sets(self, batch: tuple[int, ...]) -> Iterator[Index]:
        """Where a batch holds many sets of these items: indices that take a few at a time."""
        return block_indices(batch, max(1, STRETCH_ROWS // len(self.given)))

    def _parts(self) -> Iterator[slice]:
        return stretches(self.given.shape)


def _checked(weights: ArrayLike, count: int) -> Array:
    given = inspected("weights", weights, NUMBER)
    if given.shape != (count,):
        raise ValueError(f"weights has shape {given.shape}; expected one for each item, ({count},)")
    if given.min() < 0:
        k = np.argmax(given < 0)
        raise ValueError(f"weights[{k}] is {given[k]}; expected 0 or more")
    if given.max() == 0:
        raise ValueError("weights are all zero; expected at least one above zero")
    return given
