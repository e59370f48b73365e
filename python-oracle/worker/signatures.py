"""Says which parameters a named callable has, and what a `call` passes to it. internal/parameter compares the two.

Every worker does this as it starts, so it reads code objects and syntax trees itself: inspect and ast are slow imports.
"""

from __future__ import annotations

import _ast

from build import namespace
from entries import look_up
from places import code_of, unwrapped
from resolve import collect

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    Fields = dict[str, Any]

# The flags of code that has *args, and of code that has **kwargs.
CO_VARARGS = 0x4
CO_VARKEYWORDS = 0x8
# The syntax that each function of the module operator is defined to be the same as.
OPERATORS = {
    "add": "Add", "concat": "Add", "sub": "Sub", "mul": "Mult", "matmul": "MatMult", "truediv": "Div",
    "floordiv": "FloorDiv", "mod": "Mod", "pow": "Pow", "lshift": "LShift", "rshift": "RShift", "and_": "BitAnd",
    "or_": "BitOr", "xor": "BitXor", "neg": "USub", "pos": "UAdd", "invert": "Invert", "inv": "Invert", "not_": "Not",
    "eq": "Eq", "ne": "NotEq", "lt": "Lt", "le": "LtE", "gt": "Gt", "ge": "GtE", "is_": "Is", "is_not": "IsNot",
    "contains": "In", "getitem": "Subscript"}
# The built-ins that hand their arguments to a special method which has an optional parameter.
SPECIAL_METHODS = {"pow": "__pow__", "round": "__round__"}


class Named:
    """A named callable, as entries.look_up finds it."""

    def __init__(self, found: Any, owner: Any, attribute: str) -> None:
        self.found = found
        self.attribute = attribute
        self.is_member = isinstance(owner, type)
        # Whether a call on an instance passes that instance first. A class method and a static one do not.
        self.takes_self = self.is_member and not is_bound(found) and not any(
            isinstance(vars(base).get(attribute), staticmethod) for base in owner.__mro__)


def describe_all(named: dict[str, tuple[Any, Any, str]], sources: list[str]) -> dict[str, Fields]:
    """Describe each name that stands for a callable, with the way in which each of some expressions uses it."""
    expressions = {source: Expression(source) for source in sources} if named else {}
    described = {}
    for name, (found, owner, attribute) in named.items():
        if callable(found):
            target = Named(found, owner, attribute)
            calls = {source: expression.use_of(target) for source, expression in expressions.items()}
            described[name] = {**parameters_of(found), "takes_self": target.takes_self, "calls": calls}
    return described


def is_bound(found: Any) -> bool:
    """Tell whether a callable already has its first argument: a module, a class or an instance."""
    return not isinstance(found, type) and getattr(found, "__self__", None) is not None


def describe_called(source: str, evaluated: list[str], as_twin: bool) -> Fields:
    """Describe a dotted name, which may stand for nothing, or one of the expressions that greeting has evaluated."""
    found, owner, attribute = look_up(source, as_twin)
    if found is None and source in evaluated:
        found = eval(source.strip(), namespace)
    if not callable(found):
        return {}
    return {**parameters_of(found), "takes_self": Named(found, owner, attribute).takes_self}


def parameters_of(found: Any) -> Fields:
    """Return the parameters that a caller can give. There are none if the signature is not known."""
    function, skipped = signature_of(found)
    if not function:
        return {}
    code = function.__code__
    names = iter(code.co_varnames)
    positional = [next(names) for _ in range(code.co_argcount)]
    return {
        "positional": positional[skipped:],
        "positional_only": max(code.co_posonlyargcount - skipped, 0),
        "keyword_only": [next(names) for _ in range(code.co_kwonlyargcount)],
        "more_positional": next(names) if code.co_flags & CO_VARARGS else "",
        "more_keywords": next(names) if code.co_flags & CO_VARKEYWORDS else "",
        "defaults": len(function.__defaults__ or ()),
        "keyword_defaults": list(function.__kwdefaults__ or ()),
        "has_groups": hasattr(function, "has_groups"),
    }


def signature_of(found: Any) -> tuple[Any, int]:
    """Return a Python function with a callable's parameters, or None, and how many of the first are filled in."""
    if isinstance(found, type):
        if code_of(type(found).__call__):
            return None, 0  # Its metaclass decides what a call means, as that of an enum does.
        for base in found.__mro__:
            for constructor in (vars(base).get("__new__"), vars(base).get("__init__")):
                if code_of(constructor):
                    return unwrapped(constructor), 1
    text = getattr(found, "__text_signature__", None)
    if not isinstance(text, str):
        return unwrapped(found) if code_of(found) else None, int(is_bound(found))
    # Argument Clinic puts $ before a parameter that is not passed to a bound callable, as in ($module, x, /).
    header = text.replace("($", "(", 1).replace("<unrepresentable>", "None")
    skipped = int(text.startswith("($") and is_bound(found))
    function = function_with(header)
    if function is None and "[, " in header:
        function = function_with(without_groups(header))
        if function:
            function.has_groups = True
    return function, skipped


def without_groups(header: str) -> str:
    """Return a signature with defaults for its nested brackets: (sub, start=0, end=0) for (sub[, start[, end]])."""
    first, *optional = header.replace("]", "").split("[")
    for group in optional:
        name = group.removeprefix(", ").partition(",")[0].rstrip(")")
        first += group.replace(name, name + "=0", 1)
    return first


def function_with(header: str) -> Any:
    """Return a function that has a signature, or None if that is no Python. Its defaults are not evaluated."""
    try:
        module: Any = compile(f"def f{header}: pass", "<signature>", "exec", _ast.PyCF_ONLY_AST)
        definition = module.body[0]
        code = next(constant for constant in compile(module, "<signature>", "exec").co_consts
                    if type(constant) is type(walk.__code__) and constant.co_name == "f")
    except SyntaxError:
        return None
    function_type: Any = type(walk)
    function = function_type(code, {}, "f", (None,) * len(definition.args.defaults))
    keywords = zip(definition.args.kwonlyargs, definition.args.kw_defaults, strict=True)
    function.__kwdefaults__ = {keyword.arg: None for keyword, default in keywords if default}
    return function


def walk(node: Any) -> Iterator[Any]:
    """Yield each node of a syntax tree."""
    if isinstance(node, list):
        for child in node:
            yield from walk(child)
    elif isinstance(node, _ast.AST):
        yield node
        yield from walk([getattr(node, field, None) for field in node._fields])


def dotted_name(node: Any) -> str:
    """Return the text of a node such as os.path.split, or "" for any other node."""
    if isinstance(node, _ast.Attribute):
        owner = dotted_name(node.value)
        return owner and f"{owner}.{node.attr}"
    return node.id if isinstance(node, _ast.Name) else ""


class Expression:
    """A callable as the user wrote it, which is most often a lambda."""

    def __init__(self, source: str) -> None:
        tree: Any = compile(source.strip(), "<expression>", "eval", _ast.PyCF_ONLY_AST)
        self.root = tree.body
        self.nodes = list(walk(self.root))
        variables: set[str] = set()
        collect(self.root, [], variables)
        # What each dotted name stands for, by its node. greeting has already imported the modules.
        self.meanings = {}
        for node in self.nodes:
            name = dotted_name(node)
            if name and name.partition(".")[0] not in variables:
                self.meanings[node] = eval(name, namespace)

    def use_of(self, target: Named) -> Fields:
        """Return the calls of a callable in the expression, and whether it has the syntax that the callable names."""
        is_operator = getattr(target.found, "__module__", None) == "_operator"
        syntax = OPERATORS.get(target.attribute) if is_operator else None
        has_syntax = any(type(node).__name__ == syntax for node in self.nodes)
        return {"sites": self.sites_of(target), "has_operator": has_syntax}

    def sites_of(self, target: Named) -> list[Fields]:
        """Return what each call of a callable passes. There are none if the text does not show them all."""
        if self.names(self.root, target):
            return [{"forwards": True, "forwards_keywords": True}]
        calls = [node for node in self.nodes if isinstance(node, _ast.Call)]
        # In datetime.date.min.weekday(), date is only the way to something else.
        parts = [node.value for node in self.nodes if isinstance(node, _ast.Attribute)]
        explained = [call.func for call in calls] + parts
        if any(self.names(node, target) and node not in explained for node in self.nodes):
            return []  # It is handed on, as to map.
        sites = []
        for call in calls:
            is_method = isinstance(call.func, _ast.Attribute) and call.func.attr == target.attribute
            is_special = SPECIAL_METHODS.get(dotted_name(call.func)) == target.attribute
            if self.names(call.func, target) or is_special:
                sites.append(self.site_of(call, 0))
            elif is_method and target.is_member:
                sites.append(self.site_of(call, int(target.takes_self)))
        if target.attribute == "__pow__":
            sites += [{"positional": 2} for node in self.nodes if isinstance(node, _ast.Pow)]
        return sites

    def names(self, node: Any, target: Named) -> bool:
        """Tell whether a node is a dotted name for a callable. A bound method is a new object at each look."""
        meaning = self.meanings.get(node)
        return type(meaning) is type(target.found) and bool(meaning == target.found)

    def site_of(self, call: _ast.Call, implied: int) -> Fields:
        """Return the fields of a parameter.Site, for a call that passes some arguments ahead of those that it shows."""
        site: Fields = {
            "positional": implied,
            "keywords": [keyword.arg for keyword in call.keywords if keyword.arg],
            "any_keyword": any(keyword.arg is None for keyword in call.keywords),
        }
        own = self.root.args if isinstance(self.root, _ast.Lambda) else None
        for argument in call.args:
            if not isinstance(argument, _ast.Starred):
                site["positional"] += 1
            elif own and own.vararg and dotted_name(argument.value) == own.vararg.arg:
                site.update(forwards=True, kept=len(own.posonlyargs + own.args))
            else:
                site["any_positional"] = True
        return site
