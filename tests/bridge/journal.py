"""Looking behind a table, at its steps and records."""

from itertools import count

from suture_kernel.kernel import Kernel
from suture_kernel.protocol import requests
from tests.playing import Table

# A reopened campaign remembers the command ids that were used.
_command_ids = count(1)


def table_on(path=None, codec=None):
    table = Table()
    table.kernel.close()
    table.kernel = Kernel(path, codec)
    table._ids = _command_ids
    return table


def chart(table, patient):
    return table.send(requests.Chart(patient)).reply["chart"]


def latest_root(table, patient):
    return chart(table, patient)["history"][0]["root"]


def step(table, line):
    """Plays a line whose second word is a patient, and returns the root by which it can be undone."""
    table.play(line)
    return latest_root(table, line.split()[1].lower())


def kinds(story):
    return [line["kind"] for passage in story["passages"] for line in passage["lines"]]


def records(table):
    """Everything that the campaign holds now, as stored."""
    return dict(table.kernel._database.execute("SELECT key, data FROM records"))
