"""The project file, and the formats that come in and go out."""

import sys

# sqlite-utils loads these where it finds them, only to know their types. That would be a quarter of the
# time of a quick command, or with pandas most of it.
_HIDDEN = {"numpy", "pandas"} - sys.modules.keys()

sys.modules.update(dict.fromkeys(_HIDDEN))  # type: ignore[arg-type]
try:
    import sqlite_utils  # noqa: F401
finally:
    for _name in _HIDDEN:
        del sys.modules[_name]
