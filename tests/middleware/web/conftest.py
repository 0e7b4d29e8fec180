import pytest
from playwright.sync_api import expect, sync_playwright

from servers import PATIENCE, program


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"))


@pytest.fixture
def visit(browser):
    faults, contexts = [], []

    def sign_in(client, name="editor"):
        contexts.append(browser.new_context(viewport={"width": 1280, "height": 800}, base_url=str(client.base_url)))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.goto("/")
        page.get_by_label("Name").press_sequentially(name)
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", name="Personas")).to_be_visible()
        return page

    yield sign_in
    for context in contexts:
        context.close()
    assert faults == []
