"""Failures that a user can act on. The command prints these as one message, with no traceback."""


class WinnowError(Exception):
    """The message names the cause and the fix."""


class InputError(WinnowError):
    """A file or an argument cannot be used as it is."""


class SettingsError(WinnowError):
    """A setting is unknown, out of range or does not suit the data."""


class DatabaseError(WinnowError):
    """PostgreSQL cannot be reached, or refused a request."""


class NoLiveModelError(WinnowError):
    """No model of the kind that is needed has passed its gate."""


class PipelineError(WinnowError):
    """A stage of the pipeline failed."""


class DamagedModelError(PipelineError):
    """A stored model's files are not as they were written."""
