"""Confines the current process, on Linux: Landlock for files, seccomp for the rest.

Root can also give it a user id of its own, which holds where those two are missing.
"""

import ctypes
import errno
import os
import pwd
import resource
import secrets
import shutil
import site
import stat
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import landlockpy
import psutil
import seccompy
from landlockpy import AccessFS, Scope
from seccompy.notify import Listener

from grader import folders
from grader.running import syscalls
from grader.running.limits import Limits

Rule = tuple[str, AccessFS]
_READ = AccessFS.READ_FILE | AccessFS.EXECUTE
_SCRATCH = (
    _READ | AccessFS.READ_DIR | AccessFS.WRITE_FILE | AccessFS.TRUNCATE | AccessFS.REFER
    | AccessFS.MAKE_REG | AccessFS.MAKE_DIR | AccessFS.REMOVE_FILE | AccessFS.REMOVE_DIR
)  # fmt: skip
_SYSTEM = (
    "/bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/share/fonts /usr/share/zoneinfo "
    "/etc/ld.so.cache /etc/localtime /dev/urandom /dev/zero"
)
_OPEN_TO_ALL = "/tmp /var/tmp /var/crash /run/lock /dev/shm /dev/mqueue"
_SPARE_IDS = range(30_000, 60_000)  # a container may have only 65,536
_SET_CHILD_SUBREAPER, _SET_NO_NEW_PRIVS = 36, 38


def why_unavailable() -> str:
    try:
        if not landlockpy.supported():
            return "this Linux kernel does not have Landlock turned on"
        if not seccompy.supported():
            return "this system does not allow seccomp filters"
        syscalls.threads_only_filter()  # seccompy knows only x86-64 and ARM64
    except OSError as error:
        if error.errno == errno.EPERM:
            return (
                "this container or service blocks the system calls of Landlock or seccomp. "
                "Update the container's runtime, or allow landlock_* and seccomp in its profile"
            )
        return f"this system cannot set up the sandbox ({error})"
    return ""


def has_seccomp() -> bool:
    with suppress(OSError):
        return seccompy.supported()
    return False


class Confinement:
    """Prepared once in the warm process, and entered by each child, in a folder below `place`."""

    def __init__(self, limits: Limits, private: Iterable[Path], place: Path) -> None:
        self._check_system()  # this also loads libc, which a confined child cannot find
        self.limits, self.place = limits, place
        packages = [Path(p) for p in sys.path if Path(p).name in ("site-packages", "dist-packages")]
        packages += map(Path, site.getsitepackages())
        ours = Path(folders.__file__).parent
        secret = [ours, folders.SHIPPED / "solutions", *(p / "grader" for p in packages), *private]
        roots = [*map(Path, _SYSTEM.split()), Path(sysconfig.get_path("stdlib")), *packages]
        roots += [Path(sys.base_prefix, "lib"), ours.with_name("explore")]
        roots += [ours.with_name("reference_impl"), Path(sys.executable)]
        self.secret = {path.resolve() for path in secret if path.exists()}
        self.roots = {root.resolve() for root in roots if root.exists()}
        self.whole_roots = [(str(root), _reading(root)) for root in self.roots]
        self._prepare()
        self.rationed = syscalls.rationed_filter()
        self.threads_only = syscalls.threads_only_filter()
        _ = self.rationed.program, self.threads_only.program  # assembled once, here

    def enter(self, scratch: Path) -> Listener | None:
        """Confine this process for good. The listener is asked before each fork or thread."""
        _set_limits(self.limits)
        self._restrict_files(scratch)
        _drop_capabilities()
        return self._filter_calls()

    def clear_up(self) -> None:
        """After each child. This one can leave nothing outside its group and its folder."""

    def _check_system(self) -> None:
        if reason := why_unavailable():
            raise OSError(reason)

    def _prepare(self) -> None:
        _ = self._without_secrets

    @cached_property
    def _without_secrets(self) -> landlockpy.Ruleset:
        """It has a rule for each installed package, which is too many to add in every child."""
        holders = {parent for path in self.secret for parent in path.parents}
        rules = (rule for root in self.roots for rule in _readable(root, self.secret, holders))
        return _ruleset(dict(rules).items(), self.place)

    def _restrict_files(self, scratch: Path) -> None:
        """Both layers must allow a use. Each is closed, so that the child cannot add to it."""
        with self._without_secrets as shared, _ruleset(self.whole_roots, scratch) as own:
            shared.restrict()
            own.restrict()

    def _filter_calls(self) -> Listener | None:
        try:
            return self.rationed.load()
        except OSError:  # a process can have one listener, and WSL2 may hold it already
            return self.threads_only.load()


class OwnUser(Confinement):
    """For root in a container: each child is a new user, with whichever other layers there are.

    The private paths must already be closed to other users.
    """

    def __init__(self, limits: Limits, private: Iterable[Path], place: Path) -> None:
        super().__init__(limits, private, place)
        self.user = _unused_id()
        with suppress(OSError):
            _turn_on(_SET_CHILD_SUBREAPER)  # orphans stay ours, and keep counting as the user's

    def enter(self, scratch: Path) -> Listener | None:
        for path in [scratch, *scratch.rglob("*")]:
            os.chown(path, self.user, self.user)
        with suppress(OSError):  # if the container runs out of memory, this process goes first
            Path("/proc/self/oom_score_adj").write_bytes(b"1000")
        _set_limits(self.limits)
        _lower(resource.RLIMIT_NPROC, int(self.limits.processes) + 1)
        with suppress(OSError):
            self._restrict_files(scratch)
        os.setgroups([])
        os.setresgid(self.user, self.user, self.user)
        os.setresuid(self.user, self.user, self.user)
        _drop_capabilities()
        _turn_on(_SET_NO_NEW_PRIVS)  # or a set-user-id program could give root back
        with suppress(OSError):
            return self._filter_calls()
        return None

    def clear_up(self) -> None:
        """A child that has seen hidden inputs must leave nothing for the next one to find."""
        _end_processes_of(self.user)
        for folder in _OPEN_TO_ALL.split():
            _remove_files_of(self.user, Path(folder))
        self.user = _unused_id()

    def _check_system(self) -> None:
        for layer in (landlockpy, seccompy):
            with suppress(OSError):
                layer.supported()

    def _prepare(self) -> None:
        with suppress(OSError):
            super()._prepare()


def _unused_id() -> int:
    taken = {number for user in pwd.getpwall() for number in (user.pw_uid, user.pw_gid)}
    taken |= {user for _, user in _running()}
    while (number := secrets.choice(_SPARE_IDS)) in taken:
        pass
    return number


def _running() -> Iterator[tuple[psutil.Process, int]]:
    """Each live process, and its user. One whose first thread has ended looks like a zombie."""
    for pid in psutil.pids():
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            if process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1:
                yield process, process.uids().real


def _end_processes_of(user: int) -> None:
    """Until this process has no child at all, as one may be started while they are listed."""
    with suppress(ChildProcessError):
        while True:
            for process in (process for process, owner in _running() if owner == user):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass


def _remove_files_of(user: int, folder: Path) -> None:
    for path in folder.glob("*"):
        with suppress(FileNotFoundError):
            found = path.lstat()
            is_folder = stat.S_ISDIR(found.st_mode)
            if found.st_uid == user:
                (shutil.rmtree if is_folder else os.unlink)(path)
            elif is_folder and found.st_mode & stat.S_IWOTH:
                _remove_files_of(user, path)


def _turn_on(option: int) -> None:
    if ctypes.CDLL(None, use_errno=True).prctl(option, *map(ctypes.c_ulong, (1, 0, 0, 0))):
        raise OSError(ctypes.get_errno(), "prctl failed")


def _ruleset(readable: Iterable[Rule], writable: Path) -> landlockpy.Ruleset:
    ruleset = landlockpy.Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET)
    for path, access in readable:
        with suppress(FileNotFoundError):
            ruleset.allow_path(path, access)
    ruleset.allow_path(os.devnull, _READ | AccessFS.WRITE_FILE | AccessFS.TRUNCATE)
    ruleset.allow_path(writable, _SCRATCH)
    return ruleset


def _reading(path: Path) -> AccessFS:
    return _READ | AccessFS.READ_DIR if path.is_dir() else _READ


def _readable(path: Path, secret: set[Path], holders: set[Path]) -> Iterator[Rule]:
    """Rules for `path` without the secrets below it. A Landlock rule covers a whole tree."""
    if path in secret:
        return
    if path not in holders:
        yield str(path), _reading(path)
        return
    yield str(path), AccessFS.READ_DIR  # imports need to list it
    for child in path.iterdir():
        if not child.is_symlink():
            yield from _readable(child, secret, holders)


def _set_limits(limits: Limits) -> None:
    in_use = int(Path("/proc/self/statm").read_bytes().split()[0]) * resource.getpagesize()
    for kind, most in [
        (resource.RLIMIT_AS, in_use + int(limits.memory_mb * 2**20)),
        (resource.RLIMIT_FSIZE, int(limits.disk_mb * 2**20)),
        (resource.RLIMIT_NOFILE, 256),
        (resource.RLIMIT_CORE, 0),
    ]:
        _lower(kind, most)


def _lower(kind: int, most: int) -> None:
    ceiling = resource.getrlimit(kind)[1]
    lowered = most if ceiling == resource.RLIM_INFINITY else min(most, ceiling)
    resource.setrlimit(kind, (lowered, lowered))


def _drop_capabilities() -> None:
    """A grader started as root must not pass root's powers on."""
    version_3_for_self, nothing = (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
    if ctypes.CDLL(None, use_errno=True).capset(version_3_for_self, nothing):
        raise OSError(ctypes.get_errno(), "capset failed")
