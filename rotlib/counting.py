"""How many different poses a sweep really holds (chapter 6)."""

import math

import numpy as np
from numpy.typing import ArrayLike

from .checking import as_numbers, checked_tolerance
from .conversions import quat_of_matrix
from .driver import Driver
from .kinds import ROTATION, UNIT_QUAT
from .linkage import Linkage

SAME_POSE = 1e-14
"""Rounding can leave two computations of one pose this many radians apart."""

_as_quats = Driver(quat_of_matrix, UNIT_QUAT, matrices=ROTATION)


def count_distinct(matrices: ArrayLike, tol: float = 1e-6, degrees: bool = False) -> int:
    """The number of different rotations among matrices of shape (..., 3, 3) (chapter 6).

    Two rotations are linked when a turn of at most tol (plus 1e-14 rad, for rounding) leads from
    one to the other. The result is the number of groups that these links form, so a chain of
    short steps is one group however far it runs, and the order of the matrices does not matter.
    The time grows about as n log n.

    >>> steps = range(0, 360, 30)
    >>> locked = [[yaw, 90, roll] for yaw in steps for roll in steps]
    >>> rotlib.count_distinct(rotlib.euler_to_matrix(locked, degrees=True))
    12
    """
    angle = checked_tolerance(tol, degrees)
    quats = _as_quats(as_numbers("matrices", matrices, ROTATION)).reshape(-1, 4)
    if len(quats) == 0:
        return 0
    # A turn of θ moves a unit quaternion by θ/2 along the sphere: a chord of 2 sin(θ/4).
    chord = 2 * math.sin((min(angle, math.pi) + SAME_POSE) / 4)
    # Every w is 0 or more. Near w = 0, a half turn, the neighbours of −q count as well.
    half_turns = np.flatnonzero(quats[:, 0] <= chord / 2)
    twins = half_turns, len(quats) + np.arange(len(half_turns))
    return Linkage(np.vstack([quats, -quats[half_turns]]), twins, chord).count()
