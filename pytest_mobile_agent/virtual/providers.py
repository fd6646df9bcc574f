"""Content providers: URIs that lead to tables of an app's database."""

import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Route:
    table: str
    view: str = ""  # read from here instead, when rows show columns of other tables
    fixed: Mapping[str, object] = field(default_factory=dict)  # filters reads, fills in inserts
    order: str = "_id"
    delete_sets: str = ""  # deleting only runs this assignment, unless a sync adapter asks


@dataclass(frozen=True)
class Provider:
    authority: str
    routes: Mapping[str, Route]  # by path; "" is the authority itself
    exported: bool = True  # else only root may use it


@dataclass
class Rows:
    """The rows that one URI stands for."""

    db: sqlite3.Connection
    route: Route
    row_id: int | None = None
    for_sync_adapter: bool = False

    def _select(self, columns: str, where: str) -> tuple[str, list[object]]:
        fixed = dict(self.route.fixed) | ({} if self.row_id is None else {"_id": self.row_id})
        terms = [f"{column} = ?" for column in fixed] + [f"({where or 1})"]
        source = self.route.view or self.route.table
        return f"SELECT {columns} FROM {source} WHERE {' AND '.join(terms)}", [*fixed.values()]

    def query(self, projection: list[str], where: str, sort: str) -> list[sqlite3.Row]:
        select, values = self._select(", ".join(projection) or "*", where)
        return self.db.execute(f"{select} ORDER BY {sort or self.route.order}", values).fetchall()

    def insert(self, values: dict[str, Any]) -> None:
        row = {**values, **self.route.fixed}
        sql = (
            f"INSERT INTO {self.route.table} ({', '.join(row)}) VALUES ({','.join('?' * len(row))})"
        )
        self.db.execute(sql, [*row.values()])

    def update(self, values: dict[str, Any], where: str) -> None:
        changes = ", ".join(f"{column} = ?" for column in values)
        self._change(f"UPDATE {self.route.table} SET {changes}", [*values.values()], where)

    def delete(self, where: str) -> None:
        if self.route.delete_sets and not self.for_sync_adapter:
            self._change(f"UPDATE {self.route.table} SET {self.route.delete_sets}", [], where)
        else:
            self._change(f"DELETE FROM {self.route.table}", [], where)

    def _change(self, statement: str, values: list[object], where: str) -> None:
        select, filters = self._select("_id", where)
        self.db.execute(f"{statement} WHERE _id IN ({select})", values + filters)
