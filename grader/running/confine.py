"""Confines the current process, on Linux: Landlock for files, seccomp for the rest."""

import ctypes
import errno
import os
import resource
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import landlockpy
import seccompy
from landlockpy import AccessFS, Scope
from seccompy.notify import Listener

from grader import folders
from grader.running import syscalls
from grader.running.limits import Limits

_READ = AccessFS.READ_FILE | AccessFS.EXECUTE
_SCRATCH = (
    _READ | AccessFS.READ_DIR | AccessFS.WRITE_FILE | AccessFS.TRUNCATE | AccessFS.REFER
    | AccessFS.MAKE_REG | AccessFS.MAKE_DIR | AccessFS.REMOVE_FILE | AccessFS.REMOVE_DIR
)  # fmt: skip
_SYSTEM = (
    "/bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/share/fonts /usr/share/zoneinfo "
    "/etc/ld.so.cache /etc/localtime /dev/urandom /dev/zero"
)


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


class Confinement:
    """Prepared once in the warm process, and entered by each child."""

    def __init__(self, limits: Limits, private: Iterable[Path]) -> None:
        if reason := why_unavailable():  # this also loads libc, which a confined child cannot find
            raise OSError(reason)
        self.limits = limits
        packages = [Path(p) for p in sys.path if Path(p).name in ("site-packages", "dist-packages")]
        packages += map(Path, site.getsitepackages())
        ours = Path(folders.__file__).parent
        secret = [ours, folders.SHIPPED / "solutions", *(p / "grader" for p in packages), *private]
        roots = [*map(Path, _SYSTEM.split()), Path(sysconfig.get_path("stdlib")), *packages]
        roots += [Path(sys.base_prefix, "lib"), ours.with_name("explore")]
        roots += [ours.with_name("reference_impl"), Path(sys.executable)]
        resolved = {path.resolve() for path in secret}
        self.rules = dict(
            rule for root in roots if root.exists() for rule in _readable(root.resolve(), resolved)
        )
        self.rationed = syscalls.rationed_filter()
        self.threads_only = syscalls.threads_only_filter()
        _ = self.rationed.program, self.threads_only.program  # assembled once, here

    def enter(self, scratch: Path) -> Listener | None:
        """Confine this process for good. The listener is asked before each fork or thread."""
        with landlockpy.Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET) as ruleset:
            for path, access in self.rules.items():
                with suppress(FileNotFoundError):
                    ruleset.allow_path(path, access)
            ruleset.allow_path(os.devnull, _READ | AccessFS.WRITE_FILE | AccessFS.TRUNCATE)
            ruleset.allow_path(scratch, _SCRATCH)
            _set_limits(self.limits)
            ruleset.restrict()
        _drop_capabilities()
        try:
            return self.rationed.load()
        except OSError:  # a process can have one listener, and WSL2 may hold it already
            return self.threads_only.load()


def _readable(path: Path, secret: set[Path]) -> Iterator[tuple[str, AccessFS]]:
    """Rules for `path` without the secrets below it. A Landlock rule covers a whole tree."""
    if path in secret:
        return
    if not any(path in other.parents for other in secret if other.exists()):
        yield str(path), _READ | AccessFS.READ_DIR if path.is_dir() else _READ
        return
    yield str(path), AccessFS.READ_DIR  # imports need to list it
    for child in path.iterdir():
        if not child.is_symlink():
            yield from _readable(child, secret)


def _set_limits(limits: Limits) -> None:
    in_use = int(Path("/proc/self/statm").read_bytes().split()[0]) * resource.getpagesize()
    for kind, most in [
        (resource.RLIMIT_AS, in_use + int(limits.memory_mb * 2**20)),
        (resource.RLIMIT_FSIZE, int(limits.disk_mb * 2**20)),
        (resource.RLIMIT_NOFILE, 256),
        (resource.RLIMIT_CORE, 0),
    ]:
        ceiling = resource.getrlimit(kind)[1]
        lowered = most if ceiling == resource.RLIM_INFINITY else min(most, ceiling)
        resource.setrlimit(kind, (lowered, lowered))


def _drop_capabilities() -> None:
    """A grader started as root must not pass root's powers on."""
    version_3_for_self, nothing = (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
    if ctypes.CDLL(None, use_errno=True).capset(version_3_for_self, nothing):
        raise OSError(ctypes.get_errno(), "capset failed")
