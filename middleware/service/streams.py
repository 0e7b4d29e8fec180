"""Streamed answers in the service. Each piece is a request of its own, with the whole deadline."""

from intone.middleware.service.request import RestyleRequest
from intone.middleware.service.service import Service
from intone.middleware.streaming.stream import Stream
from intone.middleware.types import Part, Result


async def open_stream(service: Service, request: RestyleRequest) -> Stream:
    """Start an answer. The request says all about it but its text, which is fed to the stream."""

    async def restyle(text: str, part: Part) -> Result:
        piece = request.for_part(text, part)
        if part.said and request.remembered_id:
            # The first piece stored these turns, and the store gives them back.
            piece.turns = None
        return await service.restyle(piece)

    return Stream(restyle, await service.persona_for(request))
