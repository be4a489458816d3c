"""Scratch databases, old dumps loaded into them, and whole dumps for comparing."""

import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from uuid import uuid4

import sqlalchemy as sa
from alembic import command, config

from core.store.database import Database
from core.store.schema import metadata

FORMATS = sorted(Path(__file__).parents[1].glob("formats/*.sql"))


def restore(dump, path):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(dump.read_text("utf-8"))
    return f"sqlite:///{path}"


def load(dump, url):
    """Fill an empty database of either kind from a SQLite dump, in the dump's own format."""
    if sa.make_url(url).get_backend_name() == "sqlite":
        restore(dump, sa.make_url(url).database)
        return
    in_memory = sa.create_engine("sqlite://", poolclass=sa.NullPool)
    with in_memory.connect() as source, _postgresql(url).begin() as target:
        source.connection.executescript(dump.read_text("utf-8"))
        settings = config.Config(attributes={"connection": target})
        settings.set_main_option("script_location", "core.store:migrations")
        command.upgrade(settings, source.scalar(sa.text("SELECT * FROM alembic_version")))
        old = sa.MetaData()
        old.reflect(source, only=lambda name, _: name != "alembic_version")
        for table in old.sorted_tables:
            if rows := source.execute(table.select()).mappings().all():
                target.execute(table.insert(), rows)
        for name, last_id in source.execute(sa.text("SELECT name, seq FROM sqlite_sequence")):
            sequence = f"pg_get_serial_sequence('{name}', 'id')"
            target.execute(sa.text(f"SELECT setval({sequence}, {last_id})"))


@contextmanager
def created_by_copying(template):
    """When the test's own SQLite file is first opened, spare it from running every migration."""
    path = Path("test.db").absolute()

    def copy_in(_dialect, _pool_entry, arguments, _keywords):
        if list(arguments) == [str(path)] and not path.exists():
            shutil.copy(template, path)

    sa.event.listen(sa.Engine, "do_connect", copy_in)
    try:
        yield
    finally:
        sa.event.remove(sa.Engine, "do_connect", copy_in)


@contextmanager
def empty_database(server_url):
    url, name = sa.make_url(server_url), f"shoritsu_test_{uuid4().hex}"
    with _postgresql(url).connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        try:
            yield url.set(database=name).render_as_string(hide_password=False)
        finally:
            connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


def every_row(url):
    with closing(Database(url)) as database, database.snapshot() as connection:
        return {
            name: connection.execute(table.select().order_by(*table.primary_key)).all()
            for name, table in metadata.tables.items()
        }


def _postgresql(url):
    with_driver = sa.make_url(url).set(drivername="postgresql+psycopg")
    return sa.create_engine(with_driver, poolclass=sa.NullPool)
