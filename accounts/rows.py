"""The queries that moves make, in plain SQL. Use the ORM for anything else.

Composing these through the ORM took a third of a move's time. Names and values still come from the models'
own fields, so a change to a model needs none here.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

Row = TypeVar("Row", bound=Model)
Values = Mapping[str, object]
Converter = tuple[int, Callable[..., object], object]


def read_row(model: type[Row], **where: object) -> Row | None:
    """As `model.objects.filter(**where).first()`, for values that pick out one row."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, converters = _select(model, tuple(where))
    with connection.cursor() as cursor:
        cursor.execute(sql, _prepared(model, where))
        found = cursor.fetchall()
    if not found:
        return None
    values = list(found[0])
    for index, convert, column in converters:
        values[index] = convert(values[index], column, connection)
    return model.from_db(DEFAULT_DB_ALIAS, list(_fields(model)), values)


def update_row(model: type[Model], changes: Values, **where: object) -> bool:
    """As `model.objects.filter(**where).update(**changes)`."""
    sql = f"UPDATE {_table(model)} SET {_equals(model, changes, ', ')} WHERE {_equals(model, where, ' AND ')}"
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, _prepared(model, changes) + _prepared(model, where))
        return bool(cursor.rowcount)


def insert_rows(model: type[Row], rows: Sequence[Row]) -> None:
    """As `model.objects.bulk_create(rows)`, for a few hundred rows whose ids the database chooses."""
    names = [name for name, field in _fields(model).items() if not field.primary_key]
    columns = ", ".join(_column(model, name) for name in names)
    places = ", ".join([f"({', '.join(['%s'] * len(names))})"] * len(rows))
    values = [value for row in rows for value in _prepared(model, {name: vars(row)[name] for name in names})]
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(f"INSERT INTO {_table(model)} ({columns}) VALUES {places}", values)


@cache
def _select(model: type[Model], where: tuple[str, ...]) -> tuple[str, list[Converter]]:
    connection, fields = connections[DEFAULT_DB_ALIAS], _fields(model)
    converters: list[Converter] = [
        (index, convert, column)
        for index, column in enumerate(field.get_col(model._meta.db_table) for field in fields.values())
        for convert in connection.ops.get_db_converters(column) + column.get_db_converters(connection)
    ]
    columns = ", ".join(_column(model, name) for name in fields)
    return f"SELECT {columns} FROM {_table(model)} WHERE {_equals(model, where, ' AND ')}", converters


@cache
def _fields(model: type[Model]) -> dict[str, Field[Any, Any]]:
    return {field.attname: field for field in model._meta.concrete_fields}


def _prepared(model: type[Model], values: Values) -> list[Any]:
    connection, fields = connections[DEFAULT_DB_ALIAS], _fields(model)
    return [fields[name].get_db_prep_save(value, connection) for name, value in values.items()]


def _equals(model: type[Model], names: Iterable[str], separator: str) -> str:
    return separator.join([f"{_column(model, name)} = %s" for name in names])


def _column(model: type[Model], name: str) -> str:
    return f'"{_fields(model)[name].column}"'


def _table(model: type[Model]) -> str:
    return f'"{model._meta.db_table}"'
