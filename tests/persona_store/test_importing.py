import csv
import io
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from intone.persona_store.errors import IntoneError
from intone.persona_store.importing.examples import read_dialogues, read_examples
from intone.persona_store.importing.found import Format, Hints
from intone.persona_store.masking import masked
from intone.persona_store.tables import read_sheets, unguarded, written_csv, written_workbook
from intone.persona_store.upload import Upload

ASKED, REPLY, OTHER = "Is it open?", "It’s £5 at the café, I think", "No: it is shut"
EXCHANGES = [[("customer", ASKED), ("agent", REPLY)], [("customer", "Why?"), ("agent", OTHER)]]
TURNS = [{"speaker": speaker, "text": text} for speaker, text in EXCHANGES[0]]
ROLES = {"customer": "user", "agent": "assistant"}
FILES = {
    "wide.csv": f'customer,agent\n{ASKED},"{REPLY}"\nWhy?,{OTHER}\n',
    "titled.csv": f"Replies\n\nToday;;\nID; Customer Message ;AGENT_REPLY\n1;{ASKED};{REPLY}\n;;\n2;Why?;{OTHER}",
    "long.tsv": f"conversationId\tRole\tText\n1\tUser\t{ASKED}\n2\tuser\tWhy?\n1\tBot\t{REPLY}\n2\tbot\t{OTHER}\n",
    "unnumbered.csv": f"speaker|text\ncustomer|{ASKED}\nagent|{REPLY}\nspeaker|text\ncustomer|Why?\nAI Agent|{OTHER}",
    "cells.txt": f"Question\tAnswer\n{ASKED}\t{REPLY}\nWhy?\t{OTHER}\n",
    "pasted.txt": f"Our best chats\n\nCustomer: {ASKED}\nAgent: {REPLY}\n\n\nCUSTOMER : Why?\nagent:{OTHER}\n",
    "inline.txt": f"Customer: {ASKED} / Agent: {REPLY}\nCustomer: Why? / Agent: {OTHER}\n",
    "timed.txt": f"[10:02] Visitor: {ASKED}\n[10:03] Bot: {REPLY}\n---\nUser (10:05): Why?\n**Agent:** {OTHER}\n",
    "listed.txt": f"Chat 1\n- Q: {ASKED}\n- A: {REPLY}\nChat 2\nOct 3, 10:04 Customer - Why?\nDesk (Agent):\n{OTHER}",
    "bare.txt": f"Customer\n{ASKED}\nCustomer Care\n{REPLY}\ncustomer\tWhy?\nAI: {OTHER}",
    "replies.csv": f"Speaker;Reply\nCustomer;{ASKED}\nCustomer Service;{REPLY}\nCustomer;Why?\nAgent;{OTHER}",
    "kinds.csv": f"Kind;Message\ninbound;{ASKED}\noutbound;{REPLY}\ninbound;Why?\noutbound;{OTHER}",
    "table.md": f"| Customer | Agent |\n| --- | :-: |\n| {ASKED} | {REPLY} |\n| Why? | {OTHER} |\n",
    "tickets.csv": f"Customer;Agent;Question;Reply\nGuest 1;Desk;{ASKED};{REPLY}\nGuest 2;Desk;Why?;{OTHER}",
    "turns.jsonl": "\n\n".join(
        json.dumps({"id": 7, "Turns": [{"Speaker": f" {s}", "TEXT": t} for s, t in each]}, ensure_ascii=False)
        for each in EXCHANGES
    ),
    "chat.json": json.dumps(
        [
            {
                "messages": [{"role": "system", "content": "Be kind."}, {"role": "assistant", "content": None}]
                + [{"role": ROLES[s], "content": [{"type": "text", "text": t}]} for s, t in each]
            }
            for each in EXCHANGES
        ],
        indent=1,
    ),
    "trackers.json": json.dumps(
        [
            {
                "sender_id": "a",
                "events": [{"event": "action", "name": "action_listen"}, {"event": "user", "text": "/greet"}]
                + [{"event": "user" if s == "customer" else "bot", "text": t} for s, t in each],
            }
            for each in EXCHANGES
        ]
    ),
    "examples.yml": f"examples:\n- customer: {ASKED}\n  agent: {REPLY}\n- customer: Why?\n  agent: '{OTHER}'\n",
}


def read(name, data, encoding=None, **hints):
    imported = read_examples([Upload(name, data.encode() if isinstance(data, str) else data, encoding)], Hints(**hints))
    return [[(turn.speaker, turn.text) for turn in dialogue.turns] for dialogue in imported.dialogues]


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-8", "\n"), ("utf-8-sig", "\r"), ("utf-16", "\r\n"), ("utf-16-le", "\n"), ("cp1252", "\r\n")],
)
def test_every_kind_of_file_gives_the_same_dialogues(name, encoding, line_end):
    assert read(name, FILES[name].replace("\n", line_end).encode(encoding)) == EXCHANGES


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Café", "cp1252"),
        ("£5 off", "cp1252"),
        ("Only £20 – ok", "cp1252"),
        ("½ price, 20°C", "cp1252"),
        ("naïve", "cp1252"),
        ("Zoë’s", "cp1252"),
        ("Zoë’s", "utf-8"),
        ("We say 谢谢 for thanks.", "utf-8"),
    ],
)
def test_a_few_letters_beyond_ascii_are_not_misread(text, encoding):
    assert Upload("replies.txt", text.encode(encoding)).text() == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Dziękujemy, przesyłka została wysłana.", "cp1250"),
        ("Your parcel is in Łódź now.", "cp1250"),
        ("We will send it today. " * 50 + "\nDziękujemy, proszę czekać.", "cp1250"),
        ("You’re all set – that is £5 at the café.", "mac-roman"),
        ("Your parcel is in 東京 now.", "shift-jis"),
        ("ご注文ありがとうございます。", "shift-jis"),
        ("Спасибо, ваш заказ отправлен.", "cp1251"),
    ],
)
def test_other_encodings_are_read_and_the_report_names_the_guess(text, encoding):
    imported = read_examples([Upload("a.csv", f"reply\n{text}\n".encode(encoding))], Hints())
    assert imported.dialogues[-1].turns[0].text == text.split("\n")[-1]
    assert "as table, in " in imported.report[0]


def test_a_guess_that_garbles_the_text_is_refused():
    data = "reply\nThanks, see you at the café.\n".encode("mac-roman")
    with pytest.raises(IntoneError, match=r"encoding of a.csv is unclear.*“Encoding”, or --encoding"):
        read("a.csv", data)
    assert read("a.csv", data, "mac-roman") == [[("agent", "Thanks, see you at the café.")]]


@pytest.mark.parametrize("hints", [{}, {"format": Format.LINES}])
@pytest.mark.parametrize("title", [[], ["Wording"]])
def test_a_column_of_replies_needs_no_header(hints, title):
    replies = [REPLY, 'Say "hello", then wait.\nThanks!', "That is 1,200 points."]
    rows = [[cell] for cell in title + replies]
    files = {
        "a.xlsx": written_workbook([["", *row] for row in rows], [9]),
        "a.csv": written_csv(rows),
        "padded.csv": written_csv([*row, "", ""] for row in rows),
    }
    for name, data in files.items():
        assert read(name, data, **hints) == [[("agent", reply)] for reply in replies]


def test_two_lines_with_first_names_are_a_transcript():
    text = f"Sam: {ASKED}\nPriya: {REPLY}"
    for name, data in {"a.txt": text, "a.csv": written_csv([line] for line in text.split("\n"))}.items():
        with pytest.raises(IntoneError, match="speakers are “Sam”, “Priya”"):
            read(name, data)
        assert read(name, data, agents=("priya",)) == EXCHANGES[:1]


def test_a_workbook_gives_them_too():
    rows = [["Our chats", ""], ["", ""], ["Customer", "Agent"], [ASKED, REPLY], ["Why?", OTHER]]
    assert read("chats.xlsx", written_workbook(rows, [9, 9])) == EXCHANGES


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("lines.txt", f"{REPLY}\n\n{OTHER}\n"),
        ("list.txt", f"Replies:\n1. {REPLY}\n2. {OTHER}\n"),
        ("column.csv", f'Reply\n{REPLY}\n"{OTHER}"\n'),
        ("titled.csv", f"Examples\nReply\n{REPLY}\n{OTHER}\n"),
        ("bare.csv", f"{REPLY}\n{OTHER}\n"),
        ("excel.csv", f'sep=,\n# Exported on Monday\n"{REPLY}"\n{OTHER}\n'),
        ("quoted.txt", f'"{REPLY}"\n"{OTHER}"\n'),
        ("list.md", f"# Good ones\n\n- {REPLY}\n- {OTHER}\n"),
        ("bare.json", json.dumps([REPLY, OTHER])),
        ("domain.yml", f"responses:\n  utter_a:\n  - text: {REPLY}\n  - image: x\n  utter_b:\n  - text: '{OTHER}'\n"),
    ],
)
def test_replies_may_come_alone(name, text):
    assert read(name, text) == [[("agent", REPLY)], [("agent", OTHER)]]


def test_pairs_are_kept_and_an_import_says_what_it_took():
    text = "Plain,Styled\nMail a@example.com.,Ping a@example.com!\nIt is sent.,Off it goes!\n"
    imported = read_examples([Upload("pairs.csv", text.encode())], Hints())
    assert [(pair.plain, pair.styled) for pair in imported.pairs] == [
        ("Mail [email].", "Ping [email]!"),
        ("It is sent.", "Off it goes!"),
    ]
    assert imported.report == ["Read pairs.csv as table. Replies: 2; pairs: 2; personal details masked: 1."]


@pytest.mark.parametrize(
    ("name", "data", "flag", "settled"),
    [
        ("a.txt", "Desk: Hello\nCaller 1: Hi\nDesk: Bye\n", "--agent", {"agents": ("desk",)}),
        ("a.csv", "agent,comment\nFront Desk,Hello\n", "--text-column", {"text_column": "comment"}),
        ("a.csv", "from,text\nDesk,Hello\n", "--agent", {"agents": ("Desk",)}),
        ("a.csv", "reply,answer\nHello,Yo\n", "--text-column", {"text_column": "Reply"}),
        ("a.csv", "id,copy\n1,Hello\n", "--text-column", {"text_column": "copy"}),
        ("a.md", "# Tone of voice\nHello\n", "--format lines", {"format": Format.LINES}),
        ("a.txt", "Hello\n".encode("utf-32-le"), "--encoding", {"encoding": "utf-32-le"}),
    ],
)
def test_what_is_ambiguous_names_the_field_and_the_flag_that_settle_it(name, data, flag, settled):
    with pytest.raises(IntoneError, match=rf"(?:field|format) “[^”]+”(?:, or | \(){flag}"):
        read(name, data)
    assert read(name, data, **settled)[0] == [("agent", "Hello")]


def zip_bomb():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(60_000_000))
    return data.getvalue()


LAUGHS = "a0: &a0 [ha, ha]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12))


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.jsonl", json.dumps({"turns": TURNS}) + '\n\n{"turns": [', "line 3: Invalid JSON"),
        ("a.jsonl", json.dumps({"turns": TURNS}) + "\n\n{}", 'line 3: there are no "turns"'),
        ("a.jsonl", json.dumps({"turns": [{"speaker": "robot", "text": "Hi"}]}), "line 1, item 1: .*robot"),
        ("a.csv", "customer,agent\nHi,Hello, there\n", "row 2 has more cells"),
        ("a.csv", 'customer,agent\nHi,"Hello\nBye,Bye\n', "row 2: a quotation mark"),
        ("a.csv", "agent,Hello\ncustomer,Hi\nagent,Bye\n", "no header"),
        ("a.txt", "Customer: Hi\n", "no reply"),
        ("a.csv", "speaker,text\nagent,Hello\n,Hi\n", "row 3 does not say who"),
        ("a.md", "# Rules\nBe warm.\n## Never\n- No emoji.\n", "style guide"),
        ("a.md", "| Instead of | We say |\n| --- | --- |\n| package | parcel |\n", "style guide"),
        ("a.txt", "VOICE AND TONE\nSound calm.\n", "style guide"),
        ("a.html", "<!DOCTYPE html>\n<p>Hello</p>", "is HTML"),
        ("a.zip", b"PK\x03\x04_chat.txt", "unpack it"),
        ("a.txt", "Customer: Hi\nAgent: Wait.\nCustomer: Help\nDesk: I am here.", "line 4: .*--agent"),
        ("a.json", '[["Hello.", "Ahoy!"]]', '"plain" and "styled"'),
        ("a.yml", "examples:\n- a: [\n", "line 3"),
        ("a.yml", "examples:\n\t- Hello\n", "line 2: .*not tabs"),
        ("a.yml", "name:\xa0shop\nexamples: []\n", "no-break spaces"),
        ("a.yml", "```yaml\n- Hello\n", "backticks"),
        ("a.yml", LAUGHS, "aliases"),
        ("a.yml", "&a [*a]", "aliases"),
        ("a.yml", "[" * 5000, "levels deep"),
        ("a.json", "[" * 5000, "recursion limit"),
        ("a.xlsx", zip_bomb, "unpacks to over"),
        ("a.xls", b"\xd0\xcf\x11\xe0old", "xlsx"),
        ("a.txt", lambda: bytes(10_000_001), "limit of 10 MB"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(name, data, cause):
    with pytest.raises(IntoneError, match=cause):
        read(name, data() if callable(data) else data)


def test_a_colon_within_a_reply_starts_no_turn():
    reply = "3 days.\nPlease contact support: they know.\n***Big news*** it shipped"
    assert read("a.txt", f"Customer: When?\nAgent:{reply}") == [[("customer", "When?"), ("agent", reply)]]
    assert len(read("a.txt", "Hello there!\nChat with support: we are here\nBye now")) == 3


def test_text_that_was_copied_from_a_page_gives_the_same():
    assert read("pasted", f"```json\n{FILES['chat.json']}\n```\n") == EXCHANGES
    assert read("a.csv", FILES["wide.csv"].replace(" ", "\xa0").replace("agent", "Ａgént")) == EXCHANGES


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(IntoneError, match=r"nowhere\.jsonl: No such file"):
        read_dialogues(tmp_path / "nowhere.jsonl")


def test_a_unicode_line_separator_stays_inside_its_text():
    assert read("a.jsonl", '{"text": "H\u2028i"}') == [[("agent", "H\u2028i")]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Card 4111-1111-1111-1111, or 378282246310005.", "Card [card], or [card]."),
        ("4111, 1111, 1111, 1111 or 4111\n1111\n1111\n1111 or 030/1234567", "[card] or [card] or [phone]"),
        ("Write to a.b+c@mail.example.co.uk.", "Write to [email]."),
        ("Ring +44 (0)20 7946 0958, (555) 010-0142 or 555-0142.", "Ring [phone], [phone] or [phone]."),
        ("Text us (07700900123) or 06.12.34.56.78", "Text us ([phone]) or [phone]"),
        ("Order 10442881 of $1,200.50 on 2026-03-14, 14.03.2026, 9:00-17:30 or 9.00-17.30", None),
    ],
)
def test_personal_details_are_masked_and_other_numbers_are_not(text, expected):
    assert masked(text) == (expected or text)


@given(st.text("='+-@ a,\";\t\né", min_size=1).map(str.strip).filter(bool))
def test_text_stays_text_through_a_sheet(text):
    data = written_csv([["id", "wording"], ["r", text]])
    (sheet,) = read_sheets(Upload("a.csv", data), {"id", "wording"})
    assert sheet.rows[0][1]["wording"][0] not in "=+-@"
    assert unguarded(sheet.rows[0][1]["wording"]) == text
    for separator in ",;\t":
        cells = [cell for row in csv.reader(io.StringIO(data.decode()), delimiter=separator) for cell in row]
        assert not [cell for cell in cells if cell.lstrip(" ").startswith(tuple("=+-@"))]
