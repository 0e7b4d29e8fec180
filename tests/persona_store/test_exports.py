"""One conversation, in the shape of each product's export. The files imitate the formats and are not real exports."""

import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from intone.persona_store.errors import IntoneError
from intone.persona_store.importing.examples import read_examples
from intone.persona_store.importing.found import Format, Hints
from intone.persona_store.upload import Upload

SAID = [
    ("customer", "is it done"),
    ("agent", "Good news, you're all set!\nOpen today: 9:00 - 17:00"),
    ("customer", "how much"),
    ("agent", "Tyres & chain come to £40 🎉"),
]
NOTE = "This one always haggles."


def each(write, agent="Bike Shop", customer="Guest Lin"):
    """Write every turn with `write(text, name, is_agent, number)`."""
    return [write(text, agent if who == "agent" else customer, who == "agent", n) for n, (who, text) in enumerate(SAID)]


def log(line, *notices, top="", customer="+1 555 0100"):
    turns = each(lambda text, name, *_: line.format(name=name, text=text), customer=customer)
    return top + "\n".join([*turns[:2], *notices, *turns[2:]]) + "\n"


def escaped(text):
    return text.replace("&", "&amp;")


def page(text):
    return '<p class="no-margin">' + escaped(text).replace("'", "&#39;").replace("\n", "<br>") + "</p>"


def sheet(rows):
    written = io.StringIO()
    writer = csv.DictWriter(written, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return written.getvalue()


ANDROID = "3/4/26, 9:10\u202fAM - "
IOS = "[04/03/2026, 09:10:02] "
SLACK = each(
    lambda text, name, agent, n: {
        "type": "message",
        "user": name,
        "text": ("<@U01CUST> " if agent else "") + escaped(text).replace("🎉", ":tada::our-logo:"),
        "ts": f"170000000{n}.0001",
        **({} if n else {"replies": [{"user": "U02AGENT", "ts": "1700000001.0001"}]}),
    },
    "U02AGENT",
    "U01CUST",
)
JOINED = {"type": "message", "subtype": "channel_join", "user": "U02AGENT", "text": "<@U02AGENT> came", "ts": "1.1"}
CHATWOOT = [
    *each(
        lambda text, name, agent, _: {
            "content": text,
            "message_type": int(agent),
            "sender": {"name": name, "type": "user" if agent else "contact"},
        }
    ),
    {"content": NOTE, "message_type": 1, "private": True, "sender": {"name": "Bike Shop", "type": "user"}},
    {"content": "Conversation was marked resolved by Desk", "message_type": 2},
    {"content": "Please rate this conversation", "message_type": 3},
]
INTERCOM = [
    *each(lambda text, _, agent, n: {"part_type": "comment", "body": page(text), "type": "admin" if agent else "lead"}),
    {"part_type": "note", "body": page(NOTE), "type": "admin"},
    {"part_type": "close", "body": None, "type": "admin"},
]
INTERCOM_PARTS = [
    part | {"type": "conversation_part", "author": {"type": part["type"], "id": "7"}} for part in INTERCOM
]
ZENDESK = [
    *each(
        lambda text, id_, *_: {
            "author_id": id_,
            "body": text,
            "html_body": page(text),
            "plain_body": text,
            "public": True,
        },
        22,
        11,
    ),
    {"author_id": 22, "body": NOTE, "public": False},
]
QUOTE = '<div class="freshdesk_quote"><div>On Monday you asked:</div><blockquote>is it done</blockquote></div>'
NAMED = ("Bike Shop",)
EXPORTS = {
    "whatsapp android.txt": (
        log(
            ANDROID + "{name}: {text}",
            ANDROID + "Bike Shop: <Media omitted>",
            ANDROID + "Bike Shop: IMG-20260304-WA0001.jpg (file attached)",
            ANDROID + "Bike Shop: This message was deleted",
            ANDROID + "Your security code with Bike Shop changed. Tap to learn more.",
            top=ANDROID + "Messages and calls are end-to-end encrypted. Tap to learn more.\n",
        ),
        NAMED,
    ),
    "whatsapp german.txt": (
        log("04.03.26, 09:10 - {name}: {text}", "04.03.26, 09:10 - Bike Shop: <Medien ausgeschlossen>"),
        ("bikeshop",),
    ),
    "whatsapp spanish.txt": (log("4/3/26 9:10\xa0a.\xa0m. - {name}: {text}", customer="Ai Lin 🚲"), NAMED),
    "whatsapp ios.txt": (
        log(
            IOS + "{name}: {text} \u200e<This message was edited>",
            f"\u200e{IOS}Bike Shop: \u200eBild weggelassen",
            top=IOS + "Bike Shop: \u200eThis business uses a secure service to manage this chat.\n",
            customer="\u202a+1 555 0100\u202c",
        ),
        NAMED,
    ),
    "whatsapp web.txt": (log("[9:10 AM, 3/4/2026] {name}: {text}"), NAMED),
    "zendesk chat.txt": (log("(09:10:02 AM) {name}: {text}", "(09:10:09 AM) *** Bike Shop is back ***"), NAMED),
    "intercom.txt": (
        log("09:10 AM | {name}: {text}", f"09:11 AM | Bike Shop: [Note] {NOTE}", top="--- March 4, 2026 ---\n\n")
        + "\n---\nExported from the shop on March 5, 2026",
        NAMED,
    ),
    "telegram.txt": (log("{name}, [04.03.2026 09:10]\n{text}\n"), NAMED),
    "slack.txt": (log("{name}  9:10 AM\n{text}"), NAMED),
    "discord.txt": (
        log(
            "[3/4/2026 9:10 AM] {name}\n{text}\n",
            "{Attachments}",
            "https://example.com/a.png",
            top="====\nGuild: A\n====\n",
        ),
        NAMED,
    ),
    "names.txt": (
        f"+1 555 0100: {SAID[0][1]}\nBike Shop: {SAID[1][1]}\nInternal note: {NOTE}\nBike Shop (private): {NOTE}\n"
        f"System: Chat transferred\nguest@example.com: {SAID[2][1]}\nBike Shop: {SAID[3][1]}",
        NAMED,
    ),
    "slack.json": ([JOINED, *SLACK], ("U02AGENT",)),
    "slack api.json": ({"ok": True, "messages": [*SLACK[::-1], JOINED]}, ("u02agent",)),
    "slack.csv": (
        sheet([JOINED, *({"user": m["user"], "text": m["text"], "ts": m["ts"]} for m in SLACK)]),
        ("U02AGENT",),
    ),
    "chatwoot.json": (CHATWOOT, ()),
    "chatwoot named.json": ({"meta": {}, "payload": CHATWOOT}, NAMED),
    "chatwoot conversations.json": ({"data": {"payload": [{"id": 1, "messages": CHATWOOT}]}}, ()),
    "intercom.csv": (
        sheet([{"author_type": p["type"], "part_type": p["part_type"], "body": p["body"]} for p in INTERCOM]),
        ("admin",),
    ),
    "intercom.json": (
        {
            "type": "conversation",
            "source": INTERCOM_PARTS[0],
            "conversation_parts": {"type": "conversation_part.list", "conversation_parts": INTERCOM_PARTS[1:]},
        },
        (),
    ),
    "zendesk.ndjson": ({"id": 1, "requester_id": 11, "assignee": {"id": 22}, "comments": ZENDESK}, ()),
    "zendesk users.json": (
        {"comments": ZENDESK, "users": [{"id": 11, "role": "end-user"}, {"id": 22, "role": "agent"}]},
        (),
    ),
    "zendesk comments.json": ({"comments": ZENDESK, "count": 5}, ("22",)),
    "zendesk chat.json": (
        {
            "history": [
                {"type": "chat.memberjoin", "name": "Bike Shop", "timestamp": "2026-03-04T09:10:00Z"},
                *each(
                    lambda text, name, agent, _: {
                        "type": "chat.msg",
                        "name": name,
                        "sender_type": "Agent" if agent else "Visitor",
                        "msg": text,
                    }
                ),
            ]
        },
        (),
    ),
    "freshdesk.json": (
        [
            *each(
                lambda text, _, agent, n: {
                    "body": page(text) + QUOTE,
                    "body_text": text,
                    "incoming": not agent,
                    "private": False,
                    "ticket_id": 5,
                }
            ),
            {"body": NOTE, "incoming": False, "private": True, "ticket_id": 5},
        ],
        (),
    ),
    "help scout.json": (
        {
            "_embedded": {
                "threads": [
                    {"type": "note", "body": NOTE, "createdBy": {"type": "user"}},
                    *each(
                        lambda text, _, agent, n: {
                            "type": "message" if agent else "customer",
                            "body": text,
                            "createdBy": {"type": "user" if agent else "customer"},
                            "createdAt": f"2026-03-04T09:1{n}:00Z",
                        }
                    )[::-1],
                ]
            }
        },
        (),
    ),
    "telegram.json": (
        {
            "type": "personal_chat",
            "messages": [
                {"type": "service", "date": "2026-03-04T09:10:00", "actor": "Bike Shop", "text": ""},
                {"type": "message", "from": "Bike Shop", "forwarded_from": "Supplier", "text": NOTE},
                *each(
                    lambda text, name, *_: {"from": name, "text": [text[:3], {"type": "bold", "text": text[3:]}, ""]}
                ),
            ],
        },
        NAMED,
    ),
    "discord.json": (
        {
            "guild": {"name": "Shop"},
            "messages": [
                {
                    "type": "ThreadCreated",
                    "content": "Started a thread.",
                    "author": {"name": "Bike Shop", "discriminator": "0"},
                },
                *each(
                    lambda text, name, *_: {
                        "type": "Reply",
                        "content": f"{text} <:logo:123>",
                        "author": {"name": name[:2], "nickname": name, "discriminator": "0", "roles": [{"name": "A"}]},
                    }
                ),
            ],
        },
        NAMED,
    ),
    "discord.csv": (
        sheet(
            [
                {"AuthorID": "1", "Author": "Bike Shop", "Date": "", "Content": "Pinned a message."},
                *each(lambda text, name, agent, _: {"AuthorID": int(agent), "Author": name, "Content": text}),
            ]
        ),
        NAMED,
    ),
    "teams.json": (
        {
            "value": [
                *each(
                    lambda text, name, _, n: {
                        "messageType": "message",
                        "createdDateTime": f"2026-03-04T09:1{n}:00.31Z",
                        "chatId": "19:a",
                        "from": {"application": None, "user": {"displayName": name}},
                        "body": {"contentType": "html", "content": '<at id="0">Lin</at>&nbsp;' + page(text)},
                    }
                )[::-1],
                {"messageType": "systemEventMessage", "from": None, "body": {"content": "<systemEventMessage/>"}},
            ]
        },
        NAMED,
    ),
    "messenger.json": (
        {
            "messages": [
                {"sender_name": "Bike Shop", "timestamp_ms": 9, "photos": [{"uri": "a.jpg"}]},
                *each(
                    lambda text, name, _, n: {
                        "sender_name": name,
                        "timestamp_ms": n,
                        "content": text.encode().decode("latin-1"),
                    }
                )[::-1],
            ]
        },
        NAMED,
    ),
    "sms.csv": (
        sheet(
            each(
                lambda text, name, agent, _: {
                    "From": name,
                    "Body": text,
                    "Direction": "outbound-api" if agent else "inbound",
                }
            )
        ),
        (),
    ),
    "langchain.json": (each(lambda text, _, agent, n: {"type": "ai" if agent else "human", "content": text}), ()),
    "private hire.txt": (log("{name}: {text}").replace("Bike Shop", "Private Hire"), ("Private Hire",)),
    "named.csv": (sheet(each(lambda text, name, *_: {"Date": "4 March", "Name": name, "Message": text})), NAMED),
    "mail.csv": (
        sheet(
            each(lambda text, _, agent, n: {"inbound": not agent, "text": f"{text}\n\nOn 4 March, Lin wrote:\n> hm"})
        ),
        (),
    ),
}


def upload(name):
    data = EXPORTS[name][0]
    return Upload(name, (data if isinstance(data, str) else json.dumps(data)).encode())


def turns(imported):
    return [(turn.speaker, turn.text) for dialogue in imported.dialogues for turn in dialogue.turns]


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_gives_only_what_was_said(name):
    assert turns(read_examples([upload(name)], Hints(agents=EXPORTS[name][1]))) == SAID


@pytest.mark.parametrize(
    "name", [name for name, (_, agents) in EXPORTS.items() if agents == NAMED and "chatwoot" not in name]
)
def test_an_export_that_does_not_say_who_the_agents_are_lists_its_speakers(name):
    with pytest.raises(IntoneError, match=r"The speakers are .*“Bi.*Agents' names.*--agent"):
        read_examples([upload(name)], Hints())


@pytest.mark.parametrize("name", EXPORTS)
def test_an_agent_who_matches_nobody_is_an_error(name):
    with pytest.raises(IntoneError, match="No speaker is called “Bike Shed”"):
        read_examples([upload(name)], Hints(agents=(*EXPORTS[name][1], "Bike Shed")))


@pytest.mark.parametrize(
    ("name", "old", "new"), [("whatsapp ios.txt", " ", "\xa0"), ("chatwoot.json", '_type": 1', '_type": 1.0')]
)
def test_an_export_that_went_through_another_program_gives_the_same(name, old, new):
    data = upload(name).data.replace(old.encode(), new.encode())
    assert turns(read_examples([Upload(name, data)], Hints(agents=EXPORTS[name][1]))) == SAID


def test_an_agent_need_not_speak_in_every_file():
    quiet_day = Upload("quiet.json", json.dumps([JOINED, SLACK[0]]).encode())
    imported = read_examples(
        [quiet_day, upload("slack.json"), upload("whatsapp ios.txt")], Hints(agents=("U02AGENT", *NAMED))
    )
    assert turns(imported) == SAID * 2
    assert "Replies: 0" in imported.report[0]


def test_the_report_says_what_was_left_out():
    assert read_examples([upload("chatwoot.json")], Hints()).report == [
        "Read chatwoot.json as json. Replies: 2; customer turns: 2; private notes left out: 1; "
        "notices and attachments left out: 2."
    ]


def test_an_endless_chat_is_split_into_exchanges():
    messages = [{"from": who, "text": text} for who, text in SAID * 20]
    imported = read_examples([Upload("chat.json", json.dumps({"messages": messages}).encode())], Hints())
    assert [len(dialogue.turns) for dialogue in imported.dialogues] == [2] * 40


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        (
            "Hi <@U01>, see <https://example.com/a|our page> or <https://example.com>",
            "Hi, see our page or https://example.com",
        ),
        ("<style>p {}</style><ul><li>One &lt; two</li><li>3 < 4</li></ul>", "One < two\n3 < 4"),
        ("Done.\n-- \nThe desk\nFloor 2", "Done."),
        ("Hello <name>, 1 < 2: example.com/?a=1&copy=2", None),
        ("Note: bring your ticket.", None),
    ],
)
def test_markup_goes_and_other_text_stays(written, typed):
    imported = read_examples([Upload("a.json", json.dumps([written]).encode())], Hints())
    assert turns(imported) == [("agent", typed or written)]


KEYS = (
    "text body ts user from author type messages comments users replies payload message_type event conversation_parts"
)
VALUES = st.recursive(
    st.sampled_from([None, True, 1, "", "Hi", "<p>", "agent", "note", "nan"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=4),
    max_leaves=12,
)
PIECES = st.lists(
    st.sampled_from([ANDROID, IOS, "Agent", "Desk", ": ", "\n", '"', ",", "|", "---", "(", "<p>", "Hi", "\u200e"])
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(VALUES.map(json.dumps) | PIECES.map("".join), st.sampled_from([None, *Format]), st.sampled_from([(), ("Desk",)]))
def test_any_file_gives_replies_or_a_message(text, kind, agents):
    try:
        imported = read_examples([Upload("a", text.encode())], Hints(kind, agents))
    except IntoneError:
        return
    assert any(speaker == "agent" for speaker, _ in turns(imported))
    assert all(text for _, text in turns(imported))
