"""The assembled seccomp programs, run here as the kernel would run them."""

import errno
import operator
import struct
import sys

import pytest

from tests.support import needs_sandbox, run

pytestmark = needs_sandbox
seccompy = pytest.importorskip("seccompy")
syscalls = pytest.importorskip("grader.running.syscalls")

ALLOW, KILL, NOTIFY, REFUSE = 0x7FFF0000, 0x80000000, 0x7FC00000, 0x50000 | errno.EPERM
X86_64, ARM64, I386, ARM32 = 0xC000003E, 0xC00000B7, 0x40000003, 0x40000028
JUMPS = {0x15: operator.eq, 0x25: operator.gt, 0x35: operator.ge}


def decide(program, arch, number, *args):
    data = struct.pack("=IIQ6Q", number, arch, 0, *args, *[0] * (6 - len(args)))
    instructions, at, value = list(struct.iter_unpack("=HBBI", program)), 0, 0
    while True:
        operation, if_true, if_false, operand = instructions[at]
        at += 1
        if operation == 0x06:
            return operand
        if operation == 0x20:
            (value,) = struct.unpack_from("=I", data, operand)
        elif operation == 0x54:
            value &= operand
        else:
            at += if_true if JUMPS[operation](value, operand) else if_false


@pytest.fixture(params=[("x86_64", X86_64), ("aarch64", ARM64)], ids=["x86-64", "ARM64"])
def arch(request, monkeypatch):
    monkeypatch.setattr("platform.machine", lambda: request.param[0])
    return request.param[1]


@pytest.fixture(params=["rationed_filter", "threads_only_filter"])
def program(request, arch):
    return getattr(syscalls, request.param)().program


@pytest.fixture
def number_of(arch):
    """libseccomp's number for a call: negative if the architecture lacks it."""
    try:
        import pyseccomp
    except (ImportError, RuntimeError):
        pytest.skip("libseccomp is not installed")
    return lambda name: pyseccomp.resolve_syscall(arch, name)


def test_x32_calls_are_refused(program, arch):
    assert {decide(program, arch, 0x40000000 | number) for number in range(600)} == {REFUSE}


def test_calls_of_another_architecture_are_fatal(program, arch):
    for other in {X86_64, ARM64, I386, ARM32} - {arch}:
        assert {decide(program, other, number) for number in range(600)} == {KILL}


def test_the_kernel_refuses_an_x32_call():
    code = (
        "import ctypes; from grader.running.syscalls import threads_only_filter as make\n"
        "libc = ctypes.CDLL(None, use_errno=True); make().load()\n"
        "libc.syscall(0x40000000 | 39); print(ctypes.get_errno())"  # getpid
    )
    assert int(run([sys.executable, "-c", code])) == errno.EPERM


def test_every_listed_call_is_refused_under_libseccomps_number(program, arch, number_of):
    numbers = {name: number_of(name) for name in " ".join(syscalls.REFUSED.values()).split()}
    assert [name for name, number in numbers.items() if number == -1] == []  # no such name
    allowed = [n for n, nr in numbers.items() if nr >= 0 and decide(program, arch, nr) != REFUSE]
    assert allowed == []
    assert decide(program, arch, number_of("read")) == ALLOW


def test_no_process_starts_uncounted(arch, number_of):
    rationed, threads = syscalls.rationed_filter().program, syscalls.threads_only_filter().program
    for number in (number_of(name) for name in ("clone", "fork", "vfork")):
        if number >= 0:
            assert [decide(p, arch, number) for p in (rationed, threads)] == [NOTIFY, REFUSE]
    assert decide(threads, arch, number_of("clone"), 0x10000) == ALLOW  # a thread
    for program in (rationed, threads):
        assert decide(program, arch, number_of("clone3")) == 0x50000 | errno.ENOSYS
        assert decide(program, arch, number_of("clone"), 0x10000000) == REFUSE  # a user namespace
