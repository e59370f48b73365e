"""Evaluates the callable and its examples, and makes the greeting that tells leandiff how that went."""

from __future__ import annotations

import os
import sys

import lines
import usercode
from build import makers, take_apart
from observe import SCALARS, class_name, describe, lacks, observe
from places import LIBRARY, packages_of
from protocol import SERVICES, Settings
from resolve import Resolver, Unresolved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Function = Callable[..., Any]

# A fault has this in the place of an example's index if it is the callable's.
NO_EXAMPLE = -1


def prepare(settings: Settings) -> tuple[Function | None, dict[str, Any]]:
    """Return the callable and the greeting. If something cannot be evaluated, that is None and a fault."""
    usercode.options["root"] = settings.root
    usercode.folders[:] = settings.folders
    resolver = Resolver(settings.twin)
    greeting: dict[str, Any] = {
        "version": sys.version.split()[0],
        "build": f"{sys.implementation.name} {' '.join(sys.version.split())} on {sys.platform}",
        "examples": [],
        "spellings": [],
        "executable": os.fsencode(sys.executable),
        "library": os.fsencode(LIBRARY),
        "sees_python": hasattr(sys, "monitoring"),
    }
    index = NO_EXAMPLE
    try:
        function: Any = find_callable(settings, resolver)
        greeting["is_attribute"] = not callable(function)
        if greeting["is_attribute"]:
            function = function.__get__
        fault = declare_classes(settings, resolver)
        if fault:
            return None, fault
        for index in range(len(settings.examples)):
            values, spelling = evaluate_example(settings.examples[index], resolver, settings)
            greeting["examples"].append(values)
            greeting["spellings"].append(spelling)
        if settings.hunt and settings.sequence:
            from members import describe_class

            greeting["class"] = describe_class(type(function()))
    except BaseException as error:
        return None, {"fault": reason_for(error), "example": index}
    if lacks:
        from instances import take_lack

        return None, take_lack()
    greeting["modules"] = sorted(resolver.imported)
    greeting["has_twin"] = resolver.found_twin
    return function, greeting


def find_callable(settings: Settings, resolver: Resolver) -> Function:
    """Evaluate the callable and its companions, and note the files whose functions count as its own."""
    if settings.callable in SERVICES:
        return find_service(settings)
    function: Function = resolver.evaluate(settings.callable)
    for companion in settings.companions:
        resolver.evaluate(companion)
    # A property, or another attribute that a class gives its instances, is called by reading it.
    if not callable(function) and not hasattr(type(function), "__get__"):
        raise Unresolved(f"it is a {class_name(type(function))}, which cannot be called")
    lines.packages.update(*map(packages_of, resolver.named))
    return function


def declare_classes(settings: Settings, resolver: Resolver) -> dict[str, Any] | None:
    """Find the classes that the model has types for. Return the fault of the first that Python lacks."""
    found_twin = resolver.found_twin
    for literal in settings.pyclasses:
        from instances import declare

        setting = eval(literal, {})
        try:
            declare(setting, resolver)
        except BaseException as error:
            return {"fault": reason_for(error), "pyclass": setting["text"]}
    # It is the callable that must have a twin.
    resolver.found_twin = found_twin
    return None


def find_service(settings: Settings) -> Function:
    """Return the function of our own that the settings name."""
    module, name, takes_twin = SERVICES[settings.callable]
    service: Function = getattr(__import__(module), name)
    if takes_twin:
        return lambda text: service(text, settings.twin)
    return service


def evaluate_example(example: str, resolver: Resolver, settings: Settings) -> tuple[Any, dict[str, Any]]:
    """Return the values of an example as data, with those of its keywords last, and a parameter.Spelling.

    In a hunt, an object is the expression that makes it.
    """
    # The line breaks let an example end in a comment.
    call = f"(lambda *args, **keywords: (args, keywords))(\n{example}\n)"
    if makers:
        from instances import with_short_names

        call = with_short_names(call)
    args, keywords = resolver.evaluate(call)
    if keywords and not (settings.described and all(map(str.isidentifier, keywords))):
        raise Unresolved(f"{next(iter(keywords))} is a keyword, and here arguments go by position")
    values = (*args, *keywords.values())
    # Ids are addresses, so the first place at which each object stands is sent instead.
    ids = list(map(id, values))
    objects = [0 if type(value) in SCALARS else 1 + ids.index(id(value)) for value in values]
    spelling = {"keywords": list(keywords), "objects": objects}
    if not settings.hunt:
        return observe(values), spelling
    import ast  # Too slow an import for every start.

    tree: Any = ast.parse(call, mode="eval")
    if any(keyword.arg is None for keyword in tree.body.keywords):
        raise Unresolved("it has **, and here each keyword must be written out")
    nodes = [*tree.body.args, *(keyword.value for keyword in tree.body.keywords)]
    return tuple(map(take_apart, nodes)), spelling


def reason_for(error: BaseException) -> str:
    """Say why an expression could not be evaluated."""
    if isinstance(error, Unresolved):
        return str(error)
    if usercode.loaded:
        import mistakes

        if mistakes.steps_of(error):
            return mistakes.explain(error)
    if isinstance(error, SyntaxError):
        return f"SyntaxError: {error.msg}"
    return ": ".join(describe(error))
