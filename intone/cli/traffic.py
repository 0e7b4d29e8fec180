"""`intone activity`, `shadows` and `forget`: what live traffic has left in the store."""

from typing import Annotated

from typer import Option

from intone.cli.options import AsJson, StoreOption, opened_store, print_json
from intone.middleware.admin.activity import Period, activity_in


def activity(span: Period = Period.DAY, as_json: AsJson = False, store: StoreOption = None) -> None:
    """Show how many replies were restyled or fell back, and how long they took."""
    with opened_store(store) as personas:
        found = activity_in(personas.records, span)
    if as_json:
        print_json(found)
        return
    for when, point in [
        *((f"{each.at:%a %H:%M} UTC", each) for each in found.points if each.replies),
        ("In all", found.total),
    ]:
        rates = f"{point.restyled:.0%} restyled, {point.fallback:.0%} fallback"
        print(f"{when}: {point.replies} replies, {rates}, {point.mean_ms:.0f} ms on average")


def shadows(most: Annotated[int, Option(min=1)] = 100, as_json: AsJson = False, store: StoreOption = None) -> None:
    """Show what shadow mode would have sent, the newest first."""
    with opened_store(store) as personas:
        for shadow in personas.records.shadows(most):
            if as_json:
                print_json(shadow)
            else:
                print(f"- {shadow.original}\n" + (f"  {shadow.reason}\n" if shadow.reason else f"+ {shadow.text}\n"))


def forget(conversation_id: str, store: StoreOption = None) -> None:
    """Erase a conversation's turns, shadow records and queued replies."""
    with opened_store(store) as personas:
        personas.records.erase(conversation_id)
    print("Erased.")
