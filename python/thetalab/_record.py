"""A run's result folder, held in memory so that nothing stays on disk unless it is asked for."""

from __future__ import annotations

from pathlib import Path

from . import _binary
from ._errors import MeasurementError

MANIFEST = "run.json"


class Record:
    def __init__(self, folder: Path) -> None:
        files = [it for it in folder.rglob("*") if it.is_file()]
        self.files = {it.relative_to(folder): it.read_bytes() for it in files}

    def save(self, folder: Path) -> None:
        """Write the record in place of any earlier one, and draw its report."""
        if folder.exists() and any(folder.iterdir()) and not (folder / MANIFEST).exists():
            raise FileExistsError(f"{folder} holds other files. Choose a new or an empty folder.")
        for stale in ("profiles.jsonl", "findings.jsonl"):
            (folder / stale).unlink(missing_ok=True)
        for name, content in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        with _binary.scratch_folder() as scratch:
            ended = _binary.run(["report", str(folder.resolve())], scratch)
            # It says where the report is once it has drawn it, whatever the verdicts.
            if not ended.stdout:
                raise MeasurementError(_binary.complaint(ended, scratch))

    def plots(self, metrics: list[str]) -> list[bytes]:
        """The report's plots of these costs against the size, as SVG."""
        with _binary.scratch_folder() as folder:
            self.save(folder)
            found = [path for it in metrics for path in sorted(folder.glob(f"plots/*-{it}.svg"))]
            return [it.read_bytes() for it in found]
