"""Confines the current process, on Linux: Landlock for files, seccomp for the rest."""

import ctypes
import errno
import fcntl
import os
import resource
import site
import socket
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import landlockpy
import seccompy
from landlockpy import AccessFS, Scope
from seccompy import ArgCmp, CmpOp
from seccompy.notify import Listener

from grader import folders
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
# Landlock does not cover file metadata at all, nor sockets and signals on older kernels.
_REFUSED = {
    "network": "socket connect io_uring_setup",
    "other processes": "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo pidfd_open "
    "pidfd_send_signal ptrace process_vm_readv process_vm_writev setpriority ioprio_set "
    "sched_setaffinity sched_setscheduler sched_setparam sched_setattr",
    "leaving the process group or the limits": "setsid setpgid setrlimit unshare setns",
    "file metadata": "chmod fchmod fchmodat fchmodat2 chown fchown lchown fchownat utime utimes "
    "futimesat utimensat setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr "
    "truncate openat2",
    "shared kernel objects": "shmget shmat shmctl msgget msgsnd msgrcv msgctl semget semop semctl "
    "semtimedop mq_open mq_unlink add_key keyctl request_key memfd_create memfd_secret bpf "
    "perf_event_open userfaultfd inotify_add_watch fanotify_init fallocate",
}
_NEWER_METADATA_CALLS = (452, 463, 466, 469)  # fchmodat2, setxattrat, removexattrat, file_setattr
_F_SETOWN_EX, _FIOSETOWN, _SIOCSPGRP = 15, 0x8901, 0x8902  # each aims SIGIO at another process
_SET_ATTRIBUTES = (0x40086602, 0x401C5820)  # the ioctls behind chattr


def why_unavailable() -> str:
    if not landlockpy.supported():
        return "this Linux kernel does not have Landlock turned on"
    if not seccompy.supported() or not seccompy.action_supported(seccompy.Action.USER_NOTIF):
        return "this system does not allow seccomp filters"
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
        self.filter = _syscall_filter()
        _ = self.filter.program  # assembled once, here

    def enter(self, scratch: Path) -> Listener:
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
        listener = self.filter.load()
        assert listener is not None
        return listener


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


def _syscall_filter() -> seccompy.Filter:
    rules = seccompy.Filter(seccompy.Action.ALLOW, flags=seccompy.FilterFlag.NEW_LISTENER)

    def refuse(call: str | int, *conditions: ArgCmp) -> None:
        with suppress(ValueError):  # not every architecture has every call
            rules.errno(call, errno.EPERM, args=conditions)

    def has(index: int, value: int, mask: int = 0xFFFFFFFF) -> ArgCmp:
        return ArgCmp(index, CmpOp.MASKED_EQ, value, mask)

    for call in " ".join(_REFUSED.values()).split():
        refuse(call)
    for number in _NEWER_METADATA_CALLS:
        refuse(number)
    refuse("prlimit64", ArgCmp(2, CmpOp.NE, 0))
    for kind in (socket.SOCK_DGRAM, socket.SOCK_RAW):  # these can send to any named socket
        refuse("socketpair", has(1, kind, 0xF))
    for command in (fcntl.F_SETOWN, _F_SETOWN_EX, fcntl.F_SETLEASE):
        refuse("fcntl", has(1, command))
    for command in (_FIOSETOWN, _SIOCSPGRP, *_SET_ATTRIBUTES):
        refuse("ioctl", has(1, command))
    for call, flags in [("open", 1), ("openat", 2)]:  # Landlock ignores truncation before Linux 6.2
        for mode in (os.O_RDONLY, os.O_ACCMODE):
            refuse(call, has(flags, os.O_TRUNC | mode, os.O_TRUNC | os.O_ACCMODE))
    for call in ("clone", "clone3", "fork", "vfork"):
        with suppress(ValueError):
            rules.notify(call)
    return rules
