import os
import shutil

import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright
from support.runs import OPEN_TASK, TIMEOUT_TASK

MARKUP = """</script>'"><img src=x onerror="window.hacked=1">&amp;"""


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = os.environ.get("PMA_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if not program:
        refuse = pytest.fail if os.environ.get("PMA_REQUIRE_BROWSER") else pytest.skip
        refuse("no Chromium on PATH: install it, or set PMA_CHROMIUM")
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def visit(browser):
    """Opens a report with the network off. Any script error or failed request fails the test."""
    context = browser.new_context(offline=True, viewport={"width": 1280, "height": 900})
    expect.set_options(timeout=30_000)
    page, troubles = context.new_page(), []
    page.on("pageerror", lambda error: troubles.append(error))
    page.on(
        "requestfailed",
        lambda request: "ABORTED" in request.failure or troubles.append(request.url),
    )

    def visit(path):
        page.goto(f"{path.as_uri()}?collapsed=none")
        return page

    yield visit
    context.close()
    assert troubles == []


def replay_of(page, name):
    replay = page.locator("tbody", has=page.locator(".col-testId", has_text=name)).locator(
        "mobile-replay"
    )
    replay.scroll_into_view_if_needed()
    return replay


def expect_pictures(locator, count, width):
    expect(locator).to_have_count(count)
    for picture in locator.all():
        picture.scroll_into_view_if_needed()
        expect(picture).to_have_js_property("naturalWidth", width)


def test_the_player_of_a_moved_run(project, visit):
    project.task("超时 #1", TIMEOUT_TASK + "reference_image: true.png\n")
    Image.new("RGB", (108, 240), "white").save(project.path / "task_specs/true.png")
    ran = project.run("--agent=reference", "--agent=noop", "-n", "2")
    page = visit(ran.folder.rename(project.path / "搬 走 100%") / "report.html")
    expect(page.locator(".pma-headline")).to_contain_text("2 selected, 2 scored")
    expect(page.locator(".pma-agents table").first).to_contain_text("reference (scripted)")

    replay = replay_of(page, "[reference]")
    counter, details = replay.locator(".pma-counter"), replay.locator(".pma-details")
    expect_pictures(replay.locator(".pma-strip img"), 5, 1080)
    expect_pictures(replay.get_by_alt_text("Reference image"), 1, 108)
    expect(details).to_contain_text("open('Settings')")
    replay.locator(".pma-frame").nth(1).click()
    page.keyboard.press("ArrowRight")
    expect(counter).to_contain_text("Step 2 ")
    expect(details).to_contain_text("'Screen timeout'")
    expect(details).to_contain_text("The screen changed.")
    screens = replay.locator(".pma-player img")
    expect_pictures(screens, 2, 1080)
    shown = [each.get_attribute("src").rpartition("/")[2] for each in screens.all()]
    assert shown == ["step_2_marked.png", "step_3.png"]
    page.keyboard.press("ArrowLeft")
    expect(counter).to_contain_text("Step 1 ")
    replay.get_by_role("button", name="Play").click()
    expect(counter).to_contain_text("Step 4 ")
    expect(replay.get_by_role("button", name="Play")).to_be_visible()

    page.locator("th", has_text="Duration").click()  # sorting rebuilds every row
    expect(replay_of(page, "[reference]").locator(".pma-counter")).to_contain_text("Step 4 ")
    failed = replay_of(page, "[noop]").locator(".pma-check")
    expect(failed).to_contain_text(
        "failedsetting system/screen_off_timeoutExpected'120000'Found'15000'"
    )


def test_a_self_contained_report_needs_no_run_folder(project, visit):
    project.task("open", OPEN_TASK)
    project.task("broken", OPEN_TASK + "setup: [shell: nonsense]\n")
    ran = project.run("--agent=reference", "--html=out/one.html", "--self-contained-html")
    shutil.rmtree(ran.folder)
    page = visit(project.path / "out/one.html")
    expect_pictures(replay_of(page, "open[").locator("img"), 4, 450)
    expect(replay_of(page, "broken[").locator(".pma-error")).to_contain_text("nonsense")
    expect(page.locator(".filters")).to_contain_text("0 Failed")
    expect(page.locator(".filters")).to_contain_text("1 Errors")


def test_text_from_tasks_agents_and_judges_stays_text(project, visit):
    name = "<img src=x onerror=hacked=1>"
    project.task(
        "t", f"id: {name}\ninstruction: |-\n  {MARKUP}\nexpect:\n  - answer: |-\n      {MARKUP}!\n"
    )
    project.write("mobile_agent.yaml", f"agents:\n  {name}: {{use: 'mine:Agent'}}\n")
    project.write(
        "mine.py",
        f"""
        from pytest_mobile_agent import Decision, Verdict, actions
        TEXT = {MARKUP!r}

        class Agent:
            def step(self, seen):
                return Decision(actions.Answer(TEXT), TEXT, TEXT, 1234, 56)

        class Judge:
            def score_step(self, evidence):
                return Verdict(0, TEXT, TEXT)
        """,
    )
    project.run(f"--agent={name}", "--judge=mine:Judge", "--html=elsewhere/report.html")
    page = visit(project.path / "elsewhere/report.html")
    replay = replay_of(page, f"{name}[{name}]")
    expect(replay.locator("h3")).to_have_text(MARKUP)
    expect(replay.locator("dd", has_text=MARKUP)).to_have_count(5)
    expect(replay.locator(".pma-details")).to_contain_text("agent 1234 in, 56 out")
    expect_pictures(replay.locator("img"), 3, 1080)
    assert page.locator("img[src=x]").count() == 0
    assert page.evaluate("window.hacked") is None
