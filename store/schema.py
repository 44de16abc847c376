"""The tables of a project file. A change to a released schema is a new migration."""

import json
from typing import TYPE_CHECKING

from solver.sounds import propose
from solver.verdict import Check

if TYPE_CHECKING:
    from sqlite_utils import Database

APPLICATION_ID = int.from_bytes(b"dcph")
SCHEMA_VERSION = 2  # The number of migrations. A file with a higher one is from a newer program.
_APPLICATION_ID_BYTES = slice(68, 72)  # In an SQLite file's header.

_WORDS = """
create table versions (part text primary key, version text not null);
create table lexicons (
    side text primary key, name text not null, size integer not null,
    illegible text not null, splitting text not null
);
create table entries (
    id integer primary key, side text not null, text text not null, variants text not null,
    glosses text, frequency integer not null, sources text, fragment integer not null,
    unique (side, text)
);
create table signs (side text not null, sign text not null, entries integer not null, unique (side, sign));
create table lines (id integer primary key, reference text not null, text text not null);
create table gold_pairs (lost text not null, known text not null, unique (lost, known));
create table gold_mappings (sign text not null, value text not null, unique (sign, value));
"""

_EVIDENCE = """
create table corpora (
    side text primary key, name text not null, language text not null, documents integer not null,
    tokens integer not null, dates integer not null, statistics blob not null
);
create table dictionary (lost text not null, known text not null);
create table weights (score text primary key, weight real not null);
"""

_DECISIONS = """
create table steps (id integer primary key, action text not null, time text not null);
create table changes (
    id integer primary key, step integer not null references steps, added integer not null,
    kind text not null, subject text not null, target text not null,
    note text not null, after_run integer not null
);
create index changes_by_step on changes (step);
create view decisions as
    select kind, subject, target, note, after_run, first as position
    from changes join (
        select min(id) as first, max(id) as last from changes group by kind, subject, target
    ) on id = last
    where added;
"""

_RUNS = """
create table runs (
    id integer primary key, state text not null, started text not null, seconds real not null default 0,
    settings text not null, versions text not null, resumed_from integer,
    process integer not null, process_started real not null, error text not null default '',
    objective real, script text, pairs integer not null default 0, memory text
);
create table current_run (id integer primary key check (id = 1), run integer not null references runs);
create table run_decisions (
    run integer not null references runs on delete cascade,
    kind text not null, subject text not null, target text not null,
    note text not null, after_run integer not null
);
create index run_decisions_by_run on run_decisions (run);
create table traces (
    run integer not null references runs on delete cascade, seconds real not null, objective real
);
create index traces_by_run on traces (run);
create table mappings (
    run integer not null references runs on delete cascade, sign text not null, value text not null,
    support real not null, confidence real not null, chosen integer not null
);
create index mappings_by_run on mappings (run);
create table candidates (
    run integer not null references runs on delete cascade, position integer not null,
    lost text not null, known text not null, rank integer not null, score real not null,
    confidence real not null, accepted integer not null, steps text not null,
    lost_variant integer not null, known_variant integer not null,
    primary key (run, rank, position)
) without rowid;
create index first_candidates on candidates (run, lost) where rank = 1;
"""

_CHANCE = """
create table checks (
    run integer primary key references runs on delete cascade,
    verdict text not null, margin real not null, figures text not null
);
create table survey (id integer primary key check (id = 1), settings text not null, basis text not null);
create table survey_candidates (
    name text primary key, size integer not null, entries text not null,
    quick text, thorough text, error text not null default ''
);
create table origin (id integer primary key check (id = 1), tried integer not null, settings text not null);
"""


# Added by format 2.
_STEMS = """
create table stems (
    run integer not null references runs on delete cascade, lost text not null, prefix text not null,
    stem text not null, ending text not null, known_stem text not null, dropped text not null,
    primary key (run, lost)
) without rowid;
create table contexts (
    run integer not null references runs on delete cascade, sign text not null, value text not null,
    before text not null, after text not null, support real not null
);
create index contexts_by_run on contexts (run);
create table archive (run integer primary key references runs on delete cascade, result blob not null);
"""

_TOKENS = """
alter table entries add column intact text not null default '';
alter table entries add column ids text;
alter table entries add column headword text not null default '';
alter table lines add column side text not null default 'lost';
alter table lines add column details text not null default '{}';
create table tokens (
    line integer not null references lines, position integer not null, text text not null,
    start integer not null, signs text not null, entry text, kind text not null, marks integer not null,
    primary key (line, position)
) without rowid;
"""

# Format 1 kept each check's figures as JSON, and a survey's with its candidates.
_CHECKS = """
alter table runs add column chance_pairs real;
create table old_checks as
    select run, null as candidate, null as stage, figures from checks
    union all select null, name, 'quick', quick from survey_candidates where quick not null
    union all select null, name, 'thorough', thorough from survey_candidates where thorough not null;
drop table checks;
alter table survey_candidates rename to old_candidates;
create table survey_candidates (
    name text primary key, size integer not null, entries text not null, error text not null default ''
);
insert into survey_candidates select name, size, entries, error from old_candidates;
drop table old_candidates;
create table checks (
    id integer primary key, run integer unique references runs on delete cascade,
    candidate text references survey_candidates on delete cascade, stage text,
    verdict text not null, margin real not null, bar real not null,
    meanings integer not null, both_ways integer not null, planted real, planted_share real,
    tried integer not null, left_out integer not null, quick integer not null, coverage real,
    unique (candidate, stage)
);
create table searches (
    check_id integer not null references checks on delete cascade, decoy integer not null,
    figure real not null
);
create index searches_by_check on searches (check_id);
"""

_UNDIVIDED = """
create table passages (
    line integer not null, start integer not null, name text not null, source text not null,
    signs text not null, seen text not null, broken_before integer not null, broken_after integer not null,
    text text not null, offsets text not null, marks blob not null, primary key (line, start)
);
create table undivided (
    id integer primary key check (id = 1), joint text not null, first blob not null, cut blob not null,
    version text not null
);
create table cuts (
    run integer primary key references runs on delete cascade, basis text not null, cut blob not null
);
"""

_PAIRS = """
select run, lost, known, confidence, coalesce(prefix, '') as prefix, coalesce(stem, lost) as stem,
    coalesce(ending, '') as ending, coalesce(known_stem, known) as known_stem,
    coalesce(dropped, '') as dropped
from candidates left join stems using (run, lost) where rank = 1 and accepted
"""


def is_project(head: bytes) -> bool:
    """From a file's first hundred bytes or more."""
    return head.startswith(b"SQLite") and int.from_bytes(head[_APPLICATION_ID_BYTES]) == APPLICATION_ID


def _move_checks(db: "Database") -> None:
    from store.chance import put_check  # It imports this module.

    rows = db.execute("select run, candidate, stage, figures from old_checks").fetchall()
    for run, candidate, stage, figures in rows:
        put_check(db.conn, Check.of(json.loads(figures)), run, candidate, stage)
    db.execute("drop table old_checks")


def migrate(database: "Database") -> None:
    from sqlite_utils import Migrations

    migrations = Migrations("decipher")

    @migrations()
    def first_schema(db: "Database") -> None:
        db.executescript(_WORDS + _EVIDENCE + _DECISIONS + _RUNS + _CHANCE)

    @migrations()
    def second_schema(db: "Database") -> None:
        letters = [letter for (letter,) in db.execute("select sign from signs where side = 'known'")]
        sounds = db.create_table("sounds", {"letter": str, "sound": str}, pk="letter", not_null=["sound"])
        sounds.insert_all({"letter": letter, "sound": sound} for letter, sound in propose(letters).items())
        db.executescript(_STEMS)
        db.create_view("pairs", _PAIRS)
        db.create_table("archived_words", {"id": int, "text": str}, pk="id", not_null=["text"])
        db.table("current_run").add_column("preview", int)
        db.table("runs").add_column("format", int, not_null_default=1)
        db.executescript(_TOKENS + _CHECKS + _UNDIVIDED)
        _move_checks(db)
        if db.execute("select 1 from lexicons").fetchone():
            from store.upgrade import divide_text

            divide_text(db.conn)

    migrations.apply(database)
    database.execute(f"pragma user_version = {SCHEMA_VERSION}")
