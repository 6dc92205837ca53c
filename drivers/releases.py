"""The databases kept from each release, with what their players could see when they were made."""

import gzip
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

FOLDER = Path(__file__).resolve().parent.parent / "tests" / "releases"
SETTINGS = {"CRESCENT_SECRET_KEY": "public, and used for nothing but the release databases in the tests"}


@dataclass(frozen=True)
class Release:
    version: str

    @classmethod
    def all(cls) -> list[Self]:
        return [cls(path.name.removesuffix(".sqlite3.gz")) for path in sorted(FOLDER.glob("*.sqlite3.gz"))]

    @property
    def facts(self) -> Any:
        return json.loads(self._read("json"))

    def unpack(self, path: Path) -> Path:
        path.write_bytes(self._read("sqlite3"))
        return path

    def save(self, database: Path, facts: dict[str, Any]) -> None:
        for kind, content in {"sqlite3": database.read_bytes(), "json": json.dumps(facts).encode()}.items():
            (FOLDER / f"{self.version}.{kind}.gz").write_bytes(gzip.compress(content, mtime=0))

    def _read(self, kind: str) -> bytes:
        return gzip.decompress((FOLDER / f"{self.version}.{kind}.gz").read_bytes())
