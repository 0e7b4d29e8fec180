"""Tells whether a reply will be heard rather than read."""

import regex

# Rasa's voice connectors. Others are known by their names, such as twilio_voice and browser_audio.
_VOICE_CHANNELS = frozenset(
    {"alexa", "audiocodes", "chirp", "cvg", "genesys", "jambonz", "signalwire", "twilio_media_streams", "vonage"}
)
_VOICE_WORDS = frozenset({"voice", "audio", "speech", "ivr", "telephony", "audiocodes", "jambonz"})
_SSML = regex.compile(r"(?i)<(?:speak|break|say-as|prosody|phoneme|emphasis|amazon:\w{1,20}+|mstts:[\w-]{1,20}+)[\s/>]")


def is_spoken(channel: str | None, text: str) -> bool:
    """Whether the channel is a voice channel, or the text is SSML."""
    name = (channel or "").lower()
    is_voice_channel = name in _VOICE_CHANNELS or not _VOICE_WORDS.isdisjoint(regex.findall("[a-z]+", name))
    return is_voice_channel or _SSML.search(text) is not None
