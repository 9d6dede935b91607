"""Errors that are not a student's doing."""


class UserError(Exception):
    """Something the user can put right. The message says what is wrong and how to fix it."""


class GraderFault(Exception):
    """Something went wrong on our side. It is never scored against a student."""
