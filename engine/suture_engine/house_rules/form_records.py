"""What a client sends to have house rules as a form, and what it is given to draw."""

from enum import StrEnum

from attrs import frozen

from .form_edits import RuleEdit
from .places import Layer


class Control(StrEnum):
    TEXT = "text"
    NUMBER = "number"
    PROSE = "prose"
    TICK = "tick"
    CHOICE = "choice"
    LIST = "list"
    GROUP = "group"
    LINK = "link"


@frozen
class RuleAdder:
    button: str
    ask: str
    """What to type first. Empty if nothing is needed."""


@frozen
class RuleField:
    """One value of a rule set, a group of them, or a link to a page of them."""

    key: tuple[str, ...]
    control: Control
    label: str
    help: str = ""
    trail: str = ""
    """Where it belongs, if it is shown away from there."""
    value: tuple[str, ...] = ()
    """One text, or a list's items. A tick, or a group that can be switched off, has `yes` or nothing."""
    said: str = ""
    """That value in words."""
    limits: str = ""
    choices: tuple[tuple[str, str], ...] = ()
    """Values with their labels. For a group, the names that can be added."""
    only_choices: bool = False
    source: Layer | None = None
    """Null inside something that the text adds."""
    assumed: bool = False
    """Whether what lies under all the layers is Suture's own value, and not the rulebook's."""
    back: str | None = None
    """If the text changes it: what Put back would give, or for a group, nothing."""
    removable: bool = False
    spare: bool = False
    """Whether it is unused, and can be folded away."""
    changes: int = 0
    """How many the text makes in it."""
    mistakes: tuple[str, ...] = ()
    """A link has all those of its page."""
    fields: tuple["RuleField", ...] = ()
    add: RuleAdder | None = None
    rolls: str | None = None
    """Of a row that can be moved."""


@frozen
class RuleProblem:
    text: str
    """As the form says it."""
    in_text: str
    """With its line and its key."""
    line: int | None
    key: tuple[str, ...] | None
    """Null if it has no field."""
    where: str = ""
    """The labels that lead to its field."""


@frozen
class FormDraft:
    """House rules that are being edited, and the page of them that is wanted."""

    text: str
    begun: str = ""
    """The saved text from which the editing began."""
    edits: tuple[RuleEdit, ...] = ()
    """To be made to `text`, in order."""
    overtaken: bool = False
    """True if `text` is what someone else has saved since `begun`."""
    at: tuple[str, ...] = ()
    """The key of a page, or of a field on it."""
    search: str = ""
    only_changes: bool = False


@frozen
class RulesForm:
    text: str
    """With the edits made."""
    title: str
    preset: str
    """Its title, if one lies beneath."""
    problems: tuple[RuleProblem, ...]
    refusal: str | None = None
    """Why an edit was not made."""
    clashes: tuple[RuleField, ...] = ()
    """If it was overtaken: what both editors changed, as the other left it."""
    sections: tuple[RuleField, ...] = ()
    """Empty while the text does not parse."""
    way: tuple[RuleField, ...] = ()
    """The pages above this one."""
    page: RuleField | None = None
    last_edited: tuple[str, ...] = ()
    more: bool = False
    """Whether the page leaves out some of what was found."""
