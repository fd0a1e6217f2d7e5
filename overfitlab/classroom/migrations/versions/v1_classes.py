"""Classes, seats, rounds and answers."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def of_a_class() -> list[sa.Column]:
    owner = sa.ForeignKey("classes.id", ondelete="CASCADE")
    return [
        sa.Column("class_id", sa.String(32), owner, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
    ]


def upgrade() -> None:
    counters = ("seats_given", "rounds_given", "version", "activity")
    op.create_table(
        "classes",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("code", sa.String(8), nullable=False, unique=True),
        sa.Column("secret_hash", sa.String(64), nullable=False, unique=True),
        sa.Column("expires", sa.BigInteger, nullable=False),
        sa.Column("locked", sa.Boolean, nullable=False),
        *(sa.Column(name, sa.Integer, nullable=False) for name in counters),
    )
    op.create_table(
        "seats",
        *of_a_class(),
        sa.Column("token_hash", sa.String(64), nullable=False, unique=True),
        sa.Column("nickname", sa.String(24), nullable=False),
    )
    op.create_table(
        "rounds",
        *of_a_class(),
        *(sa.Column(name, sa.String(16), nullable=False) for name in ("kind", "state")),
        sa.Column("spec", sa.JSON, nullable=False),
    )
    op.create_table(
        "answers",
        sa.Column("class_id", sa.String(32), primary_key=True),
        *(sa.Column(name, sa.Integer, primary_key=True) for name in ("round", "seat")),
        sa.Column("choice", sa.String(64), primary_key=True),
        sa.Column("place", sa.Integer, nullable=False),
        *(sa.Column(name, sa.Float) for name in ("score", "truth")),
        *(
            sa.ForeignKeyConstraint(
                ["class_id", name], [f"{name}s.class_id", f"{name}s.number"], ondelete="CASCADE"
            )
            for name in ("round", "seat")
        ),
    )
