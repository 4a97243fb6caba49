"""`suture backup` and `suture restore`."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from suture_engine.model.errors import Refused, SutureError
from suture_engine.model.names import fold, unknown
from suture_kernel.errors import StorageError
from suture_kernel.storage.copies import survey

from ..backups.folder import Backups, write_to_disk
from ..data_folder import campaign_file, campaigns_folder, claimed, connection_file
from ..text_files import printable


@contextmanager
def _explaining_file_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(f"{error.filename or 'A file'} cannot be used: {error.strerror}.") from error


@_explaining_file_errors()
def back_up(data: Path, campaign: str | None, to: Path | None) -> None:
    names, unreadable = survey(campaigns_folder(data))
    problems = [] if campaign else list(unreadable.values())
    if campaign:
        names = [_find(campaign, names, data)]
    if not names and not problems:
        raise Refused(f"There is no campaign in {data}. If they are kept elsewhere, give --data.")
    if to and len(names) > 1 and not to.is_dir():
        raise Refused(f"There are {len(names)} campaigns. Name one, or give --to a folder that exists.")
    if to and to.is_file():
        raise Refused(f"{to} exists already. Choose another name.")
    for name in names:
        try:
            file = Backups(data).make(name)
        except SutureError as error:
            problems.append(str(error))
            continue
        saved = _copy(file, to, campaign_file(data, name).stem) if to else file
        print(printable(f"Saved {name} to {saved}"))
    if problems:
        raise StorageError(" ".join(problems))


@_explaining_file_errors()
def restore_from(data: Path, file: Path) -> None:
    backups = Backups(data)
    content = file.read_bytes()
    data.mkdir(mode=0o700, parents=True, exist_ok=True)
    at_hand = file.suffix == ".sqlite" and file.resolve().parent == backups.folder.resolve()
    campaign, kept = _restore(data, file.name if at_hand else backups.add(content, str(file)).name)
    caution = "Its house rules are the backup's. HP on Foundry's sheets are not rewound."
    print(printable(f"Restored {campaign}. {caution}"))
    if kept:
        print(printable(f"What it replaced is kept as {backups.folder / kept}"))


def _find(word: str, names: list[str], data: Path) -> str:
    if campaign_file(data, word).exists():
        return word
    matches = [name for name in names if fold(name) == fold(word)]
    if len(matches) != 1:
        raise unknown("campaign", word, names)
    return matches[0]


def _copy(file: Path, to: Path, stem: str) -> Path:
    """Half a copy never has a backup's name, and the campaign's next copy to that folder replaces it."""
    target = to / file.name if to.is_dir() else to
    if target.exists():
        if target.samefile(file):
            return target
        raise Refused(f"{target} exists already. Choose another name.")
    draft = target.with_name(f"{stem}.unfinished")
    draft.unlink(missing_ok=True)
    write_to_disk(draft, file.read_bytes())
    return draft.rename(target)


def _restore(data: Path, name: str) -> tuple[str, str | None]:
    """Returns the campaign, and the name of the copy that was kept."""
    with ExitStack() as stack:
        try:
            stack.enter_context(claimed(data))
        except SutureError:
            if not connection_file(data).exists():
                raise
            from .link import Link

            # Only the daemon can close the campaign and call its clients back.
            reply = Link(data).ask_as_screen("restore_request", file=name)
            return reply["campaign"], reply["kept"]
        backups = Backups(data)
        campaign = backups.check(name)
        return campaign, backups.restore(name, campaign)
