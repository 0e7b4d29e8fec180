"""Keeps a serving process's memory level."""

import ctypes
import platform

_M_ARENA_MAX = -8  # from glibc's malloc.h


def share_one_heap() -> None:
    """Make threads that start from now on reuse one another's freed memory.

    By default glibc keeps up to eight heaps for each core. As the engine's work moves from thread to thread, each heap
    in turn grows to hold it, and keeps that size.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
