"""Rate limits. They are counted in memory, under a keyed hash, so no address is ever stored."""

import hmac
import secrets

from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from overfitlab.classroom.model import RefusedError

# A whole class may share one address, so its allowance is a class's; each tab has a smaller one.
LIMITS = {
    "wrong codes from an address": parse("300/minute"),
    "wrong codes from a tab": parse("10/minute"),
    "new classes from an address": parse("40/hour"),
    "answers from a seat": parse("40/minute"),
}
_KEY = secrets.token_bytes(16)
_limiter = MovingWindowRateLimiter(MemoryStorage())


def check(limit: str, who: str, count: bool = True) -> None:
    """Refuse if the allowance is spent. With `count`, also spend one."""
    allowed = _limiter.hit if count else _limiter.test
    if not allowed(LIMITS[limit], limit, hmac.new(_KEY, who.encode(), "sha256").hexdigest()):
        raise RefusedError(f"Too many {limit}. Wait a while, then try again.")
