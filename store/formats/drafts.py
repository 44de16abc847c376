"""Writing a file or a folder whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from solver.errors import DecipherError
from solver.progress import check_stop, monitoring
from store.options import option
from store.schema import is_project


class FileExists(DecipherError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"“{path}” already exists. Choose another name, or replace it with {option('force')}."
        )
        self.path = path


@contextmanager
def write_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DecipherError(f"Cannot write “{path}”: {error.strerror}.") from error


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """A place for a draft on the same disk, from which it can be moved to `path` in one step."""
    folder = path.parent / f".decipher-{secrets.token_hex(6)}"
    with write_errors(path):
        # On Windows a file would keep a private folder's permissions after it is moved out.
        folder.mkdir(0o777 if os.name == "nt" else 0o700)
    try:
        yield folder / path.name
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def write_whole(path: Path, content: bytes, *, overwrite: bool = False) -> None:
    with write_errors(path):
        if path.exists() and not path.is_file():
            raise DecipherError(f"“{path}” is not a file that can be replaced.")
        target = Path(os.path.realpath(path))
        with drafting(target) as draft:
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                _refuse_project(target)
                shutil.copymode(target, draft)
            if os.path.lexists(path) and not overwrite:
                raise FileExists(path)
            check_stop()
            draft.replace(target)


def write_folder(path: Path, fill: Callable[[Path], None], *, overwrite: bool = False) -> None:
    """In a folder that exists, other files than those written stay as they are."""
    with write_errors(path), drafting(target := Path(os.path.realpath(path))) as draft:
        fill(draft)
        check_stop()
        if not target.exists():
            draft.rename(target)
            return
        files = sorted(draft.iterdir())
        for file in files:
            if os.path.lexists(path / file.name) and not overwrite:
                raise FileExists(path / file.name)
        with monitoring():  # A stop now would leave tables of two exports.
            for file in files:
                write_whole(path / file.name, file.read_bytes(), overwrite=overwrite)


def _refuse_project(path: Path) -> None:
    with path.open("rb") as file:
        if is_project(file.read(100)):
            raise DecipherError(f"“{path.name}” is a project. Choose another name.")
