"""Make the README's picture from a real solve of the demo: python -m docs.screenshot"""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from decipher_tui.demos import DEMOS
from decipher_tui.workbench.demos import demo_project
from tests.app.driving import using

SIZE = (96, 26)


async def picture() -> str:
    async with using(demo_project(DEMOS["tablets"]), SIZE) as user:
        await user.run()
        await user.press("4", "right")
        svg = user.app.export_screenshot()
    # The picture fetches no font, and some viewers would drop the spaces at the start of a cell.
    return re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL).replace(
        "<svg ", '<svg xml:space="preserve" ', 1
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DECIPHER_HOME"] = folder
        Path(__file__).with_suffix(".svg").write_text(asyncio.run(picture()), encoding="utf-8")
