"""`intone persona`, whose commands stand in three modules."""

import typer

from intone.cli import personas, review, versions

persona = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
for group in (personas.app, versions.app, review.app):
    persona.add_typer(group)
