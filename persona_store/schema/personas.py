"""The tables that hold what editors made."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, ForeignKey, Integer, String, Table, Text

from intone.persona_store.schema import SERIAL, metadata

personas = Table(
    "personas",
    metadata,
    Column("name", String(64), primary_key=True),
    Column("live_version", Integer, nullable=False),
    Column("draft_version", Integer, nullable=False),  # the live one, while there is no draft
    # Tells a persona from an earlier one of the same name, whose versions a replica may still have in memory.
    Column("identity", String(32), nullable=False),
    Column("archived", Boolean, nullable=False),
)
versions = Table(
    "persona_versions",
    metadata,
    Column("persona", ForeignKey("personas.name"), primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("content", JSON, nullable=False),
    Column("based_on", Integer),
)
decisions = Table(
    "decisions",
    metadata,
    Column("persona", ForeignKey("personas.name"), primary_key=True),
    Column("key", String(64), primary_key=True),
    Column("original", Text, nullable=False),
    Column("wording", Text),
    Column("response", Text),
    Column("upset_wording", Text),
    Column("author", Text),
    Column("at", Double),
)
history = Table(
    "history",
    metadata,
    Column("id", SERIAL, primary_key=True),
    Column("persona", ForeignKey("personas.name"), nullable=False, index=True),
    Column("at", Double, nullable=False),
    Column("author", Text, nullable=False),
    Column("action", String(16), nullable=False),
    Column("version", Integer),
    Column("detail", Text, nullable=False),
)
uses = Table(
    "reply_uses",
    metadata,
    Column("persona", String(64), primary_key=True),  # no foreign key, since a bundled persona has no row
    Column("key", String(64), primary_key=True),
    Column("replies", BigInteger, nullable=False),
    Column("at", Double, nullable=False, index=True),
)
