from tests.support.walk import walker, world  # noqa: F401
