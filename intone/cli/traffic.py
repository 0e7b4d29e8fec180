"""`intone activity`, `shadows` and `forget`: what live traffic has left in the store."""

from datetime import UTC, datetime
from typing import Annotated

from typer import Option

from intone.cli.experiments import print_experiment
from intone.cli.options import AsJson, StoreOption, opened_store, print_figures, print_json
from intone.middleware.admin.activity import Period, activity_in
from intone.middleware.admin.explanations import reason_in_words


def activity(span: Period = Period.DAY, as_json: AsJson = False, store: StoreOption = None) -> None:
    """Show how many replies were restyled or fell back, how long they took, and how the arms of a split compare."""
    with opened_store(store) as personas:
        found = activity_in(personas.records, span)
    if as_json:
        print_json(found)
        return
    points = [(f"{each.at:%a %H:%M} UTC", each) for each in found.points if each.replies]
    for when, point in [*points, ("In all", found.total)]:
        rates = f"{point.restyled:.0%} restyled, {point.fallback:.0%} fallback"
        print(f"{when}: {point.replies} replies, {rates}, {point.mean_ms:.0f} ms on average")
    for experiment in found.experiments:
        print_experiment(experiment)
    if found.uncompared:
        print(f"\nConversations that have an outcome but no arm of a split, and are not compared: {found.uncompared:,}")


def shadows(
    most: Annotated[int, Option(min=1)] = 100,
    offset: Annotated[int, Option(min=0, help="How many of the newest to skip.")] = 0,
    response: Annotated[str | None, Option(help="Only the records of this response.")] = None,
    counts: Annotated[bool, Option("--counts", help="Only count each response's records.")] = False,
    as_json: AsJson = False,
    store: StoreOption = None,
) -> None:
    """Show what shadow mode would have sent, the newest first."""
    with opened_store(store) as personas:
        if counts:
            print_figures({name or "": count for name, count in personas.records.shadow_counts().items()}, as_json)
            return
        found = personas.records.shadows(most, offset, response)
    for shadow in found:
        if as_json:
            print_json(shadow)
            continue
        at = datetime.fromtimestamp(shadow.at, UTC)
        print("  ".join(filter(None, [f"{at:%Y-%m-%d %H:%M} UTC", shadow.persona, shadow.response])))
        print(f"- {shadow.original}")
        print(f"  {reason_in_words(shadow.reason)}\n" if shadow.reason else f"+ {shadow.text}\n")


def forget(conversation_id: str, store: StoreOption = None) -> None:
    """Erase what is kept of a conversation, with its shadow records, queued replies and outcomes."""
    with opened_store(store) as personas:
        personas.records.erase(conversation_id)
    print("Erased.")
