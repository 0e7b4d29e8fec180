"""The shapes of facts and markup in any language. Every repeat is bounded or possessive, so matching stays linear."""

import regex

EMOJI = regex.compile(
    r"(?:(?![©®™])[\p{Extended_Pictographic}\p{Regional_Indicator}][\p{Emoji_Modifier}\ufe0f\u200d]{0,3}){1,20}+"
    r"|(?<!\S)[:;]-?[)(DP](?![\w)])"
)
SLOT = regex.compile(r"\{\{[^{}\n]{0,200}+\}\}|\{%[^{}\n]{0,200}+\}|\$?\{[^{}\n]{0,200}+\}|%\(\w{1,60}+\)s|%[sd]\b")
LINK = regex.compile(
    r"""\b(?:https?://|www\.)(?:[^\s()<>"]|\([^\s()]{0,200}+\)){1,2000}(?<![.,;:!?'])"""
    r"|(?<![\w.+-])[\w.+-]{1,64}+@[\w-]{1,63}+(?:\.[\w-]{1,63}+){1,8}"
    r"|(?<![\w.-])[\w-]{2,63}+(?:\.[a-z][a-z\d-]{1,62}+){1,8}(?:/[\w/?=&%#-]{1,2000}(?<!\?))?"
)
PHONE = regex.compile(
    r"(?<![\w.,])(?:\+\d{1,3} ?)?(?:\(\d{1,5}\) ?)?\d{2,5}(?:[ -]\d{3,8}){1,4}\b(?: ?(?:ext\.?|x) ?\d{1,6})?"
)
MARKUP = regex.compile(
    r"!?\[[^\[\]\n]{0,300}+\](?:\((?:[^\s()]|\([^\s()]{0,200}+\)){0,2000}+(?: \"[^\"\n]{0,200}+\")?\))?"
    r"|(`{1,3})[^`\n]{1,500}+\1"
    r"|<([a-zA-Z][\w:-]{0,30}+)[^<>\n]{0,500}+>[^\n]{0,500}?</\2>"
    r"|<[^\s<>][^<>\n]{0,500}+>"
    r"|(?<![\w*~])(\*{1,3}|_{1,2}|~{1,2}|\|\|)(?=\S)[^\n]{1,300}?(?<=\S)\3(?!\w)"
    r"|(?<!\w):[a-z][\w+-]{1,40}+:|&#?\w{1,10}+;"
)
MENTION = regex.compile(r"<at\b[^<>\n]{0,100}+>[^<>\n]{1,100}+</at>|<@[^<>\n]{1,100}+>")
QUOTED = regex.compile(
    r"""(?<!\w)(?:"[^"\n]{1,4000}+"|“[^“”\n]++”|«[^«»\n]++»|['‘](?=\S)[^\n]{1,100}?(?<=\S)['’](?!\w))"""
)
CODE = regex.compile(r"(?<!\w)\w{0,60}(?:[\d_]|\p{Ll}\p{Lu})\w*+|(?<!\S)[@#/]\w|\w/\w|(?<!\S)--?[a-z]")
# The model's vocabulary has no way to write these, or would quietly rewrite them.
UNWRITABLE = regex.compile(rf"""{EMOJI.pattern}|[^A-Za-z0-9 \n.,;:!?'"()&/—–…‘’“”é-]""")
