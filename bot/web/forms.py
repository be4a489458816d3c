"""Reads what the panel sends."""

from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, TypeAdapter, ValidationError

from commands.kit.language import LANGUAGE_CODES
from core.errors import ShoritsuError, Verbatim
from core.limits import MAX_NAME_LENGTH, MAX_SERIES
from core.live.links import Look
from core.parsing.text import fold, tidy

T = TypeVar("T")

_Blank = BeforeValidator(lambda typed: tidy(typed) or None if isinstance(typed, str) else typed)
_Digits = BeforeValidator(lambda typed: fold(typed) or None if isinstance(typed, str) else typed)
_Name = Annotated[Annotated[str, Field(max_length=MAX_NAME_LENGTH)] | None, _Blank]


class Press(BaseModel):
    button: Literal["win", "loss", "draw", "undo", "lock", "unlock", "end"]
    card: int
    version: int


class Note(BaseModel):
    card: int
    name: str
    value: Annotated[str, AfterValidator(tidy)]


class Start(BaseModel):
    name: _Name = None
    record: _Name = None
    opponent: _Name = None
    first_to: Annotated[Annotated[int, Field(ge=1, le=MAX_SERIES)] | None, _Digits] = None


PRESS, NOTE, START = TypeAdapter(Press), TypeAdapter(Note), TypeAdapter(Start)
_LOOK = TypeAdapter(Look)


def read(form: TypeAdapter[T], body: bytes) -> T:
    try:
        return form.validate_json(body)
    except ValidationError as error:
        raise _unreadable(".".join(map(str, error.errors()[0]["loc"][:1])) or "JSON") from None


def read_look(body: bytes) -> Look:
    look = read(_LOOK, body)
    if look.language not in ("", *LANGUAGE_CODES):
        raise _unreadable("language")
    return look


def _unreadable(field: str) -> ShoritsuError:
    return ShoritsuError(
        "I can't use what was given for {field}, so nothing was changed.",
        "A name may have up to {name_limit} characters, and a series from 1 to {limit:,} wins.",
        field=Verbatim(field),
        name_limit=MAX_NAME_LENGTH,
        limit=MAX_SERIES,
    )
