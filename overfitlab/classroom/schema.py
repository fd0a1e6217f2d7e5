"""The class store's tables. A change here needs a migration in migrations/versions/."""

import sqlalchemy as sa

metadata = sa.MetaData()

classes = sa.Table(
    "classes",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),  # random, and known only to its members
    sa.Column("code", sa.String(8), nullable=False, unique=True),
    sa.Column("secret_hash", sa.String(64), nullable=False, unique=True),
    sa.Column("expires", sa.BigInteger, nullable=False),  # seconds since 1970
    sa.Column("locked", sa.Boolean, nullable=False),
    sa.Column("seats_given", sa.Integer, nullable=False),
    sa.Column("rounds_given", sa.Integer, nullable=False),
    # Browsers watch these two counters: the teacher's changes, and everyone's.
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("activity", sa.Integer, nullable=False),
)

seats = sa.Table(
    "seats",
    metadata,
    sa.Column("class_id", sa.ForeignKey("classes.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("token_hash", sa.String(64), nullable=False, unique=True),
    sa.Column("nickname", sa.String(24), nullable=False),
)

rounds = sa.Table(
    "rounds",
    metadata,
    sa.Column("class_id", sa.ForeignKey("classes.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("kind", sa.String(16), nullable=False),
    sa.Column("state", sa.String(16), nullable=False),
    sa.Column("spec", sa.JSON, nullable=False),
)

answers = sa.Table(
    "answers",
    metadata,
    sa.Column("class_id", sa.String(32), primary_key=True),
    sa.Column("round", sa.Integer, primary_key=True),
    sa.Column("seat", sa.Integer, primary_key=True),
    sa.Column("choice", sa.String(64), primary_key=True),
    sa.Column("place", sa.Integer, nullable=False),  # in order of arrival
    sa.Column("score", sa.Float),
    sa.Column("truth", sa.Float),
    sa.ForeignKeyConstraint(
        ["class_id", "round"], ["rounds.class_id", "rounds.number"], ondelete="CASCADE"
    ),
    sa.ForeignKeyConstraint(
        ["class_id", "seat"], ["seats.class_id", "seats.number"], ondelete="CASCADE"
    ),
)
