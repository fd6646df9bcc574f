"""Writing that a kill cannot tear, and reading that names what is wrong."""

import json
import os
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from ..errors import RecordError
from .models import FORMAT

ModelT = TypeVar("ModelT", bound=BaseModel)


def write_bytes(path: Path, data: bytes) -> None:
    partial = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(data)
        os.replace(partial, path)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        raise RecordError(f"Cannot write {path}: {error.strerror}.") from None


def write_json(path: Path, data: Any) -> None:
    plain = data.model_dump() if isinstance(data, BaseModel) else data
    # A model's reply can hold half a surrogate pair, which UTF-8 cannot.
    write_bytes(path, json.dumps(plain, ensure_ascii=False, indent=1).encode(errors="replace"))


def read_record(path: Path, kind: type[ModelT]) -> ModelT:
    try:
        data = json.loads(path.read_bytes())
        if isinstance(data, dict) and data.get("format", FORMAT) != FORMAT:
            raise RecordError(
                f"{path} is in format {data['format']}, and this release reads format {FORMAT}. "
                "Upgrade pytest-mobile-agent."
            )
        return kind.model_validate(data)
    except OSError as error:
        raise RecordError(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, ValidationError) as error:
        raise RecordError(f"{path} is damaged: {error}") from None
