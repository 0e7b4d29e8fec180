from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from intone.persona_store.errors import IntoneError, first_fault
from intone.persona_store.upload import Upload, numbered_lines

Row = TypeVar("Row", bound=BaseModel)


def read_document(form: type[Row], path: Path) -> Row:
    return _parsed(form, Upload.read(path).text(), path)


def read_rows(form: type[Row], path: Path) -> list[Row]:
    return [_parsed(form, line, f"{path}, line {number}") for number, line in numbered_lines(Upload.read(path).text())]


def _parsed(form: type[Row], text: str, where: object) -> Row:
    try:
        return form.model_validate_json(text)
    except ValidationError as error:
        raise IntoneError(f"{where}: {first_fault(error)}.") from error
