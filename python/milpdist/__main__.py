"""The `milpdist` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command line, and returns its exit status."""
    # Python's own handler would only note a Ctrl-C, until the command had finished.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["milpdist", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
