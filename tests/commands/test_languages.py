import ast
import pickle
import re
from string import Formatter

import pytest

from bot.terminal.context import local_context
from commands.kit import language_for
from commands.registry import all_commands
from commands.wording.problems import explain
from commands.wording.readings import REMARKS, ROLES, SKIP_REASONS
from core.errors import ShoritsuError, Verbatim
from core.importers.options import Role
from core.importers.reading import Remark, SkipReason
from tests.support.catalogue import (
    TRANSLATED_CODES,
    error_calls,
    read_catalogue,
    source_messages,
    source_trees,
)


def placeholders(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


@pytest.mark.parametrize("code", TRANSLATED_CODES)
def test_every_message_is_translated_with_the_same_placeholders(code):
    catalogue = read_catalogue(code)
    source = [message for message in source_messages() if message.id]
    for message in source:
        translation = catalogue.get(message.id, message.context)
        assert translation, f"{message.id!r} is not in the catalogue"
        assert not translation.fuzzy
        for text in forms(translation.string):
            assert text, f"{message.id!r} is not translated"
            assert placeholders(text) == placeholders(forms(message.id)[-1]), message.id
    assert len(catalogue) == len(source), "the catalogue has unused messages"


def test_every_error_names_a_cause_and_a_fix_and_brings_their_facts():
    errors = [(path, call) for path, tree in source_trees() for call in error_calls(tree)]
    assert len(errors) > 100
    for path, call in errors:
        where = f"{path.name}:{call.lineno}"
        if len(call.args) == 1 and call.func.id != "Question":  # which is its own fix
            assert isinstance(call.args[0], ast.Starred), where
        # Text that is already worded may hold a user's braces, and so must be `Verbatim`.
        assert not any(re.match(r"_\(|f['\"]", ast.unparse(one)) for one in call.args), where
        facts = {keyword.arg for keyword in call.keywords}
        sentences = [one.value for one in call.args if isinstance(one, ast.Constant)]
        slots = {name for text in sentences for name, _ in placeholders(text) if "[" not in name}
        assert None in facts or slots <= facts, where


def test_every_command_and_option_that_a_message_names_exists():
    known = {f"command[{command.name}]" for command in all_commands()}
    known |= {f"option[{option.name}]" for command in all_commands() for option in command.options}
    texts = [text for message in source_messages() for text in forms(message.id)]
    assert {name for text in texts for name, _ in placeholders(text) if "[" in name} <= known


def test_an_error_crosses_from_a_worker_and_is_worded_at_the_edge():
    error = ShoritsuError(
        "Nobody in that file is called {name}.",
        "Spell {option[player]} as the file does.",
        "Perhaps one of: {candidates}",
        Verbatim("{as it is}"),
        name="{0}",
        candidates=[],
    )
    arrived = pickle.loads(pickle.dumps(error))
    assert explain(local_context(language_for("en")), arrived) == (
        "Nobody in that file is called “{0}”.",
        ["Spell --player as the file does.", "{as it is}"],
    )
    assert "「{0}」" in explain(local_context(language_for("ja")), arrived).cause


def test_all_that_a_reader_reports_has_words():
    assert set(ROLES) == set(Role)
    assert set(SKIP_REASONS) == set(SkipReason)
    assert set(REMARKS) == set(Remark) - {Remark.PLAYER_DETECTED}  # that goes beside the name


def test_other_locales_get_english():
    assert [language_for(locale).code for locale in ("ja", "en-GB", "fr")] == ["ja", "en", "en"]
