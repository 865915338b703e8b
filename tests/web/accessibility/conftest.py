from tests.support.showcase import showcase  # noqa: F401
from tests.support.specimens import specimens  # noqa: F401
from tests.support.walk import nothing_is_kept, walker, world  # noqa: F401
