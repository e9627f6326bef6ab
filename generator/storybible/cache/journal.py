"""An append-only log of a model's answers, so that a crash loses none before their passage is saved."""

import json
import threading
from contextlib import suppress
from pathlib import Path

from pydantic import JsonValue, TypeAdapter, ValidationError

from storybible.errors import translating_os_errors

_LINE = TypeAdapter(dict[str, JsonValue])


class Journal:
    """One line of JSON for each answer. Threads may share it, and so may two runs."""

    def __init__(self, cache: Path) -> None:
        self.path = cache.with_name(f".{cache.name}.journal")
        self._lock = threading.Lock()

    def read(self) -> dict[str, JsonValue]:
        answers: dict[str, JsonValue] = {}
        with suppress(OSError):
            for line in self.path.read_bytes().splitlines():
                # A crash can leave half a line. Its question is simply asked again.
                with suppress(ValidationError):
                    answers |= _LINE.validate_json(line)
        return answers

    def add(self, key: str, answer: JsonValue) -> None:
        with (
            translating_os_errors("The model's answer could not be saved", self.path),
            self._lock,
            self.path.open("a", encoding="ascii") as file,
        ):
            file.write(f"\n{json.dumps({key: answer})}")

    def clear(self) -> None:
        self.path.unlink(missing_ok=True)
