"""Overrides the settings of Triton that would leave kernels unchecked. It runs before any kernel is defined."""

from types import ModuleType


def adapt(knobs: ModuleType) -> None:
    knobs.runtime.interpret = False
    knobs.compilation.disable_line_info = False
    knobs.compilation.store_binary_only = False
