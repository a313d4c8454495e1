"""From one orientation to another (chapter 11)."""

from numpy.typing import ArrayLike

from .arguments import Array
from .driver import Driver
from .elementary import Number, atan2, cos_sin, divide
from .kinds import FRACTION, UNIT_QUAT
from .quaternions import nearer_sign
from .vectors import Quat, add, dot, length, normalize, scale, subtract


def great_arc(p: Quat, q: Quat, t: Number) -> Quat:
    """Walk a fraction t of the circle from p to q, at constant speed (chapter 11)."""
    cosine = dot(p, q)
    across = subtract(q, scale(cosine, p))  # The part of q at right angles to p.
    sine = length(across)
    along, aside = cos_sin(t * atan2(sine, cosine))
    return add(scale(along, p), scale(divide(aside, sine, limit=t), across))


def short_arc(p: Quat, q: Quat, t: Number) -> Quat:
    return great_arc(p, nearer_sign(p, q), t)


def short_chord(p: Quat, q: Quat, t: Number) -> Quat:
    """Walk the straight line instead, and push the point out to the sphere (chapter 11)."""
    return normalize(add(p, scale(t, subtract(nearer_sign(p, q), p))))


_slerp = Driver(short_arc, UNIT_QUAT, p=UNIT_QUAT, q=UNIT_QUAT, t=FRACTION)
_nlerp = Driver(short_chord, UNIT_QUAT, p=UNIT_QUAT, q=UNIT_QUAT, t=FRACTION)


def slerp(p: ArrayLike, q: ArrayLike, t: ArrayLike) -> Array:
    """The orientation a fraction t of the way from p to q, at constant speed (chapter 11).

    Shapes (..., 4), (..., 4) and (...) give (..., 4). It takes the short way round, so t = 1 gives
    whichever of q and −q is nearer to p. A t outside [0, 1] carries on along the same turn.

    >>> q = rotlib.rotvec_to_quat([0, 0, 120], degrees=True)
    >>> rotlib.quat_to_rotvec(rotlib.slerp([1, 0, 0, 0], q, 0.25), degrees=True)
    array([ 0.,  0., 30.])
    """
    return _slerp(p, q, t)


def nlerp(p: ArrayLike, q: ArrayLike, t: ArrayLike) -> Array:
    """A normalised straight blend: the path of `slerp`, but faster in the middle (chapter 11).

    Shapes (..., 4), (..., 4) and (...) give (..., 4). It takes the short way round.

    >>> q = rotlib.rotvec_to_quat([0, 0, 120], degrees=True)
    >>> rotlib.quat_to_rotvec(rotlib.nlerp([1, 0, 0, 0], q, 0.25), degrees=True)
    array([ 0.    ,  0.    , 27.7958])
    """
    return _nlerp(p, q, t)
