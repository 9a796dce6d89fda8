"""The lock that threads hold while they load a model, so that only one of them does."""

import os
import threading

LOADING = threading.RLock()
if hasattr(os, "register_at_fork"):  # a child must not inherit the lock while it is held
    os.register_at_fork(
        before=LOADING.acquire,
        after_in_parent=LOADING.release,
        after_in_child=LOADING._at_fork_reinit,  # type: ignore[attr-defined]
    )
