"""Data parallelism: rank detection, and collectives that make many processes equal one.

Importing this module does not import torch.
"""

__lazy_modules__ = ["torch"]

import os

import torch


def get_world_size() -> int:
    """Return the number of processes that a launcher such as torchrun started, or 1.

    Job schedulers also export `RANK` and `WORLD_SIZE` to independent processes. Only a launcher
    gives them a rendezvous address.
    """
    return int(os.environ.get("WORLD_SIZE", "1")) if "MASTER_ADDR" in os.environ else 1


def get_rank() -> int:
    """Return this process's index in `range(get_world_size())`."""
    return int(os.environ.get("RANK", "0")) if get_world_size() > 1 else 0


def is_main_process() -> bool:
    """Return whether this process is the one that prints and writes files."""
    return get_rank() == 0


def get_local_slice(row_count: int) -> slice:
    """Return this process's contiguous part of `row_count` rows."""
    rank, world_size = get_rank(), get_world_size()
    return slice(row_count * rank // world_size, row_count * (rank + 1) // world_size)


def all_gather_with_grad(local_rows: "torch.Tensor", row_count: int) -> "torch.Tensor":
    """Concatenate every process's `get_local_slice(row_count)`, with gradients for the local rows.

    Args:
        local_rows: [local row count, ...].
        row_count: The number of rows over all processes.

    Returns:
        [row_count, ...], equal in all processes.
    """
    world_size = get_world_size()
    if world_size == 1:
        return local_rows
    all_rows = local_rows.new_zeros(row_count, *local_rows.shape[1:])
    all_rows[get_local_slice(row_count)] = local_rows.detach()
    torch.distributed.all_reduce(all_rows)
    if local_rows.requires_grad:
        # Each process differentiates the same loss through its own rows. The gradients are then
        # averaged, so they are scaled here to give their sum.
        all_rows[get_local_slice(row_count)] += world_size * (local_rows - local_rows.detach())
    return all_rows


def sample_uniform(local_row_count: int, *shape: int, device: "torch.device") -> "torch.Tensor":
    """Return the local rows of the U[0, 1) sample that a single process would have drawn."""
    row_count = local_row_count * get_world_size()
    return torch.rand(row_count, *shape, device=device)[get_local_slice(row_count)]


def all_gather_objects[T](value: T) -> list[T]:
    """Return every process's picklable `value`, in rank order."""
    values = [value] * get_world_size()
    if len(values) > 1:
        torch.distributed.all_gather_object(values, value)
    return values


def wait_for_processes() -> None:
    """Block until every process has called this."""
    if get_world_size() > 1:
        torch.distributed.barrier()
