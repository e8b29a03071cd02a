"""The `ninefold` command."""

import os
import signal
import sys

from . import _native


def main(program: str | None = None) -> int:
    """Runs the command. A race starts `program` again, as the host of an outside solver."""
    # The command expects signals as its parent left them, which Python has changed.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    return _native.main(os.path.abspath(program or sys.argv[0]), sys.argv[1:])


if __name__ == "__main__":
    from importlib.metadata import files

    scripts = (str(file.locate()) for file in files("ninefold") or [] if file.name == "ninefold")
    sys.exit(main(next(scripts, None)))
