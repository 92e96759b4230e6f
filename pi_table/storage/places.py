"""Where the data and the settings are, when no flag says."""

import os
from pathlib import Path

import platformdirs

SERVICE_DATA = Path("/var/lib/pi-table")


def default_data_dir() -> Path:
    """The installed service's folder where there is one, so that shell commands find its rounds."""
    if os.access(SERVICE_DATA, os.R_OK | os.X_OK):
        return SERVICE_DATA
    return platformdirs.user_data_path("pi-table", appauthor=False)


def default_config(data_dir: Path) -> Path:
    return data_dir / "settings.toml"
