"""A fixture plugin in Python: an iCalendar file with one event."""

from componentize_py_types import Err
from wit_world import exports
from wit_world.imports.fixture_types import Kind


class Fixture(exports.Fixture):
    def describe(self) -> Kind:
        return Kind(name="ics", extensions=["ics"], mime_types=["text/calendar"], rank=100)

    def generate(self, seed: int, size: int | None, options: str) -> bytes:
        head = (
            "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//Scout//Fixture//EN\r\nBEGIN:VEVENT\r\n"
            f"UID:{seed}@example.com\r\nDTSTAMP:20300115T090000Z\r\n"
            "DTSTART:20300115T103000Z\r\nSUMMARY:Review"
        )
        tail = "\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n"
        smallest = len(head) + len(tail)
        if size is not None and size < smallest:
            raise Err(f"a calendar needs at least {smallest} bytes")
        return (head + " " * ((size or smallest) - smallest) + tail).encode()
