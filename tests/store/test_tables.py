import csv

import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from gatedloops.store.joins import Source, Stack, tabulate
from gatedloops.store.tables import read_table, write_table


def test_numbers_and_text_come_back_exactly(tmp_path):
    rng = np.random.default_rng(0)
    numbers = rng.normal(size=900) * 10.0 ** rng.integers(-30, 30, 900)
    table = pd.DataFrame({"x": numbers, "label": ["none", "NA", 'a,"b"'] * 300})
    write_table(table, tmp_path / "table.csv")
    pd.testing.assert_frame_equal(read_table(tmp_path / "table.csv"), table, check_exact=True)


@given(st.text("=+-@'1e.a\t", min_size=1, max_size=5))
def test_text_comes_back_as_it_was_and_is_never_a_formula(tmp_path_factory, text):
    path, table = tmp_path_factory.getbasetemp() / "text.csv", pd.DataFrame({text: [text, "x"]})
    write_table(table, path)
    pd.testing.assert_frame_equal(read_table(path), table)
    for (cell,) in csv.reader(path.read_text().splitlines()):
        assert cell[0] not in "=@\t"
        assert cell[0] not in "+-" or not set(cell[1:]) & set("=@'a\t")


def test_a_label_is_escaped_and_a_negative_number_is_not(tmp_path):
    (tmp_path / "part.csv").write_text("x\n-1e-05\n")
    labels = {"name": "=1+1", "gain": -0.5}
    tabulate(Stack([(Source(tmp_path, 3), labels)], "part", None), tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text() == "name,gain,seed,x\n'=1+1,-0.5,3,-1e-05\n"
    assert read_table(tmp_path / "out.csv").name.tolist() == ["=1+1"]


def test_a_label_that_is_text_only_late_in_a_long_table_is_text_throughout(tmp_path):
    (path := tmp_path / "long.csv").write_text("size,seed\n" + "1,0\n" * 300_000 + "all,0\n")
    assert set(read_table(path)["size"]) == {"1", "all"}
