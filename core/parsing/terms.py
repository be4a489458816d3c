"""Reads lists such as `deck=Ember, opponent=Ann|Ben, rating>=1500`, and writes them back."""

import re
import unicodedata
from typing import NamedTuple

from core.parsing.names import MENTION
from core.parsing.text import tidy

_OPERATORS = {"=": "=", "==": "=", ":": "=", "!=": "!=", "≠": "!=", "<>": "!="}
_OPERATORS |= {"<": "<", "<=": "<=", "≤": "<=", "≦": "<=", "=<": "<="}
_OPERATORS |= {">": ">", ">=": ">=", "≥": ">=", "≧": ">=", "=>": ">="}

_COMMA, _BAR = ",，、;；", "|｜"
_EQUALS = r"[=＝][=＝]|[!！<＜>＞][=＝]|[=＝][<＜>＞](?![@#:])|[=＝≠≤≦≥≧]"
_OPERATOR = rf"{_EQUALS}|[<＜][>＞]|[:：<＜>＞]"
_QUOTED = r'"(?:[^"]|"")*+"|“[^”]*+”|「[^」]*+」'
_NEXT_TERM = rf" [^ {_COMMA}{_BAR}=＝<>＜＞!！≠≤≦≥≧]++ ?(?:{_EQUALS})"  # its comma was left out
_VALUE = (
    rf" ?+(?:(?:{_QUOTED})(?= ?(?:[{_COMMA}{_BAR}]|$)|{_NEXT_TERM})"
    rf"|(?:(?!{_NEXT_TERM})[^{_COMMA}{_BAR}]|(?<=\d)[,，](?=\d{{3}}(?!\d)))*+)"
)
_TERM = re.compile(
    rf"[ {_COMMA}]*+(?P<text>"
    rf"(?:(?P<name>(?>{_QUOTED}|(?![<\"“「])[^{_COMMA}{_BAR}]+?(?= ?(?:{_OPERATOR})))) ?"
    rf"(?P<operator>{_OPERATOR}))?(?P<values>{_VALUE}(?: ?[{_BAR}]{_VALUE})*+))"
)
_EACH_VALUE = re.compile(rf"(?:^| ?[{_BAR}])({_VALUE})")
_IN_QUOTES = re.compile(_QUOTED)


class Term(NamedTuple):
    name: str  # blank for a value alone
    operator: str  # =, !=, <, <=, > or >=
    values: tuple[str, ...]
    text: str = ""  # as it was typed

    def __str__(self) -> str:
        name = f"{in_quotes_if_needed(self.name)}{self.operator}" if self.name else ""
        return name + "|".join(map(in_quotes_if_needed, self.values))


def parse_terms(typed: str) -> list[Term]:
    """Any text can be read. Quotation marks keep a comma or a bar inside a value."""
    return [
        Term(
            _unquoted(term["name"] or ""),
            _OPERATORS[unicodedata.normalize("NFKC", term["operator"] or "=")],
            tuple(map(_unquoted, _EACH_VALUE.findall(" " + term["values"].strip()))),
            term["text"].strip(),
        )
        for term in _TERM.finditer(tidy(typed))
        if term["text"].strip()
    ]


def in_quotes_if_needed(text: str) -> str:
    needed = re.search(f'[{_COMMA}{_BAR}]|^["“「]|{_OPERATOR}', text)
    return '"' + text.replace('"', '""') + '"' if needed and not MENTION.fullmatch(text) else text


def _unquoted(text: str) -> str:
    text = text.strip()
    if not _IN_QUOTES.fullmatch(text):
        return text
    return text[1:-1].replace('""', '"') if text[0] == '"' else text[1:-1]
