"""The system calls that make a write durable, on systems that are simulated here."""

import fcntl
import os
from pathlib import Path

import pytest

from reidkit import files


def test_macos_flushes_the_drive_cache(tmp_path, monkeypatch):
    commands = []
    monkeypatch.setattr(files, "PLATFORM", "darwin")
    monkeypatch.setattr(fcntl, "fcntl", lambda _, command: commands.append(command))
    files.write_text_atomically(tmp_path / "a.json", "new")
    assert commands == [files.F_FULLFSYNC] * 2  # The file, and its directory.


def test_windows_flushes_writable_handles_and_waits_for_readers(tmp_path, monkeypatch):
    access_modes, errors, replace = [], [PermissionError] * 2, Path.replace

    def replace_unless_open(source, destination):
        if errors:
            raise errors.pop()
        return replace(source, destination)

    monkeypatch.setattr(files, "PLATFORM", "win32")
    monkeypatch.setattr(Path, "replace", replace_unless_open)
    monkeypatch.setattr(
        os, "fsync", lambda fd: access_modes.append(fcntl.fcntl(fd, fcntl.F_GETFL) & os.O_ACCMODE)
    )
    files.write_text_atomically(tmp_path / "a.json", "new")
    assert ((tmp_path / "a.json").read_text(), access_modes) == ("new", [os.O_RDWR] * 2)


def test_failed_write_keeps_the_old_file(tmp_path):
    (path := tmp_path / "a.json").write_text("old")
    with pytest.raises(UnicodeEncodeError):
        files.write_text_atomically(path, "\ud800")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
