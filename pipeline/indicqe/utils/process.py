"""Signal and standard output handling for commands and stages. The Python API uses none of it."""

import io
import os
import signal
import sys
import threading
from collections.abc import Buffer, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from types import FrameType

STANDARD_OUTPUT = "standard output"
"""The `filename` of an `OSError` from `sys.stdout`."""


@contextmanager
def unwind_on_termination() -> Iterator[None]:
    """On SIGTERM or SIGHUP, run the enclosed code's `finally` blocks, then re-raise the signal."""
    # A signal that is ignored (as under nohup) or already handled stays so.
    signals = [
        signal_number
        for signal_number in signal.Signals
        if signal_number.name in ("SIGTERM", "SIGHUP")
        and signal.getsignal(signal_number) == signal.SIG_DFL
        and threading.current_thread() is threading.main_thread()
    ]
    received_signals: list[int] = []

    def handle_signal(signal_number: int, frame: FrameType | None) -> None:
        # A signal often arrives twice, from the parent and through the process group.
        if not received_signals:
            received_signals.append(signal_number)
            raise SystemExit(128 + signal_number)

    for signal_number in signals:
        signal.signal(signal_number, handle_signal)
    try:
        yield
    finally:
        for signal_number in signals:
            signal.signal(signal_number, signal.SIG_DFL)
        if received_signals:
            signal.raise_signal(received_signals[0])


class _StandardOutput(io.FileIO):
    """Names itself in its first error, and then discards data, so that it fails only once."""

    _has_failed = False

    def write(self, data: Buffer, /) -> int:
        if self._has_failed:
            return memoryview(data).nbytes
        try:
            return super().write(data)
        except OSError as error:
            self._has_failed = True
            raise OSError(error.errno, error.strerror, STANDARD_OUTPUT) from None


@contextmanager
def wrap_standard_output() -> Iterator[None]:
    """Make a write to a closed, full or broken `sys.stdout` raise an `OSError` that names it.

    Buffered output is flushed on leaving, while its error can still be handled.
    """
    original_stdout = sys.__stdout__
    if sys.stdout is not original_stdout or (original_stdout and original_stdout.isatty()):
        yield
        return
    if original_stdout is None:
        # Writes to a read-only descriptor fail with EBADF, as those to a closed one do.
        raw_stream = _StandardOutput(os.open(os.devnull, os.O_RDONLY), "w", closefd=False)
        stream = io.TextIOWrapper(io.BufferedWriter(raw_stream), "utf-8")
    else:
        original_stdout.flush()
        raw_stream = _StandardOutput(original_stdout.fileno(), "w", closefd=False)
        stream = io.TextIOWrapper(
            io.BufferedWriter(raw_stream),
            original_stdout.encoding,
            original_stdout.errors,
            line_buffering=original_stdout.write_through,  # PYTHONUNBUFFERED
        )
    with redirect_stdout(stream):
        try:
            yield
        except SystemExit as exit_request:
            if not exit_request.code:  # typer ends a successful command this way.
                stream.flush()
            raise
        else:
            stream.flush()
        finally:
            with suppress(OSError):  # An earlier error takes precedence.
                stream.flush()
