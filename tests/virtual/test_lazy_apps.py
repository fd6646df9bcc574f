"""Apps are loaded and seeded on first use, and no phone sees another's writes."""

import dataclasses
import importlib
import inspect
import json
import pickle
import pkgutil
import subprocess
import sys
from datetime import timedelta
from functools import cache, partial

import pytest

from pytest_mobile_agent.android.files import Files
from pytest_mobile_agent.errors import ConfigError
from pytest_mobile_agent.tasks.changes import snapshot
from pytest_mobile_agent.tasks.changes.compare import differences
from pytest_mobile_agent.tasks.task import Task
from pytest_mobile_agent.virtual import android as system
from pytest_mobile_agent.virtual import apps as own_apps
from pytest_mobile_agent.virtual.android import Android
from pytest_mobile_agent.virtual.app import App, Screen
from pytest_mobile_agent.virtual.app_list import QUESTIONS, UnloadedApp
from pytest_mobile_agent.virtual.apps.manifests import MANIFESTS
from pytest_mobile_agent.virtual.profiles import Profile
from pytest_mobile_agent.virtual.state import BOOT_TIME
from pytest_mobile_agent.virtual.storage import Storage
from pytest_mobile_agent.virtual.ui import Text

DATABASE = "/data/data/org.example.lamps/databases/lamps.db"


@pytest.fixture
def lamps(monkeypatch):
    class Rooms(Screen):
        def build(self):
            return Text("Hall")

    class Lamps(App):
        package, names, icon, colour = "org.example.lamps", ("Lamps", "灯"), "lightbulb", "#f9ab00"
        database, schema = DATABASE, "CREATE TABLE lamps (_id INTEGER PRIMARY KEY, name, since)"
        seeded, seeds_at_start = 0, False

        def seed(self):
            Lamps.seeded += 1
            self.insert("lamps", name=self.tr("Hall", "门厅"), since=self.android.now.year)

        def first_screen(self):
            return Rooms(self)

    apps = [*system.listed_apps(), Lamps]
    monkeypatch.setattr(system, "listed_apps", lambda: apps)
    return Lamps


def rows(phone):
    return phone.files.query(DATABASE, "SELECT name, since FROM lamps")


def test_an_app_is_seeded_once_when_first_read_and_as_at_the_start(lamps, drive):
    one, other = drive(), drive()
    one.screenshot()
    one.factory_reset("en")
    assert lamps.seeded == 0
    one.shell("date 010100002031")
    assert one.system.today().year == 2031
    assert rows(one) == rows(other) == [("Hall", BOOT_TIME.year)]
    assert lamps.seeded == 1
    other.factory_reset("zh")
    assert rows(other) == [("门厅", BOOT_TIME.year)]


def test_a_write_stays_on_its_phone(lamps):
    one, other = (Android(Profile(), "test").apps[lamps.package] for _ in range(2))
    assert one.find("lamps", 1).text("name") == "Hall"
    one.update("lamps", 1, name="Attic")
    assert [each.find("lamps", 1).text("name") for each in (one, other)] == ["Attic", "Hall"]


@pytest.mark.parametrize("loss", ["pm clear org.example.lamps", f"echo junk > {DATABASE}"])
def test_a_database_that_is_lost_before_its_first_use_comes_back_empty(lamps, drive, loss):
    (phone := drive()).shell(loss)
    assert rows(phone) == []


def test_a_seed_that_writes_files_runs_at_the_start(lamps):
    lamps.seed = lambda self: self.android.storage.write("/sdcard/plan.txt", b"Hall")
    with pytest.raises(ConfigError, match="seeds_at_start = True"):
        Android(Profile(), "test").storage.read(DATABASE)
    del lamps.seeds_at_start
    assert Android(Profile(), "test").storage.read("/sdcard/plan.txt") == b"Hall"


def test_only_a_changed_database_is_fetched_again(lamps, drive, monkeypatch):
    task = Task.model_construct(may_change=[])
    snapshot.take(drive(), task)
    fetched, read = [], Files.read
    monkeypatch.setattr(Files, "read", lambda self, path: fetched.append(path) or read(self, path))
    before = snapshot.take(phone := drive(), task)
    phone.shell(["sqlite3", DATABASE, "UPDATE lamps SET name = 'Hell'"])
    (change,) = differences(before, snapshot.take(phone, task, before))
    assert (change.after["name"], fetched) == ("Hell", [DATABASE])


def test_every_app_has_a_manifest():
    names = (each.name for each in pkgutil.iter_modules(own_apps.__path__))
    modules = [importlib.import_module(f"{own_apps.__name__}.{name}") for name in names]
    classes = (kind for each in modules for _, kind in inspect.getmembers(each, own_apps._is_app))
    assert {kind.package for kind in classes} == {each.package for each in MANIFESTS}


@pytest.mark.parametrize("manifest", MANIFESTS, ids=lambda each: each.package)
def test_a_manifest_says_what_the_app_does(manifest):
    app = Android(Profile(), "test").apps[manifest.package]
    said = dataclasses.asdict(manifest)
    del said["code"], said["quiet_until"]
    own = {name for name in vars(App) if getattr(type(app), name, None) != getattr(App, name)}
    assert set(said.pop("answers")) == own & set(QUESTIONS)
    assert said == {name: getattr(app, name) for name in said}
    # An app that is not loaded is taken to have these as `App` has them.
    assumed = {"opens", "receive_broadcast", "on_home_screen", "label", "seeds_at_start", "aliases"}
    assert not own & assumed


@pytest.mark.slow
@pytest.mark.parametrize("locale", ["en", "zh"])
def test_factory_data_makes_no_notification_until_the_manifest_says(locale):
    android = Android(Profile(), "test", locale)
    for manifest in (each for each in MANIFESTS if "notifications" in each.answers):
        end = manifest.quiet_until or BOOT_TIME + timedelta(days=30)
        moments = 200 if manifest.quiet_until else 10
        for part in range(-moments, moments + 1):
            android.set_time(BOOT_TIME + (end - BOOT_TIME) * part / moments)
            assert android.apps[manifest.package].notifications() == []


def test_an_app_that_was_never_opened_still_notifies():
    android = Android(Profile(), "test")
    android.set_time(BOOT_TIME.replace(day=13, hour=13, minute=55))
    android.storage.query(own_database("chat"), "UPDATE chats SET unread = 1 WHERE _id = 1", ())
    senders = [each.package for each in android.notifications()]
    assert senders == ["dev.pma.chat", "com.android.calendar"]
    loaded = [app for app in android.apps.listed.values() if not isinstance(app, UnloadedApp)]
    assert [app.package for app in loaded] == senders


def own_database(name):
    return f"/data/data/dev.pma.{name}/databases/{name}.db"


ONE_EPISODE = """
import json, sys
from pytest_mobile_agent import make_env, run_episode
with make_env(sys.argv[1]) as env:
    episode = run_episode(env, "reference")
print(json.dumps([episode.outcome, episode.side_effects, *sys.modules]))
"""
TIMEOUT = """
tasks:
  - id: timeout
    instruction: Open the display settings.
    apps: [Settings]
    expect: [screen_text: Screen timeout]
    may_change: []
    solution: [open: Settings, tap: Display]
"""


@pytest.mark.slow
def test_an_episode_on_one_app_imports_no_other(tmp_path):
    (tmp_path / "task.yaml").write_text(TIMEOUT)
    command = [sys.executable, "-c", ONE_EPISODE, "task.yaml"]
    outcome, effects, *modules = json.loads(subprocess.check_output(command, cwd=tmp_path))
    assert (outcome, effects) == ("passed", [])
    prefix = f"{own_apps.__name__}."
    parts = {each.removeprefix(prefix).split(".")[0] for each in modules if each.startswith(prefix)}
    assert parts - {"manifests", "common"} == {"settings"}
    unused = ("virtual.pixel", "browser.session", "adbwire.u2", "adbwire.mobilecli", "flask")
    assert [each for each in modules if each.endswith(unused)] == []


MEDDLING = [
    "true",
    f"sqlite3 {own_database('notes')} 'UPDATE notes SET title = 1 WHERE _id = 2'",
    f"sqlite3 {own_database('feed')} 'SELECT 1'",
    f"rm {own_database('maps')}",
    f"cp {own_database('notes')} {own_database('chat')}",
    "pm clear com.android.deskclock",
    "content delete --uri content://com.android.contacts/raw_contacts/3",
    "content delete --uri content://com.android.calendar/reminders",
    "content insert --uri content://call_log/calls --bind number:s:5 --bind type:i:2",
    "echo >> /sdcard/DCIM/IMG_0412.png; rm -r /sdcard/Music; mv /sdcard/Download/Menu.pdf /sdcard",
    "mkdir -p /data/factory/sdcard/Documents; cd /sdcard/Documents; "
    "echo forged | tee Resume.pdf > /data/factory/sdcard/Documents/Resume.pdf",
]


@pytest.mark.slow
def test_leaving_out_what_is_untouched_hides_no_change(drive):
    phone, task = drive(), Task.model_construct(may_change=[])
    lazy, whole = snapshot.take(phone, task, lazily=True), snapshot.take(phone, task)
    assert {place.kind for place in lazy.places} == {"setting", "file"}  # the files are folders
    counts = []
    for line in MEDDLING:
        assert phone.shell(line).status == 0
        found = differences(*snapshot.comparable(phone, lazy, snapshot.take(phone, task, lazy)))
        assert found == differences(whole, snapshot.take(phone, task, whole)), line
        counts.append(len(found))
    grew = [after > before for before, after in zip([0, *counts], counts, strict=False)]
    assert grew == [False, True, False, *[True] * 8]


@pytest.mark.parametrize("folder", ["Android/data/org.example.lamps", ".lamps"])
def test_a_first_write_to_a_file_that_is_not_compared_is_no_change(lamps, drive, folder):
    lamps.database = f"/sdcard/{folder}/lamps.db"
    phone, task = drive(), Task.model_construct(may_change=[])
    before = snapshot.take(phone, task, lazily=True)
    assert phone.shell(["sqlite3", lamps.database, "DELETE FROM lamps"]).status == 0
    after = snapshot.take(phone, task, before)
    assert differences(*snapshot.comparable(phone, before, after)) == []


def test_a_saved_phone_still_knows_what_is_untouched():
    storage = Storage()
    for name in "abc":
        storage.promise(f"/data/{name}", cache(partial(str.encode, name * 9)))
    storage.write("/data/a", b"new")
    storage.write("/data/b-wal", b"")
    loaded = Storage(pickle.loads(pickle.dumps(storage.image())))
    assert loaded.untouched() == storage.untouched() == ["/data/c"]
    assert loaded.read("/data/factory/data/a") == b"a" * 9
