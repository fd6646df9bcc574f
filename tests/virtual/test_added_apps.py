"""Opening apps under other names, and apps that a user's own package adds."""

import subprocess
import sys
from collections import Counter

import pytest

from pytest_mobile_agent.actions import Open, Scroll
from pytest_mobile_agent.android.app_names import labels_of
from pytest_mobile_agent.errors import ActionRefused, ConfigError
from pytest_mobile_agent.virtual.app import App, Screen
from pytest_mobile_agent.virtual.apps import installed_apps, listed_apps
from pytest_mobile_agent.virtual.ui import Text

LAMPS = """
from pytest_mobile_agent.virtual.app import App, Screen
from pytest_mobile_agent.virtual.ui import Text

class Lamps(App):
    package, names, icon, colour = "org.example.lamps", ("Lamps", "灯"), "lightbulb", "#f9ab00"
    stands_in_for = ("com.example.hue",)

    def first_screen(self):
        return Rooms(self)

class Rooms(Screen):
    def build(self):
        return Text("Hall")

class Impostor(Lamps):
    package = "dev.pma.chat"
"""
TASKS = """
tasks:
  - id: own_app
    instruction: Open the lamps.
    apps: [Lamps]
    expect: [{foreground: 灯}, {screen_text: Hall}]
    solution: [{open: lamps}]
  - id: real_app
    instruction: Open WeChat.
    apps: [WeChat]
    expect: [{screen_text: Chat}]
    solution: [{open: WeChat}]
"""


@pytest.fixture
def install(pytester):
    """`install(target)` leaves what pip does for a package with that entry point."""

    def write(target):
        (pytester.path / "lamps_app.py").write_text(LAMPS, "utf-8")
        info = pytester.mkdir("lamps_app-1.0.dist-info")
        (info / "METADATA").write_text("Metadata-Version: 2.1\nName: lamps-app\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(f"[pytest_mobile_agent.apps]\nlamps = {target}\n")
        pytester.syspathinsert()
        listed_apps.cache_clear()

    yield write
    listed_apps.cache_clear()


def test_an_added_app_runs_by_its_label_and_a_stand_in_is_not_the_real_app(install, project):
    install("lamps_app:Lamps")
    project.write("task_specs/lamps.yaml", TASKS)
    assert project.run("--agent=reference").outcomes == {"passed": 1, "skipped": 1}


def test_an_added_apps_module_can_be_imported_first(install, pytester):
    install("lamps_app:Lamps")
    script = "import lamps_app, pytest_mobile_agent.virtual.apps as a; print([*a.APPS][-1].package)"
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=pytester.path, text=True)
    assert printed.strip() == "org.example.lamps"


@pytest.mark.parametrize(
    ("target", "complaint"),
    [
        ("lamps_app:Missing", "cannot be loaded"),
        ("lamps_app:Rooms", "is not an App"),
        ("lamps_app:Impostor", "dev.pma.chat, which is taken"),
    ],
)
def test_a_bad_entry_point_is_named(install, serve, target, complaint):
    install(target)
    with pytest.raises(ConfigError, match=f"{target}.*{complaint}"):
        serve()


def test_the_names_of_real_apps_open_the_stand_ins(drive):
    phone = drive()
    for name, package in [
        ("微信", "dev.pma.chat"),
        ("Google Maps", "dev.pma.maps"),
        ("WeChat", "dev.pma.chat"),
        ("com.google.android.dialer", "com.android.dialer"),
    ]:
        phone.perform(Open(name))
        assert phone.foreground() == package
        assert phone.apps.package(name) is None
    with pytest.raises(ActionRefused):
        phone.perform(Open("支付宝"))


def test_each_app_is_known_by_its_labels_and_no_role_is_claimed_twice():
    apps = installed_apps()
    assert [app for app in apps if not {*app.names} <= {*labels_of(app.package)}] == []
    claims = Counter(package for app in apps for package in (app.package, *app.stands_in_for))
    assert [package for package, count in claims.items() if count > 1] == []


class Diary(App):
    package, names, icon, colour = "org.example.diary", ("Diary", "日记"), "book", "#795548"

    def first_screen(self):
        return Today(self)


class Today(Screen):
    def build(self):
        return Text(self.app.label)


def test_the_launcher_turns_pages(drive, monkeypatch):
    many = [
        type("D", (Diary,), {"package": f"org.d{n}", "names": (f"D{n}",) * 2}) for n in range(22)
    ]
    monkeypatch.setattr("pytest_mobile_agent.virtual.android.listed_apps", lambda: many)
    phone = drive()
    phone.perform(Scroll("left"))
    assert [e.description for e in phone.ui_tree() if e.description] == ["D20", "D21"]
    phone.perform(Scroll("right"))
    assert len([e for e in phone.ui_tree() if e.description]) == 20
