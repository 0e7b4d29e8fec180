"""Alembic's entry point. `intone.persona_store.migrating` hands it an open connection."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], render_as_batch=True)
context.run_migrations()
