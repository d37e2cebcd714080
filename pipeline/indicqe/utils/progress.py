"""Log messages and progress on stderr."""

import time
from collections.abc import Iterator, Sequence
from datetime import timedelta

from rich.console import Console
from rich.progress import track

from indicqe.utils.errors import escape_control_codes

_console = Console(stderr=True)
_LOG_INTERVAL_SECONDS = 30


def log_message(message: str) -> None:
    """Print `message` to stderr, with control codes escaped."""
    _console.print(escape_control_codes(message), markup=False, highlight=False, soft_wrap=True)


def disable_logging() -> None:
    """Suppress all later log messages and progress output."""
    _console.quiet = True


def track_progress[T](items: Sequence[T], description: str) -> Iterator[T]:
    """Yield `items`, showing `description` with a bar in a terminal, or else periodic log lines."""
    if _console.is_terminal:
        yield from track(items, description, console=_console, transient=True)
        return
    start_time = last_log_time = time.monotonic()
    for completed_count, item in enumerate(items, 1):
        yield item
        now = time.monotonic()
        if now - last_log_time > _LOG_INTERVAL_SECONDS:
            remaining_time = timedelta(
                seconds=round((now - start_time) * (len(items) - completed_count) / completed_count)
            )
            log_message(f"{description}: {completed_count / len(items):.0%}, {remaining_time} left")
            last_log_time = now
