"""Collective operations over the processes that torchrun starts; no-ops with one process.

Nothing is distributed until `init_process_group` is called, so a model inside another distributed
program, where each process has different rows, runs independently.
"""

__lazy_modules__ = ["indicqe.backbone.device", "torch"]

import atexit
import os
import sys
from collections.abc import Callable, Sequence
from datetime import timedelta
from itertools import accumulate, groupby
from typing import Any

import torch

from indicqe.backbone.device import choose_device
from indicqe.config.params import DistributedSettings
from indicqe.utils.errors import IndicQEError
from indicqe.utils.progress import disable_logging, track_progress

_BUCKET_BYTES = 25 * 2**20
# A node with a warm activation cache waits while another fills its own, which can take hours.
_TIMEOUT = timedelta(hours=12)

_is_initialized = False


def launch_processes(module_args: Sequence[str], settings: DistributedSettings) -> None:
    """Re-execute `python -m` with `module_args` under torchrun if `settings` has several processes.

    With one process, or already under torchrun, call `init_process_group` instead.
    """
    if "WORLD_SIZE" in os.environ or settings.processes * settings.nodes == 1:
        init_process_group()
        return
    thread_count = max(1, (os.cpu_count() or 1) // settings.processes)
    os.environ.setdefault("OMP_NUM_THREADS", str(thread_count))
    rendezvous_args = ["--standalone", "--local-addr=127.0.0.1"]
    if settings.nodes > 1:
        rendezvous_args = ["--rdzv-backend=c10d", f"--rdzv-endpoint={settings.rendezvous}"]
        rendezvous_args += [f"--nnodes={settings.nodes}", f"--rdzv-id={'-'.join(module_args)}"]
    torchrun_args = [
        "-m",
        "torch.distributed.run",
        f"--nproc-per-node={settings.processes}",
        *rendezvous_args,
    ]
    os.execv(sys.executable, [sys.executable, *torchrun_args, "-m", *module_args])


def init_process_group() -> None:
    """Under torchrun, join the process group, which enables the other functions of this module."""
    global _is_initialized
    if _is_initialized or int(os.environ.get("WORLD_SIZE", 1)) == 1:
        return
    device = choose_device()
    if device.index is not None:
        raise IndicQEError(
            f"device is {device}, but each process needs its own GPU: set device to cuda, and "
            "select the GPUs with CUDA_VISIBLE_DEVICES"
        )
    if device.type == "cuda":
        torch.cuda.set_device(choose_device(f"cuda:{os.environ['LOCAL_RANK']}"))
    torch.distributed.init_process_group(
        "nccl" if device.type == "cuda" else "gloo", timeout=_TIMEOUT
    )
    _is_initialized = True
    atexit.register(torch.distributed.destroy_process_group)
    if not is_local_main_process():
        disable_logging()


def is_local_main_process() -> bool:
    """Return whether this process writes its node's outputs."""
    return not _is_initialized or os.environ["LOCAL_RANK"] == "0"


def get_rank() -> int:
    """Return the index of this process among the processes of all nodes."""
    return torch.distributed.get_rank() if _is_initialized else 0


def get_world_size() -> int:
    """Return the number of processes on all nodes."""
    return torch.distributed.get_world_size() if _is_initialized else 1


def get_local_shard[T](items: Sequence[T]) -> Sequence[T]:
    """Return this process's shard of `items`, all of which every node must process."""
    if not _is_initialized:
        return items
    return items[int(os.environ["LOCAL_RANK"]) :: int(os.environ["LOCAL_WORLD_SIZE"])]


def all_gather[T](value: T) -> list[T]:
    """Return the `value` of every process, by rank. Blocks until all of them have called it."""
    values = [value] * get_world_size()
    if _is_initialized:
        torch.distributed.all_gather_object(values, value)
    return values


def map_distributed[T, R](
    function: Callable[[T], R], items: Sequence[T], description: str
) -> list[R]:
    """Apply `function` to `items`, sharded by rank, and return all results in order on each rank.

    `description` labels the progress bar.
    """
    world_size = get_world_size()
    results_by_rank = all_gather(
        [function(item) for item in track_progress(items[get_rank() :: world_size], description)]
    )
    return [results_by_rank[index % world_size][index // world_size] for index in range(len(items))]


def broadcast[T](value: T) -> T:
    """Return the `value` of rank 0 on every rank."""
    values = [value]
    if _is_initialized:
        torch.distributed.broadcast_object_list(values, src=0)
    return values[0]


def all_reduce_sum(tensors: Sequence[Any]) -> None:
    """Replace each of `tensors`, in place, by its sum over the processes.

    They are sent in buckets, since a call per tensor is bound by latency.
    """
    if not _is_initialized:
        return
    ends = accumulate(tensor.nbytes for tensor in tensors)
    pending = []
    for _, group in groupby(zip(ends, tensors, strict=True), lambda pair: pair[0] // _BUCKET_BYTES):
        bucket = [tensor for _, tensor in group]
        flat = torch.cat([tensor.flatten() for tensor in bucket])
        pending.append((torch.distributed.all_reduce(flat, async_op=True), flat, bucket))
    for work, flat, bucket in pending:
        work.wait()
        for tensor, total in zip(
            bucket, flat.split([part.numel() for part in bucket]), strict=True
        ):
            tensor.copy_(total.view_as(tensor))
