"""The tables that hold what editors made."""

from sqlalchemy import JSON, Column, Double, ForeignKey, Integer, String, Table, Text

from intone.persona_store.schema import SERIAL, metadata

personas = Table(
    "personas",
    metadata,
    Column("name", String(64), primary_key=True),
    Column("live_version", Integer, nullable=False),
)
versions = Table(
    "persona_versions",
    metadata,
    Column("persona", ForeignKey("personas.name"), primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("content", JSON, nullable=False),
)
decisions = Table(
    "decisions",
    metadata,
    Column("persona", ForeignKey("personas.name"), primary_key=True),
    Column("key", String(64), primary_key=True),
    Column("original", Text, nullable=False),
    Column("wording", Text),
    Column("response", Text),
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
