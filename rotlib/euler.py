"""From Euler angles to a rotation (chapter 3), and back again (chapter 7)."""

from numpy.typing import ArrayLike

from .arguments import Array
from .conversions import matrix_of_quat
from .driver import Driver
from .elementary import Number, acute_atan2, atan2, cos, cos_sin, pi_like, side, sin, sqrt, where
from .kinds import EULER, ROTATION, UNIT_QUAT
from .sequences import Convention, convention
from .vectors import ROUNDING, Matrix, Quat, Vector


def zyx_matrix(alpha: Number, beta: Number, gamma: Number) -> Matrix:
    """Rz(α) Ry(β) Rx(γ), multiplied out (chapter 3)."""
    (ca, sa), (cg, sg) = cos_sin(alpha), cos_sin(gamma)
    cb, sb = cos(beta), sin(beta)  # This cosine vanishes at lock, so all of its digits count.
    return (ca * cb, ca * sb * sg - sa * cg, ca * sb * cg + sa * sg,
            sa * cb, sa * sb * sg + ca * cg, sa * sb * cg - ca * sg,
            -sb,     cb * sg,                cb * cg)  # fmt: skip


def zyz_matrix(alpha: Number, beta: Number, gamma: Number) -> Matrix:
    """Rz(α) Ry(β) Rz(γ), multiplied out (chapter 3)."""
    (ca, sa), (cb, sb), (cg, sg) = cos_sin(alpha), cos_sin(beta), cos_sin(gamma)
    return (ca * cb * cg - sa * sg, -ca * cb * sg - sa * cg, ca * sb,
            sa * cb * cg + ca * sg, -sa * cb * sg + ca * cg, sa * sb,
            -sb * cg,               sb * sg,                 cb)  # fmt: skip


def matrix_of_euler(angles: Vector, seq: Convention) -> Matrix:
    standard = zyz_matrix if seq.repeats else zyx_matrix
    return seq.from_standard(standard(*seq.signed(angles)))


def quat_of_euler(angles: Vector, seq: Convention) -> Quat:
    """The same products, with a quaternion of half the angle for each turn (chapter 9)."""
    alpha, beta, gamma = seq.signed(angles)
    (ca, sa), (cb, sb), (cg, sg) = cos_sin(alpha / 2), cos_sin(beta / 2), cos_sin(gamma / 2)
    w, x, y, z = ca * cb, -sa * sb, ca * sb, sa * cb  # About z and then y.
    if seq.repeats:
        w, *vector = w * cg - z * sg, x * cg + y * sg, y * cg - x * sg, z * cg + w * sg
    else:
        w, *vector = w * cg - x * sg, x * cg + w * sg, y * cg + z * sg, z * cg - y * sg
    return w, *seq.vector_from_standard(seq.signed(vector))


def euler_of_matrix(r: Matrix, seq: Convention) -> Vector:
    """Read the last angle, undo that turn, and read the first from what is left (chapter 7).

    Near lock the last angle is mostly rounding noise. The first is then measured against that
    same noise, so the pair still gives the right pose and no band of special cases is needed.
    """
    r00, r01, r02, r10, r11, r12, r20, r21, r22 = seq.to_standard(r)
    # The bottom row holds (cos γ, sin γ), times a factor that vanishes at lock.
    cg, sg = seq.signed((-r20, r21)) if seq.repeats else (r22, r21)
    factor = sqrt(cg * cg + sg * sg)
    cg, sg = where(factor < ROUNDING, (1, 0), (cg, sg))
    if seq.repeats:
        beta = atan2(factor, r22)
        ca, sa = r10 * sg + r11 * cg, -(r00 * sg + r01 * cg)
    else:
        beta = acute_atan2(r20 + 0 if seq.backwards else 0 - r20, factor)
        ca, sa = r11 * cg - r12 * sg, r02 * sg - r01 * cg
    sa, sg = seq.signed((sa, sg))
    # Adding 0 turns −0.0 into 0.0, so an exact half turn reads 180° rather than −180°.
    return atan2(sa + 0, ca), beta, atan2(sg + 0, cg)


def other_triple(angles: Vector, seq: Convention) -> Vector:
    """Half a turn on both outer axes, with the middle angle mirrored in the lock (chapter 7)."""
    first, middle, last = angles
    pi = pi_like(middle)
    mirrored = -middle if seq.repeats else side(middle) * pi - middle
    return first + side(-first) * pi, mirrored, last + side(-last) * pi


_euler_to_matrix = Driver(matrix_of_euler, ROTATION, angles=EULER)
_euler_to_quat = Driver(quat_of_euler, UNIT_QUAT, angles=EULER)
_matrix_to_euler = Driver(euler_of_matrix, EULER, matrix=ROTATION)
_quat_to_euler = Driver(lambda q, seq: euler_of_matrix(matrix_of_quat(q), seq), EULER, q=UNIT_QUAT)
_other_euler = Driver(other_triple, EULER, angles=EULER)


def euler_to_matrix(angles: ArrayLike, seq: str = "ZYX", degrees: bool = False) -> Array:
    """The rotation matrix of three Euler angles (chapter 3).

    Shape (..., 3) gives (..., 3, 3). The angles are in the order of the letters of seq. Upper case
    turns about moving axes and lower case about fixed ones. The default is yaw, pitch and roll:
    R = Rz(α) Ry(β) Rx(γ).

    >>> nose = [1, 0, 0]
    >>> rotlib.euler_to_matrix([90, 30, 0], degrees=True) @ nose
    array([ 0.   ,  0.866, -0.5  ])
    """
    return _euler_to_matrix(angles, convention(seq), degrees=degrees)


def euler_to_quat(angles: ArrayLike, seq: str = "ZYX", degrees: bool = False) -> Array:
    """The unit quaternion of three Euler angles (chapter 9).

    Shape (..., 3) gives (..., 4). The result follows the angles smoothly, so w may be negative.

    >>> rotlib.euler_to_quat([90, 0, 90], degrees=True)
    array([0.5, 0.5, 0.5, 0.5])
    """
    return _euler_to_quat(angles, convention(seq), degrees=degrees)


def matrix_to_euler(matrix: ArrayLike, seq: str = "ZYX", degrees: bool = False) -> Array:
    """Euler angles that rebuild the matrix, at any distance from gimbal lock (chapter 7).

    Shape (..., 3, 3) gives (..., 3). The first and third angles lie in [−π, π]. The middle one lies
    in [−π/2, π/2], or in [0, π] when the first axis repeats. Within 1e-15 rad of lock the third
    angle is 0 and the first carries the turn.

    >>> locked = rotlib.euler_to_matrix([70, 90, 30], degrees=True)
    >>> rotlib.matrix_to_euler(locked, degrees=True)
    array([40., 90.,  0.])
    """
    return _matrix_to_euler(matrix, convention(seq), degrees=degrees)


def quat_to_euler(q: ArrayLike, seq: str = "ZYX", degrees: bool = False) -> Array:
    """Euler angles of the rotation q, in the same ranges as `matrix_to_euler` (chapter 9).

    Shape (..., 4) gives (..., 3).

    >>> rotlib.quat_to_euler([0.5, 0.5, 0.5, 0.5], degrees=True)
    array([90.,  0., 90.])
    """
    return _quat_to_euler(q, convention(seq), degrees=degrees)


def other_euler(angles: ArrayLike, seq: str = "ZYX", degrees: bool = False) -> Array:
    """The second triple of angles for the same pose, from the far side of the lock (chapter 7).

    Shape (..., 3) gives (..., 3). Angles in [−π, π] stay in that range.

    >>> rotlib.other_euler([30, 80, -10], degrees=True)
    array([-150.,  100.,  170.])
    """
    return _other_euler(angles, convention(seq), degrees=degrees)
