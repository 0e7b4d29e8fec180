"""Text in any language: words, markup, placeholders and the SMS alphabet."""
