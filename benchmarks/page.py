"""From an upload to the downloaded workbook, through the page's own server on loopback."""

import json
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks.data import IN_HOSTS, Data, table_of, write_csv
from benchmarks.measure import beside, best_times, ms
from benchmarks.record import Refused, Table
from xlpsych.hosts.web.app import Site
from xlpsych.hosts.web.server import serving
from xlpsych.hosts.web.session import Sessions
from xlpsych.jobs.report import make_report
from xlpsych.readers import Upload, read

NOTE = """From the upload of a CSV file: the CPU time of the server and its client, without the
browser's drawing. In brackets is the time over that of the same report without the page."""


class Tab:
    """Sends what the page's script sends."""

    def __init__(self, address: str) -> None:
        self._host, self._token = urlsplit(address).netloc, ""
        self._token = json.loads(self.post("/open_session"))["token"]

    def to_grid(self, *files: Upload, job: str = "report") -> None:
        self._act("clear")
        self._act("job", value=job)
        for file in files:
            self.post("/upload?more", file.data, {"X-Name": file.name})
        self._act("show")

    def to_workbook(
        self, *files: Upload, job: str = "report", fields: Mapping[str, str] | None = None
    ) -> bytes:
        self.to_grid(*files, job=job)
        for name, value in (fields or {}).items():
            self._act("set", name=name, value=value)
        self._act("make")
        return self.workbook()

    def change_key(self, item: str, key: str) -> None:
        """Until the new result is drawn."""
        drawn = self._act("fix", fix="key", items=json.dumps([item]), value=key)
        while b'data-stage="analysing"' in drawn:
            if self._stage() != "analysing":
                drawn = self._act("watch")

    def workbook(self) -> bytes:
        while self._stage() in ("analysing", "writing"):
            pass  # the server does the waiting
        self._act("watch")
        return self.post("/workbook")

    def _stage(self) -> str:
        return json.loads(self.post("/progress"))["stage"]

    def _act(self, action: str, **given: str) -> bytes:
        body = json.dumps({"do": action, **given}).encode()
        return self.post("/act", body, {"Content-Type": "application/json"})

    def post(self, path: str, body: bytes = b"", headers: dict[str, str] | None = None) -> bytes:
        connection = HTTPConnection(self._host)
        connection.request("POST", path, body, {"X-Session": self._token, **(headers or {})})
        with connection.getresponse() as response:
            if (path, response.status) == ("/workbook", 404):  # the page has a question instead
                raise Refused
            assert response.status == 200, (path, response.status)
            return response.read()


@contextmanager
def open_tab() -> Iterator[Tab]:
    with serving(Site(Sessions("en"))) as address:
        yield Tab(address)


def main(every: Sequence[Data] = IN_HOSTS) -> None:
    table = Table("The page", "To", NOTE)
    with open_tab() as tab:
        for data in every:
            with table.measuring("The grid", data) as cell:
                grid, whole, alone = _times(tab, data)
                cell.show(ms(grid))
                table.at("The workbook", data).show(beside(whole, alone))


def _times(tab: Tab, data: Data) -> list[float]:
    with tempfile.TemporaryDirectory() as folder:
        path = write_csv(Path(folder, "test.csv"), table_of(data, "rasch"))
        file = Upload(path.name, path.read_bytes())
    return best_times(
        lambda: tab.to_grid(file),
        lambda: tab.to_workbook(file),
        lambda: make_report(read(file)).book().to_bytes(),
    )
