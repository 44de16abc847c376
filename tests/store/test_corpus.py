import gzip
from collections import Counter

import numpy as np
import pytest

from solver import DecipherError
from store import evidence
from store.corpus import counting
from store.corpus.tokenizer import Tokenizer
from store.formats.corpus import Document, read_documents
from store.projects.files import creating
from store.words.splitting import Splitting

JSON = '{"date": "1970-01-03T10:00", "text": "ab, é"}\n\n{"text": "cd"}\n'
CSV = 'id;Date;Text\r\n1;1970-01-03;"ab,\r\né"\r\n2;;cd\r\n'


def read(path):
    return [(day, " ".join(text).split()) for day, text in read_documents(path, lambda _: None)]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("c.jsonl", JSON.encode("utf-8-sig")),
        ("c.jsonl.gz", gzip.compress(JSON.encode(), mtime=0)),
        ("c.csv", CSV.encode()),
        ("wide.csv", CSV.encode("utf-16")),
        ("c.tsv", "date\ttext\n1970-01-03\tab, é\n\tcd\n".encode()),
    ],
)
def test_every_format_gives_the_same_documents(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    assert read(tmp_path / name) == [(2, ["ab,", "é"]), (None, ["cd"])]


def test_a_folders_files_are_dated_by_their_names(tmp_path):
    (tmp_path / "inner").mkdir()
    (tmp_path / "a-1970-01-03.txt").write_text("ab\né", "utf-8")
    (tmp_path / "inner" / "b.txt").write_text("cd")
    (tmp_path / "cover.png").write_bytes(b"\0")
    assert read(tmp_path) == [(2, ["ab", "é"]), (None, ["cd"])]


@pytest.mark.parametrize(
    "date",
    [
        "1970/1/3",
        "19700103",
        "03.01.1970",
        "3 Jan 1970",
        "January 3, 1970",
        "03/01/1970",
        "1970-01-03 10:00:00Z",
    ],
)
def test_common_spellings_of_a_date(tmp_path, date):
    (tmp_path / "c.tsv").write_text(f"date\ttext\n{date}\tab\n13/01/1970\tcd\n")
    assert [day for day, _ in read(tmp_path / "c.tsv")] == [2, 12]


@pytest.mark.parametrize(
    ("names", "days"),
    [
        (["ep_19700103", "1970_01_13 b"], [12, 2]),
        (["01-03-1970", "01-13-1970"], [2, 12]),
        (["news 1970", "news 1971"], [0, 365]),
        (["0999", "1971"], [None, None]),
    ],
)
def test_common_spellings_of_a_date_in_a_name(tmp_path, names, days):
    for name in names:
        (tmp_path / f"{name}.txt").write_text("ab")
    assert [day for day, _ in read(tmp_path)] == days


def test_a_long_line_comes_in_short_pieces_that_end_between_words(tmp_path):
    (tmp_path / "c.txt").write_text("abcdef " * 50_000)
    pieces = [piece for _, text in read_documents(tmp_path / "c.txt", lambda _: None) for piece in text]
    assert max(map(len, pieces)) < 110_000
    assert [word for piece in pieces for word in piece.split()] == ["abcdef"] * 50_000


def test_a_csv_cell_can_hold_a_book(tmp_path):
    (tmp_path / "c.csv").write_text("text\n" + "word " * 50_000)
    assert len(read(tmp_path / "c.csv")[0][1]) == 50_000


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("c.jsonl", b'{"text": "a"}\n{"text": "b\n', "line 2: not valid JSON"),
        ("c.jsonl", b'{"text": "a"}\n\n["b"]\n', "line 3: an object"),
        ("c.jsonl", b'{"text": "a"}\n{"text": "\xff"}\n', "line 2: not readable"),
        ("c.jsonl", b'{"text": "a", "date": "2008-02-30"}', "line 1: “2008-02-30” is not a date"),
        ("c.jsonl", b'{"text": "a", "date": 20081314}', "line 1: “20081314” is not a date"),
        ("c.jsonl.gz", gzip.compress(b'{"text": "a"}\n' * 9, mtime=0)[:-9], "damaged or cut short"),
        (
            "c.csv",
            b'date,text\n2008,"a\nb"\n01/02/2008,c\n',
            "line 4: “01/02/2008” could be day or month first",
        ),
        ("c.csv", b'date,text\n2008,"a\n', "line 2: not valid CSV"),
        ("c.csv", b"date,text\n2008,a, b\n", "line 2: 2 cells are expected"),
        ("c.csv", b"date,body\n", "line 1: a header"),
        ("c.pdf", b"%PDF", "is not a corpus"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(DecipherError, match=message):
        read(tmp_path / name)


@pytest.mark.parametrize(
    ("listed", "options", "language", "text", "expected"),
    [
        ("house", {}, "en", "(Houses) were", "house be"),
        ("house houses", {}, "en", "houses", "houses"),
        ("aujourd'hui ordre", {}, "", "Aujourd'hui l'ordre!", "aujourd'hui l ordre"),
        ("Sb sb", {}, "", "Sb𐎟sb", "Sb sb"),
        ("ko-no", {"signs": "hyphens"}, "", "ko-no, *56-ko", "ko-no *56-ko"),
        ("\ue000\ue001", {}, "", "\ue000\ue001.", "\ue000\ue001"),
        ("été", {}, "", "e\u0301te\u0301", "été"),
    ],
)
def test_words_are_written_as_the_entries_are(listed, options, language, text, expected):
    tokenizer = Tokenizer(listed.split(), Splitting(**options), language)
    assert [word for chunk in text.split() for word in tokenizer.words(chunk)] == expected.split()


def test_counts_agree_with_plain_loops_across_batches_and_survive_saving(monkeypatch, tmp_path):
    monkeypatch.setattr(counting, "BATCH_TOKENS", 10)
    draw = np.random.default_rng(0)
    texts = [(day, draw.choice([*"abcdefg"], 30).tolist()) for day in (9, 2, None, 9)]
    documents = [Document(day, [" ".join(words[:17]), " ".join(words[17:])]) for day, words in texts]
    counted = counting.count(documents, Tokenizer([], Splitting()), [], 99)
    with creating(tmp_path / "p.decipher") as file:
        evidence.save_corpus(file, "lost", evidence.Corpus("c", "", 4, 120, 2), evidence.pack(counted.usage))
        usage = evidence.usage(file, "lost")

    def cells(table, columns):
        return {(usage.words[row], columns[column]): n for (row, column), n in table.todok().items()}

    def neighbours(*gaps):
        return Counter(
            pair for _, words in texts for gap in gaps for pair in zip(words, words[gap:], strict=False)
        )

    assert (counted.documents, counted.tokens) == (4, 120)
    assert cells(usage.nearby, usage.words) == neighbours(1, 2, 3, 4)
    assert cells(usage.adjacent, usage.words) == neighbours(1)
    assert cells(usage.dated, [2, 9]) == Counter((word, day) for day, words in texts if day for word in words)


def test_rare_words_are_kept_only_if_listed():
    found = counting.count([Document(None, ["a a a b b c d"])], Tokenizer("d", Splitting()), "d", top=1)
    assert (found.usage.words, found.usage.counts.tolist()) == (["a", "d"], [3, 1])
