"""The one error that commands show without a traceback."""


class UserError(Exception):
    """Something the user can put right. The message says what is wrong and how to fix it."""
