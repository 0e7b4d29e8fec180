from typing import TYPE_CHECKING

if TYPE_CHECKING:  # the command line imports this before it knows whether it needs pydantic
    from pydantic import ValidationError


class IntoneError(Exception):
    """A fault that the user can mend. The message names its cause and needs no traceback."""


class NotFoundError(IntoneError):
    pass


class ConflictError(IntoneError):
    """Someone else got there first, and nothing was changed."""


class StoreError(IntoneError):
    pass


def first_fault(error: "ValidationError") -> str:
    """One line, which never quotes the input: that may be a customer's words."""
    fault = error.errors()[0]
    message = fault["msg"].removeprefix("Value error, ").replace("at line 1 column", "at column")
    if fault["type"] == "string_unicode":
        message = "the text is not UTF-8"
    return ": ".join(filter(None, [".".join(map(str, fault["loc"])), message]))
