"""An event neither hides what the agent did before it, nor adds to that."""

import pytest
from support import FULL
from support.sampling import only_in_full, sample

from pytest_mobile_agent import make_env
from pytest_mobile_agent.actions import Open, Wait

MAIL = "/data/data/dev.pma.mail/databases/mail.db"
CHAT = "/data/data/dev.pma.chat/databases/chat.db"
FILE, TIMEOUT = "/sdcard/Download/a.txt", "system/screen_off_timeout"
SETUP = [
    {"file": FILE, "text": "old"},
    {"setting": TIMEOUT, "value": "15000"},
    {
        "sqlite": MAIL,
        "sql": "CREATE TABLE t (_id INTEGER PRIMARY KEY, a, b);"
        "INSERT INTO t VALUES (1, 'x', 'x'), (2, 'y', 'y')",
    },
]


def sql(script):
    return {"shell": f'sqlite3 {MAIL} "{script}"', "root": True}


def sh(command):
    return {"shell": command, "root": True}


def put(value):
    return sh(f"settings put {TIMEOUT.replace('/', ' ')} {value}")


def write(text, path=FILE):
    return sh(f"echo {text} > {path}")


def table(**limits):
    return {"sqlite": MAIL, "table": "t", **limits}


def effects(turns, allowed=()):
    """The agent and the events take turns, and the agent begins."""
    own, events = turns[::2], turns[1::2]
    task = {
        "instruction": "Carry on.",
        "expect": [{"not": {"answer": "x"}}],
        "setup": SETUP,
        "events": [{"name": f"e{n}", "after": n, "do": [e]} for n, e in enumerate(events, 1)],
        "may_change": list(allowed),
    }
    with make_env(task, record=False) as env:
        env.reset("noop")  # scripted, so that the commands below are not unrecorded input
        for step in own:
            if step:
                env.phone.system.change(step["shell"], root=True)
            if len(env.episode.steps) < len(events):
                env.step(Wait(0))
        return env.finish().side_effects


REMOVE, NEW = sh(f"rm {FILE}"), "/sdcard/Download/new.txt"
EDIT, EDIT_AGAIN = (
    sql("UPDATE t SET a = 'p' WHERE _id = 1"),
    sql("UPDATE t SET a = 'r' WHERE _id = 1"),
)
OVERWRITE, DROP = sql("UPDATE t SET a = 'q' WHERE _id = 1"), sql("DELETE FROM t WHERE _id = 1")
ADD, DROP_ADDED = sql("INSERT INTO t (a) VALUES ('n')"), sql("DELETE FROM t WHERE a = 'n'")
RENAME, DROP_RENAMED = sql("UPDATE t SET a = 'm' WHERE a = 'n'"), sql("DELETE FROM t WHERE a = 'm'")
RENAME_BACK = sql("UPDATE t SET a = 'n' WHERE a = 'm'")
RENEW = sql("DELETE FROM t WHERE _id = 1; INSERT INTO t VALUES (9, 'x', 'x')")

CASES = {
    "a deleted file comes back": ([REMOVE, write("new")], [], ["removed"]),
    "and is deleted again": ([REMOVE, write("new"), REMOVE], [], ["removed"]),
    "a changed file is overwritten": ([write("mine"), write("new")], [], ["changed"]),
    "a changed file is deleted": ([write("mine"), REMOVE], [], ["changed"]),
    "a new file is deleted": ([write("mine", NEW), sh(f"rm {NEW}")], [], ["added"]),
    "a new file is overwritten": ([write("mine", NEW), write("new", NEW)], [], ["added"]),
    "only events touch a file": ([None, REMOVE, None, write("new")], [], []),
    "a setting is overwritten": ([put(30000), put(60000)], [], ["changed"]),
    "an event puts a setting back": ([put(30000), put(15000)], [], ["changed"]),
    "the agent puts a setting back": ([put(30000), put(60000), put(15000)], [], []),
    "it does so between two events": ([None, put(60000), put(15000), put(30000)], [], []),
    "a cell is overwritten": ([EDIT, OVERWRITE], [], ["changed"]),
    "a row changed twice is one": ([EDIT, OVERWRITE, EDIT_AGAIN], [table(changed=1)], []),
    "a changed row is then deleted": ([EDIT, OVERWRITE, DROP], [table(removed=1)], []),
    "an overwritten column counts": (
        [sql("UPDATE t SET a = 'p', b = 'p' WHERE _id = 1"), OVERWRITE],
        [table(columns=["b"])],
        ["changed"],
    ),
    "an event's column does not": (
        [sql("UPDATE t SET b = 'p' WHERE _id = 1"), OVERWRITE],
        [table(columns=["b"])],
        [],
    ),
    "an event deletes a changed row": ([EDIT, DROP], [], ["changed"]),
    "which was picked": ([EDIT, DROP], [table(where="a = 'x'", changed=1)], []),
    "an event deletes a new row": ([ADD, DROP_ADDED], [], ["added"]),
    "which its `where` allowed": ([ADD, DROP_ADDED], [table(where="a = 'n'", added=1)], []),
    "and another takes its id": ([ADD, DROP_ADDED, ADD], [table(added=1)], ["added"]),
    "a row put back is changed": ([RENEW, sql("UPDATE t SET a = 'q' WHERE _id = 9")], [], []),
    "an event makes a row match a `where`": ([None, OVERWRITE, DROP], [table(where="a = 'q'")], []),
    "the agent cannot": (
        [OVERWRITE, sql("UPDATE t SET b = 'p' WHERE _id = 1"), DROP],
        [table(where="a = 'q'")],
        ["removed"],
    ),
    "an event edits a new row out of its `where`": ([ADD, RENAME], [table(where="a = 'n'")], []),
    "and then deletes it": ([ADD, RENAME, None, DROP_RENAMED], [table(where="a = 'n'")], []),
    "or into one": ([ADD, RENAME], [table(where="a = 'm'")], ["added"]),
    "into one, and deletes it": (
        [ADD, RENAME, None, DROP_RENAMED],
        [table(where="a = 'm'")],
        ["added"],
    ),
    "out of it and back": ([ADD, RENAME, None, RENAME_BACK], [table(where="a = 'n'")], []),
    "the agent edits it out itself": (
        [ADD, sql("UPDATE t SET b = 'p' WHERE a = 'n'"), RENAME],
        [table(where="a = 'n'")],
        ["added"],
    ),
    "and another takes the edited row's id": (
        [ADD, RENAME, sql("DELETE FROM t WHERE a = 'm'; INSERT INTO t (a) VALUES ('z')")],
        [table(where="a = 'n'")],
        ["added"],
    ),
    "an event's row is not picked by its id": (
        [sql("DELETE FROM t WHERE _id = 2"), ADD, DROP_ADDED],
        [table(where="a = 'y'")],
        ["removed"],
    ),
}
ALWAYS = (
    "a deleted file comes back",
    "a row changed twice is one",
    "an event deletes a new row",
    "an event makes a row match a `where`",
    "an event edits a new row out of its `where`",
)


@pytest.mark.slow
@pytest.mark.parametrize("case", list(CASES) if FULL else ALWAYS)
def test_what_counts(case):
    turns, allowed, kinds = CASES[case]
    assert [each.kind for each in effects(turns, allowed)] == kinds


@only_in_full
@pytest.mark.slow
def test_the_report_shows_the_agents_value_and_not_the_events():
    [effect] = effects([EDIT, OVERWRITE])
    assert (effect.before, effect.after) == ("_id=1, a=x", "_id=1, a=p")


EDITS = "UPDATE messages SET body = 'Recalled' WHERE body = 'Hi'"
DELETES = "DELETE FROM messages WHERE body IN ('Hi', 'Recalled')"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("events", "agent_deletes"),
    sample([([EDITS], True), ([EDITS], False), ([DELETES], False), ([EDITS, DELETES], False)], 0),
)
def test_a_message_that_an_event_edits_or_deletes_was_sent_once(events, agent_deletes):
    task = {
        "instruction": "Carry on.",
        "expect": [{"not": {"answer": "x"}}],
        "events": [
            {"name": f"e{n}", "after": n, "do": [{"sqlite": CHAT, "sql": script}]}
            for n, script in enumerate(events, 2)
        ],
        "may_change": [],
    }
    send = "INSERT INTO messages (chat_id, body, outgoing) VALUES (4, 'Hi', 1)"
    with make_env(task, record=False) as env:
        env.reset("noop")
        env.step(Open("Chat"))
        env.phone.shell(["sqlite3", CHAT, send], root=True)
        for _ in range(len(events) + 1):
            env.step(Wait(0))
        if agent_deletes:
            env.phone.shell(["sqlite3", CHAT, DELETES], root=True)
        assert [each.kind for each in env.finish().side_effects] == ["added"]
