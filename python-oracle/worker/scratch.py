"""Gives each input an empty folder of its own, as its current directory, its home and its place for temporary files.

Most callables touch no file, and must pay nothing for this. So the folder is tidied only once a call has used it.
The guard says when one has written. A few calls write and raise no audit event, such as os.mkfifo, so the folder is
also looked into after each batch. From the first use on, it is looked into after each input.

Only functions in C are called here. The library's Python code is watched, and its lines must be left to the calls.
"""

from __future__ import annotations

import os
from stat import S_ISDIR

OWNER_ONLY = 0o700
# These events can change only what is in the folder. Emptying it is then enough, and takes half the time.
ONLY_INSIDE = frozenset({"open", "os.mkdir", "os.remove", "os.truncate", "os.link", "os.symlink", "sqlite3.connect"})


class Folder:
    """The scratch folder. It lies in the directory that the worker was started in, which leandiff removes."""

    def __init__(self) -> None:
        self.path = os.getcwd() + "/scratch"
        self.umask = os.umask(0)
        os.umask(self.umask)
        # The guard sets this when a call may have changed the folder itself, and not only what is in it.
        self.is_altered = False
        # This stays set once a call has used the folder.
        self.is_in_use = False
        # While this is set, the file operations are our own, and the guard lets them through.
        self.is_ours = False
        # How many folders could not be removed, and were renamed.
        self.set_aside = 0

    def enter(self) -> None:
        """Make the folder for the first time, and move into it."""
        os.environ["HOME"] = os.environ["TMPDIR"] = self.path
        self.renew()

    def note_write(self, event: str) -> None:
        """Take in an audit event that changes files."""
        self.is_in_use = True
        if event not in ONLY_INSIDE:
            self.is_altered = True

    def tidy(self) -> bool:
        """Undo what calls have done to the folder, and tell whether it is fit for the next input.

        It is not if a call has taken away the worker's right to it, as os.setuid can.
        """
        self.is_ours = True
        try:
            if self.is_altered or not self.empty():
                self.is_in_use = True
                self.renew()
        except OSError:
            return False
        finally:
            self.is_ours = False
        return True

    def empty(self) -> bool:
        """Remove what is in the folder, and tell whether that worked."""
        try:
            for name in os.listdir(self.path):
                self.is_in_use = True
                remove(f"{self.path}/{name}")
        except (OSError, RecursionError):
            return False
        return True

    def renew(self) -> None:
        """Replace the folder, whatever has become of it."""
        try:
            remove(self.path)
        except FileNotFoundError:
            pass
        except (OSError, RecursionError):
            self.set_aside += 1
            os.rename(self.path, f"{self.path}-{self.set_aside}")
        os.umask(self.umask)
        os.mkdir(self.path, OWNER_ONLY)
        os.chdir(self.path)
        self.is_altered = False


def remove(path: str) -> None:
    """Remove a file, or a folder with all that is in it, whatever their modes. No link is followed."""
    mode = os.lstat(path).st_mode
    if not S_ISDIR(mode):
        os.unlink(path)
        return
    if mode & OWNER_ONLY != OWNER_ONLY:
        os.chmod(path, OWNER_ONLY)
    for name in os.listdir(path):
        remove(f"{path}/{name}")
    os.rmdir(path)


folder = Folder()
