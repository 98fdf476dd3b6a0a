import hashlib
import os
import subprocess
import sys

import numpy as np
import pytest
from scipy import stats

from gatedloops.models.noise import Noise


def drawn(*shape, seed=0):
    return Noise(np.random.default_rng(seed)).draw(*shape).double().numpy()


def test_it_is_box_and_mullers_transform_of_xoshiro128_plus_plus():
    def rotated(x, k):
        return x << k | x >> 32 - k

    s, words = np.random.default_rng(0).integers(2**32, size=(4, 128), dtype=np.uint32), []
    for _ in range(200):
        words.append(rotated(s[0] + s[3], 7) + s[0])
        shifted = s[1] << 9
        for target, source in [(2, 0), (3, 1), (1, 2), (0, 3)]:
            s[target] ^= s[source]
        s[2] ^= shifted
        s[3] = rotated(s[3], 11)
    first, second = np.array(words[::2]), np.array(words[1::2])
    radius = np.sqrt(-2 * np.log(((first >> 1) + 0.5) / 2**31))
    angle = np.pi / 4 + (second << 2).view(np.int32) * np.pi / 2**33
    signs = [1 - 2.0 * (second >> bit & 1) for bit in (31, 30)]
    expected = np.stack([radius * np.sin(angle) * signs[0], radius * np.cos(angle) * signs[1]], 1)
    np.testing.assert_allclose(drawn(100, 2, 128), expected, rtol=0, atol=3e-5)


def test_values_are_standard_normal_far_into_the_tails():
    values = drawn(2_000_000)
    edges = np.array([-np.inf, *np.linspace(-4, 4, 161), np.inf])
    expected = len(values) * np.diff(stats.norm.cdf(edges))
    assert stats.chisquare(np.histogram(values, edges)[0], expected).pvalue > 0.01
    assert values.var() == pytest.approx(1, abs=0.003)


@pytest.mark.parametrize("power", [1, 2])
def test_values_are_uncorrelated_at_every_lag_and_between_seeds(power):
    a, b = (np.fft.rfft(stats.zscore(drawn(2**19, seed=seed) ** power)) for seed in (0, 1))
    for product in (a * a.conj(), a * b.conj()):
        assert np.abs(np.fft.irfft(product)[1:]).max() < 5.5 * 2 ** (19 / 2)


def test_each_draw_goes_on_from_the_last_and_takes_nothing_more_from_the_stream():
    noise = Noise(rng := np.random.default_rng(0))
    before = rng.bit_generator.state
    assert len(np.unique([noise.draw(3, 5).numpy() for _ in range(4)])) == 60
    assert rng.bit_generator.state == before


def test_a_cpu_without_avx_or_fma_draws_the_same_bits():
    script = (
        "import hashlib, numpy; from gatedloops.models.noise import Noise;"
        "values = Noise(numpy.random.default_rng(0)).draw(100_000).double().numpy();"
        "print(hashlib.sha256(values).hexdigest())"
    )
    environment = {**os.environ, "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    there = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert there.strip() == hashlib.sha256(drawn(100_000)).hexdigest()
