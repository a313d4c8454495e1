"""Random rotations, and the rotation that best fits some data (chapters 13 and 18)."""

import numbers
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import polar
from .arguments import Array, common_shape
from .blocks import Index, for_each_block, stretches
from .checking import as_numbers, checked, faults_named, inspected
from .kinds import ANY_MATRIX, UNIT_QUAT, VECTOR
from .quaternions import quat_normalize
from .weights import Weights


def random_quats(n: int, rng: Any = None) -> Array:
    """n unit quaternions, of shape (n, 4), that favour no orientation (chapter 18).

    rng is a NumPy generator or a seed. Four normal numbers point in no special direction.

    >>> quats = rotlib.random_quats(10_000, rng=0)
    >>> share = np.mean(rotlib.angle_between(quats, [1, 0, 0, 0], degrees=True) > 90)
    >>> print(f"{share:.1f} of them turn by more than 90°")
    0.8 of them turn by more than 90°
    """
    if not isinstance(n, numbers.Integral) or n < 0:
        raise ValueError(f"n is {n!r}; expected a whole number, 0 or more")
    quats = np.random.default_rng(rng).standard_normal((n, 4))
    for part in stretches(quats.shape[:1]):
        quats[part] = quat_normalize(quats[part])
    return quats


def mean_rotation(quats: ArrayLike, weights: ArrayLike | None = None) -> Array:
    """The mean of rotations along the first axis, as a quaternion with w ≥ 0 (chapter 18).

    Shapes (n, ..., 4) and (n,) give (..., 4). The mean m makes Σ weight · (m·q)² greatest, so the
    signs of the quaternions do not matter. Equally, its matrix is the nearest to all of theirs.
    When several rotations tie, as for two that are 180° apart, it is one of them.

    >>> headings = rotlib.euler_to_quat([[170, 0, 0], [-150, 0, 0]], degrees=True)
    >>> rotlib.quat_to_euler(rotlib.mean_rotation(headings), degrees=True)[:1]
    array([-170.])
    """
    q = as_numbers("quats", quats, UNIT_QUAT)
    if q.ndim < 2 or not len(q):
        raise ValueError(f"quats has shape {q.shape}; expected (n, ..., 4), with n at least 1")
    weighing, sets, means = Weights(weights, len(q)), np.moveaxis(q, 0, -2), np.empty(q.shape[1:])
    with faults_named("quats", q, UNIT_QUAT):
        for some in weighing.sets(q.shape[1:-1]):
            means[some] = _main_direction(sets[some], weighing)
    return means


def _main_direction(quats: Array, weights: Weights) -> Array:
    pieces = ((quat_normalize(quats[..., part, :]), shares) for part, shares in weights)
    scatter = sum(q.mT * shares @ q for q, shares in pieces)  # Σ weight · q qᵀ
    main = np.linalg.eigh(scatter).eigenvectors[..., -1]
    return np.where(main[..., :1] < 0, -main, main) + 0


def _power_to_one(arrays: Array) -> Array:
    """For each array in the last two axes, the power of two that brings its entries below 1."""
    high, low = arrays.max(axis=(-2, -1), keepdims=True), arrays.min(axis=(-2, -1), keepdims=True)
    return -np.frexp(np.maximum(high, -low))[1]


def nearest_rotation(matrix: ArrayLike) -> Array:
    """The rotation matrix with the least sum of squared differences from matrix (chapter 13).

    Shape (..., 3, 3) gives the same. Any scale will do, and a reflection gives a rotation too.
    When several are equally near, as for a pure mirror or a matrix of rank 1, it is one of them.

    >>> rotlib.nearest_rotation([[2, 1, 0], [0, 2, 0], [0, 0, 2]]) + 0
    array([[ 0.9701,  0.2425,  0.    ],
           [-0.2425,  0.9701,  0.    ],
           [ 0.    ,  0.    ,  1.    ]])
    """
    matrices = checked("matrix", matrix, ANY_MATRIX)

    def repair(block: Index) -> None:
        some = matrices[block]
        some[...] = polar.nearest(np.ldexp(some, _power_to_one(some)))

    for_each_block(matrices.shape[:-2], repair)
    return matrices


def fit_rotation(
    source: ArrayLike, target: ArrayLike, weights: ArrayLike | None = None, centre: bool = False
) -> Array:
    """The rotation matrix R that makes Σ weight · |R source − target|² least (chapter 18).

    Shapes (..., n, 3), (..., n, 3) and (n,) give (..., 3, 3). This is Kabsch's method. It turns
    about the origin and does not centre the points: for a body that has also moved, pass
    centre=True, which first subtracts each set's weighted mean. Points along one line leave the
    turn about that line open, and R is then one of the rotations that fit equally well.

    >>> r = rotlib.fit_rotation([[1, 0, 0], [0, 1, 0]], [[0, 1, 0], [-1, 0, 0]])
    >>> rotlib.matrix_to_euler(r, degrees=True)[:1]
    array([90.])
    """
    a = np.atleast_2d(inspected("source", source, VECTOR))
    b = np.atleast_2d(inspected("target", target, VECTOR))
    count = a.shape[-2]
    if count != b.shape[-2] or not count:
        raise ValueError(
            f"source has {count} points and target has {b.shape[-2]}; "
            "expected the same number, at least 1"
        )
    batch = common_shape({"source": a.shape[:-2], "target": b.shape[:-2]})
    a, b = np.broadcast_arrays(a, b)
    weighing, fits = Weights(weights, count), np.empty((*batch, 3, 3))
    for some in weighing.sets(batch):
        fits[some] = _kabsch(a[some], b[some], weighing, centre)
    return fits


def _kabsch(source: Array, target: Array, weights: Weights, centre: bool) -> Array:
    """The rotation nearest to Σ weight · target sourceᵀ."""
    sources, targets = _pieces(source, weights, centre), _pieces(target, weights, centre)
    pieces = zip(sources, targets, weights, strict=True)
    return nearest_rotation(sum(b.mT * shares @ a for a, b, (_, shares) in pieces))


def _pieces(points: Array, weights: Weights, centre: bool) -> Iterator[Array]:
    """Each stretch of the points, scaled so that no product overflows, and perhaps centred."""
    power = _power_to_one(points)

    def scaled(part: slice) -> Array:
        return np.ldexp(points[..., part, :], power)

    middle = sum(shares[None] @ scaled(part) for part, shares in weights) if centre else 0
    return (scaled(part) - middle for part, _ in weights)
