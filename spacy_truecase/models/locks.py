"""Load each large thing once in a process, whichever threads and models ask for it."""

import os
import threading
from collections.abc import Callable
from typing import Any, TypeVar
from weakref import WeakValueDictionary

LOADING = threading.RLock()
if hasattr(os, "register_at_fork"):  # a child must not inherit the lock while it is held
    os.register_at_fork(
        before=LOADING.acquire,
        after_in_parent=LOADING.release,
        after_in_child=LOADING._at_fork_reinit,  # type: ignore[attr-defined]
    )

T = TypeVar("T")
_SHARED: WeakValueDictionary[str, Any] = WeakValueDictionary()


def shared(key: str, make: Callable[[], T]) -> T:
    """Return what another model in this process holds under the key, or else make it."""
    with LOADING:
        if not key or (found := _SHARED.get(key)) is None:
            found = _SHARED[key] = make()
        return found
