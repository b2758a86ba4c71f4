"""Measure a user's Python function for thetalab, which writes these files out and runs this one.

Requests come on standard input and replies go to standard output, one line of JSON each. The
worker needs only the standard library of Python 3.8 or later.
"""

import os
import sys


def main() -> None:
    # The user's PYTHONPATH may hold a json.py, so the standard library goes first for our imports.
    # Importing pathlib to find these folders would come too early.
    own_folder = os.path.dirname(os.path.realpath(__file__))  # noqa: PTH120
    library = os.path.dirname(os.__file__)  # noqa: PTH120
    user_path = [folder for folder in sys.path if folder != own_folder]
    standard_path = [folder for folder in sys.path if folder.startswith(library)]
    sys.path[:] = [own_folder, *standard_path, *user_path]
    setting, sys.dont_write_bytecode = sys.dont_write_bytecode, True

    from thetalab_worker import server

    sys.dont_write_bytecode = setting
    sys.path[:] = user_path
    server.serve()


if __name__ == "__main__":
    main()
