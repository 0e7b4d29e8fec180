"""Files that editors take away."""

import io
import zipfile
from typing import Literal
from urllib.parse import quote

from fastapi import Response

from intone.middleware.admin.editing import Editor
from intone.middleware.admin.review import approved_wordings
from intone.middleware.rasa.write_back import approved_domain
from intone.middleware.web.reviewing import Review
from intone.persona_store.errors import IntoneError
from intone.persona_store.persona_file import written_persona

SheetFormat = Literal["xlsx", "csv"]


def persona_file(name: str, editor: Editor, *, draft: bool) -> Response:
    text = written_persona(editor.store.get(name, draft=draft), editor.store.decisions(name).values())
    return _attachment(f"{name}.yml", text.encode())


def review_sheet(opened: Review, kind: SheetFormat) -> Response:
    return _attachment(f"{opened.persona.name}-review.{kind}", opened.sheet(as_workbook=kind == "xlsx"))


def domain_archive(opened: Review) -> Response:
    settings = opened.service.settings
    if not settings.domain:
        raise IntoneError("The service has no domain to write back. Start it with --domain.")
    wordings = approved_wordings(opened.persona, opened.editor.store, settings)
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, text in approved_domain(settings.domain, wordings).items():
            archive.writestr(path.as_posix(), text)
    return _attachment(f"{opened.persona.name}-domain.zip", written.getvalue())


def _attachment(name: str, data: bytes) -> Response:
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}",
        "X-Content-Type-Options": "nosniff",
    }
    return Response(data, headers=headers, media_type="application/octet-stream")
