"""From angular velocity to orientation (chapter 17)."""

import numpy as np
from numpy.typing import ArrayLike

from .arguments import Array
from .blocks import stretches
from .checking import checked, inspected
from .conversions import rotvec_to_quat
from .kinds import NUMBER, UNIT_QUAT, VECTOR
from .quaternions import quat_conjugate, quat_multiply, quat_normalize


def sample_times(times: ArrayLike) -> Array:
    """times as a row of floats that never go back."""
    t = inspected("times", times, NUMBER)
    if t.ndim != 1:
        raise ValueError(f"times has shape {t.shape}; expected one time for each sample, (n,)")
    for part in stretches(t.shape, overlap=1):
        for k in part.start + np.flatnonzero(t[part][1:] < t[part][:-1])[:1]:
            raise ValueError(f"times[{k + 1}] is {t[k + 1]}, after {t[k]}; expected times in order")
    return t


def vector_samples(name: str, vectors: ArrayLike, count: int) -> Array:
    """vectors as (count, 3). A single vector holds for all the times."""
    v = inspected(name, vectors, VECTOR)
    if v.shape not in ((3,), (count, 3)):
        raise ValueError(f"{name} has shape {v.shape}; expected ({count}, 3), a vector a time")
    return np.broadcast_to(v, (count, 3))


def running_product(quats: Array) -> Array:
    """q₀, q₀q₁, q₀q₁q₂, ...

    The product is associative, so we may multiply neighbours in pairs first. That halves the
    problem with one call on whole arrays, and rounding errors grow only with log n.
    """
    products = quats.copy()
    if len(quats) > 1:
        products[1::2] = running_product(quat_multiply(quats[:-1:2], quats[1::2]))
        products[2::2] = quat_multiply(products[1:-1:2], quats[2::2])
    return products


def integrate_angular_velocity(
    times: ArrayLike,
    omega: ArrayLike,
    start: ArrayLike | None = None,
    frame: str = "body",
    degrees: bool = False,
) -> Array:
    """The orientation at each time, from the angular velocity at each time (chapter 17).

    Shapes (n,) and (n, 3) give (n, 4), beginning with start (by default, no turn). omega is in
    radians a second about the "body" axes, as a gyroscope measures it, or the "world" axes.
    Each step turns by the mean of its two samples times its duration: exact for a steady spin,
    and otherwise of second order. Times may be uneven. The signs are continuous.

    >>> quats = rotlib.integrate_angular_velocity([0, 1, 2], [0, 0, 30], degrees=True)
    >>> rotlib.quat_to_euler(quats, degrees=True)[:, 0].round(6).tolist()
    [0.0, 30.0, 60.0]
    """
    if frame not in ("body", "world"):
        raise ValueError(f"frame is {frame!r}; expected 'body' or 'world'")
    t = sample_times(times)
    rates = vector_samples("omega", omega, len(t))
    first = checked("start", (1, 0, 0, 0) if start is None else start, UNIT_QUAT)
    if first.shape != (4,):
        raise ValueError(f"start has shape {first.shape}; expected one quaternion, (4,)")
    quats = np.empty((len(t), 4))
    quats[:1] = first
    for part in stretches(t.shape, overlap=1):
        turns = np.diff(t[part])[:, None] * (rates[part][:-1] + rates[part][1:]) / 2
        steps = np.vstack([quats[part.start], rotvec_to_quat(turns, degrees=degrees)])
        quats[part] = _one_after_another(steps, frame)
    return quats


def _one_after_another(steps: Array, frame: str) -> Array:
    if frame == "body":  # A turn about the body's own axes multiplies on the right,
        return quat_normalize(running_product(steps))
    # and one about the world's on the left. Conjugating reverses the order of a product.
    return quat_normalize(quat_conjugate(running_product(quat_conjugate(steps))))
