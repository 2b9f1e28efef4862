"""Describing the release's public Python names, and finding what today's code lacks of them."""

import ast
import dataclasses
import inspect
import pkgutil
from enum import Enum
from importlib import import_module
from inspect import Parameter

from django.core.exceptions import FieldDoesNotExist
from django.db.models import Model

PUBLIC = [
    "games.engine",
    "games.bots",
    "games.ratings.formula",
    "games.lobby.pairing",
    "games.models",
    "accounts.models",
    "fifththirds_site",
]
OURS = ("accounts", "games", "fifththirds_site")


def describe():
    """By `module:name`, or `module:Class.member`."""
    described = {}
    for module in _public_modules():
        described[f"{module.__name__}:"] = {}
        for name in _defined_in(module):
            thing = getattr(module, name)
            described[f"{module.__name__}:{name}"] = _shape(thing)
            if inspect.isclass(thing) and thing.__module__ == module.__name__:
                for member in _members(thing):
                    shape = _shape(getattr(thing, member, None), is_member=True)
                    described[f"{module.__name__}:{name}.{member}"] = shape
    return described


def _public_modules():
    for name in PUBLIC:
        yield (package := import_module(name))
        for found in pkgutil.walk_packages(getattr(package, "__path__", []), f"{name}."):
            yield import_module(found.name)


def _defined_in(module):
    names = set(getattr(module, "__all__", ()))
    for statement in ast.parse(inspect.getsource(module)).body:
        if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.add(statement.name)
        elif isinstance(statement, ast.Assign | ast.AnnAssign):
            for node in ast.walk(statement):
                if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                    names.add(node.id)
    return sorted(name for name in names if not name.startswith("_") and hasattr(module, name))


def _members(cls):
    names = {name for it in cls.__mro__ if it.__module__.startswith(OURS) for name in vars(it)}
    names = {name for name in names if hasattr(cls, name)} | _dataclass_fields(cls)
    if issubclass(cls, Enum):
        names |= set(cls.__members__)
    return sorted(name for name in names if not name.startswith("_"))


def _dataclass_fields(cls):
    return {it.name for it in dataclasses.fields(cls)} if dataclasses.is_dataclass(cls) else set()


def _shape(thing, is_member=False):
    if isinstance(thing, Enum):
        return {"value": thing.value}
    if inspect.isclass(thing) and issubclass(thing, Model):
        return {"fields": sorted(it.name for it in thing._meta.get_fields())}
    if inspect.isclass(thing) and (is_member or issubclass(thing, Enum)):
        members = getattr(thing, "__members__", {})
        return {"members": {name: it.value for name, it in members.items()}} if members else {}
    if not callable(thing) or not getattr(thing, "__module__", "").startswith(OURS):
        return {}
    try:
        parameters = inspect.signature(thing).parameters.values()
    except ValueError:  # an exception that takes whatever its built-in base does
        return {}
    bare = [
        it.replace(annotation=it.empty, default=it.empty if it.default is it.empty else None)
        for it in parameters
    ]
    return {"call": str(inspect.Signature(bare))}


def find(name):
    """A dataclass's field without a default is no attribute of the class, and gives None."""
    module, _, path = name.partition(":")
    thing = import_module(module)
    for part in filter(None, path.split(".")):
        thing = (
            getattr(thing, part, None) if part in _dataclass_fields(thing) else getattr(thing, part)
        )
    return thing


def breaks(name, shape):
    """How today's thing of that name would fail a program written for the released one."""
    try:
        thing = find(name)
        for field in shape.get("fields", ()):
            thing._meta.get_field(field)
        for member, value in shape.get("members", {}).items():
            if getattr(thing, member).value != value:
                yield f"{name}.{member} is no longer {value!r}"
        if "value" in shape and thing.value != shape["value"]:
            yield f"{name} is no longer {shape['value']!r}"
    except (ImportError, AttributeError, FieldDoesNotExist) as error:
        yield f"{name}: {error}"
        return
    if "call" in shape and not takes_every_call(thing, shape["call"]):
        yield f"{name} no longer takes every call of {shape['call']}"


def takes_every_call(function, released):
    """Tries the longest and shortest calls, by position and by keyword. Each value is its name."""
    written = ast.parse(f"def released{released}: pass").body[0].args
    only_placed = [it.arg for it in written.posonlyargs]
    placed = only_placed + [it.arg for it in written.args]
    keywords = [it.arg for it in written.kwonlyargs]
    needed = placed[: len(placed) - len(written.defaults)]
    needed += [it for it, default in zip(keywords, written.kw_defaults, strict=True) if not default]
    calls = [
        (placed + ["*"] * bool(written.vararg), keywords + ["**"] * bool(written.kwarg)),
        (only_placed, placed[len(only_placed) :] + keywords),
        ([it for it in needed if it in placed], [it for it in needed if it in keywords]),
    ]
    for by_place, by_keyword in calls:
        try:
            signature = inspect.signature(function)
            bound = signature.bind(*by_place, **{it: it for it in by_keyword})
        except TypeError:
            return False
        for name, given in bound.arguments.items():
            gathers = signature.parameters[name].kind in (
                Parameter.VAR_POSITIONAL,
                Parameter.VAR_KEYWORD,
            )
            if not gathers and given != name and given not in only_placed:
                return False
    return True
