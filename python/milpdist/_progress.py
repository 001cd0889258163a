"""Progress as one line of text, which works in a terminal and in a notebook."""

import sys
import time

#: The line appears after this many seconds, and changes no more often.
INTERVAL = 0.2


class ProgressLine:
    def __init__(self) -> None:
        self._shown_at = time.monotonic()
        self._width = 0

    def __call__(self, activity: str, done: int, total: int) -> None:
        if time.monotonic() - self._shown_at >= INTERVAL:
            self._shown_at = time.monotonic()
            self._write(f"{activity}: {done:,} of {total:,}" if total else f"{activity}: {done:,}")

    def clear(self) -> None:
        if self._width:
            self._write("")

    def _write(self, text: str) -> None:
        print(text.ljust(self._width), end="\r", file=sys.stderr, flush=True)
        self._width = len(text)
