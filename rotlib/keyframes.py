"""Plays keyframes back at any times: finds each time's segment and runs its curve (chapter 12)."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import splines
from .arguments import Array, as_array, item_name
from .blocks import block_indices
from .checking import inspected
from .continuity import make_continuous
from .driver import Driver
from .elementary import maximum, minimum, where
from .interpolation import great_arc
from .kinds import ANY_QUAT, NUMBER, VECTOR

# The keys are normalised once, at the start, so these take their quaternions as they come.
_turn = Driver(splines.turn_between, VECTOR, p=ANY_QUAT, q=ANY_QUAT)
_velocity = Driver(splines.key_velocity, VECTOR, arriving=VECTOR, leaving=VECTOR, times=NUMBER)
_squad_handle = Driver(
    splines.squad_handle, ANY_QUAT, key=ANY_QUAT, arriving=VECTOR, leaving=VECTOR
)
_bezier_handle = Driver(
    splines.bezier_handle, ANY_QUAT, key=ANY_QUAT, velocity=VECTOR, times=NUMBER
)
_slerp = Driver(great_arc, ANY_QUAT, p=ANY_QUAT, q=ANY_QUAT, t=NUMBER)
_squad = Driver(splines.squad, ANY_QUAT, **dict.fromkeys("pabq", ANY_QUAT), t=NUMBER)
_bezier = Driver(splines.bezier, ANY_QUAT, **dict.fromkeys("pabq", ANY_QUAT), t=NUMBER)


def _beside_each_key(segments: Array) -> tuple[Array, Array]:
    """The arriving and the leaving segment. At an end key, its one segment stands for both."""
    return np.concatenate([segments[:1], segments]), np.concatenate([segments, segments[-1:]])


def _squad_handles(keys: Array, durations: Array) -> list[Array]:
    handles = _squad_handle(keys, *_beside_each_key(_turn(keys[:-1], keys[1:])))
    return [handles[:-1], handles[1:]]


def _bezier_handles(keys: Array, durations: Array) -> list[Array]:
    arriving, leaving = _beside_each_key(_turn(keys[:-1], keys[1:]))
    velocities = _velocity(arriving, leaving, np.add(*_beside_each_key(durations)))
    return [
        _bezier_handle(keys[:-1], velocities[:-1], durations),
        _bezier_handle(keys[1:], velocities[1:], -durations),
    ]


METHODS: dict[str, tuple[Driver, Callable[[Array, Array], list[Array]]]] = {
    "slerp": (_slerp, lambda keys, durations: []),
    "squad": (_squad, _squad_handles),
    "spline": (_bezier, _bezier_handles),
}
"""Each method's curve, and what gives the handles between its two keys."""


def _as_times(name: str, value: Any) -> Array:
    """Whole numbers stay whole: a float cannot hold a date in nanoseconds."""
    array = as_array(name, value, NUMBER)
    if array.dtype.hasobject:
        return array
    if array.dtype.kind in "iu":
        return array.astype(np.int64, copy=False)
    return inspected(name, array, NUMBER)


def _check_order(times: Array) -> None:
    for k in np.flatnonzero(times[1:] <= times[:-1])[:1]:
        fault = "repeats" if times[k + 1] == times[k] else "is earlier than"
        raise ValueError(
            f"times[{k + 1}] = {times[k + 1]} {fault} times[{k}] = {times[k]}; "
            "expected each key to be later than the one before"
        )


def _check_range(times: Array, queries: Array) -> None:
    first, last = times[0], times[-1]
    # A sum of steps, such as 0.1 + 0.1 + 0.1, may pass the last key by a rounding error.
    is_whole = times.dtype == queries.dtype == np.int64
    slack = 0 if is_whole else 4 * np.spacing(float(max(abs(first), abs(last))))
    if queries.size and first - slack <= queries.min() and queries.max() <= last + slack:
        return
    for index in np.argwhere((queries < first - slack) | (queries > last + slack))[:1]:
        raise ValueError(
            f"{item_name('new_times', index)} = {queries[tuple(index)]} lies outside the keys; "
            f"expected a time from {first} to {last}"
        )


def _segments_at(queries: Array, times: Array, columns: list[Array]) -> list[Array]:
    """From each column, which has a row for each segment, the row in force at each query."""
    if not (queries.dtype.hasobject or times.dtype.hasobject):
        segments = np.searchsorted(times[1:-1], queries, side="right")
        return [column.take(segments, axis=0) for column in columns]

    def rows_of(column: Array) -> Array:
        # A figure's control cannot index an array, so each key is asked in turn.
        rows, flat = [], column.reshape(len(column), -1).tolist()
        for query in queries.tolist():
            row = tuple(flat[0])
            for start, later in zip(times[1:-1].tolist(), flat[1:], strict=True):
                row = where(query >= start, tuple(later), row)
            rows.append(row)
        return np.array(rows, dtype=object).reshape(queries.shape + column.shape[1:])

    return [rows_of(column) for column in columns]


_clamp = Driver(lambda t: minimum(maximum(t, 0.0), 1.0), NUMBER, new_times=NUMBER)


def resample(
    times: ArrayLike, quats: ArrayLike, new_times: ArrayLike, method: str = "slerp"
) -> Array:
    """The orientations at new_times, on a curve through the keys quats at times (chapter 12).

    Shapes (n,), (n, ..., 4) and (m,) give (m, ..., 4); new_times may have any shape. Each step
    takes the short way, so keep keys under 180° apart. The angular velocity jumps at the keys with
    "slerp", is continuous with "squad" only if the times are even, and is continuous at any times
    with "spline". Two keys give slerp in every method. The signs of the result are continuous.

    times must increase and new_times must lie within them. A figure's controls cannot be checked:
    give key times ranges that do not meet. A control that leaves the keys holds the end pose.

    >>> keys = rotlib.euler_to_quat([[0, 0, 0], [90, 0, 0], [120, 0, 0]], degrees=True)
    >>> rotlib.quat_to_euler(rotlib.resample([0, 1, 3], keys, [0.5, 2]), degrees=True)[:, 0]
    array([ 45., 105.])
    """
    if not isinstance(method, str) or method not in METHODS:
        raise ValueError(f"method is {method!r}; expected one of {', '.join(map(repr, METHODS))}")
    times, queries = _as_times("times", times), _as_times("new_times", new_times)
    keys = make_continuous(quats)
    if times.shape != keys.shape[:1] or not len(keys):
        raise ValueError(
            f"times has shape {times.shape} and quats has shape {keys.shape}; "
            "expected (n,) and (n, ..., 4): a time for each key, and at least one key"
        )
    if not times.dtype.hasobject:
        _check_order(times)
        if not queries.dtype.hasobject:
            _check_range(times, queries)
    if len(keys) == 1:
        return np.broadcast_to(keys[0], queries.shape + keys.shape[1:]).copy()

    curve, handles = METHODS[method]
    over_joints = (-1,) + (1,) * (keys.ndim - 2)
    starts, durations = times[:-1].reshape(over_joints), np.diff(times).reshape(over_joints)
    columns = [starts, durations, keys[:-1], *handles(keys, durations), keys[1:]]
    flat = queries.ravel()
    out = np.empty(flat.shape + keys.shape[1:], np.result_type(keys, times, queries))
    for block in block_indices(flat.shape):
        start, duration, *points = _segments_at(flat[block], times, columns)
        out[block] = curve(*points, _clamp((flat[block].reshape(over_joints) - start) / duration))
    return out.reshape(queries.shape + keys.shape[1:])
