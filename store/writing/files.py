"""Writing a file whole or not at all."""

import os
import tempfile
from pathlib import Path

from solver.errors import DecipherError


class FileExists(DecipherError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"“{path}” already exists. Choose another name, or replace it with --force.")


def write_whole(path: Path, content: bytes, *, overwrite: bool = False) -> None:
    try:
        if path.exists() and not path.is_file():
            raise DecipherError(f"“{path}” is not a file that can be replaced.")
        target = Path(os.path.realpath(path))
        with tempfile.TemporaryDirectory(prefix=".decipher-", dir=target.parent) as folder:
            draft = Path(folder, target.name)
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if os.path.lexists(path) and not overwrite:
                raise FileExists(path)
            draft.replace(target)
    except OSError as error:
        raise DecipherError(f"Cannot write “{path}”: {error.strerror}.") from error
