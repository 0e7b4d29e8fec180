"""What tests do in a browser. With SCREENSHOTS set to a folder, `look` saves each page there at both widths."""

import os
from pathlib import Path

from playwright.sync_api import expect


def look(page, name):
    """Nothing may stick out sideways, and every field needs a label."""
    for width in (400, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width, name
        if folder := os.getenv("SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"{name}-{width}.png"), full_page=True)
    fields = page.locator("input:not([type=hidden]), select, textarea")
    assert fields.evaluate_all("all => all.filter(f => !f.labels.length && !f.ariaLabel).map(f => f.name)") == []


def press(scope, name, role="button"):
    """Buttons are off for a moment after a click, and a key does not wait for them by itself."""
    control = scope.get_by_role(role, name=name, exact=True).first
    expect(control).to_be_enabled()
    control.press("Enter")
