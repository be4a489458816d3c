import re
from pathlib import Path

import pytest

from bot.settings import Settings

EXAMPLE = (Path(__file__).parents[2] / ".env.example").read_text("utf-8")


def test_the_example_documents_every_setting():
    expected = {
        field.validation_alias or f"SHORITSU_{name.upper()}"
        for name, field in Settings.model_fields.items()
    }
    assert set(re.findall(r"^#? ?([A-Z_]+)=", EXAMPLE, re.MULTILINE)) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_dotenv_file_as_notepad_saves_it(encoding):
    Path(".env").write_bytes(
        'DISCORD_TOKEN = "abc"\r\nshoritsu_log_level=debug\r\n'.encode(encoding)
    )
    settings = Settings()
    assert (settings.token.get_secret_value(), settings.log_level) == ("abc", "DEBUG")
    assert "abc" not in repr(settings)


def test_the_unedited_example_asks_for_a_token(terminal):
    Path(".env").write_text(EXAMPLE, "utf-8")
    assert "DISCORD_TOKEN is not set" in terminal.refusal("run")


def test_a_dotenv_file_in_utf_16_is_explained(terminal):
    Path(".env").write_text("SHORITSU_WORKERS=1\n", "utf-16")
    assert "UTF-8" in terminal.refusal("record", "show")


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("SHORITSU_WORKERS", "many", "SHORITSU_WORKERS can't be 'many'"),
        ("SHORITSU_DATABASE_URL", "records.db", "could not be opened"),
        ("SHORITSU_DATABASE_URL", "sqlite://", "names no file"),
        ("SHORITSU_DATABASE_URL", "sqlite:///.", "could not be opened"),
        ("SHORITSU_DATABASE_URL", "nonsense://", "could not be opened"),
        ("SHORITSU_SHARD_IDS", "0", "SHORITSU_SHARD_IDS can't be '0'"),  # with no count
    ],
)
def test_a_bad_setting_is_explained(terminal, monkeypatch, name, value, cause):
    monkeypatch.setenv(name, value)
    assert cause in terminal.refusal("record", "show")


@pytest.mark.parametrize("typed", ["0,1,2,5", "0-2, 5", "[0, 1, 2, 5]", "５、０-２"])
def test_shard_ids(monkeypatch, typed):
    monkeypatch.setenv("SHORITSU_SHARD_COUNT", "6")
    monkeypatch.setenv("SHORITSU_SHARD_IDS", typed)
    assert Settings().shard_ids == [0, 1, 2, 5]


def test_records_default_to_the_users_data_folder(terminal, monkeypatch, tmp_path):
    monkeypatch.delenv("SHORITSU_DATABASE_URL")
    monkeypatch.setattr("bot.settings.user_data_path", lambda name, **_: tmp_path / "data" / name)
    terminal.json("record", "add", "win")
    assert (tmp_path / "data" / "shoritsu" / "shoritsu.db").exists()
