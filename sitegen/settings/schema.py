"""The base of every option schema, and its errors in a teacher's words."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from sitegen.problems import Problem, SitegenError, closest


class Options(BaseModel):
    """Unknown keys are errors. YAML values arrive as text, and the schema converts them."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        defer_build=True,
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
    )


type OneOrMore[Item] = Annotated[
    tuple[Item, ...], BeforeValidator(lambda v: v if isinstance(v, list | tuple) else [v])
]
"""A list, which may be typed without brackets when it has one item."""

_EXPECTED = {
    "path": "a file's name",
    "bool": "true or false",
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "string": "text (put it in quotes if it has a colon or starts with a bracket)",
    "list": "a list, such as [a, b]",
    "tuple": "a list, such as [a, b]",
    "dict": "a set of options, such as {name: value}",
    "model": "a set of options, such as {name: value}",
}


def validate[Schema: BaseModel](schema: type[Schema], given: object) -> Schema:
    """Check `given`. Each problem raised says which option it is about, but has no place."""
    try:
        return schema.model_validate(given)
    except ValidationError as error:
        problems = (
            Problem(_explain(schema, detail), option=detail["loc"]) for detail in error.errors()
        )
        raise SitegenError(*problems) from None


def _explain(schema: type[BaseModel], detail: Mapping[str, Any]) -> str:
    path, kind = detail["loc"], detail["type"]
    name = next((step for step in reversed(path) if isinstance(step, str)), None)
    subject = f'"{name}"' if name else "this"
    if kind == "extra_forbidden":
        return f'unknown option "{name}".' + closest(str(name), _keys_at(schema, path[:-1]))
    if kind == "missing":
        lacking = "has too few items" if isinstance(path[-1], int) else "is required"
        return f"{subject} {lacking}."
    if kind == "value_error":
        return str(detail["ctx"]["error"])
    found = f', not "{detail["input"][:60]}"' if isinstance(detail["input"], str) else ""
    if expected := _EXPECTED.get(kind.split("_")[0] if kind.endswith(_SHAPES) else ""):
        return f"{subject} should be {expected}{found}."
    _, should, rule = detail["msg"].partition(" should ")
    return f"{subject}{should}{rule}{found}." if should else f"{subject}: {detail['msg']}."


_SHAPES = ("_type", "_parsing", "_from_float", "_number")


def _keys_at(schema: type[BaseModel], path: tuple[str | int, ...]) -> list[str]:
    """The options of the innermost schema along `path`."""
    fields = {field.alias or name: field for name, field in schema.model_fields.items()}
    for depth, step in enumerate(path):
        if isinstance(step, str) and step in fields:
            for inner in _schemas_in(fields[step].annotation):
                return _keys_at(inner, path[depth + 1 :])
    return list(fields)


def _schemas_in(annotation: object) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _schemas_in(argument)
