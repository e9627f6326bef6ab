"""Helpers over the fields of the pydantic models that authors' files are validated by."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel

from storybible.files.documents import KeyPath

RecordT = TypeVar("RecordT", bound=BaseModel)


@cache
def keys_of(model: type[BaseModel]) -> frozenset[str]:
    return frozenset(field.alias or name for name, field in model.model_fields.items())


def without_blanks(data: Mapping[Any, Any], model: type[BaseModel]) -> dict[Any, Any]:
    """Drop the model's keys whose value is null. An unknown key is kept, so that validation reports it."""
    ours = keys_of(model)
    return {key: value for key, value in data.items() if value is not None or key not in ours}


def records_in(
    record: RecordT, kind: type[RecordT], place: KeyPath = ()
) -> Iterator[tuple[KeyPath, RecordT]]:
    """Walk a record and the records of that `kind` nested in it, in pre-order, with each one's key path."""
    yield place, record
    for key, value in record:
        if isinstance(value, kind):
            yield from records_in(value, kind, (*place, key))
        for index, item in enumerate(value) if isinstance(value, list) else ():
            if isinstance(item, kind):
                yield from records_in(item, kind, (*place, key, index))
