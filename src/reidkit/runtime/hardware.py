"""The device that this process uses, and its capabilities."""

import ctypes
import platform

import torch

from reidkit.distributed import get_world_size

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3  # glibc's `mallopt` parameters.


def is_cpu_only() -> bool:
    return not torch.accelerator.is_available()


def get_device() -> torch.device:
    """Return this process's device. Under a launcher, this also joins the process group."""
    if get_world_size() == 1:
        return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    from accelerate import PartialState

    return PartialState(cpu=is_cpu_only()).device


def has_bfloat16(device: torch.device) -> bool:
    """Return whether `device` has bfloat16 in hardware. Emulated, it is slower than float32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()


def configure_allocator() -> None:
    """Make glibc keep large freed blocks, which it would otherwise page in again at every step."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_TRIM_THRESHOLD, 2**31 - 1)
        ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 2**30)
