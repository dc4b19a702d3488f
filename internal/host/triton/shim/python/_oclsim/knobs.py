"""Overrides the settings of Triton that would leave kernels unchecked. It runs before any kernel is defined."""

from types import ModuleType


def adapt(knobs: ModuleType) -> None:
    # A plain assignment would also set the environment's variable to "0", which programs take for true.
    vars(knobs.runtime).update(interpret=False)
    vars(knobs.compilation).update(disable_line_info=False, store_binary_only=False)
