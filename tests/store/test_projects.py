import shutil
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from decipher_tui.workbench import projects
from solver import DecipherError, Entry, Lexicon
from store import texts, versions, words
from store.gold import add_gold, gold_pairs
from store.projects import files
from store.projects.connection import ProjectFile, side_files, sqlite_uri
from store.schema import SCHEMA_VERSION
from store.words.splitting import Splitting
from tests.projects import make_project, random_words


@pytest.fixture
def path(tmp_path):
    return make_project(tmp_path / "a #1?.decipher")


def test_a_lexicon_comes_back_whole(path):
    lexicon = Lexicon(
        [
            Entry("ko-no-so|ko-?", (("ko", "no", "so"), ("ko", "?")), ('a "town"', "x|y"), 7, ("KN 1",)),
            Entry("]ta", (("ta",),), fragment=True),
            Entry("12", (("1", "2"),)),
            Entry("'; drop table entries", (("'", "\x1b"),)),
        ],
        "Linear B",
        frozenset("?"),
    )
    with ProjectFile(path) as file:
        words.save_lexicon(file, "lost", lexicon, Splitting("hyphens", illegible=("?",)), segmented=True)
    with ProjectFile(path) as file:
        assert words.lexicon(file, "lost") == lexicon
        assert words.signs(file, "lost") == lexicon.signs
        assert words.heading(file, "lost") == (
            "Linear B",
            4,
            {"?"},
            Splitting("hyphens", illegible=("?",)),
            True,
        )
        assert "12" in words.EntryTexts(file, "lost")
        assert "12" not in words.EntryTexts(file, "known")


def test_a_running_text_is_replaced_whole_and_keeps_its_order(path):
    lines = [
        texts.Line(
            "KN 2",
            "[a]b",
            (("site", "KN"),),
            (texts.Token("[a]b", 0, ("a", "b"), "ab", texts.TokenKind.WORD, texts.Mark.RESTORED),),
        ),
        texts.Line("KN 1", "…"),
        texts.Line("KN 1", "d"),
    ]
    with ProjectFile(path) as file:
        texts.save_lines(file, [lines[0]._replace(reference="old")])
        texts.save_lines(file, lines[:1], "known")
        texts.save_lines(file, lines)
        assert texts.lines(file) == lines


def test_the_version_follows_the_content(path):
    with ProjectFile(path) as file:
        first, lexicon = versions.load(file), words.lexicon(file, "lost")
        words.save_lexicon(file, "lost", Lexicon.of(["new"]))
        assert versions.load(file)["lost"] != first["lost"]
        words.save_lexicon(file, "lost", lexicon)
        assert versions.load(file) == first


def test_a_failed_block_saves_nothing(path):
    with ProjectFile(path) as file:
        with pytest.raises(KeyboardInterrupt), file.writing():
            add_gold(file, [("abc", "xyz")])
            raise KeyboardInterrupt
        assert gold_pairs(file) == []


def test_the_schema_version_counts_the_migrations(path):
    with ProjectFile(path) as file:
        assert (
            file.value("select count(*) from _sqlite_migrations")
            == SCHEMA_VERSION
            == file.value("pragma user_version")
        )


def test_one_file_is_left_whichever_threads_used_it(path):
    with ThreadPoolExecutor(3) as pool, ProjectFile(path) as file:
        list(pool.map(lambda number: add_gold(file, [("abc", str(number))]), range(30)))
        file.data_version()
    assert list(path.parent.iterdir()) == [path]
    with ProjectFile(path) as file:
        assert len(gold_pairs(file)) == 30


def test_a_copy_of_the_one_file_has_what_was_saved_though_the_project_is_open(path):
    with ProjectFile(path) as file:
        add_gold(file, [("abc", "xyz")])
        copy = shutil.copyfile(path, path.with_name("mailed"))
    with ProjectFile(copy) as file:
        assert gold_pairs(file) == [("abc", "xyz")]


def test_closing_waits_for_a_save_under_way(path):
    file, begun = ProjectFile(path), threading.Event()

    def save():
        with file.writing():
            begun.set()
            for number in range(500):
                add_gold(file, [("abc", str(number))])

    with ThreadPoolExecutor(1) as pool:
        saving = pool.submit(save)
        begun.wait()
        file.close()
        saving.result()
    with pytest.raises(DecipherError, match="closed"):
        gold_pairs(file)
    with ProjectFile(path) as file:
        assert len(gold_pairs(file)) == 500


def test_a_mistyped_path_makes_no_file(tmp_path):
    for name in ("missing.decipher", "", "x" * 300):
        with pytest.raises(DecipherError, match="There is no project"):
            ProjectFile(tmp_path / name)
    assert not list(tmp_path.iterdir())


def execute(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(sql)


def other_database(path):
    path.unlink()
    execute(path, "create table entries (text)")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(b""), "not a decipher project"),
        (lambda path: path.write_text("one\ntwo\n" * 99), "not a decipher project"),
        (other_database, "not a decipher project"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged or incomplete"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096]), "damaged or incomplete"),
        (lambda path: path.write_bytes(path.read_bytes()[:-1]), "damaged or incomplete"),
        (lambda path: execute(path, f"pragma user_version = {SCHEMA_VERSION + 1}"), "newer version"),
    ],
    ids=["empty", "text", "other", "a stump", "a page short", "a byte short", "newer"],
)
def test_a_bad_file_is_refused_and_left_untouched(path, spoil, message):
    spoil(path)
    before = path.read_bytes()
    for action in (ProjectFile, files.delete):
        with pytest.raises(DecipherError, match=message):
            action(path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_a_read_only_project_can_be_read_and_duplicated_but_not_changed(path):
    path.chmod(0o444)
    before = path.read_bytes()
    with ProjectFile(path) as file:
        assert words.heading(file, "lost").size == 4
        with pytest.raises(DecipherError, match="read-only"):
            add_gold(file, [("abc", "xyz")])
    for action in (files.delete, lambda path: projects.rename(path, "other")):
        with pytest.raises(DecipherError, match="read-only"):
            action(path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]
    with ProjectFile(projects.duplicate(path, "copy")) as file:
        add_gold(file, [("abc", "xyz")])


def test_a_full_disk_leaves_the_project_as_it_was(path):
    before = path.read_bytes()
    with ProjectFile(path) as file:
        file.rows("pragma max_page_count = 1")  # SQLite then answers as it does when the disk is full.
        with pytest.raises(DecipherError, match="the disk is full"):
            words.save_lexicon(file, "lost", Lexicon.of(random_words(2000)))
        assert words.heading(file, "lost").size == 4
    assert path.read_bytes() == before


def test_creating_never_overwrites(path):
    before = path.read_bytes()
    with pytest.raises(DecipherError, match="already exists"), files.creating(path):
        pass
    late = path.with_name("late")
    with pytest.raises(DecipherError, match="already exists"), files.creating(late):
        late.write_text("made meanwhile")
    assert (path.read_bytes(), late.read_text()) == (before, "made meanwhile")
    assert sorted(path.parent.iterdir()) == [path, late]


def test_a_failed_creation_leaves_nothing(tmp_path):
    with pytest.raises(KeyboardInterrupt), files.creating(tmp_path / "new.decipher") as file:
        add_gold(file, [("abc", "xyz")])
        raise KeyboardInterrupt
    with pytest.raises(DecipherError, match="Cannot write"), files.creating(tmp_path / "no folder" / "new"):
        pass
    assert not list(tmp_path.iterdir())


def test_a_new_project_does_not_inherit_the_log_of_a_deleted_one(path):
    log = path.with_name(path.name + "-wal")
    with ProjectFile(path) as file:
        add_gold(file, [("abc", "xyz")])
        left_by_a_crash = log.read_bytes()
    path.unlink()
    log.write_bytes(left_by_a_crash)
    with ProjectFile(make_project(path)) as file:
        assert gold_pairs(file) == []


def test_side_files_that_were_left_behind_are_no_sign_of_use(path, monkeypatch):
    """As Apple's SQLite leaves them."""
    close = ProjectFile.close
    monkeypatch.setattr(
        ProjectFile, "close", lambda file: (close(file), *map(Path.touch, side_files(file.path)))
    )
    files.rename(path, path.with_name("other"))
    files.delete(path.with_name("other"))
    assert list(path.parent.iterdir()) == []


def test_paths_become_uris_that_have_no_host():
    assert (
        sqlite_uri(PureWindowsPath(r"\\server\share\a b.decipher")) == "file:////server/share/a%20b.decipher"
    )
    assert sqlite_uri(PureWindowsPath(r"C:\é#1.decipher")) == "file:///C:/%C3%A9%231.decipher"
    assert sqlite_uri(PurePosixPath("/a/50%?")) == "file:///a/50%25%3F"
