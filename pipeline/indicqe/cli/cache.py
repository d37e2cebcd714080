"""`indicqe cache`: show the cache's directory and size, or clear it."""

__lazy_modules__ = ["indicqe.utils.cache", "indicqe.utils.cache_cleanup"]

from typing import Annotated

import typer

from indicqe.utils.cache import get_cache_directory, name_cache_in_errors, open_cache
from indicqe.utils.cache_cleanup import clear_cache, measure_checkpoint_bytes


def manage_cache(
    clear: Annotated[
        bool, typer.Option("--clear", help="Delete the cached states and training checkpoints.")
    ] = False,
) -> None:
    """Show or clear the cache of frozen layers' states and training checkpoints."""
    cache = open_cache()
    with name_cache_in_errors(cache.directory):
        if clear:
            clear_cache()
        entry_count, entry_bytes = len(cache), cache.volume()
    typer.echo(get_cache_directory())
    typer.echo(
        f"{entry_count:,} states in {entry_bytes / 1e9:.1f} GB, "
        f"of at most {cache.size_limit / 1e9:g} GB; "
        f"{measure_checkpoint_bytes() / 1e9:.1f} GB of checkpoints"
    )
