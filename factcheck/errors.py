"""Errors whose message is written for the user."""


class FactCheckError(Exception):
    """Every interface shows the message of this error as it is."""


class InputError(FactCheckError, ValueError):
    """A claim, source, file or option cannot be used."""


class ModelError(FactCheckError):
    """A backbone or checkpoint cannot be loaded."""
