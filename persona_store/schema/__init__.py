"""The tables as they are now. Every change here needs a script in `migrations/versions`.

Each `at` is in seconds since 1970. Each `key` and `conversation` is a digest.
"""

from sqlalchemy import BigInteger, Integer, MetaData

metadata = MetaData()
SERIAL = BigInteger().with_variant(Integer, "sqlite")
