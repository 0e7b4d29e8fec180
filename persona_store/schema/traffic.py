"""The tables that hold what live traffic leaves."""

from sqlalchemy import JSON, BigInteger, Column, Double, Integer, String, Table, Text

from intone.persona_store.schema import SERIAL, metadata

rewrites = Table(
    "rewrites",
    metadata,
    Column("key", String(64), primary_key=True),
    Column("persona", String(64), index=True),
    Column("content", JSON, nullable=False),
    Column("at", Double, nullable=False, index=True),
)
conversations = Table(
    "conversations",
    metadata,
    Column("conversation", String(64), primary_key=True),
    Column("summary", JSON),
    Column("turns", JSON, nullable=False),
    Column("at", Double, nullable=False, index=True),
)
shadows = Table(
    "shadows",
    metadata,
    Column("id", SERIAL, primary_key=True),
    Column("conversation", String(64), index=True),
    Column("response", Text),
    Column("content", JSON, nullable=False),
    Column("at", Double, nullable=False, index=True),
)
queue = Table(
    "review_queue",
    metadata,
    Column("persona", String(64), primary_key=True),
    Column("key", String(64), primary_key=True),
    Column("text", Text, nullable=False),
    Column("response", Text),
    Column("conversation", String(64), index=True),
    Column("at", Double, nullable=False, index=True),
)
traffic = Table(
    "traffic",
    metadata,
    Column("id", SERIAL, primary_key=True),
    Column("status", String(16), nullable=False),
    Column("replies", Integer, nullable=False),
    Column("total_ms", Double, nullable=False),
    Column("at", Double, nullable=False, index=True),
)
assignments = Table(
    "assignments",
    metadata,
    Column("conversation", String(64), primary_key=True),
    Column("split", Text, nullable=False),
    Column("arm", Text),
    Column("replies", Integer, nullable=False),
    Column("restyled", Integer, nullable=False),
    Column("at", Double, nullable=False, index=True),
)
outcomes = Table(
    "outcomes",
    metadata,
    Column("conversation", String(64), primary_key=True),
    Column("name", String(64), primary_key=True),
    Column("value", Double, nullable=False),
    Column("as_of", Double, nullable=False),
    Column("at", Double, nullable=False, index=True),
)
erasures = Table(
    "erasures",
    metadata,
    Column("conversation", String(64), primary_key=True),
    Column("at", Double, nullable=False, index=True),
)
sign_outs = Table(
    "sign_outs",
    metadata,
    Column("key", String(64), primary_key=True),
    Column("at", Double, nullable=False, index=True),
)
# One row, which tells this store from another and from its own backups.
stamp = Table(
    "stamp",
    metadata,
    Column("store", String(32), primary_key=True),
    Column("edits", BigInteger, nullable=False),
)
