"""`new`, `add`, `split` and `adopt`, on real project files."""

from pathlib import Path

import pytest

from decipher_tui.workbench import projects
from decipher_tui.workbench.words import importing
from solver import Settings, Solution
from solver.solving import solve
from store.formats.source import Source
from store.gold import gold_mappings, gold_pairs
from tests.projects import CIPHER, invoke, output, random_words, refusal, save_run
from tests.workbooks import write_xlsx


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def file(name, *lines):
    Path(name).write_text("\n".join(lines) + "\n", "utf-8")
    return name


def new(lost, *options, known=("kono", "pato"), project="p"):
    return output("new", project, "--lost", file("l.txt", *lost), "--known", file("k.txt", *known), *options)


def signs(side="lost"):
    rows = [line.split("\t") for line in output("export", "p", "words").splitlines()]
    return {row[1]: row[2] for row in rows if row[0] == side}


def stored(read):
    with projects.open_project(Path("p")) as bench:
        return read(bench)


def test_new_sees_hyphenated_syllables_and_says_how_to_overrule_that():
    summary = new(["ko-no", "pa-to", "ko-no"])
    assert "Lost: 2 entries, 4 signs, 1 duplicate merged (l.txt, ascii)" in summary
    assert "--lost-signs letters" in summary
    assert signs()["ko-no"] == "ko no"
    output("split", "p", "--lost-signs", "letters")
    assert signs()["ko-no"] == "k o - n o"


def exported(kind, *columns):
    header, *rows = (line.split("\t") for line in output("export", "p", kind).splitlines())
    return [tuple(row[header.index(column)] for column in columns) for row in rows]


def test_an_edition_is_exported_as_tokens_and_a_logogram_can_be_declared():
    new(["reference\ttext\tscribe", "KN 1\tko-[no]-ṣọ / VIR 3 ko-no-so\t103", "KN 2\t]to o 1\t"])
    assert exported("tokens", "reference", "start", "lost", "token", "kind", "marks", "scribe")[:5] == [
        ("KN 1", "0", "ko-no-so", "ko-[no]-ṣọ", "word", "uncertain restored", "103"),
        ("KN 1", "3", "", "VIR", "logogram", "", "103"),
        ("KN 1", "4", "", "3", "number", "", "103"),
        ("KN 1", "5", "ko-no-so", "ko-no-so", "word", "", "103"),
        ("KN 2", "0", "]to", "]to", "word", "broken", ""),
    ]
    assert "merged" not in output("split", "p", "--logogram", "o")
    output("split", "p", "--not-logogram", "VIR")
    assert list(signs()) == ["ko-no-so", "VIR", "]to"]
    output("split", "p", "--logogram", "VIR")
    assert list(signs()) == ["ko-no-so", "]to"]


def test_homophones_have_their_own_partners_and_ids():
    rows = ["ID\tDOCULECT\tCONCEPT\tIPA", "20\tA\tmoon\tsia", "21\tB\tmoon\tsina", "23\tB\tfire\tsiga"]
    output("new", "p", "--table", file("a.tsv", *rows))
    output("confirm", "p", "sia", "sina")
    output("add", "p", "--lost", file("b.tsv", rows[0], "22\tA\tfire\tsia"))
    assert "could mean “sia (fire)” or “sia (moon)”" in refusal("confirm", "p", "sia", "siga")
    output("confirm", "p", "sia (22)", "siga")
    stored(lambda bench: save_run(bench, Solution(0, [], [])))
    assert sorted(exported("pairs", "lost", "known", "lost_gloss", "lost_id", "known_id")) == [
        ("sia", "siga", "fire", "22", "23"),
        ("sia", "sina", "moon", "20", "21"),
    ]
    output("export", "p", "pairs", "-o", "pairs.tsv")
    assert "Gold: 2 pairs" in output("add", "p", "--gold", "pairs.tsv")


def test_a_value_can_be_typed_as_the_dictionary_shows_it():
    new(["ko-no-so"], known=["Κνωσός", "θεός"])
    output("pin", "p", "so", "σός")
    assert exported("decisions", "target") == [("σοσ",)]
    assert signs("known")["Κνωσός"] == "κ ν ω σ ο σ"


@pytest.mark.parametrize("kind", ["words", "lingpy"])
@pytest.mark.parametrize(
    "rows",
    [["abc", "cd|de"], ["reference\ttext", "1\tko-no ]pa-to ko-no"], ["form\tsegments", "tsa\tts a"]],
)
def test_our_own_export_added_back_changes_nothing(rows, kind):
    new(rows, "--reverse")
    stored(lambda bench: save_run(bench, Solution(0, [], [])))
    before = output("export", "p", "words"), signs()
    output("export", "p", kind, "-o", "out.tsv")
    output("add", "p", "--table", "out.tsv")
    assert signs() == before[1]
    assert kind == "lingpy" or output("export", "p", "words") == before[0]


def test_a_known_text_added_twice_is_counted_once():
    new(["ab"], "--known-text", known=["kono kono pato"])
    output("add", "p", "--known", "k.txt", "--known-text")
    assert [entry.frequency for entry in stored(lambda bench: bench.lexicon("known").entries)] == [2, 1]


def test_options_set_both_sides_or_one():
    new(["ko no"], "--signs", "spaces", "--known-signs", "letters", "--reverse", "--digraphs", "on,at")
    assert (signs(), signs("known")) == ({"ko no": "no ko"}, {"kono": "k on o", "pato": "p at o"})


def test_a_preview_saves_nothing():
    assert "ko no" in new(["ko-no"], "--lost-signs", "hyphens", "--preview")
    assert not Path("p").exists()


def test_a_table_needs_a_choice_only_among_three_languages():
    assert "Gold: 1 pair" in output("new", "r", "--table", file("a.csv", "Uga,Heb", "ab,ob", ",mlk"))
    assert "Gold" not in output(
        "new", "p", "--table", file("a.csv", "Uga,gloss,Heb", "ab,father,ob", ",king,mlk")
    )
    assert stored(lambda bench: bench.lexicon("known").entries[1][:3:2]) == ("mlk", ("king",))
    three = file("a.cog", "es\tit\tpt", "a\tb\tc")
    assert "--lost NAME and --known NAME: es, it, pt" in refusal("new", "q", "--table", three)
    output("new", "q", "--table", three, "--lost", "pt", "--known", "es")
    assert "lost\tc\t" in output("export", "q", "words")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("empty.txt", b"", "is empty"),
        ("blank.csv", b"\n \n", "is empty"),
        ("header.csv", b"word,gloss\n", "has no words"),
        ("paper.pdf", b"%PDF-1.4\n1 0 obj\n", "is a PDF"),
        ("damaged.xlsx", b"PK\3\4 and no more", "workbook"),
        ("ragged.csv", b"word,gloss\nab,x\ntama, ama,y\n", "line 3"),
        ("missing.txt", None, "no such file"),
        (".", None, "a folder"),
    ],
)
def test_a_bad_file_gets_one_message_and_leaves_no_project(name, content, message):
    if content is not None:
        Path(name).write_bytes(content)
    known, before = file("k.txt", "ab"), set(Path().iterdir())
    assert message in refusal("new", "p", "--lost", known, "--known", name)
    assert set(Path().iterdir()) == before


def test_gold_names_entries_by_any_variant_and_reports_strangers():
    gold, alphabet = file("g.tsv", "lost\tknown", "b\tkono", "zz\tpato"), file("a.txt", "a k", "b ko")
    summary = new(["a|b", "c"], "--gold", gold, "--gold-alphabet", alphabet)
    assert "Gold: 1 pair and 2 mappings" in summary and "“zz → pato”" in summary
    assert stored(lambda bench: gold_pairs(bench.file)) == [("a|b", "kono")]
    assert "in that order" in refusal("add", "p", "--gold", file("g.txt", "kono c"))


def test_added_words_keep_decisions_and_make_results_stale():
    new(["ko-no"], "--lost-signs", "hyphens")
    output("pin", "p", "ko", "ko")
    stored(lambda bench: save_run(bench, Solution(0, [], [])))
    result = invoke("add", "p", "--lost", file("more.csv", "word,gloss", "ko-no,town", "pa-to,road"))
    assert "2 entries (before: 1)" in result.stdout and "stale" in result.stderr
    assert signs() == {"ko-no": "ko no", "pa-to": "pa to"}
    assert stored(lambda bench: bench.lexicon("lost").entries[0].glosses) == ("town",)
    assert "pin\tko\tko" in output("export", "p", "decisions")
    assert "decipher split" in refusal("add", "p", "--lost", "more.csv", "--signs", "spaces")


def test_decisions_and_gold_follow_their_words_into_small_letters():
    lost, known = file("l.txt", "KU", "Abu", "abu"), file("k.txt", "TO", "pa")
    output(
        "new",
        "p",
        "--lost",
        lost,
        "--known",
        known,
        "--no-fold-case",
        "--gold-alphabet",
        file("a.txt", "K T"),
    )
    output("lock", "p", "K", "TO")
    output("confirm", "p", "KU", "TO", "--note", "Sure")
    output("ignore", "p", "Abu")
    assert "again: “ignore Abu”." in output("split", "p", "--fold-case")
    active, dormant = stored(lambda bench: (bench.decisions().active, bench.decisions().dormant))
    assert [(str(one), one.note) for one in active] == [
        ("pin k to", ""),
        ("lock k", ""),
        ("confirm ku to", "Sure"),
    ]
    assert list(map(str, dormant)) == ["ignore Abu"]
    assert stored(lambda bench: gold_mappings(bench.file)) == [("k", "t")]


def test_a_text_added_twice_is_counted_once():
    new(["ab ab mlk"], "--text")
    for _ in range(2):
        output("add", "p", "--lost", file("more.txt", "ab bn"), "--text")
    entries = stored(lambda bench: bench.lexicon("lost").entries)
    assert {entry.text: entry.frequency for entry in entries} == {"ab": 3, "mlk": 1, "bn": 1}


def test_a_count_from_a_list_replaces_the_old_one():
    new(["word\tcount", "ab\t10", "ba\t4", "bb\t2"])
    output("add", "p", "--lost", file("more.csv", "word,count", "ab,3", "ba,", "bb,5"))
    assert [entry.frequency for entry in stored(lambda bench: bench.lexicon("lost").entries)] == [3, 4, 5]


def test_rows_of_two_sheets_are_not_gold():
    write_xlsx(Path("both.xlsx"), A=[["Teiwa"], ["ab"]], B=[["Abui"], ["xy"]])
    assert "Gold" not in output("new", "p", "--table", "both.xlsx", "--lost", "Teiwa", "--known", "Abui")


@pytest.mark.parametrize("option", ["--where=site=KN", "--text", "--lost-signs=hyphens"])
def test_an_option_for_a_list_that_is_not_added_is_refused(option):
    new(["ab"])
    result = invoke("add", "p", "--known", file("more.txt", "bn"), option)
    assert result.exit_code == 2 and "--known-" in result.stderr
    assert "bn" not in signs("known")


def test_a_formula_that_recurs_in_another_text_counts_again():
    new(["ab", "mlk"], "--text")
    output("add", "p", "--lost", file("more.txt", "ab", "bn"), "--text")
    assert stored(lambda bench: bench.lexicon("lost").by_text["ab"].frequency) == 2


def test_words_added_meanwhile_are_not_lost(monkeypatch):
    new(["ab"])
    preview = importing.preview

    def overtaken(plan, bench):
        summary = preview(plan, bench)
        monkeypatch.setattr(importing, "preview", preview)
        output("add", "p", "--lost", file("theirs.txt", "bn"))
        return summary

    monkeypatch.setattr(importing, "preview", overtaken)
    stored(lambda bench: importing.update(bench, importing.Import(Source(Path(file("mine.txt", "mlk"))))))
    assert list(signs()) == ["ab", "bn", "mlk"]


def test_splitting_anew_keeps_decisions_and_can_be_taken_back():
    new(["ko-no", "]pa-to"], "--signs", "letters")
    before = output("export", "p", "words")
    output("pin", "p", "k", "k")
    output("confirm", "p", "ko-no", "kono")
    summary = output("split", "p", "--lost-signs", "hyphens", "--break", "]", "--reverse")
    assert "1 fragment" in summary and "“pin k k”" in summary
    assert signs() == {"ko-no": "no ko", "]pa-to": "to pa"}
    assert list(map(str, stored(lambda bench: bench.decisions().active))) == ["confirm ko-no kono"]
    output("split", "p", "--lost-signs", "letters", "--break", "", "--no-reverse")
    assert output("export", "p", "words") == before
    assert len(stored(lambda bench: bench.decisions().active)) == 2


def test_given_segments_survive_any_splitting():
    table = file("a.tsv", "DOCULECT\tFORM\tTOKENS", "A\tatta\ta t t a", "A\ttsa\tts a", "B\tab\ta b")
    output("new", "p", "--table", table, "--reverse")
    output("split", "p", "--digraphs", "tt", "--signs", "ipa", "--no-reverse")
    assert signs() == {"atta": "a t t a", "tsa": "ts a"}


def test_a_new_divider_divides_the_stored_text_again():
    new(["ab:mlk ab"], "--text")
    output("split", "p", "--divider", ":")
    entries = stored(lambda bench: bench.lexicon("lost").entries)
    assert {entry.text: entry.frequency for entry in entries} == {"ab": 2, "mlk": 1}


def test_folding_case_later_takes_the_gold_along():
    new(["Abu", "abu", "mlk"], "--gold", file("g.txt", "Abu kono"))
    assert "1 duplicate merged" in output("split", "p", "--fold-case")
    assert stored(lambda bench: gold_pairs(bench.file)) == [("abu", "kono")]


LOSSY = {
    "--fold-case": ["--no-fold-case"],
    "--min-length=3": ["--min-length=1"],
    "--break=]": ["--break="],
}


@pytest.mark.parametrize("option", LOSSY)
@pytest.mark.parametrize(
    "rows",
    [
        ["word\tgloss\tcount", "Abu\tfather\t2", "ab\twater\t1", "]\t\t", "abu\tgrass\t3", "Mlk]\tking\t"],
        ["form\tsegments", "Abu\tA b u", "tsa\tts a", "abu\ta b u", "abu\ta bu", "mlk\tm l k ]"],
        ["reference\ttext", "KN 1\tAbu ab ] abu", "KN 2\tMlk] Abu"],
    ],
    ids=["list", "segments", "text"],
)
def test_a_splitting_that_merges_or_drops_words_can_be_taken_back(rows, option):
    output("new", "p", "--lost", file("a.tsv", *rows), "--known", file("b.txt", "kono"), "--no-fold-case")
    output("add", "p", "--gold", file("g.txt", "Abu kono"))

    def contents():
        return stored(lambda bench: (bench.lexicon("lost"), gold_pairs(bench.file)))

    before = contents()
    output("split", "p", option)
    assert contents() != before
    output("split", "p", *LOSSY[option])
    assert contents() == before


def test_words_and_gold_that_came_folded_get_their_capitals_back_with_the_decisions():
    new(["Abu", "k"], "--fold-case", "--min-length", 2, "--gold", file("g.txt", "abu kono"))
    output("add", "p", "--lost", file("more.txt", "Mlk", "d"))
    output("confirm", "p", "abu", "kono")
    output("split", "p", "--no-fold-case", "--min-length", 1)
    assert list(signs()) == ["Abu", "k", "Mlk", "d"]
    assert stored(lambda bench: gold_pairs(bench.file)) == [("Abu", "kono")]
    assert list(map(str, stored(lambda bench: bench.decisions().active))) == ["confirm Abu kono"]


def test_a_project_given_as_a_list_is_called_one():
    new(["ab"])
    assert "p is a project, not a list" in refusal("new", "q", "--lost", "p", "--known", "p")


@pytest.mark.parametrize("method", ["soft", "matcher"])
def test_an_illegible_sign_matches_any_value_and_a_fragment_teaches_nothing(method):
    known = random_words(80)
    longest = max(known, key=len)
    damaged = (longest[:2] + "?" + longest[3:]).translate(CIPHER)
    lost = [word.translate(CIPHER) for word in known if word != longest]
    new([*lost, damaged, "]ω" + lost[0][1:]], "--illegible", "?", "--break", "]", known=known)
    solution = solve(stored(lambda bench: bench.problem()), Settings(method, restarts=2, threads=1))
    assert (damaged, longest) in {(pair.lost, pair.known) for pair in solution.pairs}
    assert not {"?", "ω"} & {mapping.sign for mapping in solution.alphabet if mapping.support}


@pytest.mark.parametrize("name", ["d.tsv", "d.csv", "d.xlsx"])
def test_colleagues_exchange_decisions_as_one_step(name):
    for project in ("p", "q"):
        new(["=ma", '"b'], project=project)
    for decision in (["lock", "p", "=", "k", "--note", 'a "sure", one'], ["confirm", "p", '"b', "kono"]):
        output(*decision)
    output("export", "p", "decisions", "-o", name)
    assert output("adopt", "q", name) == "Adopted 3 decisions.\n"
    assert output("export", "q", "decisions") == output("export", "p", "decisions")
    output("undo", "q")
    assert output("export", "q", "decisions").count("\n") == 1


def test_a_colleague_overrules_nobody_unasked():
    new(["ab"])
    output("ban", "p", "a", "k")
    theirs = file("d.tsv", "kind\tsubject\ttarget", "pin\ta\tk", "pin\tb\tk", "pin\tb\tz", "lock\tb")
    assert "both pinned and banned" in refusal("adopt", "p", theirs)
    result = invoke("adopt", "p", theirs, "--replace")
    assert "Cleared “ban a k”" in result.stdout and "Left out “pin b z”" in result.stderr
    assert list(map(str, stored(lambda bench: bench.decisions().active))) == ["pin a k", "pin b k"]


def test_glosses_that_share_a_sense_pair_words_that_their_spelling_cannot(tmp_path):
    """Each lost word has two known ones with its letters, and only the glosses tell which is meant."""
    words = list(enumerate(random_words(120)))
    rows = {
        "lost": [f"{word.translate(CIPHER)}\tthing{n}, part{n}" for n, word in words],
        "known": [f"{word}\t{gloss}" for n, word in words for gloss in (f"other{n}", f"a Part{n} (n.)")],
    }
    for side, lines in rows.items():
        (tmp_path / f"{side}.tsv").write_text("\n".join(["word\tgloss", *lines]), "utf-8")
    project = tmp_path / "p.decipher"
    output("new", project, "--lost", tmp_path / "lost.tsv", "--known", tmp_path / "known.tsv")
    output("solve", project, "--threads", 1)
    pairs = output("export", project, "pairs").splitlines()[1:]
    assert len(pairs) > 110 and all("\ta Part" in pair for pair in pairs)
