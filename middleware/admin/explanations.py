"""Says in an operator's words why a reply goes out plain, or why a wording was refused, and what they can do."""

from intone.middleware.types import Reason, Result

_WRITE_ONE = "To give it a voice, write a wording and approve it."
_REASONS: dict[str, str] = {
    Reason.EMPTY: "It has no text.",
    Reason.TOO_LONG: f"It is too long to restyle. {_WRITE_ONE}",
    Reason.RESERVED: f"It holds the marks ⟦ or ⟧, which Intone keeps for its own use. {_WRITE_ONE}",
    Reason.CODE: f"It looks like code or data. {_WRITE_ONE}",
    Reason.NOT_ENGLISH: f"It is not in English, which takes an LLM and examples in its language. {_WRITE_ONE}",
    Reason.NO_PROSE: f"It has no sentence to reword. {_WRITE_ONE}",
    Reason.SENSITIVE: f"Its subject is sensitive, so only a person may reword it. {_WRITE_ONE}",
    Reason.ZERO_STRENGTH: "The persona's strength is 0. Raise it to restyle replies.",
    Reason.EXCLUDED: "It is among the persona's excluded responses. Take it off that list to restyle it.",
    Reason.NO_REPHRASE: "The bot's domain does not let it be rephrased. Change that response's metadata to restyle it.",
    Reason.REJECTED: "It was rejected in review. Withdraw the rejection to restyle it.",
    Reason.NOT_APPROVED: "It has no approved wording that can be sent. Approve one to give it a voice.",
    Reason.UPSET: "The customer is upset, and the approved wording is for calm ones. Approve one for upset customers.",
    Reason.SHADOW: "Shadow mode is on. Start the service without it to send rewrites.",
    Reason.CONTROL: "Its conversation is in the plain arm of the split. Take “plain” out of the split to end that.",
    Reason.NO_CANDIDATE: f"No rewrite was safe to send. {_WRITE_ONE}",
    Reason.DEADLINE: "The rewrite was not ready in time. Try again, or allow a longer deadline.",
    Reason.OVERLOADED: "The service had too much to do. Try again.",
    Reason.UNKNOWN_PERSONA: "The persona does not exist, or is archived. Check the name that the bot asks for.",
    Reason.STORE: "The database did not answer. Ask whoever runs the service to look at its log.",
    Reason.MODEL: "The model is not loaded. Try again in a minute, or ask whoever runs the service.",
    Reason.LLM: "The LLM is not set up, or did not answer. Choose the local model, or ask whoever runs the service.",
    Reason.BAD_REQUEST: "The bot's request was faulty. Ask whoever runs the service to look at its log.",
    Reason.ERROR: "Intone had a fault. Ask whoever runs the service to look at its log.",
}
# By the name of the check, with which each fault starts.
_FAULTS = {
    "facts": "It changes a fact",
    "placeholders": "It changes a fact",
    "negation": "It adds or loses a “not”",
    "answer": "It changes a yes or a no",
    "hedge": "It changes how certain the reply is",
    "condition": "It changes a condition",
    "duty": "It changes what must be done",
    "tense": "It changes when something happens",
    "roles": "It changes who does what",
    "subject": "It changes who or what it is about",
    "modality": "It changes what is promised, allowed or required",
    "direction": "It turns the meaning around",
    "question": "It changes what is asked",
    "language": "It changes the language",
    "address": "It addresses the customer in another form",
    "additions": "It adds something that the bot did not say",
    "entailment": "It may not mean the same",
    "repetition": "It repeats itself",
    "grammar": "Its grammar looks wrong",
    "tone": "Its tone looks wrong",
    "controls": "It breaks one of the persona's rules",
    "length": "It could not be checked",
    "fitness": "The checks were not sure enough that it means the same and reads well",
}
_WITHOUT_DETAIL = {"fitness"}


def reason_in_words(reason: str) -> str:
    if reason.startswith("spoken by "):
        return f"The bot's domain gives it to the persona {reason.removeprefix('spoken by ')}. Review it there."
    return _REASONS.get(reason, f"{reason.capitalize()}.")


def fault_in_words(fault: str) -> str:
    check, _, detail = fault.partition(": ")
    if check not in _FAULTS:
        sentence = detail or fault
        return f"{sentence[:1].upper()}{sentence[1:]}."
    return f"{_FAULTS[check]}." if check in _WITHOUT_DETAIL else f"{_FAULTS[check]}: {detail}."


def result_in_words(result: Result) -> str | None:
    """Why the plain reply goes out, or None if it does not."""
    if result.reason is None:
        return None
    sentences = [reason_in_words(result.reason)]
    if result.detail and result.reason in {Reason.SENSITIVE, Reason.NOT_APPROVED, Reason.NOT_ENGLISH}:
        first, _, advice = sentences[0].partition(". ")
        sentences = [f"{first}.", result.detail, advice]
    if result.reason == Reason.NO_CANDIDATE and result.rejected:
        closest = result.rejected[0]
        sentences.append(f"One try was “{closest.text}” {fault_in_words(closest.reasons[0])}")
    return " ".join(sentences)
