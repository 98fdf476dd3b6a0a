from itertools import combinations

import numpy as np
import pytest
from matplotlib.colors import to_rgb

from gatedloops.plotting.style import COLOURS, MINOR, RAMP, RESERVED, VERDICTS

# Machado, Oliveira and Fernandes 2009, at full severity, on linear RGB.
EYES = {
    "usual": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
}
# Ottosson's Oklab, times 100. A difference of about 2 is just noticeable.
CONES = [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]]
OKLAB = [[21.05, 79.36, -0.41], [197.80, -242.86, 45.06], [2.59, 78.28, -80.87]]


def named(*names):
    return [COLOURS[name] for name in names]


TOGETHER = {
    "couplings": [*named("multiplicative", "additive", "vanilla"), *MINOR],
    "published": named("multiplicative", "additive", "vanilla", "published"),
    "spiking": named("ping", "coba", "E", "I", "published"),
    "suppressions": [*named("loop"), *MINOR],
    "verdicts": [colour for name, colour in VERDICTS.items() if name != "withheld"],
    "ramp": RAMP,
}


def seen(colour, eyes):
    rgb = np.array(to_rgb(colour))
    linear = np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)
    return OKLAB @ np.cbrt(CONES @ np.clip(EYES[eyes] @ linear, 0, 1))


def closest(colours, eyes):
    pairs = combinations(colours, 2)
    return min((np.linalg.norm(seen(a, eyes) - seen(b, eyes)), a, b) for a, b in pairs)


def test_no_colour_can_be_mistaken_for_a_reserved_one():
    assert closest([*RESERVED.values(), *MINOR], "usual") > (11,)


def test_a_reserved_colour_has_no_second_meaning():
    borrowed = {k for k, v in COLOURS.items() if v in RESERVED.values() and k not in RESERVED}
    assert borrowed == {"coupled", "self_gated", "λ 0.5, η 0.5", "uncoupled", "ungated", "loop"}
    assert set(COLOURS.values()) <= {*RESERVED.values(), *MINOR, *RAMP}


@pytest.mark.parametrize("eyes", ["protanopia", "deuteranopia"])
@pytest.mark.parametrize("group", TOGETHER)
def test_colours_that_share_a_panel_stay_apart_for_colour_blind_readers(group, eyes):
    assert closest(TOGETHER[group], eyes) > (9,)


@pytest.mark.parametrize("eyes", ["protanopia", "deuteranopia"])
def test_the_simulation_confuses_red_with_green(eyes):
    pair = ["#C8553D", "#5A8A3C"]
    assert closest(pair, eyes)[0] < 9 < 18 < closest(pair, "usual")[0]
