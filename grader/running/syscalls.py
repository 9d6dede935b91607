"""The seccomp filter: which system calls confined code may make."""

import errno
import fcntl
import os
import socket
import struct
from contextlib import suppress

import seccompy
from seccompy import Action, ArgCmp, CmpOp, FilterFlag

# Landlock does not cover file metadata at all, nor sockets and signals on older kernels.
REFUSED = {
    "network": "socket connect io_uring_setup",
    "other processes": "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo pidfd_open "
    "pidfd_send_signal ptrace process_vm_readv process_vm_writev setpriority ioprio_set "
    "sched_setaffinity sched_setscheduler sched_setparam sched_setattr",
    "leaving the process group or the limits": "setsid setpgid setrlimit unshare setns",
    "file metadata": "chmod fchmod fchmodat chown fchown lchown fchownat utime utimes "
    "futimesat utimensat setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr "
    "truncate openat2",
    "shared kernel objects": "shmget shmat shmctl msgget msgsnd msgrcv msgctl semget semop semctl "
    "semtimedop mq_open mq_unlink add_key keyctl request_key memfd_create memfd_secret bpf "
    "perf_event_open userfaultfd inotify_add_watch fanotify_init fallocate",
}
_NEWER_METADATA_CALLS = (452, 463, 466, 469)  # fchmodat2, setxattrat, removexattrat, file_setattr
_F_SETOWN_EX, _FIOSETOWN, _SIOCSPGRP = 15, 0x8901, 0x8902  # each aims SIGIO at another process
_SET_ATTRIBUTES = (0x40086602, 0x401C5820)  # the ioctls behind chattr
_CLONE_THREAD, _CLONE_NEWUSER = 0x10000, 0x10000000

X32_BIT = 0x40000000
_REFUSE_X32 = b"".join(
    struct.pack("=HBBI", *instruction)  # operation, skip if true, skip if false, operand
    for instruction in [
        (0x20, 0, 0, 0),  # load the call's number
        (0x35, 0, 1, X32_BIT),  # if it is at least this,
        (0x06, 0, 0, Action.ERRNO | errno.EPERM),  # refuse
    ]
)


class NativeFilter(seccompy.Filter):
    """seccompy stops other architectures, but x32 calls pose as x86-64 with other numbers."""

    @property
    def program(self) -> bytes:
        return _REFUSE_X32 + super().program


def rationed_filter() -> NativeFilter:
    """Asks a listener before each new process or thread."""
    rules = _common_rules(FilterFlag.NEW_LISTENER)
    for call in ("clone", "fork", "vfork"):
        with suppress(ValueError):  # ARM64 has only clone
            rules.notify(call)
    return rules


def threads_only_filter() -> NativeFilter:
    """For where no listener can be had. With nobody to count new processes, it refuses them."""
    rules = _common_rules(FilterFlag.NONE)
    _refuse(rules, "clone", _has(0, 0, _CLONE_THREAD))
    _refuse(rules, "fork")
    _refuse(rules, "vfork")
    return rules


def _common_rules(flags: FilterFlag) -> NativeFilter:
    rules = NativeFilter(Action.ALLOW, flags=flags)
    for name in " ".join(REFUSED.values()).split():
        _refuse(rules, name)
    for number in _NEWER_METADATA_CALLS:
        _refuse(rules, number)
    _refuse(rules, "prlimit64", ArgCmp(2, CmpOp.NE, 0))
    for kind in (socket.SOCK_DGRAM, socket.SOCK_RAW):  # these can send to any named socket
        _refuse(rules, "socketpair", _has(1, kind, 0xF))
    for command in (fcntl.F_SETOWN, _F_SETOWN_EX, fcntl.F_SETLEASE):
        _refuse(rules, "fcntl", _has(1, command))
    for command in (_FIOSETOWN, _SIOCSPGRP, *_SET_ATTRIBUTES):
        _refuse(rules, "ioctl", _has(1, command))
    for call, index in [("open", 1), ("openat", 2)]:  # Landlock ignores truncation before Linux 6.2
        for mode in (os.O_RDONLY, os.O_ACCMODE):
            _refuse(rules, call, _has(index, os.O_TRUNC | mode, os.O_TRUNC | os.O_ACCMODE))
    _refuse(rules, "clone", _has(0, _CLONE_NEWUSER, _CLONE_NEWUSER))
    rules.errno("clone3", errno.ENOSYS)  # a filter cannot read its flags; libc then uses clone
    return rules


def _refuse(rules: NativeFilter, call: str | int, *conditions: ArgCmp) -> None:
    with suppress(ValueError):  # not every architecture has every call
        rules.errno(call, errno.EPERM, args=conditions)


def _has(index: int, value: int, mask: int = 0xFFFFFFFF) -> ArgCmp:
    return ArgCmp(index, CmpOp.MASKED_EQ, value, mask)
