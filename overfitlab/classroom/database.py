"""Connects to the class store, and brings its schema up to date."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError

from overfitlab.classroom.model import StoreDownError


def _connect(address: str) -> sa.Engine:
    url = sa.make_url(address)
    if url.get_backend_name() != "sqlite":
        return sa.create_engine(
            url.set(drivername="postgresql+psycopg"),
            pool_pre_ping=True,
            pool_timeout=10,
            connect_args={"connect_timeout": 3},
            hide_parameters=True,
        )
    Path(url.database or "").parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # SQLite has one writer at a time. Queueing for one connection beats sleeping on its lock.
    engine = sa.create_engine(
        url, pool_size=1, max_overflow=0, pool_timeout=10, hide_parameters=True
    )

    @sa.event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        for pragma in ("foreign_keys = ON", "journal_mode = WAL", "secure_delete = ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _migrate(engine: sa.Engine) -> None:
    with engine.begin() as connection:
        # One process at a time, and all of a migration or none of it.
        is_sqlite = engine.dialect.name == "sqlite"
        connection.exec_driver_sql(
            "BEGIN IMMEDIATE" if is_sqlite else "SELECT pg_advisory_xact_lock(1)"
        )
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "overfitlab.classroom:migrations")
        command.upgrade(config, "head")


class Database:
    def __init__(self, url: str) -> None:
        self.url = url
        self._engine: sa.Engine | None = None
        self._starting = threading.Lock()

    @contextmanager
    def transaction(self) -> Iterator[sa.Connection]:
        """Commits on leaving the block, so whatever is acknowledged afterwards is on disk."""
        try:
            with self._starting:
                if self._engine is None:
                    _migrate(engine := _connect(self.url))
                    self._engine = engine
            with self._engine.begin() as connection:
                yield connection
        except (sa.exc.SQLAlchemyError, CommandError, OSError, ImportError) as error:
            logging.getLogger("overfitlab").warning("The class store failed: %s", error)
            raise StoreDownError from error
