"""Scratch databases on a PostgreSQL server, and whole dumps for comparing."""

import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from uuid import uuid4

import sqlalchemy as sa

from core.store.database import Database
from core.store.schema import metadata

FORMATS = sorted(Path(__file__).parents[1].glob("formats/*.sql"))


def restore(dump, path):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(dump.read_text("utf-8"))
    return f"sqlite:///{path}"


@contextmanager
def empty_database(server_url):
    url, name = sa.make_url(server_url), f"shoritsu_test_{uuid4().hex}"
    engine = sa.create_engine(url.set(drivername="postgresql+psycopg"), poolclass=sa.NullPool)
    with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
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
