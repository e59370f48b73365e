"""Describes a callable for `leandiff new`. It is a service: see protocol.SERVICES. internal/blank reads the fields."""

from __future__ import annotations

import inspect
import sys
import types
import typing
from inspect import Parameter

import guard
from entries import held_by
from observe import SCALARS, class_name
from places import code_of, lines_from, source_path, unwrapped
from resolve import Resolver, Unresolved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Fields = dict[str, Any]

# What a class holds for a method that takes no instance.
UNBOUND = (type, staticmethod, classmethod, types.ClassMethodDescriptorType, types.BuiltinFunctionType)


def describe(name: str) -> Fields:
    """Return the parameters, the class and the source of a dotted name, or else a fault."""
    path, _, attribute = name.rpartition(".")
    resolver = Resolver(as_twin=False)
    try:
        found = resolver.evaluate(name)
        owner = resolver.evaluate(path) if path else None
    except (Unresolved, SyntaxError) as error:
        return {"fault": str(error)}
    finally:
        guard.refusals.clear()  # The import did without what it was refused.

    held = inspect.getattr_static(owner, attribute, None) if isinstance(owner, type) else None
    is_property = not callable(found) and hasattr(held, "__get__")
    if not callable(found) and not is_property:
        return {"fault": f"it is a {class_name(type(found))}, which cannot be called"}
    takes_self = hasattr(held, "__get__") and not isinstance(held, UNBOUND)
    # The getter of a property is fget, and that of a cached_property is func.
    function = getattr(found, "fget", None) or getattr(found, "func", found) if is_property else found
    fields = signature_fields(function)
    if is_property:
        fields.update(has_signature=True, parameters=[{"name": "self", "kind": Parameter.POSITIONAL_ONLY.name}])
    fields.update(takes_self=takes_self, doc=inspect.getdoc(found) or "", functions=functions_of(function))
    if takes_self and isinstance(owner, type):
        fields["class"] = describe_class(owner, path)
    elif makes_iterator(found):
        fields["returns"] = ("<steps>",)
    elif isinstance(found, type) and not issubclass(found, BaseException):
        fields["class"] = describe_class(found, name)
        fields["returns"] = type_of(found)
    return fields


def makes_iterator(found: Any) -> bool:
    """Tell whether a callable is a generator function, or a class of iterators other than streams."""
    if isinstance(found, type):
        return hasattr(found, "__next__") and not hasattr(found, "readable")
    return inspect.isgeneratorfunction(found)


def signature_of(found: Any) -> inspect.Signature | None:
    """Return a callable's signature, with its annotations evaluated if they can be."""
    attempts: list[Fields] = [{"eval_str": True}, {}]
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        attempts.append({"annotation_format": Format.FORWARDREF})
    for options in attempts:
        try:
            return inspect.signature(found, **options)
        except Exception:  # An annotation may be any expression.
            continue
    return clinic_signature(found)


def clinic_signature(found: Any) -> inspect.Signature | None:
    """Read a signature that inspect refuses, since a default in C is no Python value. Ellipsis stands for that."""
    text = getattr(found, "__text_signature__", None) or ""
    header = text.replace("($", "(", 1).replace("<unrepresentable>", "...")
    scope = dict(sys.modules)
    try:
        exec(f"def f{header}: pass", scope)
    except Exception:
        return None
    signature = inspect.signature(scope["f"])  # type: ignore[arg-type]
    is_bound = text.startswith("($") and getattr(found, "__self__", None) is not None
    return signature.replace(parameters=list(signature.parameters.values())[is_bound:])


def signature_fields(found: Any) -> Fields:
    """Return the fields that come from a callable's signature."""
    signature = signature_of(found)
    if signature is None:
        return {"has_signature": False, "parameters": []}
    return {
        "has_signature": True,
        "parameters": list(map(describe_parameter, signature.parameters.values())),
        "returns": type_of(signature.return_annotation),
    }


def describe_parameter(parameter: Parameter) -> Fields:
    """Return a parameter's fields. It has a default only if that is plain data."""
    fields: Fields = {"name": parameter.name, "kind": parameter.kind.name, "type": type_of(parameter.annotation)}
    fields["optional"] = parameter.default is not Parameter.empty
    if is_literal(parameter.default):
        fields["default"] = parameter.default
    return fields


def is_literal(value: Any) -> bool:
    """Tell whether a value is a scalar, or a tuple or a list of such values."""
    return all(map(is_literal, value)) if type(value) in (tuple, list) else type(value) in SCALARS


def type_of(annotation: Any) -> tuple[Any, ...]:
    """Return a class's name and its arguments. For list[int] that is ("list", ("int",)). It is empty if unknown."""
    if annotation is None:
        return ("NoneType",)
    if annotation is ...:
        return ("...",)
    origin = typing.get_origin(annotation) or annotation
    arguments = tuple(map(type_of, typing.get_args(annotation)))
    if origin is typing.Union or origin is types.UnionType:
        return ("|", *arguments)
    if isinstance(origin, type) and origin is not Parameter.empty:
        return (class_name(origin), *arguments)
    return ()


def describe_class(cls: type, name: str) -> Fields:
    """Return a class's name as the user spells it, its constructor, and which of that one's parameters it keeps."""
    fields = signature_fields(cls)
    attributes = {*dir(cls), *getattr(cls, "__dataclass_fields__", ())}
    for base in cls.__mro__:
        for constructor in constructors_of(base):
            # These are the attributes and globals that its code mentions.
            attributes.update(constructor.__code__.co_names)
    for parameter in fields["parameters"]:
        parameter["kept"] = parameter["name"] in attributes and not callable(getattr(cls, parameter["name"], None))
    return {**fields, "name": name, "type": class_name(cls)}


def constructors_of(cls: type) -> list[Any]:
    """Return those of a class's own constructors that are Python."""
    return [unwrapped(vars(cls)[name]) for name in ("__new__", "__init__") if code_of(vars(cls).get(name))]


def functions_of(found: Any) -> list[Fields]:
    """Return the place and the text of the Python functions at which a callable begins."""
    if isinstance(found, type):
        functions = next(filter(None, map(constructors_of, found.__mro__)), [])
    elif code_of(found):
        # Fraction.__add__ is a closure that every operator shares, and what it holds is the addition itself.
        functions = [*held_by(unwrapped(found)), found]
    else:
        functions = []
    return [
        {
            "file": source_path(code.co_filename),
            "name": code.co_qualname,
            "line": code.co_firstlineno,
            "text": "".join(inspect.getblock(lines_from(code))),
        }
        for code in map(code_of, functions)
        if code and source_path(code.co_filename)
    ]
