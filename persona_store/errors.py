from typing import TYPE_CHECKING

if TYPE_CHECKING:  # the command line imports this before it knows whether it needs pydantic
    from pydantic import ValidationError

# What a setting needs, by pydantic's name for the fault.
_NEEDS = {
    "string_too_short": "has an empty entry",
    "string_too_long": "may have at most {max_length} characters",
    "too_short": "cannot be empty",
    "missing": "is missing",
    "extra_forbidden": "is not a setting",
    "greater_than": "must be more than {gt:g}",
    "greater_than_equal": "must be at least {ge:g}",
    "less_than_equal": "must be at most {le:g}",
    **dict.fromkeys(["enum", "literal_error"], "must be {expected}"),
    **dict.fromkeys(["bool_parsing", "bool_type"], "must be true or false"),
    **dict.fromkeys(["float_parsing", "float_type"], "must be a number, such as 0.5"),
    **dict.fromkeys(["int_parsing", "int_type", "int_from_float"], "must be a whole number"),
    **dict.fromkeys(["tuple_type", "list_type"], "must be a list"),
    "string_type": "must be text",
}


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


def setting_fault(error: "ValidationError") -> str:
    """Say in plain words which of a persona's settings is wrong, and what it needs."""
    fault = error.errors()[0]
    if fault["type"] not in _NEEDS:
        return first_fault(error)
    place = fault["loc"][:1] if fault["type"] == "string_too_short" else fault["loc"]
    return f"{'.'.join(map(str, place))} {_NEEDS[fault['type']].format_map(fault.get('ctx', {}))}"
