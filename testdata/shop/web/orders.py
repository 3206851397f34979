"""Serves the orders of a shop, which is invented to show what adrvet finds."""

import sqlite3


def count_orders(database: str) -> int:
    with sqlite3.connect(database) as db:
        return db.execute("SELECT count(*) FROM orders").fetchone()[0]
