"""Starts to watch CPython's lines, and reports after each batch which ones its calls were the first to reach.

lines watches Python, and native watches C. internal/watch reads the report.
"""

from __future__ import annotations

from marshal import dumps

import entries
import lines
import monitor
import native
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
        # The fields of the next report that are known before its batch.
        self.fields: dict[str, Any] = {}

    def begin_batch(self, header: Header) -> None:
        """Have a batch's lines count if it asks for feedback. The first that does starts the watching."""
        lines.counter = self.counter if header.feedback else None
        if not header.feedback:
            return
        if not self.has_started:
            self.start(header.trap)
        native.plant(header.images)

    def start(self, trap: bytes) -> None:
        """Start to watch Python, and C too if there is a trap module."""
        self.has_started = True
        if trap:
            native.start(trap, self.counter)
        self.fields["entries"] = {name: entries.describe(*found) for name, found in self.named.items()}
        monitor.start()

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
