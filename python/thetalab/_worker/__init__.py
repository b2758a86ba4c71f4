"""The worker behind `thetalab measure --python`. Start reading at `server`."""

import sys
from pathlib import Path

PACKAGE_FOLDER = Path(__file__).parent
WORKER_FOLDER = PACKAGE_FOLDER.parent


def is_ours(file: str) -> bool:
    """Whether a code object's file belongs to the worker."""
    return file.startswith(str(PACKAGE_FOLDER)) or file == sys.modules["__main__"].__file__
