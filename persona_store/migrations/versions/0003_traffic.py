"""Conversations keep a summary instead of their turns, and erasures and sign-outs hold on every replica."""

import uuid

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("rewrites", sa.Column("persona", sa.String(64)))
    op.create_index("ix_rewrites_persona", "rewrites", ["persona"])

    # The stored turns may hold secrets, and would have expired within a day.
    op.execute("DELETE FROM conversations")
    op.add_column("conversations", sa.Column("summary", sa.JSON))

    op.add_column("shadows", sa.Column("response", sa.Text))
    shadows = sa.table("shadows", sa.column("id"), sa.column("content", sa.JSON), sa.column("response"))
    for row in op.get_bind().execute(sa.select(shadows)).all():
        response = row.content["response"]
        if response and response.isprintable():
            op.execute(shadows.update().where(shadows.c.id == row.id).values(response=response))

    for table, key in (("erasures", "conversation"), ("sign_outs", "key")):
        op.create_table(
            table,
            sa.Column(key, sa.String(64), primary_key=True),
            sa.Column("at", sa.Double, nullable=False, index=True),
        )

    stamp = op.create_table(
        "stamp", sa.Column("store", sa.String(32), primary_key=True), sa.Column("edits", sa.BigInteger, nullable=False)
    )
    op.bulk_insert(stamp, [{"store": uuid.uuid4().hex, "edits": 0}])
