"""The settings while the kiosk runs."""

import logging
from collections.abc import Callable, Collection
from dataclasses import replace
from pathlib import Path
from typing import Any

from pi_table.errors import BadInput
from pi_table.locale import _, language, next_language, set_language
from pi_table.storage.files import why_not_saved
from pi_table.storage.settings import Settings, save_settings

log = logging.getLogger(__name__)


class Configuration:
    """With no `file`, changes last until the kiosk stops."""

    def __init__(self, settings: Settings, file: Path | None, warn: Callable[[str], None]) -> None:
        self.settings, self.file, self._warn = settings, file, warn
        self.on_change: list[Callable[[Collection[str]], None]] = []  # with the keys that changed
        self._own_language: str | None = None

    def _hold(self, changes: dict[str, Any]) -> None:
        self.settings = replace(self.settings, **changes)
        if "language" in changes:
            set_language(changes["language"])
        for listener in self.on_change:
            listener(changes.keys())

    def lend_next_language(self) -> None:
        """For guests. It is not saved, and lasts until `take_back_language`."""
        self._own_language = self._own_language or language()
        self._hold({"language": next_language()})

    def take_back_language(self) -> None:
        own, self._own_language = self._own_language, None
        if own:
            self._hold({"language": own})

    def change(self, **changes: Any) -> None:
        """They hold from now on, even if they cannot be saved."""
        if "language" in changes:
            self._own_language = None
        self._hold(changes)
        try:
            if self.file:
                save_settings(self.file, **changes)
        except (BadInput, OSError) as error:
            log.error("the settings were not saved: %s", error)
            cause = error if isinstance(error, OSError) else error.__cause__
            why = (
                why_not_saved(cause)
                if isinstance(cause, OSError)
                else _("Not saved: the settings file has a mistake. See Menu → Checks.")
            )
            self._warn(f"{why} {_('The change lasts until a restart.')}")
