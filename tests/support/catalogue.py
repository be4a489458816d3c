"""Finds every text that needs translating.

`python -m tests.support.catalogue` brings the catalogues up to date with the source.
"""

import ast
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from commands.kit.language import LANGUAGE_CODES, NAME_CONTEXT, SHOGI_CONTEXT
from commands.registry import all_commands

ROOT = Path(__file__).parents[2]
PACKAGES = "bot", "commands", "core"
TRANSLATED_CODES = [code for code in LANGUAGE_CODES if code != "en"]
KEYWORDS = {"_": None, "N_": None, "plural": (1, 2), "language": None}
IN_SHOGI = (  # each has a second translation
    "Guesses on game {number:,}",
    "Guesses on game {number:,} (locked)",
    "You guessed a win in game {number:,}",
    "You guessed a loss in game {number:,}",
    "Next game",
    "to win the game",
    "to win the next game",
    "{chance} to win the next game",
    "true next-game chance",
    "true chance in the next game",
    "Last game's effect",
    "Sides alternate. Next: {side}.",
    "In the series, sides alternate and a draw is replayed.",
    "to take the series",
    "{chance} to take the series",
    "{name} is {chance} likely to take the series from {other}",
    "{name} has won the series",
    "Won the series",
    "Lost the series",
)


@cache
def source_trees():
    paths = sorted(path for name in PACKAGES for path in ROOT.glob(f"{name}/**/*.py"))
    return [(path, ast.parse(path.read_text("utf-8"))) for path in paths]


@cache
def error_classes():
    nodes = [node for _, tree in source_trees() for node in tree.body]
    kinds = [node for node in nodes if isinstance(node, ast.ClassDef)]
    bases = {"ShoritsuError", "Question"}
    return {kind.name for kind in kinds if bases & {kind.name, *map(ast.unparse, kind.bases)}}


def error_calls(tree):
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    imports = (node for node in tree.body if isinstance(node, ast.ImportFrom))
    asks = any(node.module == "core.importers.questions" for node in imports)
    errors = error_classes() - (set() if asks else {"Question"})  # forms and quizzes have others
    return [call for call in calls if getattr(call.func, "id", None) in errors]


def source_messages():
    template = Catalog()
    for command in all_commands():
        choices = [choice.name for option in command.options for choice in option.choices]
        for name in [*command.name.split(), *(option.name for option in command.options), *choices]:
            template.add(name, context=NAME_CONTEXT)
    for path, tree in source_trees():
        location = path.relative_to(ROOT).as_posix()
        for line, message, _comments, _context in extract_from_file("python", path, KEYWORDS):
            template.add(message, locations=[(location, line)])
        for error in error_calls(tree):
            for sentence in error.args:
                if isinstance(sentence, ast.Constant):
                    template.add(sentence.value, locations=[(location, sentence.lineno)])
    for message in IN_SHOGI:
        if message in template:
            template.add(message, context=SHOGI_CONTEXT)
    return template


def catalogue_path(code):
    return ROOT / "commands" / "locales" / f"{code}.po"


def read_catalogue(code):
    with catalogue_path(code).open("rb") as file:
        return read_po(file, abort_invalid=True)


def update(code):
    exists = catalogue_path(code).exists()
    catalogue = read_catalogue(code) if exists else Catalog(code, project="shoritsu", fuzzy=False)
    catalogue.update(source_messages(), no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        message.flags.discard("python-format")  # Babel takes "50% sure" for a % placeholder
    with catalogue_path(code).open("wb") as file:
        write_po(file, catalogue, width=None, include_lineno=False, ignore_obsolete=True)


if __name__ == "__main__":
    for code in TRANSLATED_CODES:
        update(code)
