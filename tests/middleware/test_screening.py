import pytest

from intone.middleware.pipeline import Pipeline
from intone.middleware.screening import LONGEST_REPLY
from intone.middleware.types import Reason, Reply
from scripted import Polite, with_engine


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (" \n", Reason.EMPTY),
        ("It is here. " * LONGEST_REPLY, Reason.TOO_LONG),
        ("Your code is ⟦number1⟧.", Reason.RESERVED),
        ('{"message": "Your order has shipped."}', Reason.CODE),
        ('[{"text": "Hello there"}]', Reason.CODE),
        ("def greet(name):\n    return 'Hello there'", Reason.CODE),
        ("SELECT name FROM orders WHERE id = 4", Reason.CODE),
        ("Votre colis arrive demain matin.", Reason.NOT_ENGLISH),
        ("Ihre Bestellung ist unterwegs.", Reason.NOT_ENGLISH),
        ("您的订单已发货。Thank you", Reason.NOT_ENGLISH),
        ("{name}, your order has shipped.", None),
        ("[Track it](https://example.com) whenever you like.", None),
        ("Select a plan from the list.", None),
        ("Your kombucha subscription has been paused.", None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_screened_out(store, model, reply, reason):
    result = Pipeline(store, with_engine(model, Polite())).restyle(Reply(reply, "concierge"))
    assert (result.reason if result.status == "skipped" else None) == reason
