"""Steps that run in Rust on the caller's own data, with the GIL released."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

#: Held while an index is changed or looked at. A fork waits for it, so that no child starts with an
#: index that is half changed, or with a lock that nobody will release.
INDEXES = threading.RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=INDEXES.acquire, after_in_parent=INDEXES.release, after_in_child=INDEXES.release)

#: How often a waiting thread looks for Ctrl-C, which on Windows does not end a wait.
POLL = 0.05


def interruptible(is_long: bool, step: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Runs a long step on another thread, where it ends in the background after a Ctrl-C."""
    if not is_long:
        return step(*arguments)
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(step(*arguments))
        except BaseException as error:  # noqa: BLE001
            outcome.set_exception(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    while thread.is_alive():
        thread.join(POLL)
    return outcome.result()
