"""How the hot paths are compiled.

Numba documents neither the options below nor `Dispatcher.compile`, so pyproject.toml caps its version.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from games.solver import machine_code

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Compile a function that only other compiled functions call. It may not allocate arrays.

    Leaving out the Python wrapper and reference counting makes it quicker both to compile and to call.
    """
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
    dispatcher = numba.njit(error_model="numpy", **options)(function)
    compile_for = dispatcher.compile
    dispatcher.compile = lambda arguments: compile_for(tuple(map(_widened, arguments)))
    return cast(Function, dispatcher)


def entry_point(function: Function) -> Function:
    """Compile a function that Python calls, and cache it together with all that it calls."""
    dispatcher = numba.njit(error_model="numpy", no_cfunc_wrapper=True, nogil=True)(function)
    folder = machine_code.folder_for(function)
    if machine_code.is_writable(folder):
        _enable_caching(dispatcher)
        compile_for = dispatcher.compile

        def load_or_compile(arguments: Any) -> Any:
            with machine_code.checked(folder):
                return compile_for(arguments)

        dispatcher.compile = load_or_compile
    return cast(Function, dispatcher)


def _enable_caching(dispatcher: Any) -> None:
    """The setting is put back, since the program that imports the solver may use Numba too."""
    usual = numba.config.CACHE_LOCATOR_CLASSES
    numba.config.CACHE_LOCATOR_CLASSES = f"{machine_code.__name__}.Locator"
    try:
        dispatcher.enable_caching()
    finally:
        numba.config.CACHE_LOCATOR_CLASSES = usual


def _widened(kind: Any) -> Any:
    """Numba would otherwise compile a function anew for every width of integer and every constant."""
    kind = numba.types.unliteral(kind)
    return numba.int64 if isinstance(kind, numba.types.Integer) and kind != numba.uint64 else kind
