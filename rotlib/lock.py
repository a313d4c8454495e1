"""Gimbal lock: how near it is, and what it does to the rates of the angles (chapters 4 to 6)."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arguments import Array, as_array
from .axes import about_x, about_y, about_z
from .blocks import STRETCH_ROWS, block_indices
from .checking import checked_tolerance, faults_named
from .driver import Driver
from .elementary import Number, acute_atan2, cos, sin
from .kinds import ANGLE, ANY_MATRIX, EULER
from .sequences import Convention, convention
from .vectors import Matrix, Vector, dot


def angle_from_lock(angles: Vector, seq: Convention) -> Number:
    """The angle between the lines of the first and third axes (chapter 4)."""
    c, s = abs(cos(angles[1])), abs(sin(angles[1]))
    return acute_atan2(s, c) if seq.repeats else acute_atan2(c, s)


def turning_axes(angles: Vector, seq: Convention) -> Matrix:
    """Each column is the world direction about which one angle turns the body (chapter 5)."""
    inward = (0, 1, 2) if seq.moving else (2, 1, 0)
    columns: dict[int, Vector] = {}
    for ring in reversed(inward):
        axis = seq.axes[ring]
        if columns:  # A ring carries the axes of all the rings inside it.
            r = (about_x, about_y, about_z)[axis](angles[ring])
            columns = {
                k: (dot(r[0:3], v), dot(r[3:6], v), dot(r[6:9], v)) for k, v in columns.items()
            }
        columns[ring] = [int(k == axis) for k in range(3)]
    return [columns[ring][row] for row in range(3) for ring in range(3)]


_lock_distance = Driver(angle_from_lock, ANGLE, angles=EULER)
_euler_jacobian = Driver(turning_axes, ANY_MATRIX, angles=EULER)


def lock_distance(angles: ArrayLike, seq: str = "ZYX", degrees: bool = False) -> Any:
    """How far the middle angle is from the nearest gimbal lock, from 0 to π/2 (chapter 4).

    Shape (..., 3) gives (...). Three different axes lock at ±90°. A sequence whose first axis
    repeats locks at 0° and 180°.

    >>> rotlib.lock_distance([[10, 85, 20], [10, -100, 20]], degrees=True)
    array([ 5., 10.])
    """
    return _lock_distance(angles, convention(seq), degrees=degrees)


def is_gimbal_locked(
    angles: ArrayLike, seq: str = "ZYX", tol: float = 1e-9, degrees: bool = False
) -> Any:
    """Whether the angles are within tol of gimbal lock (chapter 4).

    Shape (..., 3) gives (...). tol is in the same unit as the angles.

    >>> rotlib.is_gimbal_locked([[0, 90, 0], [0, 89, 0]], degrees=True)
    array([ True, False])
    """
    # No float is exactly π/2, so the nearest one must count even when tol is 0.
    limit = max(checked_tolerance(tol), 1.5e-14 if degrees else 2.5e-16)
    triples = as_array("angles", angles, EULER)
    if triples.size <= 3 * STRETCH_ROWS or triples.dtype.hasobject:
        return lock_distance(triples, seq, degrees) <= limit
    locked = np.empty(triples.shape[:-1], bool)
    with faults_named("angles", triples, EULER):
        for block in block_indices(locked.shape, STRETCH_ROWS):
            locked[block] = lock_distance(triples[block], seq, degrees) <= limit
    return locked


def euler_jacobian(angles: ArrayLike, seq: str = "ZYX", degrees: bool = False) -> Array:
    """The matrix J that turns the rates of the angles into angular velocity (chapter 5).

    Shape (..., 3) gives (..., 3, 3). Column k is the axis, in world coordinates, about which angle
    k turns the body, so ω = J · rates. For ω in body coordinates use Rᵀ J. At lock J has rank 2.

    >>> float(np.linalg.det(rotlib.euler_jacobian([20, 60, 10], degrees=True)).round(6))
    -0.5
    """
    return _euler_jacobian(angles, convention(seq), degrees=degrees)
