"""Writes the log as lines of JSON."""

import json
import logging
from datetime import UTC, datetime


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        at = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        line = {"at": at, "level": record.levelname.lower(), "message": record.getMessage()}
        # An exception's own message may quote a reply.
        fault = {"exception": record.exc_info[0].__name__} if record.exc_info and record.exc_info[0] else {}
        return json.dumps(line | getattr(record, "fields", {}) | fault)


def log_as_json(*loggers: str) -> None:
    """Send these loggers to standard error. Others, which may be the host program's, stay as they are."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter())
    for logger in map(logging.getLogger, loggers):
        logger.handlers = [handler]
        logger.propagate = False
        logger.setLevel(logging.INFO)
