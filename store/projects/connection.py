"""An open project file: connections, transactions, and SQLite's errors in plain words."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from pathlib import Path, PurePath
from sqlite3 import Connection
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Self
from urllib.parse import quote

from solver.errors import DecipherError
from solver.progress import check_stop, report, tracked
from store.schema import APPLICATION_ID, SCHEMA_VERSION, migrate

if TYPE_CHECKING:
    from sqlite_utils import Database

# Longer than the largest import or result takes to save, so that writers queue and never fail.
PATIENCE_SECONDS = 120
_TRY_MILLISECONDS = 100
_PAGES_A_STEP = 2000

_CLOSED = "has been closed"
_DAMAGED = "is damaged or incomplete. Restore it from a copy"
_FOREIGN = "is not a decipher project"
_READ_ONLY = "is read-only. Make the file and its folder writable, or work on a duplicate"
_FAULTS = {
    sqlite3.SQLITE_BUSY: "is held by another program. Close that, and try again",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that you may use the file and its folder",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_FULL: "could not be saved, because the disk is full. Free some space, and try again",
    sqlite3.SQLITE_IOERR: "could not be read or saved. Check that its disk is connected and is not full",
    sqlite3.SQLITE_NOTADB: _FOREIGN,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
}


def side_files(path: Path) -> tuple[Path, Path]:
    """The write-ahead log and its index, which exist while a project is open, after a crash, and on a Mac."""
    return Path(f"{path}-wal"), Path(f"{path}-shm")


def sqlite_uri(path: PurePath) -> str:
    """`as_uri` would make a host of a Windows share's server, and SQLite refuses any host."""
    text = path.as_posix()
    return "file://" + quote(os.fsencode(text if text.startswith("/") else f"/{text}"), safe="/:")


class ProjectFile:
    """Any thread may use it, and each gets its own connection."""

    def __init__(self, path: Path, *, migrating: bool = True) -> None:
        """Open an existing project. `store.projects.files.creating` makes one.

        Without `migrating`, one of an older format stays so, and is read-only.
        """
        if not os.path.isfile(path):  # noqa: PTH113 (`Path.is_file` raises for names that are too long.)
            raise DecipherError(f"There is no project at “{path}”.")
        self.path = path.resolve()
        self.writable = bool(self.path.stat().st_mode & 0o222) and all(
            os.access(place, os.W_OK) for place in (self.path, self.path.parent)
        )
        self._connections: dict[threading.Thread, tuple[Connection, threading.RLock]] = {}
        self._lock = threading.Lock()
        self._turn = threading.RLock()  # To write. Our own threads queue here, and not in SQLite.
        self._closed = False
        self._source = self.path  # What the connections open.
        self._scratch = ExitStack()
        try:
            self._verify(migrating)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Wait for transactions under way. The last connection folds the log into the one file."""
        with self._lock:
            self._closed = True
            connections = list(self._connections.items())
        for owner, (db, in_use) in connections:
            with in_use, self._lock:
                db.close()
                self._connections.pop(owner, None)
        self._scratch.close()

    def reading(self) -> AbstractContextManager[Connection]:
        """A block that sees the project at one moment."""
        return self._transaction(_begin_reading)

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A block that is saved whole, or after a failure or a stop not at all. Inner blocks join it."""
        self.require_writable()
        with self._connection(), self._turn, self._transaction(_begin_writing) as db:
            yield db

    @contextmanager
    def tables(self) -> Iterator["Database"]:
        """`writing`, through sqlite-utils. It loads numpy, which a quick command cannot afford."""
        from sqlite_utils import Database

        with self.writing() as db:
            yield Database(db, execute_plugins=False)

    def require_writable(self) -> None:
        if not self.writable:
            raise self._fault(_READ_ONLY)

    def rows(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        with self.reading() as db:
            return db.execute(sql, parameters).fetchall()

    @contextmanager
    def streaming(
        self, sql: str, parameters: Sequence[object], phase: str, total: int
    ) -> Iterator[Iterator[Any]]:
        """Many rows, as part of the wait. A cursor that a stop left open would hold on to its moment."""
        with self.reading() as db, closing(db.execute(sql, parameters)) as cursor:
            yield tracked(cursor, phase, total)

    def value(self, sql: str, parameters: Sequence[object] = ()) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, parameters)
        return rows[0][0] if rows else None

    def data_version(self) -> Hashable:
        """A token that changes whenever any thread or process saves something."""
        with self.reading() as db:
            # SQLite's number leaves out a connection's own changes, and means nothing to another one.
            return db, self.value("pragma data_version"), db.total_changes

    def copy_into(self, other: "ProjectFile") -> None:
        def advance(_status: int, left: int, pages: int) -> None:
            report("copying", 1 - left / pages)

        with self.reading() as source, other._connection() as target:
            self.value("pragma page_count")  # A first read fixes the moment for all the steps.
            source.backup(target, pages=_PAGES_A_STEP, progress=advance)

    def require_alone(self) -> None:
        """The log's file is no sign of use, since Apple's SQLite never removes it. A lock is."""
        with self._connection() as db:
            try:
                db.executescript(
                    "pragma busy_timeout = 0; pragma locking_mode = exclusive; begin exclusive; end"
                )
            except sqlite3.OperationalError as error:
                raise self._fault("is open elsewhere. Close it there first") from error

    def checkpoint(self) -> None:
        """Fold the log into the file now, since closing would pass over a failure in silence."""
        with self._connection() as db:
            db.execute("pragma wal_checkpoint(truncate)").fetchall()

    @contextmanager
    def _transaction(self, begin: Callable[[Connection], None]) -> Iterator[Connection]:
        with self._connection() as db:
            if db.in_transaction:
                yield db
                return
            changes = db.total_changes
            try:
                begin(db)
                yield db
                if db.total_changes != changes:
                    check_stop()
                db.commit()
            finally:
                db.rollback()

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        owner = threading.current_thread()
        with plain_errors(self.path):
            with self._lock:
                db, in_use = self._connections.get(owner) or self._connect(owner)
            with in_use:
                if owner not in self._connections:
                    raise self._fault(_CLOSED)
                yield db

    def _connect(self, owner: threading.Thread) -> tuple[Connection, threading.RLock]:
        if self._closed:
            raise self._fault(_CLOSED)
        # Without `immutable`, reading a read-only project would leave side files that it cannot remove.
        mode = "rw" if self.writable else "ro" if side_files(self._source)[0].exists() else "ro&immutable=1"
        connection = sqlite3.connect(
            f"{sqlite_uri(self._source)}?mode={mode}",
            uri=True,
            timeout=PATIENCE_SECONDS,
            isolation_level=None,
            check_same_thread=False,
        )
        connection.execute("pragma foreign_keys = on")
        # People copy a project without its log, so each save goes on into the file as soon as it can.
        connection.execute("pragma wal_autocheckpoint = 1")
        # On a Mac a plain fsync leaves the drive free to reorder writes, which a power cut would expose.
        connection.execute("pragma checkpoint_fullfsync = on")
        for ended in [thread for thread in self._connections if not thread.is_alive()]:
            self._connections.pop(ended)[0].close()
        self._connections[owner] = connection, threading.RLock()
        return self._connections[owner]

    def _verify(self, migrating: bool) -> None:
        with self.reading():
            if self.value("pragma application_id") != APPLICATION_ID:
                raise self._fault(_FOREIGN)
            # SQLite notices missing pages, but not a last page that is cut short.
            if self.path.stat().st_size % self.value("pragma page_size") and not self._has_log():
                raise self._fault(_DAMAGED)
            if (version := self.value("pragma user_version")) > SCHEMA_VERSION:
                raise self._fault("was saved by a newer version of decipher. Upgrade to open it")
        if version < SCHEMA_VERSION and self.writable and migrating:
            with self._connection() as connection:  # From now on, what is deleted gives its space back.
                connection.executescript("pragma auto_vacuum = full; vacuum")
            with self.tables() as db:
                migrate(db)
        elif version < SCHEMA_VERSION:
            self._read_from_copy()

    def _read_from_copy(self) -> None:
        """For a project of an older format that is not to be migrated where it is."""
        copy = Path(self._scratch.enter_context(TemporaryDirectory()), self.path.name)
        with self._connection() as source, closing(sqlite3.connect(copy)) as target:
            source.backup(target)
        ProjectFile(copy).close()
        self._connections.popitem()[1][0].close()
        self._source, self.writable = copy, False

    def _has_log(self) -> bool:
        log = side_files(self.path)[0]
        return log.exists() and log.stat().st_size > 0

    def _fault(self, fault: str) -> DecipherError:
        return DecipherError(f"“{self.path.name}” {fault}.")


def _begin_reading(db: Connection) -> None:
    db.execute("begin")


def _begin_writing(db: Connection) -> None:
    """Wait for other programs in short tries, since SQLite's own waiting is deaf even to Ctrl-C."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    db.execute(f"pragma busy_timeout = {_TRY_MILLISECONDS}")
    try:
        while not db.in_transaction:
            try:
                # A deferred transaction that has read fails at once when it comes to write.
                db.execute("begin immediate")
            except sqlite3.Error as error:
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                report("waiting for another program that is writing to the project", 0)
    finally:
        db.execute(f"pragma busy_timeout = {PATIENCE_SECONDS * 1000}")


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    """Put the failures that a user can mend into words. The others are our bugs, and pass."""
    try:
        yield
    except sqlite3.Error as error:
        if fault := _FAULTS.get(_code(error)):
            raise DecipherError(f"“{path.name}” {fault}.") from error
        raise
