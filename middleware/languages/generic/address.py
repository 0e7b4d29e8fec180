"""Tells how a text addresses the customer, as with tú or usted, and holds a rewrite to one form."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from intone.middleware.languages.generic.description import Address

NEARLY_ALL = 0.7


class Addressing:
    def __init__(self, forms: Mapping[str, Address]) -> None:
        self._forms = forms
        self.names = tuple(forms)

    def named(self, typed: str) -> str | None:
        """The form that an operator means by this name, in any case and with or without accents."""
        if not self.names:
            return None
        known = {"informal": self.names[0], "formal": self.names[-1]}
        known |= {_folded(name): name for name in self.names}
        return known.get(_folded(typed))

    def used_in(self, replies: Iterable[str]) -> tuple[str, ...]:
        """The form that nearly all the replies use. There are several if nothing tells them apart, or none."""
        fitting = [forms for forms in map(self._fitting, replies) if forms]
        counts = Counter(form for forms in fitting for form in forms)
        most = max(counts.values(), default=0)
        if not most or most < NEARLY_ALL * len(fitting):
            return ()
        return tuple(name for name in self.names if counts[name] == most)

    def faults(self, original: str, rewrite: str, wanted: Sequence[str] = ()) -> list[str]:
        """Without `wanted` forms, the rewrite is held to the original's."""
        own = self._fitting(original)
        allowed = set(wanted) or own
        if not allowed:
            return []
        before = self._marks(original)
        for word, forms in self._marks(rewrite).items():
            # Beside "tu", the original's "su" is somebody else's.
            is_about_another = word in before and own.isdisjoint(forms) and bool(own)
            if allowed.isdisjoint(forms) and not is_about_another:
                form = " or ".join(f"“{name}”" for name in self.names if name in allowed)
                return [f"address: “{word}” does not go with {form}"]
        return []

    def _fitting(self, text: str) -> set[str]:
        """The forms that the text could be in. Where it has a sure sign, the merely likely ones do not count."""
        sure = {name for name, form in self._forms.items() if form.sure.first(text)}
        return sure or {name for name, form in self._forms.items() if form.likely.first(text)}

    def _marks(self, text: str) -> dict[str, set[str]]:
        """Each word that shows a form, with the forms that it goes with."""
        marks: dict[str, set[str]] = {}
        for name, form in self._forms.items():
            for word in (*form.sure.every(text), *form.likely.every(text)):
                marks.setdefault(word.lower(), set()).add(name)
        return marks


def _folded(name: str) -> str:
    """The name's last word, in lower case and without accents."""
    plain = unicodedata.normalize("NFD", name.casefold()).encode("ascii", "ignore").decode()
    return plain.strip().rpartition(" ")[2]
