"""Adds drafts that can be set aside, archiving, signed decisions, wordings for upset customers, and use counts."""

from uuid import uuid4

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Connection, Double, Integer, String, Text, false, text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    # With defaults, SQLite can add these columns without copying a table that others refer to.
    op.add_column("personas", Column("draft_version", Integer, nullable=False, server_default="0"))
    op.add_column("personas", Column("identity", String(32), nullable=False, server_default=""))
    op.add_column("personas", Column("archived", Boolean, nullable=False, server_default=false()))
    op.add_column("persona_versions", Column("based_on", Integer))
    op.add_column("decisions", Column("upset_wording", Text))
    op.add_column("decisions", Column("author", Text))
    op.add_column("decisions", Column("at", Double))
    op.create_table(
        "reply_uses",
        Column("persona", String(64), primary_key=True),
        Column("key", String(64), primary_key=True),
        Column("replies", BigInteger, nullable=False),
        Column("at", Double, nullable=False, index=True),
    )
    connection = op.get_bind()
    for name, live in connection.execute(text("SELECT name, live_version FROM personas")).all():
        _mark_draft(connection, name, live)
        _sign_decisions(connection, name)


def _mark_draft(connection: Connection, name: str, live: int) -> None:
    """The newest version was the draft. It stays so, unless an older one has been made live since it was saved."""
    persona = {"name": name}
    numbers = "SELECT min(version), max(version) FROM persona_versions WHERE persona = :name"
    first, newest = connection.execute(text(numbers), persona).one()
    events = "SELECT action, version FROM history WHERE persona = :name AND version IS NOT NULL ORDER BY id"
    is_set_aside = False
    highest_live = first
    for action, version in connection.execute(text(events), persona).all():
        if action == "edited":
            is_set_aside = False
        else:
            is_set_aside = version < highest_live
            highest_live = max(highest_live, version)
    connection.execute(
        text("UPDATE personas SET draft_version = :draft, identity = :identity WHERE name = :name"),
        persona | {"draft": live if is_set_aside else newest, "identity": uuid4().hex},
    )
    connection.execute(
        text("UPDATE persona_versions SET based_on = version - 1 WHERE persona = :name AND version > :first"),
        persona | {"first": first},
    )


def _sign_decisions(connection: Connection, name: str) -> None:
    """The history knows who made each decision, and when."""
    persona = {"name": name}
    events = "SELECT * FROM history WHERE persona = :name AND action IN ('approved', 'rejected') ORDER BY id"
    latest = {event.detail: event for event in connection.execute(text(events), persona)}
    for decision in connection.execute(text("SELECT * FROM decisions WHERE persona = :name"), persona).all():
        event = latest.get(" → ".join(filter(None, [decision.original, decision.wording])))
        if event:
            connection.execute(
                text("UPDATE decisions SET author = :author, at = :at WHERE persona = :name AND key = :key"),
                persona | {"author": event.author, "at": event.at, "key": decision.key},
            )
