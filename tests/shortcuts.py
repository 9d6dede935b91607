"""Skips work that changes no result, in this process. Real commands still do it."""

import json
from functools import cache

import jsonschema
import sqlalchemy

from grader.classroom.judging import queue
from tests.in_process import for_any_class


def skip_needless_work():
    jsonschema.validate = _validate
    sqlalchemy.event.listen(sqlalchemy.Engine, "connect", _do_not_wait_for_the_disk)
    rules_of = cache(queue.rules_of)  # it reads all of our source, for every command
    queue.rules_of = lambda policy: rules_of(for_any_class(policy))


def _validate(instance, schema):
    """The original checks nbgrader's schema itself again for every cell."""
    errors = _checked_validator(json.dumps(schema)).iter_errors(instance)
    if error := jsonschema.exceptions.best_match(errors):
        raise error


@cache
def _checked_validator(schema_text):
    schema = json.loads(schema_text)
    kind = jsonschema.validators.validator_for(schema)
    kind.check_schema(schema)
    return kind(schema)


def _do_not_wait_for_the_disk(connection, _):
    """nbgrader commits after every cell. Waiting guards against a power cut, but not a kill."""
    connection.execute("PRAGMA synchronous = OFF")
