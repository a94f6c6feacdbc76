"""The fork server of Python programs; src/run/forked.rs describes the protocol.

Run as `python -c THIS SOURCE`. Every page that a child touches is copied, so all that can
be done before the fork is.
"""

import _socket
import atexit
import builtins
import gc
import os
import struct
import sys
from importlib.machinery import SourceFileLoader
from types import CodeType, ModuleType

CHANNEL, PID_FILE, CASE_ENDED, REQUEST_BYTES = 32, 33, 4, 2048

# Importing these early cannot be told from importing them late: they keep no clock reading
# and no stream, and `random` seeds itself anew after a fork.
PRELOADED = """__future__ argparse array bisect cmath collections copy dataclasses datetime
decimal enum fractions functools heapq io itertools json math operator pathlib queue random
re statistics string threading time typing"""
# A traced build has this module beside it.
TRACER = "_jury_tracer"


def names_in(code: CodeType) -> "set[str]":
    """The global and imported names that `code` mentions."""
    inner = (names_in(item) for item in code.co_consts if isinstance(item, CodeType))
    return set(code.co_names).union(*inner)


def prepare(path: str) -> "tuple[CodeType, ModuleType]":
    """Sets the interpreter up as `python PATH` would, short of running the program."""
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    folder = sys.path[0] = os.path.dirname(path)
    for name in names_in(code).intersection(PRELOADED.split()):
        if not any(os.path.exists(f"{folder}/{name}{end}") for end in ("", ".py")):
            __import__(name)
    if TRACER in code.co_names:
        __import__(TRACER)
    module = ModuleType("__main__")
    vars(module).update(
        __file__=path,
        __cached__=None,
        __builtins__=builtins,
        __annotations__={},
        __loader__=SourceFileLoader("__main__", path),
    )
    sys.modules["__main__"] = module
    return code, module


def serve() -> None:
    """Returns in each child, with the case's files and arguments in place."""
    channel = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM, 0, CHANNEL)
    pack_pid, pack_report = struct.Struct("i").pack, struct.Struct("4q").pack
    # With these free, a child receives its files under the right numbers.
    os.closerange(0, 3)
    if CAN_FREEZE:
        gc.collect()
        gc.freeze()
    while True:
        pid = os.fork()
        if pid == 0:
            break
        os.pwrite(PID_FILE, pack_pid(pid), 0)
        _, status, usage = os.wait4(pid, 0)
        micros = int((usage[0] + usage[1]) * 1e6)
        os.write(CHANNEL, pack_report(CASE_ENDED, status, micros, usage[2] * 1024))
    request = channel.recvmsg(REQUEST_BYTES, 160)[0]
    channel.close()
    os.close(PID_FILE)
    sys.argv = request.decode(errors="surrogateescape").split("\0")[:-1]


def exit_early() -> None:
    """Exits with status 0, unless the interpreter's slow shutdown might have an effect."""
    threading = sys.modules.get("threading")
    if not CAN_FREEZE or (threading and threading.active_count() > 1):
        return
    if atexit._ncallbacks() != EXIT_CALLBACKS or sys.stdout is not sys.__stdout__:
        return
    # Frozen objects are not listed, so these are the program's own: open files, for one.
    for kind in set(map(type, gc.get_objects())):
        if hasattr(kind, "__del__"):
            return
    try:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
    except (OSError, ValueError, AttributeError):
        return
    os._exit(0)


CAN_FREEZE = hasattr(gc, "freeze")
# Keeps these globals alive once the program takes the name.
SERVER = sys.modules["__main__"]
CODE, PROGRAM = prepare(sys.argv[1])
EXIT_CALLBACKS = atexit._ncallbacks() if CAN_FREEZE else 0
serve()
try:
    exec(CODE, vars(PROGRAM))  # noqa: S102
    exit_early()
except SystemExit as request:
    if request.code is None or repr(request.code) == "0":
        exit_early()
    raise
finally:
    # The real shutdown must find no more references than it would without a server.
    del PROGRAM, SERVER
    if CAN_FREEZE:
        gc.unfreeze()
