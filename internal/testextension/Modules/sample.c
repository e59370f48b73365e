/* An extension module for tests. Its functions have the shapes that CPython's own have: early returns, a switch, loops,
 * goto, helpers that get inlined, and conditions that span lines. A test finds a line by the comment at its end.
 */
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <string.h>

static inline int
is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static long
never_called(long n)
{
    return n * 31 + 7; /* never */
}

/* classify(n) names the kind of a number. */
static PyObject *
classify(PyObject *module, PyObject *arg)
{
    long n = PyLong_AsLong(arg);
    if (n == -1 && PyErr_Occurred()) {
        return NULL; /* no number */
    }
    if (n < 0) {
        return PyUnicode_FromString("negative"); /* negative */
    }
    if (n == 48611) { /* test for rare */
        return PyLong_FromLong(never_called(n)); /* rare */
    }
    switch (n % 4) {
    case 0:
        return PyUnicode_FromString("round"); /* round */
    case 1:
        n += 2;
        break;
    case 2:
        n *= 3;
        /* fall through */
    default:
        n -= 1;
    }
    return PyLong_FromLong(n);
}

static int
parse_digits(const char *text, Py_ssize_t size, long *result)
{
    long total = 0;
    for (Py_ssize_t i = 0; i < size; i++) {
        if (text[i] == '_') {
            continue;
        }
        if (!is_digit(text[i])) {
            return -1;
        }
        if (total > 100000 ||
            (total == 100000 && text[i] != '0')) {
            total = 100000;
            break;
        }
        total = total * 10 + (text[i] - '0');
    }
    *result = total;
    return 0;
}

/* parse(text, errors) reads a number. */
static PyObject *
parse(PyObject *module, PyObject *args)
{
    const char *text, *errors;
    Py_ssize_t size;
    long result;
    int is_negative = 0;
    if (!PyArg_ParseTuple(args, "s#s", &text, &size, &errors)) {
        return NULL;
    }
    while (size > 0 && *text == ' ') {
        text++;
        size--;
    }
    if (size > 0 && *text == '-') {
        is_negative = 1;
        text++;
        size--;
    }
    if (size == 0) {
        goto invalid;
    }
    if (parse_digits(text, size, &result) < 0) {
        goto invalid;
    }
    return PyLong_FromLong(is_negative ? -result : result);

invalid:
    if (strcmp(errors, "surrogatepass") == 0) { /* test for a word */
        return PyLong_FromLong(0);
    }
    PyErr_Format(PyExc_ValueError,
                 "%zd characters are no number",
                 size);
    return NULL;
}

/* spread(numbers) returns the greatest of a list less the least. */
static PyObject *
spread(PyObject *module, PyObject *list)
{
    long least = LONG_MAX, greatest = LONG_MIN;
    if (!PyList_Check(list)) {
        PyErr_SetString(PyExc_TypeError, "a list is required");
        return NULL;
    }
    Py_ssize_t i = PyList_Size(list);
    if (i == 0) {
        return PyLong_FromLong(0);
    }
    do {
        long item = PyLong_AsLong(PyList_GetItem(list, --i));
        if (item == -1 && PyErr_Occurred()) {
            return NULL;
        }
        if (item < least) {
            least = item;
        }
        if (item > greatest) {
            greatest = item;
        }
    } while (i > 0);
    return PyLong_FromUnsignedLong((unsigned long)greatest - least);
}

static long
descend(long depth)
{
    volatile char frame[256] = {0};
    return depth == 0 ? 0 : descend(depth - 1) + frame[0];
}

/* recurse(depth) uses the stack, and overflows it if the depth is negative. */
static PyObject *
recurse(PyObject *module, PyObject *depth)
{
    return PyLong_FromLong(descend(PyLong_AsLong(depth)));
}

/* stop() runs a breakpoint of its own. */
static PyObject *
stop(PyObject *module, PyObject *unused)
{
    __asm__ volatile("int3");
    return PyLong_FromLong(0);
}

static PyMethodDef functions[] = {
    {"classify", classify, METH_O},
    {"parse", parse, METH_VARARGS},
    {"spread", spread, METH_O},
    {"recurse", recurse, METH_O},
    {"stop", stop, METH_NOARGS},
    {NULL},
};

static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "winsound", .m_methods = functions};

PyMODINIT_FUNC
PyInit_winsound(void)
{
    return PyModuleDef_Init(&definition); /* import */
}
