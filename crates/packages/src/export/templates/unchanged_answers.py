"""Accepts an answer unless it has changed since its test was verified."""

import hashlib
import sys
from pathlib import Path

# Each line is the digest of an input, then that of its answer.
VERIFIED = """
@DIGESTS@
"""


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


test = digest(Path(sys.argv[1]).read_bytes())
if test in VERIFIED.split()[::2] and f"{test} {digest(sys.stdin.buffer.read())}" not in VERIFIED:
    print("this is not the answer that was verified", file=sys.stderr)
    sys.exit(43)
sys.exit(42)
