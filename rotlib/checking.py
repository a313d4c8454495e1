"""Checks for functions that work on a whole batch, such as a mean, and so are not formulas."""

import functools
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from .abstract import all_known
from .arguments import Array, as_array, refuse_first_unfit
from .driver import Driver
from .kinds import ANGLE, Kind


def checked(name: str, value: Any, kind: Kind, degrees: bool = False) -> Array:
    """value as a new float64 array that has passed its kind's test, normalised and in radians."""
    return np.asarray(_checker(name, kind)(as_numbers(name, value, kind), degrees=degrees))


def inspected(name: str, value: Any, kind: Kind) -> Array:
    """value as a float64 array that has passed its kind's test. It may be the caller's own."""
    array = as_numbers(name, value, kind).astype(np.float64, copy=False)
    refuse_first_unfit(name, array, kind)
    return array


@contextmanager
def faults_named(name: str, array: Array, kind: Kind) -> Iterator[None]:
    """For work on pieces of an array: a bad item is named by its place in the whole."""
    try:
        yield
    except ValueError:
        refuse_first_unfit(name, array, kind)
        raise


def as_numbers(name: str, value: Any, kind: Kind) -> Array:
    """value as an array of the right shape, whose numbers are known but not yet tested."""
    array = as_array(name, value, kind)
    if array.dtype.hasobject:
        if not all_known(array.flat):
            raise ValueError(
                f"{name} holds symbols or a figure's controls, but this function needs numbers. "
                "In a figure, compute it beforehand and play it back as a Track"
            )
        array = array.astype(np.float64)
    return array


@functools.lru_cache
def _checker(name: str, kind: Kind) -> Driver:
    return Driver(lambda item: item, Kind(kind.shape, kind.meaning), **{name: kind})


def checked_tolerance(tol: float, degrees: bool = False) -> float:
    """tol as one angle in radians, 0 or more."""
    angle = checked("tol", tol, ANGLE, degrees)
    if angle.ndim or angle < 0:
        raise ValueError(f"tol is {tol!r}; expected one angle, 0 or more")
    return float(angle)
