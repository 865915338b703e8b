"""Hold an uploaded sheet for a campaign, as well as for an event"""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    with op.batch_alter_table("sheet_upload", table_kwargs={"sqlite_autoincrement": True}) as batch:
        batch.alter_column("event_id", existing_type=sa.Integer(), nullable=True)
        batch.add_column(sa.Column("campaign_id", sa.Integer(), nullable=True))
        batch.create_index(op.f("ix_sheet_upload_campaign_id"), ["campaign_id"])
        batch.create_foreign_key(
            op.f("fk_sheet_upload_campaign_id"), "campaign", ["campaign_id"], ["id"], ondelete="CASCADE"
        )
