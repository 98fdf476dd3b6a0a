"""A new study is one folder and one settings file."""

import textwrap

from pypdf import PdfReader

from gatedloops.pipeline import config
from tests.project_copy import Project, copy_sources

STUDY = "workflow/gatedloops/studies/toy"
FILES = {
    "config/studies/toy.yaml": "{paper: {seeds: 6, first_seed: 0, throws: 4000}, laptop: {}}",
    f"{STUDY}/__init__.py": "",
    f"{STUDY}/figures/__init__.py": "",
    f"{STUDY}/settings.py": """
        from gatedloops.studies.design import Run, Study, Table

        class Toy(Study):
            throws: int

            def tables(self, device):
                function = "gatedloops.studies.toy.evaluate:throw"
                runs = [Run(function, {"throws": self.throws}, s, 1) for s in self.seed_list]
                return {"runs": Table("mean", runs)}

        STUDY = Toy
    """,
    f"{STUDY}/evaluate.py": """
        import pandas as pd
        from gatedloops.randomness import stream

        def throw(run, throws: int):
            pips = stream(run.seed, "die").integers(1, 7, throws)
            return {"mean": pd.DataFrame({"pips": [pips.mean()]})}
    """,
    f"{STUDY}/claims.yaml": """
        - figure: dice
          claims:
            - {name: fair, statement: A die is fair, published: 3.5, margin: 0.1,
               evidence: {table: toy/runs, measure: pips}}
    """,
    f"{STUDY}/figures/dice.py": """
        from gatedloops.plotting.panel import Panel

        TABLES = ("toy/runs",)
        LAYOUT = "a"
        ROW_INCHES = (2,)

        def panels(tables):
            runs = tables["toy/runs"]
            return {"a": Panel("Pips by seed", lambda ax, data: ax.plot(data.pips), runs)}
    """,
    f"{STUDY}/results.typ": """
        #import "/values.typ": *
        == Dice
        Six dice were thrown, and gave #finding("fair").
    """,
}


def test_a_toy_study_is_run_judged_drawn_and_written_up(tmp_path, cache):
    copy_sources(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(textwrap.dedent(text))
    others = {
        name: {"figure": "dice"} for name in config.load().general.claims
    }  # one job judges all
    project = Project(
        tmp_path, {"skip": config.study_names(), "claims": others}, GATEDLOOPS_CACHE=str(cache)
    )
    assert {"evaluate_toy", "draw_dice", "typeset_manuscript"} <= set(project.run())
    fair = project.table("claims").set_index("claim").loc["fair"]
    assert (fair.verdict, fair.protocol) == ("replicated", "published")
    pages = PdfReader(tmp_path / "manuscript/manuscript.pdf").pages
    words = " ".join(" ".join(page.extract_text() for page in pages).split())
    assert all(text in words for text in ("Six dice were thrown", "A die is fair", "Pips by seed"))
