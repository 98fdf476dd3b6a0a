import numpy as np
import pandas as pd

from gatedloops.store.tables import read_table, write_table


def test_numbers_and_text_come_back_exactly(tmp_path):
    rng = np.random.default_rng(0)
    numbers = rng.normal(size=900) * 10.0 ** rng.integers(-30, 30, 900)
    table = pd.DataFrame({"x": numbers, "label": ["none", "NA", 'a,"b"'] * 300})
    write_table(table, tmp_path / "table.csv")
    pd.testing.assert_frame_equal(read_table(tmp_path / "table.csv"), table, check_exact=True)
