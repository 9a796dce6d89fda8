"""Show the options in the signature and the help of whatever takes them as keywords."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

from ..options import Options

F = TypeVar("F", bound=Callable[..., Any])


def takes_options(function: F) -> F:
    """Spell out the `**options` of a function or a class, in its signature and its docstring."""
    signature = inspect.signature(function)
    named = [p for p in signature.parameters.values() if p.kind is not p.VAR_KEYWORD]
    options = inspect.signature(Options).parameters.values()
    function.__signature__ = signature.replace(parameters=[*named, *options])  # type: ignore[attr-defined]
    if function.__doc__ and Options.__doc__:
        meanings = inspect.cleandoc(Options.__doc__).partition("\n\n")[2]
        function.__doc__ = inspect.cleandoc(function.__doc__).replace("**options", meanings)
    return function
