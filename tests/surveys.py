"""A project with one relative among its candidate languages."""

from tests.projects import make_project
from tests.solver.planted import plant


def make_survey(folder, strangers=2):
    """The project, whose own known list is no relative, and the candidates' files."""
    relatives = plant(70, cognates=0.9).problem
    others = [plant(70, seed=seed).problem.known for seed in range(1, strangers + 2)]
    project = make_project(folder / "lost.decipher", relatives.lost.by_text, others.pop().by_text)
    files = []
    for name, lexicon in [
        *((f"stranger{n}", each) for n, each in enumerate(others)),
        ("kin", relatives.known),
    ]:
        files.append(folder / f"{name}.txt")
        files[-1].write_text("\n".join(lexicon.by_text), encoding="utf-8")
    return project, files
