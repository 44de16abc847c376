from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs" / "architecture.md"


def test_the_manual_s_example_reads_katakana(capsys):
    example = MANUAL.read_text("utf-8").split("```python\n")[1].split("```")[0]
    exec(example, {})
    alphabet, pairs = capsys.readouterr().out.splitlines()
    assert "'ン': 'n'" in alphabet
    assert "('カメラ', 'camera')" in pairs
