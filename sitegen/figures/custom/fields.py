"""Every field that a valid spec names: checked where it is used, and given its safe name."""

import json
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from sitegen.figures.custom.names import restored, safe, unescaped
from sitegen.figures.custom.sources import OURS
from sitegen.figures.custom.transforms import KEYED, kind_of, made_by, places_of_fields
from sitegen.figures.custom.tree import Spec, inner_views, mistake, objects, params_of
from sitegen.problems import Problem, SitegenError, closest
from sitegen.settings.typed import OptionPath

_STRING = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_DATUM = re.compile(
    rf"{_STRING}|(?<![\w.])datum\s*(?:\.\s*(?P<dotted>[\w$]+)"
    rf"|\[\s*(?:(?P<quoted>{_STRING})|(?P<param>[\w$]+))\s*\]|(?P<worked>\[))"
)
_EXPRESSIONS = ("calculate", "filter", "test", "expr", "not", "and", "or")
_OF_NO_FIELD = ("count", "row_number", "rank", "dense_rank", "percent_rank", "cume_dist", "ntile")
# In these, `datum` is a tick or a label, and not a row.
_GUIDES = {"axis", "legend", "header"}


class Table(Protocol):
    @property
    def columns(self) -> Collection[str]: ...

    def has(self, name: str) -> bool: ...


@dataclass(frozen=True)
class Use:
    table: str
    name: str
    # The key in the rows, which is the safe name unless a control chooses the field.
    key: str
    path: OptionPath
    # The encoding that shows it as it stands, if this is one.
    encoding: Spec | None = None

    @property
    def channel(self) -> str | int | None:
        return self.path[-2] if self.encoding else None


@dataclass(frozen=True)
class _Scope:
    """The fields at one point of a spec."""

    # None once a transform has replaced its rows.
    table: str | None = None
    made: frozenset[str] = frozenset()
    # True where the names cannot be known, as after a pivot.
    is_open: bool = False
    replaced_by: str = ""
    # The lists that `repeat` runs through, and where each is.
    repeats: Mapping[str, tuple[list[str], OptionPath]] = field(default_factory=dict)


def find_fields(spec: Spec, tables: Mapping[str, Table]) -> list[Use]:
    finder = _Finder(tables, {param["name"]: param for param in params_of(spec)})
    finder.view(spec, (), _Scope())
    if finder.problems:
        raise SitegenError(*finder.problems.values())
    return finder.uses


@dataclass
class _Finder:
    tables: Mapping[str, Table]
    params: Mapping[str, Spec]
    uses: list[Use] = field(default_factory=list)
    problems: dict[str, Problem] = field(default_factory=dict)

    def view(self, view: Spec, path: OptionPath, scope: _Scope) -> list[_Scope]:
        """Returns the scope of each mark inside."""
        if "data" in view:
            scope = replace(self._source(view["data"]), repeats=scope.repeats)
        steps = []
        for index, step in enumerate(view.get("transform", ())):
            scope = self._transform(step, (*path, "transform", index), scope)
            steps += [step, *_keys_restored(step)]
        if steps:
            view["transform"] = steps
        scope = replace(scope, repeats={**scope.repeats, **dict(_repeats(view, path))})
        inside = [s for inner, at in inner_views(view, path) for s in self.view(inner, at, scope)]
        # A layer's encoding and a selection are about the marks inside.
        scopes = inside or [scope]
        self._definitions(view.get("facet"), (*path, "facet"), [scope, *inside])
        for key in ("encoding", "mark"):
            self._definitions(view.get(key), (*path, key), scopes)
        for index, param in enumerate(view.get("params", ())):
            self._selection(param, (*path, "params", index), scopes)
        return scopes

    def _source(self, data: Spec | None) -> _Scope:
        if data and data.get("name") in self.tables:
            return _Scope(data["name"])
        if data and "sequence" in data:
            sequence = data["sequence"]
            sequence["as"] = safe(sequence.get("as", "data"))
            return _Scope(made=frozenset([sequence["as"]]))
        return _Scope(is_open=True)

    def _transform(self, step: Spec, path: OptionPath, scope: _Scope) -> _Scope:
        kind = kind_of(step)
        self._definitions(step, path, [scope], skip={"from"})
        for holder, key, at in places_of_fields(step, kind):
            holder[key] = self._field(holder[key], (*path, *at), [scope])
        if kind == "lookup":
            other = step["from"]
            scopes = [self._source(other.get("data"))]
            other["key"] = self._field(other["key"], (*path, "from", "key"), scopes)
            for index, name in enumerate(other.get("fields", ())):
                other["fields"][index] = self._field(name, (*path, "from", "fields", index), scopes)
        made = frozenset(made_by(step, kind))
        if kind not in KEYED:
            return replace(scope, made=scope.made | made)
        kept = made.union(step.get("groupby", ()))
        return _Scope(None, kept, kind == "pivot", kind, scope.repeats)

    def _definitions(
        self, node: object, path: OptionPath, scopes: list[_Scope], skip: Collection[str] = ()
    ) -> None:
        for found, at in objects(node, path):
            below = at[len(path) :]
            if _GUIDES.union(skip).intersection(below):
                continue
            is_channel = "encoding" in path[-1:] and "sort" not in below
            for key in ("field", "argmin", "argmax"):
                name, encoding = found.get(key), found if is_channel and key == "field" else None
                if isinstance(name, str) and "param" in found and at[-1] in ("domain", "extent"):
                    found[key] = safe(unescaped(name))
                elif name == "" and (op := found.get("op")) and op not in _OF_NO_FIELD:
                    raise mistake(f'"{op}" needs a field.', (*at, key))
                elif isinstance(name, str):
                    found[key] = self._field(name, (*at, key), scopes, encoding)
                elif isinstance(name, dict):
                    names, where = scopes[0].repeats.get(name.get("repeat", ""), ([], at))
                    names[:] = (
                        self._field(each, (*where, index), scopes, encoding)
                        for index, each in enumerate(names)
                    )
            for key in _EXPRESSIONS:
                if isinstance(value := found.get(key), str):
                    found[key] = self._expression(value, (*at, key), scopes)
                elif isinstance(value, list):
                    value[:] = (
                        self._expression(v, (*at, key, i), scopes) if isinstance(v, str) else v
                        for i, v in enumerate(value)
                    )

    def _selection(self, param: Spec, path: OptionPath, scopes: list[_Scope]) -> None:
        select = param.get("select")
        names = select.get("fields", []) if isinstance(select, dict) else []
        at = (*path, "select", "fields")
        renamed = {unescaped(n): self._field(n, (*at, i), scopes) for i, n in enumerate(names)}
        names[:] = renamed.values()
        if not select:
            return
        start = param.get("value")
        for keyed in (*(start if isinstance(start, list) else [start]), param.get("bind")):
            if isinstance(keyed, dict):
                keyed.update({safe(unescaped(key)): keyed.pop(key) for key in list(keyed)})

    def _expression(self, source: str, path: OptionPath, scopes: list[_Scope]) -> str:
        def rename(found: re.Match[str]) -> str:
            if found["param"] or found["worked"]:
                for name in self._choices(found["param"], path):
                    self._field(name, path, scopes, rename=str)
            elif name := found["dotted"] or (found["quoted"] and _literal(found["quoted"])):
                if "transform" not in path and self._is_encoded(name, scopes):
                    return f"datum[{json.dumps(safe(name), ensure_ascii=False)}]"
                return f"datum[{json.dumps(self._field(name, path, scopes), ensure_ascii=False)}]"
            return found[0]

        return _DATUM.sub(rename, source)

    def _choices(self, name: str | None, path: OptionPath) -> list[str]:
        param = self.params.get(name or "", {})
        bind = param.get("bind")
        options = [param.get("value"), *(bind.get("options", ()) if isinstance(bind, dict) else ())]
        if not (names := [option for option in options if isinstance(option, str)]):
            raise mistake(
                "only columns that a spec names are given to it. In datum[…], put a name in "
                'quotes, or a param whose "options" are names.',
                path,
            )
        return names

    def _is_encoded(self, name: str, scopes: list[_Scope]) -> bool:
        """Whether Vega-Lite may add it to a row as it encodes it, as with "mean_mass"."""
        if any(self._has(scope, name) for scope in scopes):
            return False
        stem = re.sub("_(start|end|mid)$", "", name)
        endings = [stem, *(stem[sign.end() :] for sign in re.finditer("_", stem))]
        return name == "__count" or any(self._has(s, e) for s in scopes for e in endings if e)

    def _has(self, scope: _Scope, name: str) -> bool:
        return safe(name) in scope.made or bool(scope.table and self.tables[scope.table].has(name))

    def _field(
        self,
        typed: str,
        path: OptionPath,
        scopes: list[_Scope],
        encoding: Spec | None = None,
        rename: Callable[[str], str] = safe,
    ) -> str:
        name = unescaped(restored(typed))
        holders = [scope for scope in scopes if self._has(scope, name)]
        for scope in holders:
            if scope.table and safe(name) not in scope.made:
                self.uses.append(Use(scope.table, name, rename(name), path, encoding))
        # A count or a rank is of no field, and altair writes that as "".
        if holders or typed in ("", "*"):
            return rename(name)
        # A path into what a transform made, as "coef[0]" is, or into a typed row.
        root, *rest = re.split(r"(?<!\\)(?=[.\[])", typed)
        for scope in (scope for scope in scopes if rest and self._has(scope, root)):
            if scope.table == OURS and root not in scope.made:
                continue
            self._field(root, path, [scope])
            # As in "argmax_mass.name", where the step is to a column of a whole row.
            if scope.table and self.tables[scope.table].has(last := rest[-1].strip(".[]'\"")):
                self.uses.append(Use(scope.table, last, last, path))
            return typed
        if not any(scope.is_open for scope in scopes):
            self.problems.setdefault(name, Problem(self._unknown(name, scopes[0]), option=path))
        return typed

    def _unknown(self, name: str, scope: _Scope) -> str:
        known = [*(self.tables[scope.table].columns if scope.table else ())]
        known += sorted(map(restored, scope.made))
        where = f' left after "{scope.replaced_by}"' if scope.replaced_by else ""
        advice = closest(name, known)
        if name in ("fitted", "residual") and not where:
            advice = ' It comes with "fit", in place of "data".'
        return f'there is no field "{name}"{where}.{advice}'


def _repeats(view: Spec, path: OptionPath) -> Iterator[tuple[str, tuple[list[str], OptionPath]]]:
    repeat: Any = view.get("repeat", {})
    if isinstance(repeat, list):
        yield "repeat", (repeat, (*path, "repeat"))
    else:
        yield from ((key, (names, (*path, "repeat", key))) for key, names in repeat.items())


def _keys_restored(step: Spec) -> Iterator[Spec]:
    """A fold turns names into cells, which should read as the headers do."""
    if odd := {name: restored(name) for name in step.get("fold", ()) if name != restored(name)}:
        key = step.get("as", ["key"])[0]
        cell = f"datum[{json.dumps(key)}]"
        tests = "".join(f"{cell} == {json.dumps(a)} ? {json.dumps(b)} : " for a, b in odd.items())
        yield {"calculate": tests + cell, "as": key}


def _literal(quoted: str) -> str:
    def sign(escape: re.Match[str]) -> str:
        return chr(int(escape[1], 16)) if escape[1] else {"n": "\n"}.get(escape[2], escape[2])

    return re.sub(r"\\(?:[ux]((?<=u)[0-9a-fA-F]{4}|(?<=x)[0-9a-fA-F]{2})|(.))", sign, quoted[1:-1])
