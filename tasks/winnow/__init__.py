"""Winnow: pest reports in, a weighted causal graph out.

>>> import winnow
>>> project = winnow.init("depot", empty=True)
>>> project.add(["reports.xlsx"])
>>> project.run()
>>> project.causes("玉米象大量繁殖")
"""

from typing import TYPE_CHECKING, Any

from winnow.environment import set_library_defaults
from winnow.errors import WinnowError

if TYPE_CHECKING:
    from winnow.api import Project, init, restore

__all__ = ["Project", "WinnowError", "init", "restore"]

set_library_defaults()


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `winnow --help` and the model code stay light.
    if name in __all__:
        from winnow import api

        return getattr(api, name)
    raise AttributeError(f"module 'winnow' has no attribute {name!r}")
