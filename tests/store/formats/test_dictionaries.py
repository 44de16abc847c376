"""Toolbox and LIFT."""

import pytest

from tests.lists import read, refused, texts

TOOLBOX = """\\_sh v3.0  400  MDF 4.0

\\lx lima
\\ps n
\\ge hand
\\sn 2
\\ge five
\\xv lima ia
\\lx sia
\\de the moon,
  when full
\\se siana
\\gn bulan

\\lx sia
\\ge fire
"""
LIFT = """<?xml version="1.0" encoding="UTF-8"?>
<lift version="0.13">
<entry id="a"><lexical-unit><form lang="x"><text>li<span>ma</span></text></form>
  <form lang="x-fonipa"><text>liːma</text></form></lexical-unit>
  <sense><gloss lang="en"><text>hand</text></gloss><example><form lang="x"><text>no</text></form></example>
  <subsense><gloss lang="en"><text>five</text></gloss></subsense></sense></entry>
<entry id="b"><lexical-unit><form lang="x"><text>sia</text></form></lexical-unit>
  <sense><definition><form lang="en"><text>the moon, when full</text></form></definition></sense></entry>
<entry id="gone" dateDeleted="2020-01-01">
  <lexical-unit><form lang="x"><text>z</text></form></lexical-unit></entry>
<entry id="c"><lexical-unit><form lang="x"><text>sia</text></form></lexical-unit>
  <sense><gloss lang="en"><text>fire</text></gloss></sense></entry>
<entry id="d"><citation><form lang="x"><text>siana</text></form></citation>
  <sense><gloss lang="id"><text>bulan</text></gloss></sense></entry>
</lift>"""


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.db", TOOLBOX), ("a.txt", TOOLBOX.replace("\n", "\r\n").encode("utf-8-sig")), ("a.LIFT", LIFT)],
)
def test_headwords_come_with_their_glosses(file, name, content):
    assert [(entry.written, *entry.glosses) for entry in read(file(name, content)).lexicon.entries] == [
        ("lima", "hand", "five"),
        ("sia", "the moon, when full"),
        ("sia", "fire"),
        ("siana", "bulan"),
    ]


def test_lift_keeps_ids_and_offers_its_writing_systems(file):
    path = file("a.lift", LIFT)
    assert [entry.ids for entry in read(path).lexicon.entries] == [("a",), ("b",), ("c",), ("d",)]
    assert texts(path, column="x-fonipa") == ["liːma"]
    assert "line 3: not valid XML" in refused(file("a.lift", LIFT.replace("</span>", "")))


def test_an_interlinear_text(file):
    found = read(file("a.txt", "\\ref 1\n\\tx lima   ia\n\\ge hand his\n\n\\ref 2\n\\tx ia\n"))
    assert [line[:2] for line in found.lines] == [("1", "lima ia"), ("2", "ia")]
