"""Settings as people type and save them."""

import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from snakemake.settings.types import ConfigSettings, ResourceSettings

from gatedloops.errors import InputError
from gatedloops.pipeline.invocation import changes_of, typed_changes
from gatedloops.yaml_files import parse


@pytest.fixture
def invoke(tmp_path, monkeypatch):
    """Returns the changes that the command gets, after checking that its jobs get the same."""
    monkeypatch.chdir(tmp_path)

    def changes(*typed, files=(), kept=()):
        monkeypatch.setattr(sys, "argv", ["snakemake", *typed])
        given = ConfigSettings(configfiles=list(map(Path, files)), config_args=list(kept))
        main = SimpleNamespace(config_settings=given, resource_settings=ResourceSettings())
        found = changes_of(SimpleNamespace(is_main_process=True, **vars(main)))
        assert given.config_args == []
        passed = ConfigSettings(configfiles=given.configfiles).overwrite_config
        assert changes_of(SimpleNamespace(is_main_process=False, config=passed)) == found
        return found

    return changes


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *[("1.5", 1.5), ("-3", -3), ("1_000", 1000), (".5", 0.5), ("2.", 2.0)],
        *[("5e-4", 5e-4), ("1E3", 1000.0), ("1.5e3", 1500.0), ("-.inf", float("-inf"))],
        *[("true", True), ("False", False), ("on", True), ("no", False)],
        *[("null", None), ("None", None), ("~", None), ("", None)],
        *[("'on'", "on"), ('"1.10"', "1.10"), ("'null'", "null"), ("'5e-4'", "5e-4")],
        *[("010", "010"), ("24:00:00", "24:00:00"), ("2025-07-11", "2025-07-11"), ("µs", "µs")],
        ("[1, '1', 1e0, [no]]", [1, "1", 1.0, [False]]),
        ("{on: 1, 1.10: $HOME}", {"on": 1, "1.10": "$HOME"}),
    ],
)
def test_a_value_means_the_same_in_a_file_and_on_the_command_line(invoke, text, value):
    Path("mine.yaml").write_text(f"top: {text}\nclaims:\n  where:\n    x: {text}\n", "utf-8")
    entries = [f"top={text}", f"claims={{where: {{x: {text} }}}}"]
    expected = repr({"top": value, "claims": {"where": {"x": value}}})
    assert repr(invoke("--config", *entries, kept=entries)) == expected
    assert repr(invoke("--configfile", "mine.yaml", files=["mine.yaml"])) == expected


@given(st.floats(allow_nan=False, allow_infinity=False) | st.integers())
def test_a_number_that_python_prints_is_read_back(number):
    assert repr(parse(repr(number), "")) == repr(number)


def test_every_config_applies_in_order_over_the_files(invoke):
    Path("a.yaml").write_bytes(b"\xef\xbb\xbfping: {seeds: 1, first_seed: 2}\r\nskip: imdb\r\n")
    typed = ["--config", "ping={seeds: 3}", "scale=paper", "-n", "-C", "ping={scale: laptop}"]
    assert invoke(*typed, files=["a.yaml"], kept=typed[-1:]) == {
        "ping": {"seeds": 3, "first_seed": 2, "scale": "laptop"},
        "skip": "imdb",
        "scale": "paper",
    }


def test_a_profiles_settings_apply(invoke):
    assert invoke(kept=["slurm={'account': None}"]) == {"slurm": {"account": None}}


def aliases(template):
    lines = [f"a{k + 1}: &a{k + 1} {template.replace('@', f'*a{k}')}" for k in range(40)]
    return "\n".join(["a0: &a0 {x: " + "y" * 100 + "}", *lines]).encode()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"# in \xb5s\nscale: paper", " must be saved as UTF-8"),
        ("scale: paper".encode("utf-16"), " must be saved as UTF-8"),
        ("scale: paper".encode("utf-16-le"), " is not valid YAML: unacceptable character"),
        (b"ping:\n\tseeds: 2", ", line 2: YAML takes spaces, not tabs"),
        (b"scale:\tpaper", ", line 1: YAML takes spaces, not tabs"),
        (b"# scale: paper", " holds no settings"),
        (b"- scale: paper", " holds a list"),
        (b"scale=paper", " holds a list or a lone value"),
        (b"ping: {seeds: 2\n", ", line 2: .* expected ','"),
        (b"ping:\n  seeds: 2\nping:\n  scale: paper", ", line 3: ping is given twice"),
        (b"couplings:\n- {gain: 1, gain: 2}", ", line 2: gain is given twice"),
        (b"scale: paper\n---\nskip: imdb", ", line 2: expected a single document"),
        (b"skip: !!python/name:os.system", ", line 1: settings cannot hold"),
        (b"ping: &a {base: *a}", " is nested more than 32 deep"),
        pytest.param(b"a: " + b"{a: " * 2000, " is nested more than 32 deep", id="deep"),
        pytest.param(aliases("[@, @]"), " is (larger|nested)", id="lists"),
        pytest.param(aliases("{<<: [@, @]}"), " is (larger|nested)", id="merges"),
        pytest.param(
            b"a: &a " + b"y" * 2000 + b"\nb: [" + b"*a," * 600 + b"]", " is larger", id="text"
        ),
        pytest.param(b"#" * 1_000_001, " is larger than 1,000,000 bytes", id="huge"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_in_one_line(tmp_path, content, message):
    (path := tmp_path / "mine.yaml").write_bytes(content)
    with pytest.raises(InputError, match=f"mine.yaml{message}") as refusal:
        typed_changes(["ping", "--configfile", str(path), "--cores", "1"])
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--configfile none.yaml", "there is no settings file none.yaml$"),
        ("--configfile figures/none.pdf", "Targets go before"),
        ("--config scale=paper ping", "expected key=value. Targets go before"),
        ("--config ping.seeds=2", "expected a key, as in"),
        ("--config ping={seeds", "--config ping, line 1"),
        ("--configfile a.yaml -n --configfiles b.yaml", "--configfile is given twice"),
    ],
)
def test_a_mistyped_command_is_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        typed_changes(arguments.split())
