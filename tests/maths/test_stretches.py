"""Functions of a whole batch work a stretch at a time: no seam shows, and memory stays bounded."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose

import rotlib
from rotlib import blocks, lock, weights

pytestmark = pytest.mark.filterwarnings("error")


def calls(count, joints=()):
    rng = np.random.default_rng(0)
    times, shares = np.arange(count) / 100, rng.random(count)
    quats, points = rng.normal(size=(count, *joints, 4)) + 1, rng.normal(size=(*joints, count, 3))
    moved, rates = points[..., ::-1] * [1, 1, -1] + rng.random(points.shape), rng.random((count, 3))
    angles = rng.uniform(-180, 180, (count, *joints, 3))
    angles[rng.random((count, *joints)) < 0.3, 1] = 90
    keys = rotlib.random_quats(3, rng)
    return {
        "random_quats": lambda: rotlib.random_quats(count, 0),
        "is_gimbal_locked": lambda: rotlib.is_gimbal_locked(angles, degrees=True),
        "unwrap_euler": lambda: rotlib.unwrap_euler(angles, degrees=True),
        "make_continuous": lambda: rotlib.make_continuous(quats),
        "resample": lambda: rotlib.resample([0, 1, count], keys, times, "spline"),
        "mean": lambda: rotlib.mean_rotation(quats),
        "weighted mean": lambda: rotlib.mean_rotation(quats, shares),
        "fit": lambda: rotlib.fit_rotation(points, moved),
        "centred fit": lambda: rotlib.fit_rotation(points, moved, shares, centre=True),
        "body rates": lambda: rotlib.integrate_angular_velocity(times, rates, keys[0]),
        "world rates": lambda: rotlib.integrate_angular_velocity(times, rates, keys[0], "world"),
    }


def shorten_stretches(monkeypatch, rows):
    for module in blocks, lock, weights:
        monkeypatch.setattr(module, "STRETCH_ROWS", rows)


@pytest.mark.parametrize("joints", [(), (2, 2)])
@pytest.mark.parametrize("name", calls(3))
def test_where_the_stretches_end_makes_no_difference(name, joints, monkeypatch):
    call = calls(50, joints)[name]
    in_one_piece = call()
    for rows in 1, 7, 49, 50, 160:
        shorten_stretches(monkeypatch, rows)
        assert_allclose(call(), in_one_piece, rtol=1e-14, atol=1e-14, strict=True)


@pytest.mark.parametrize("name", calls(3))
def test_extra_memory_does_not_grow_with_the_batch(name, monkeypatch):
    monkeypatch.setenv("ROTLIB_THREADS", "1")

    def extra_bytes(count):
        call = calls(count)[name]
        call()  # Scratch memory is made once and kept.
        tracemalloc.start()
        result = call()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak - result.nbytes

    few, many = 3 * blocks.STRETCH_ROWS, 7 * blocks.STRETCH_ROWS
    assert extra_bytes(many) - extra_bytes(few) < (many - few) / 2


def test_a_bad_item_is_named_by_its_place_in_the_whole_batch(monkeypatch):
    shorten_stretches(monkeypatch, 4)
    quats, angles, times = np.ones((20, 2, 4)), np.ones((20, 3)), np.arange(20.0)
    quats[13, 1], angles[13], times[13] = 0, np.nan, 0
    with pytest.raises(ValueError, match=r"^quats\[13, 1\] is zero"):
        rotlib.mean_rotation(quats)
    with pytest.raises(ValueError, match=r"^angles\[13\] contains NaN"):
        rotlib.is_gimbal_locked(angles)
    with pytest.raises(ValueError, match=r"^times\[13\] is 0.0, after 12.0"):
        rotlib.integrate_angular_velocity(times, [0, 0, 1])
