"""A record of what each character of a reply is. Each parser adds what it knows."""

from enum import IntEnum

from intone.middleware.text.prose import Role


class Part(IntEnum):
    STRUCTURE = 0  # it separates stretches of words: a line break, a bullet, a block's tag, a block of code
    TEXT = 1
    FIXED = 2  # words that the customer reads, but that must not change
    MARK = 3  # inline markup, which the customer does not see
    OPAQUE = 4  # inline code, an address, a slot or a mention
    PAUSE = 5  # a tag that parts two words of one sentence
    WRAP = 6  # a line break inside a sentence


class Layout:
    def __init__(self, reply: str) -> None:
        self.reply = reply
        self.parts = bytearray(len(reply))
        self.roles = bytearray(len(reply))
        self.elements = bytearray(len(reply))  # 1 inside inline markup, from its opening to its closing

    def set_part(self, start: int, end: int, part: Part) -> None:
        self.parts[start:end] = bytes([part]) * (end - start)

    def set_role(self, start: int, end: int, role: Role) -> None:
        self.roles[start:end] = bytes([role]) * (end - start)

    def set_element(self, start: int, end: int) -> None:
        self.elements[start:end] = b"\1" * (end - start)

    def fix(self, start: int, end: int) -> None:
        """Keep the words in this stretch from being changed."""
        self.parts[start:end] = self.parts[start:end].replace(bytes([Part.TEXT]), bytes([Part.FIXED]))

    def unclaimed(self, filler: str) -> str:
        """The reply with `filler` for each character that a parser has claimed, so that no other reads it again."""
        if self.parts.count(Part.TEXT) == len(self.reply):
            return self.reply
        return "".join(
            character if part == Part.TEXT or character.isspace() else filler
            for character, part in zip(self.reply, self.parts, strict=True)
        )

    def is_between_sentences(self, position: int) -> bool:
        while position and self.reply[position - 1] in " \t":
            position -= 1
        if not position or self.parts[position - 1] == Part.STRUCTURE:
            return True
        return self.reply[position - 1] in ".!?…"
