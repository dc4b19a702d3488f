"""Python runs this as it starts. It adapts Triton and PyTorch to oclsim if they are ever imported.

Every Python under `oclsim exec` reads this file, so it imports little and uses no recent syntax.
"""

import importlib.machinery
import importlib.util
import os
import sys
import types

# For a module, the part of the shim whose function `adapt` is given it once it has been run.
ADAPTERS = {"triton.knobs": "_oclsim.knobs", "triton": "_oclsim.version", "torch": "_oclsim.pytorch"}


class Finder:
    """Finds a module as the other finders do, and has it adapted after it is loaded."""

    def find_spec(self, name: str, path: "list[str] | None", target: None = None) -> "importlib.machinery.ModuleSpec | None":
        if name not in ADAPTERS or (name == "torch" and importlib.util.find_spec("triton") is None):
            return None
        for finder in sys.meta_path:
            is_other = hasattr(finder, "find_spec") and not hasattr(finder, "adapt_after_loading")
            spec = finder.find_spec(name, path, target) if is_other else None
            if spec is not None:
                return self.adapt_after_loading(spec)
        return None

    def adapt_after_loading(self, spec: importlib.machinery.ModuleSpec) -> "importlib.machinery.ModuleSpec | None":
        loader = spec.loader
        if loader is None or not is_real(spec):
            return None
        run = loader.exec_module

        def run_and_adapt(module: types.ModuleType) -> None:
            run(module)
            if module.__name__ == spec.name:
                importlib.import_module(ADAPTERS[spec.name]).adapt(module)

        loader.exec_module = run_and_adapt  # type: ignore[method-assign]
        return spec


def is_real(spec: importlib.machinery.ModuleSpec) -> bool:
    """Tell the GPU language from any other module that is named triton."""
    folders = spec.submodule_search_locations or []
    return spec.name != "triton" or any(os.path.isdir(os.path.join(folder, "language")) for folder in folders)


def run_hidden_module() -> None:
    """Run the sitecustomize that Python would have found without this one."""
    later = sys.path[sys.path.index(os.path.dirname(__file__)) + 1 :]
    spec = importlib.machinery.PathFinder.find_spec(__name__, later)
    if spec is not None and spec.loader is not None:
        module = importlib.util.module_from_spec(spec)
        sys.modules[__name__] = module
        spec.loader.exec_module(module)


sys.meta_path.insert(0, Finder())  # type: ignore[arg-type]
run_hidden_module()
