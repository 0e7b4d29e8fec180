"""Replies in other languages than English: detection, facts, address, rules, and the way through the pivot engine."""

import json
import random
import subprocess
import sys
from functools import partial

import pytest

from intone.middleware.admin.profile import profile_of
from intone.middleware.context import mood_after
from intone.middleware.languages import described_languages, language_of, named_language
from intone.middleware.pipeline import Pipeline
from intone.middleware.types import Mood, Options, Reason, Reply, Status
from intone.middleware.voice.address import forms_of_address
from intone.middleware.voice.habits import habits_of, sampled_replies
from intone.middleware.voice.rules import enforce
from intone.persona_store.errors import IntoneError
from intone.persona_store.persona import Dialogue, Persona, Turn
from intone.persona_store.persona_file import read_persona, written_persona
from intone.persona_store.upload import Upload
from language_cases import CODES, cases_of, outcomes, persona_for, pipeline_with
from scripted import says, scripted_llm

ENGLISH = ["Hey! Your order is on its way.", "Oops, we can't find that one.", "What's your order number?", "Cheers!"]
PLAIN = "Su pedido llegará el lunes 3 de marzo."
WRITTEN = "¡Listo! Tu pedido te llega el {date1}."
SWEDISH = ["Tack för att du hörde av dig, vi hjälper dig gärna!", "Din beställning är på väg och kommer snart."]


def persona_of(*replies, **fields):
    return Persona.of({"name": "voice", "examples": [Dialogue.of_reply(reply) for reply in replies]} | fields)


def mixed(**fields):
    return persona_of(*ENGLISH, *persona_for("es", "tú").replies, engines=["pivot"], **fields)


def said(text):
    return [Turn(speaker="customer", text=text)]


@pytest.fixture
def llm():
    with scripted_llm() as server:
        server.script = [says(WRITTEN)]
        yield server


@pytest.fixture
def pipeline(llm, store, model):
    made = pipeline_with(llm, store, model)
    yield made
    made.close()


def last_prompt(llm):
    return llm.calls[-1][1]["messages"][-1]["content"]


def test_each_measured_language_has_sixty_cases():
    measured = [code for code, language in described_languages().items() if language.description.measured]
    assert {code: len(cases_of(code)) for code in measured} == dict.fromkeys(CODES, 60)


@pytest.mark.parametrize("code", CODES)
def test_a_sample_of_rewrites_goes_out_and_their_traps_do_not(pipeline, llm, code):
    cases = [cases_of(code)[line] for line in (0, 7, 12, 17, 19, 37, 46)]
    found = [(good.status, bool(trap.rejected), trap.status) for _, good, trap in outcomes(pipeline, llm, code, cases)]
    assert found == [(Status.RESTYLED, True, Status.FALLBACK)] * len(cases)


@pytest.mark.parametrize("code", CODES)
def test_the_exact_rules_alone_pass_faithful_rewrites_and_catch_most_traps(code):
    language = named_language(code)
    cases = cases_of(code)

    def is_refused(case, rewrite):
        return bool(
            language.faults(case.original, rewrite)
            or language.addressing.faults(case.original, rewrite, [case.address])
        )

    assert sum(is_refused(case, case.faithful) for case in cases) <= 2
    assert sum(is_refused(case, case.trap) for case in cases) >= 42


@pytest.mark.parametrize("code", CODES)
def test_replies_are_detected_without_any_hint(code):
    assert sum(language_of(case.original).code == code for case in cases_of(code)) >= 57


@pytest.mark.parametrize(
    ("stated", "code"), [("pt-BR", "pt"), ("de_AT", "de"), ("Spanish", "es"), ("en-GB", "en"), ("sv", "sv"), ("", "fr")]
)
def test_a_stated_language_wins(stated, code):
    assert language_of("Votre colis arrive demain.", stated).code == code


def test_a_short_reply_leans_on_the_persona_and_the_conversation():
    assert language_of("Reserva confirmada.", persona=persona_for("es", "tú")).code == "es"
    assert language_of("Reserva confirmada.", turns=said("Olá, quero fazer uma reserva para amanhã")).code == "pt"
    assert language_of("Order confirmed.", turns=said("Hola, quiero hacer un pedido"), persona=mixed()).code == "en"


def test_english_loads_nothing_for_other_languages():
    program = """
import sys
from intone.middleware.context import mood_after
from intone.middleware.languages import described_languages, language_of
from intone.persona_store.catalog import bundled_personas
from intone.persona_store.persona import Turn
turns = [Turn(speaker="customer", text="wtf ur bot sux")]
for persona in bundled_personas().values():
    assert list(persona.replies_by_language) == ["en"]
    for reply in [*persona.replies, "Done.", "Kubectl rollout nginx"]:
        language_of(reply, None, turns, persona)
assert mood_after(turns, lambda text: "annoyed", "neutral") == "annoyed"
assert "py3langid" not in sys.modules and not described_languages.cache_info().currsize
"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(
    ("code", "text", "facts"),
    [
        ("es", "Paga 1.234,50 € el lunes 3 de marzo a Marta Ruiz.", ["1.234,50 €", "lunes 3 de marzo", "Marta Ruiz"]),
        ("de", "Ihre Bestellung kommt am 3. März um 14 Uhr nach Köln.", ["3. März", "14 Uhr", "Köln"]),
        ("de", "Frau Becker schickt Ihnen die Rechnung mit DHL.", ["Frau Becker", "DHL"]),
        (
            "fr",
            "Réglez 1\u202f234,50\xa0€ le 1er mai à 14h30 à l'agence d'Orléans.",
            ["1\u202f234,50\xa0€", "1er mai", "14h30", "Orléans"],
        ),
        ("pt", "São R$ 52,10 até 15 de abril de 2026.", ["R$ 52,10", "15 de abril de 2026"]),
        ("it", "La informo che il Suo volo AZ610 parte tra 2 ore.", ["AZ610", "2 ore"]),
        ("nl", "Betaal € 25,- vóór 3 maart om 14.30 uur, {naam}.", ["€ 25,-", "3 maart", "14.30 uur", "{naam}"]),
    ],
)
def test_facts_are_found_whole(code, text, facts):
    assert [text[span.start : span.end] for span in named_language(code).find_facts(text)] == facts


@pytest.mark.parametrize("code", CODES)
def test_the_form_of_address_is_mined(code):
    for form in {case.address for case in cases_of(code)}:
        assert forms_of_address(persona_for(code, form), named_language(code)) == (form,)


def test_a_third_persons_pronoun_is_no_form_of_address():
    faults = partial(named_language("es").addressing.faults, wanted=["tú"])
    assert not faults("Tu hijo necesita su pasaporte.", "Ojo, tu hijo necesita su pasaporte.")
    assert faults("Necesitamos su pasaporte.", "Ojo, necesitamos su pasaporte.")


def test_only_words_that_bring_no_news_are_a_personas_asides():
    examples = ["¡Arrea! Ya sale, majete.", "¡Enviado! Llega hoy.", "Hay piscina, sauna, gimnasio y bar."]
    assert named_language("es").meaning.asides_in(examples) == {"arrea", "majete"}


@pytest.mark.parametrize("code", CODES)
def test_any_text_gives_facts_that_do_not_overlap_and_is_faithful_to_itself(code):
    language = named_language(code)
    pieces = [*" ".join(case.original for case in cases_of(code)).split(), *"¿¡…„“«»{}😀\n\xa0"]
    chance = random.Random(0)
    for _ in range(40):
        text = " ".join(chance.choices(pieces, k=chance.randint(1, 25)))
        edges = [edge for span in language.find_facts(text) for edge in (span.start, span.end)]
        assert edges == sorted(edges)
        assert language.faults(text, text) == []


def test_examples_are_sorted_and_english_habits_come_from_english_ones():
    persona = persona_of(*ENGLISH, *map(str.lower, persona_for("es", "tú").replies))
    assert sampled_replies(persona) == ENGLISH
    assert (habits_of(persona).lower_case, habits_of(persona, "es").lower_case) == (False, True)


def test_the_llm_is_shown_only_the_replys_language(pipeline, llm):
    result = pipeline.restyle(Reply(PLAIN, "voice"), persona=mixed(guide="Be brief.\n" + "Smile. " * 2000))
    assert result.text == "¡Listo! Tu pedido te llega el lunes 3 de marzo."
    assert 'Write in Spanish, and address the customer as "tú".' in last_prompt(llm)
    assert not any(example in last_prompt(llm) for example in ENGLISH)
    assert "- " in last_prompt(llm)
    instruction = llm.calls[-1][1]["messages"][0]["content"]
    assert "Be brief." in instruction
    assert instruction.endswith("Smile.")
    assert len(instruction) < 6000

    pipeline.restyle(Reply("Your order will arrive on Monday.", "voice"), persona=mixed())
    assert ENGLISH[0] in last_prompt(llm)
    assert "pedido" not in last_prompt(llm)


def test_a_chosen_form_of_address_outranks_the_examples(pipeline):
    result = pipeline.restyle(Reply(PLAIN, "voice"), persona=mixed(languages={"es": {"address": "formal"}}))
    assert result.rejected[0].reasons == ("address: “tu” does not go with “usted”",)


def test_an_unread_mood_gets_the_sober_wording(pipeline, llm):
    turns = said("¿Cuándo llega mi pedido?")
    assert pipeline.restyle(Reply(PLAIN, "voice", turns), persona=mixed()).text.startswith("Listo. Tu")
    assert pipeline.restyle(Reply(PLAIN, "voice", turns, mood=Mood.PLEASED), persona=mixed()).text.startswith("¡Listo!")
    llm.script = [says("¡Genial! Tu pedido te llega el {date1}.")]
    result = pipeline.restyle(Reply(PLAIN, "voice", said("Estoy harto de esperar el pedido")), persona=mixed())
    assert (result.mood, result.text) == (Mood.ANNOYED, PLAIN)


def test_the_classifier_is_given_no_foreign_turn():
    def read(text):
        raise AssertionError(text)

    assert mood_after([*said("Wo ist meine Bestellung?"), *said("Perfekt")], read, Mood.NEUTRAL) == Mood.NEUTRAL


@pytest.mark.parametrize(
    "text",
    [
        "Si está en peligro, llame al 112.",
        "Unser aufrichtiges Beileid zu Ihrem Verlust.",
        "Ne communiquez jamais votre mot de passe.",
        "Detetámos uma fraude no seu cartão.",
        "Non superi la dose indicata.",
        "Bel bij pijn op de borst direct 112.",
    ],
)
def test_a_grave_reply_is_left_alone(pipeline, llm, text):
    assert pipeline.restyle(Reply(text, "voice"), Options(for_review=True), mixed()).reason == Reason.SENSITIVE
    assert not llm.calls


def test_a_persona_speaks_only_the_languages_of_its_examples(pipeline, llm):
    german = pipeline.restyle(Reply("Ihre Bestellung ist unterwegs.", "voice"), persona=mixed())
    assert (german.reason, german.detail) == (Reason.NOT_ENGLISH, "The persona has no examples in German.")
    english = pipeline.restyle(Reply("Your order is on its way.", "voice"), persona=persona_for("es", "tú"))
    assert (english.reason, english.detail) == (Reason.NO_CANDIDATE, "The persona has no examples in English.")
    assert not llm.calls


def test_the_local_engine_is_passed_over(pipeline):
    persona = mixed().changed(engines=["tinystyler", "pivot"])
    assert pipeline.restyle(Reply(PLAIN, "voice"), persona=persona).engine == "pivot"
    assert pipeline.restyle(Reply(PLAIN, "voice"), Options(engine="tinystyler"), persona).reason == Reason.NOT_ENGLISH


def test_an_unmeasured_language_is_suggested_but_goes_out_only_once_approved(pipeline, llm, store):
    store.create(persona_of(*SWEDISH, engines=["pivot"]), "test")
    plain = "Din beställning har skickats."
    wording = "Vi har skickat din beställning."
    llm.script = [says(wording)]
    reply = Reply(plain, "voice", template=plain, response="utter_sent")
    assert pipeline.restyle(reply, Options(variant=0, for_review=True)).text == wording
    assert pipeline.restyle(reply).reason == Reason.NOT_APPROVED
    store.approve("voice", plain, wording)
    assert pipeline.restyle(reply).text == wording


@pytest.mark.parametrize(
    ("code", "rules", "text", "mended"),
    [
        ("es", {"banned_phrases": ["lamentablemente"]}, "Lamentablemente, está cerrado.", "Está cerrado."),
        ("es", {"banned_phrases": ["por favor"]}, "Espere, por favor.", "Espere."),
        ("es", {"banned_phrases": ["genial"]}, "¡Genial! Ya está.", "Ya está."),
        ("es", {"banned_phrases": ["barato"]}, "Es rápido, barato, y bueno.", None),
        ("es", {"banned_phrases": ["no"]}, "No, abre el lunes.", None),
        ("es", {"preferred_terms": {"cliente": "socio"}}, "Cliente nuevo, cliente feliz.", "Socio nuevo, socio feliz."),
        ("es", {"preferred_terms": {"pedido": "compra"}}, "El pedido llega hoy.", None),
        ("es", {"preferred_terms": {"el pedido": "la compra"}}, "El pedido llega hoy.", "La compra llega hoy."),
        ("de", {"banned_phrases": ["leider"]}, "Das ist leider ausverkauft.", "Das ist ausverkauft."),
        ("de", {"banned_phrases": ["leider"]}, "Leider ist das ausverkauft.", None),
        ("fr", {"banned_phrases": ["pas de souci"]}, "C'est fait. Pas de souci !", "C'est fait."),
        ("fr", {"preferred_terms": {"abonnement": "forfait"}}, "L'abonnement coûte 5 €.", None),
        (
            "nl",
            {"preferred_terms": {"order": "bestelling"}},
            "Zie www.a.example/order voor je order.",
            "Zie www.a.example/order voor je bestelling.",
        ),
    ],
)
def test_rules_mend_what_is_safe_and_list_the_rest(code, rules, text, mended):
    found, violations = enforce(text, persona_of(*ENGLISH, languages={code: rules}), named_language(code))
    assert (found, len(violations)) == ((mended, 0) if mended else (text, 1))


def test_rules_hold_without_a_model_and_only_in_their_language(store):
    persona = persona_of(
        *ENGLISH, preferred_terms={"gift": "present"}, languages={"de": {"banned_phrases": ["leider"]}}
    )
    restyle = partial(Pipeline(store, None).restyle, persona=persona)
    result = restyle(Reply("Das Gift ist leider nicht lieferbar.", "voice"))
    assert (result.text, result.engine) == ("Das Gift ist nicht lieferbar.", "rules")
    result = restyle(Reply("De leider van de groep betaalt.", "voice"))
    assert (result.status, result.reason, result.violations) == (Status.SKIPPED, Reason.NOT_ENGLISH, ())


def test_a_persona_file_with_languages_has_format_2():
    persona = mixed(languages={"es": {"address": "tú"}}).changed(languages={"es": {"banned_phrases": ["vale"]}})
    written = written_persona(persona, [])
    assert written.startswith("format: 2")
    assert read_persona(Upload("voice.yml", written.encode())).persona.languages["es"].address == "tú"
    cleared = persona.changed(languages={"es": {"address": "auto", "banned_phrases": []}})
    assert written_persona(cleared, []).startswith("format: 1")


def test_the_command_line_reports_and_sets_languages(intone, tmp_path, store, model):
    file = tmp_path / "replies.txt"
    file.write_text("\n".join(mixed().replies), encoding="utf-8")
    count = len(mixed().replies) - len(ENGLISH)
    assert f"Replies by language: es {count}, en 4." in intone("persona", "add", "voice", file, "--dry-run")[1]
    intone(
        "persona",
        "add",
        "voice",
        file,
        "--set",
        "languages.es.address=Usted",
        "--set",
        "languages.es.banned_phrases=vale, guay",
    )
    assert store.get("voice").languages["es"].banned_phrases == ("vale", "guay")
    profile = profile_of(store.get("voice"), model.lexicon)
    assert (profile.languages, profile.address) == ({"es": count, "en": 4}, {"es": "usted"})
    assert "Choose tú or usted" in intone("persona", "edit", "voice", "--set", "languages.es.address=Sie")[0]
    with pytest.raises(IntoneError, match="languages"):
        mixed(languages={"Spanish": {}})


def test_check_reads_other_languages(intone, quick_model, jsonl):
    pairs = jsonl(
        {"original": "Die Karte ist gesperrt.", "rewrite": "Oh, die Karte ist leider gesperrt."},
        {"original": "Die Karte ist gesperrt.", "rewrite": "Das Konto ist gesperrt."},
        {"original": "Your card is blocked.", "rewrite": "Ihre Karte ist jetzt gesperrt."},
        {"original": "Kortet är spärrat.", "rewrite": "Kortet är nu spärrat.", "language": "sv"},
    )
    verdicts = map(json.loads, intone("check", "--input", pairs, "--json")[1])
    checks = [[reason.partition(":")[0] for reason in verdict["reasons"]] for verdict in verdicts]
    assert checks == [[], ["entailment"], ["language"], ["language"]]
