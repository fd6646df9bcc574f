"""The real adb client, against the virtual phone's own port."""

import io
import os
import random
import subprocess
from pathlib import Path

import adbutils
import pytest
from PIL import Image

ADB = Path(adbutils.__file__).parent / "binaries" / ("adb.exe" if os.name == "nt" else "adb")
pytestmark = pytest.mark.skipif(not ADB.is_file(), reason="adbutils ships no adb for this platform")


@pytest.fixture
def client(serve, tmp_path):
    def connect(profile=""):
        virtual = serve(profile)
        # Should adb ever start a server, it must not look for anyone's phones.
        env = {**os.environ, "HOME": str(tmp_path), "ADB_EMU": "0", "ADB_MDNS": "0", "ADB_USB": "0"}

        def adb(*args):
            command = [ADB, "-P", str(virtual.port), *args]
            return subprocess.run(
                command, capture_output=True, input=b"", env=env, cwd=tmp_path, timeout=120
            )

        return adb

    return connect


@pytest.fixture
def adb(client):
    return client()


def test_devices(adb):
    assert adb("devices", "-l").stdout.decode().splitlines()[1].split() == [
        *("virtual-phone", "device", "product:Virtual_Phone"),
        *("model:Virtual_Phone", "device:Virtual_Phone", "transport_id:1"),
    ]
    assert adb("-s", "virtual-phone", "get-state").stdout.strip() == b"device"
    assert adb("-t", "1", "wait-for-device", "get-serialno").stdout.strip() == b"virtual-phone"


def test_shell_status_and_streams(adb):
    done = adb("shell", "echo 你好; echo bad >&2; exit 42")
    assert (done.returncode, done.stdout.decode(), done.stderr) == (42, "你好\n", b"bad\n")
    missing = adb("shell", "python3")
    assert missing.returncode == 127
    assert missing.stderr == b"/system/bin/sh: python3: inaccessible or not found\n"


def test_shell_without_the_protocol_mixes_the_streams_and_loses_the_status(adb):
    done = adb("shell", "-x", "echo a; echo b >&2; exit 42")
    assert (done.returncode, done.stdout) == (0, b"a\nb\n")


def test_screencap_and_tap(adb):
    before = Image.open(io.BytesIO(adb("exec-out", "screencap", "-p").stdout))
    assert before.size == (1080, 2400)
    assert adb("shell", "input", "tap", "150", "600").returncode == 0
    assert b"com.android.launcher3" not in adb("shell", "dumpsys activity activities").stdout
    after = Image.open(io.BytesIO(adb("exec-out", "screencap", "-p").stdout))
    assert after.tobytes() != before.tobytes()


def test_a_foldable_warns_before_its_picture(client):
    warning, signature, _ = client("foldable")("exec-out", "screencap -p").stdout.partition(
        b"\x89PNG"
    )
    assert signature
    assert warning.startswith(b"[Warning] Multiple displays were found")
    assert (warning.count(b"\n"), len(warning)) == (3, 347)


@pytest.mark.parametrize("size", [0, 65536, 20_000_001])
def test_a_file_comes_back_as_it_went(adb, tmp_path, size):
    data = random.Random(size).randbytes(size)
    (tmp_path / "a, b.bin").write_bytes(data)
    assert adb("push", "a, b.bin", "/sdcard").returncode == 0
    assert adb("pull", "/sdcard/a, b.bin", "back").returncode == 0
    assert (tmp_path / "back").read_bytes() == data


def test_a_folder_comes_back_as_it_went(adb, tmp_path):
    files = {"top.txt": b"1", "深/er/still.bin": bytes(70_000), ".hidden": b""}
    for name, data in files.items():
        (tmp_path / "tree" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "tree" / name).write_bytes(data)
    assert adb("push", "tree", "/sdcard/Download/").returncode == 0
    assert adb("pull", "/sdcard/Download/tree", "back").returncode == 0
    back = tmp_path / "back"
    found = {p.relative_to(back).as_posix(): p.read_bytes() for p in back.rglob("*") if p.is_file()}
    assert found == files


@pytest.mark.parametrize(
    ("args", "complaint"),
    [
        (["-s", "other", "shell", "id"], "device 'other' not found"),
        (["pull", "/sdcard/absent"], "does not exist"),
        (["pull", "/etc/passwd"], "does not exist"),
        (["push", __file__, "/system/x"], "Read-only file system"),
        (["push", __file__, "/data/data/x"], "Permission denied"),
        (["root"], "cannot run as root in production builds"),
        (["reboot"], "closed"),
    ],
    ids=lambda each: each if isinstance(each, str) else each[0],
)
def test_errors(client, args, complaint):
    done = client("retail")(*args)
    assert complaint in (done.stdout + done.stderr).decode()
    assert done.returncode != 0 or args == ["root"]
