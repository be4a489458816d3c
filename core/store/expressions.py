"""SQL that SQLite and PostgreSQL spell differently, and that handles many values in one step."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY, JSONB
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

_NUMBERS = sa.JSON().with_variant(ARRAY(sa.BigInteger), "postgresql")
_OBJECT = sa.JSON().with_variant(JSONB(), "postgresql")


class _Spelt(FunctionElement[Any]):
    spellings: ClassVar[Mapping[str, str]]  # by dialect, with a {} for each argument
    inherit_cache = True


@compiles(_Spelt)
def _spell(element: _Spelt, compiler: SQLCompiler, **options: Any) -> str:
    arguments = (compiler.process(one, **options) for one in element.clauses)
    return element.spellings[compiler.dialect.name].format(*arguments)


class _Among(_Spelt):
    spellings: ClassVar = {
        "sqlite": "({} IN (SELECT value FROM json_each({})))",
        "postgresql": "({} = ANY({}))",
    }
    inherit_cache = True


class _Patched(_Spelt):
    spellings: ClassVar = {
        "sqlite": "json_patch({}, {})",
        "postgresql": "jsonb_strip_nulls({} || {})",
    }
    inherit_cache = True


class _Utf8Length(_Spelt):
    spellings: ClassVar = {"sqlite": "length(CAST({} AS BLOB))", "postgresql": "octet_length({})"}
    inherit_cache = True


def among(column: sa.ColumnElement[int], numbers: Iterable[int]) -> sa.ColumnElement[bool]:
    """With one parameter: a statement that lists the numbers is slow to build, and stays cached."""
    return _Among(column, sa.literal(list(numbers), _NUMBERS)).as_comparison(1, 2)


def patched(column: sa.ColumnElement[Any], changes: Mapping[str, object]) -> sa.ColumnElement[Any]:
    """A JSON object with these members set, or removed where they are None."""
    return _Patched(column, sa.literal(changes, _OBJECT))


def total_bytes(column: sa.ColumnElement[Any]) -> sa.ColumnElement[int]:
    """Of the text or the bytes in all of the rows."""
    return sa.func.coalesce(sa.func.sum(_Utf8Length(column), type_=sa.BigInteger), 0)
