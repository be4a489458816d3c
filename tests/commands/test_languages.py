import dataclasses
import importlib
import pkgutil
from string import Formatter

import pytest

import core
from bot.terminal.context import local_context
from commands.kit.language import LANGUAGE_CODES, language_for
from commands.kit.problems import explain
from commands.kit.readings import REMARKS, ROLES, SKIP_REASONS
from core.errors import ShoritsuError
from core.importers.logs.options import Role
from core.importers.reading import Remark, SkipReason
from tests.support.catalogue import TRANSLATED_CODES, read_catalogue, source_messages


def descendants(kind):
    for child in kind.__subclasses__():
        yield child
        yield from descendants(child)


def core_errors():
    for module in pkgutil.walk_packages(core.__path__, "core."):
        if module.name.endswith("errors"):
            importlib.import_module(module.name)
    return [kind for kind in descendants(ShoritsuError) if kind.__module__.startswith("core.")]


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


@pytest.mark.parametrize("kind", core_errors())
@pytest.mark.parametrize("code", LANGUAGE_CODES)
def test_every_error_names_a_cause_and_a_fix(kind, code):
    samples = {str: "x", int: 1, list[str]: ["x"]}
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else []
    error = kind(*(samples[field.type] for field in fields))
    problem = explain(local_context(language_for(code)), error)
    assert problem.advice
    assert any("ぁ" <= character <= "ん" for character in problem.cause) == (code == "ja")


def test_all_that_a_reader_reports_has_words():
    assert set(ROLES) == set(Role)
    assert set(SKIP_REASONS) == set(SkipReason)
    assert set(REMARKS) == set(Remark) - {Remark.PLAYER_DETECTED}  # that goes beside the name


def test_other_locales_get_english():
    assert [language_for(locale).code for locale in ("ja", "en-GB", "fr")] == ["ja", "en", "en"]
