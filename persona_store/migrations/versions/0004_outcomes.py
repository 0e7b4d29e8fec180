"""Each conversation's arm of a split, and its outcomes."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "assignments",
        sa.Column("conversation", sa.String(64), primary_key=True),
        sa.Column("split", sa.Text, nullable=False),
        sa.Column("arm", sa.Text),
        sa.Column("replies", sa.Integer, nullable=False),
        sa.Column("restyled", sa.Integer, nullable=False),
        sa.Column("at", sa.Double, nullable=False, index=True),
    )
    op.create_table(
        "outcomes",
        sa.Column("conversation", sa.String(64), primary_key=True),
        sa.Column("name", sa.String(64), primary_key=True),
        sa.Column("value", sa.Double, nullable=False),
        sa.Column("as_of", sa.Double, nullable=False),
        sa.Column("at", sa.Double, nullable=False, index=True),
    )
