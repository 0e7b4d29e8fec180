"""Tells which revision a store has, and upgrades it. Only the upgrade loads Alembic, which is slow to import."""

from pathlib import Path
from threading import Lock

from sqlalchemy import Connection, inspect, text

# Oldest first. Each migration's file is named after its revision.
REVISIONS = sorted(path.name.partition("_")[0] for path in Path(__file__).parent.glob("migrations/versions/[0-9]*.py"))
MIGRATING = Lock()  # Alembic keeps its state in module globals


def revision_of(connection: Connection) -> str | None:
    """None for a new store."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def upgrade(connection: Connection) -> None:
    """The caller holds `MIGRATING`."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "intone.persona_store:migrations")
    command.upgrade(config, "head")
