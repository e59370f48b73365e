"""Each function takes an int. Calls with 0, 1 and 2 reach all of its lines but those that are marked."""

import contextlib
import functools
import threading


def one_line(n): return n


def docstring_alone(n):
    """It does nothing."""


def branches(n):
    """A docstring is no line, and neither is a declaration, a comment or an else."""
    global unused
    total: int
    # A comment.
    if n == 0:
        pass
    elif (n == 1
          or n == 99):
        total = (
            n
            + 1
        )
    else:
        return None
    if n > 50:
        return total  # unreached
    if False:
        return "dead"
    return n
    return "dead"


def loops(n):
    while True:
        for i in range(n):
            if i == 1:
                break
            continue
        else:
            n += 1
            continue
        break
    while n:
        n -= 1
    else:
        return [
            i
            for i in range(3)
            if i
        ]


def handlers(n):
    try:
        result = 1 // n
        [0, 0][n]
    except ZeroDivisionError as error:
        result = error
    except (IndexError,
            KeyError):
        return -1
    else:
        result += 1
    finally:
        n = 0
    try:
        return n
    finally:
        del n


def groups(n):
    try:
        if n:
            raise ExceptionGroup("", [KeyError()])
    except* KeyError:
        n = -1
    return n


def contexts(n):
    with contextlib.nullcontext():
        n += 0
    with (
        contextlib.suppress(ZeroDivisionError),
        contextlib.nullcontext() as nothing,
    ):
        return 1 // n
    return nothing


def matches(n):
    match n:
        case 0:
            return "zero"
        case 1 | 7:
            return "one"
        case 50:
            return "fifty"  # unreached
        case _:
            return "many"


def generator(n):
    yield n
    yield from range(
        n)
    if n > 50:
        yield -1  # unreached


def generator_in_one_line(n): yield n


def expressions(n):
    key = lambda item: (
        -item
    )
    return sorted((
        i
        for i in range(n)
    ), key=key)


def returns_a_map(n):
    def double(item):
        return 2 * item
    return map(double, range(n))


def coroutines(n):
    async def count():
        for i in range(n):
            yield i

    async def nothing():
        pass

    async def total():
        await nothing()
        async with contextlib.nullcontext():
            items = [i async for i in count()]
        async for i in count():
            items.append(i)
        return items

    try:
        total().send(None)
    except StopIteration as stop:
        return stop.value


@functools.lru_cache(
    maxsize=None)
def decorated(n):
    @functools.wraps(
        one_line)
    def inner(m: int = 0) -> int:
        nonlocal n
        n += m
        return n

    def never():
        return n  # unreached

    class Local:
        size: int = 1

        def get(self):
            return inner(self.size)

    return Local().get()


def generic(n):
    def same[T](item: T) -> T:
        return item
    return same(n)


def in_a_thread(n):
    def work():
        results.append(n)
    results = []
    thread = threading.Thread(target=work)
    thread.start()
    thread.join()
    return results


def imports(n):
    import colorsys
    assert n >= 0, (
        "negative")  # unreached
    return colorsys.ONE_THIRD
