"""Starts to watch CPython's lines, and reports after each batch which ones its calls were the first to reach.

lines watches Python, and native watches C. internal/watch reads the report.
"""

from __future__ import annotations

import sys
import warnings
from marshal import dumps

import entries
import guard
import hostile
import lines
import monitor
import native
import observe
from protocol import MARSHAL, REACHED, Header, Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Watch:
    """What one worker watches."""

    def __init__(self, settings: Settings, counter: memoryview) -> None:
        self.counter = counter
        # They are looked up now, so that the greeting can list the extension modules that hold them.
        self.named = {name: entries.look_up(name, settings.twin) for name in settings.named}
        self.has_started = False
        # It is set while the batch under way is one that asks for feedback.
        self.is_on = False
        # The fields of the next report that are known before its batch.
        self.fields: dict[str, Any] = {}

    def begin_batch(self, header: Header) -> None:
        """Have a batch's lines count if it asks for feedback. The first that does starts the watching."""
        if header.feedback and not self.has_started:
            self.start(header.trap)
        if header.feedback != self.is_on:
            self.is_on = header.feedback
            monitor.listen(self.is_on)
        if self.is_on:
            native.plant(header.images)

    def start(self, trap: bytes) -> None:
        """Get ready to watch Python, and C too if there is a trap module."""
        self.has_started = True
        lines.counter = self.counter
        if trap:
            native.start(trap, self.counter)
        self.fields["entries"] = {name: entries.describe(*found) for name, found in self.named.items()}
        monitor.start()
        set_imports_aside()
        if native.trap:
            set_own_work_aside()
            self.watch_iterators()

    def watch_iterators(self) -> None:
        """Have the C that an iterator runs, as its items are taken, count for the call that returned it."""
        drain: Any = observe.drain
        observe.drain = lambda iterator: drain(native.WatchedItems(iterator) if self.is_on else iterator)

    def report(self) -> bytes:
        """Encode what has been reached since the last report. It is empty if there is nothing new."""
        if not self.has_started:
            return b""
        fields = {
            **self.fields,
            "python": lines.take_changed(),
            "native": native.take_hits(),
            "extensions": native.new_extensions(),
            "unwatched": native.why_unwatched(),
        }
        self.fields = {}
        return REACHED + dumps(fields, MARSHAL) if any(fields.values()) else b""


def set_imports_aside() -> None:
    """Keep what an import runs from counting as a call's, and put breakpoints in what it loads."""
    importlib: Any = sys.modules["_frozen_importlib"]
    find_and_load = importlib._find_and_load

    def load_and_plant(*args: Any) -> Any:
        monitor.begin_import()
        try:
            return find_and_load(*args)
        finally:
            monitor.end_import()
            native.plant_waiting()

    importlib._find_and_load = native.aside(load_and_plant)


def set_own_work_aside() -> None:
    """Keep the C that the worker runs in the middle of a call from counting as that call's."""
    warnings.showwarning = native.aside(warnings.showwarning)
    guard.is_within = native.aside(guard.is_within)
    hostile.row_of = native.aside(hostile.row_of)
