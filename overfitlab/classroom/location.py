"""Where the class store is."""

import os
from pathlib import Path

import platformdirs

VARIABLE = "OVERFITLAB_DATABASE_URL"
DEFAULT_FILE = platformdirs.user_data_path("overfitlab", appauthor=False) / "classes.sqlite"


def store_url() -> str:
    return os.environ.get(VARIABLE) or f"sqlite:///{DEFAULT_FILE}"


def store_exists() -> bool:
    url = store_url()
    return not url.startswith("sqlite") or Path(url.partition(":///")[2]).exists()
