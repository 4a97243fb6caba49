"""What a nurse does unasked during a rest: bind every open bleed."""

from suture_engine.rules.nursing import nurse_of

from .state import Body, Context, View
from .treatments import bind


def nurse_with_work(view: View) -> View | None:
    return nurse_of(view) if view.state.bleeding and view.tables.house.binding else None


def be_nursed(body: Body, ctx: Context) -> Body:
    if nurse := nurse_with_work(ctx):
        for wound in body.open_bleeds:
            body = bind(body, wound, nurse, ctx)
    return body
