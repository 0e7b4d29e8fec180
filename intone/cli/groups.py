"""`intone persona`, whose commands stand in several modules."""

import typer

from intone.cli import decisions, editing, personas, phrasebook, versions

persona = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
for group in (personas.app, editing.app, phrasebook.app, versions.app, decisions.app):
    persona.add_typer(group)
