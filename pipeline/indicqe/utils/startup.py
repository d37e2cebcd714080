"""Faster start-up and exit for the commands and stages. The Python API does not use this."""

import atexit
import gc
import os
import sys

_GC_THRESHOLD = 100_000


def tune_garbage_collector() -> None:
    """Raise the garbage collection threshold, and skip the collection at exit.

    Importing torch and transformers allocates a million objects, which each collection traverses.
    """
    gc.set_threshold(_GC_THRESHOLD)
    atexit.register(_skip_final_collection)


def _skip_final_collection() -> None:
    """Leave the remaining objects to the operating system, without a report of them as leaks.

    Extensions built with nanobind, such as triton, list uncollected objects on file descriptor 2
    after the interpreter has shut down. Python's own messages continue on a duplicate of it.
    """
    gc.freeze()
    if (stderr := sys.__stderr__) is None or stderr.closed:
        return
    sys.stderr = os.fdopen(os.dup(2), "w", 1, stderr.encoding, stderr.errors, closefd=False)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
