/* One-shot breakpoints in the running interpreter, as an extension module. worker/native.py is its one user.
 *
 * plant() puts a breakpoint at each of a file's addresses. The first time one is hit, on_trap puts the original byte
 * back and resumes, so the address costs nothing from then on.
 *
 * Only hits inside call() count, since the worker runs the interpreter's code too, as it decodes arguments and encodes
 * results. A breakpoint that the worker itself has used up is called shared. To plant the shared ones again around
 * every call would cost more than most calls do, so that is done for a sample: see is_sampled. A line that both use
 * may therefore be missed, if few calls run it. No line is ever credited to a call that did not run it.
 *
 * on_trap may run in any thread, with or without the GIL. All else here runs with it.
 */
#include <Python.h>

#include <fcntl.h>
#include <link.h>
#include <signal.h>
#include <stddef.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <ucontext.h>
#include <unistd.h>

#define BREAKPOINT 0xCC
#define MAX_IMAGES 256
/* A file of choices starts with a checksum, which choices.go has checked. */
#define CHECKSUM_SIZE 4
/* A worker's first calls are all sampled, and after them one in a period. */
#define FIRST_SAMPLES 16
#define SAMPLE_PERIOD 256
/* If a sampled call returns an iterator, the taking of this many of its items is sampled too. */
#define SAMPLED_ITEMS 8
/* Room for the kernel's signal frame, which holds every vector register. */
#define SIGNAL_STACK (64 * 1024)

/* What has become of the breakpoint at an address. It is ABSENT if none was planted. */
enum state { ABSENT, UNSEEN, SHARED, CREDITED };

/* This bit of a hit's index says that it was seen only because its call was sampled. Which calls those are depends on
 * what the worker has run, and so on addresses. Such a hit is measured, and must not guide the drawing. */
#define BY_SAMPLE (1u << 31)

/* A hit in a call: the number of the case, and the index of the breakpoint. */
struct hit {
    uint32_t case_number, index;
};

/* An executable or a shared object that has breakpoints. Each array has room for one item for each of them. */
struct image {
    long id;
    uintptr_t base;
    size_t count;
    const uint32_t *addresses;
    /* It is 1 for each address that is to get a breakpoint, and 0 for any other. */
    const uint8_t *choices;
    uint8_t *originals, *states;
    /* The handler appends to these two, from any thread. */
    struct hit *hits;
    uint32_t *shared;
    _Atomic size_t hit_count, shared_count;
};

static struct image images[MAX_IMAGES];
static size_t image_count;
/* The worker's progress marker, whose first number is that of the case under way. */
static volatile const uint32_t *progress;

/* Hits count while a call is under way, in any thread that is not inside aside(). The model of the second is one that
 * allocates nothing, which a signal handler must not. */
static volatile sig_atomic_t call_depth;
static __thread volatile sig_atomic_t is_aside __attribute__((tls_model("initial-exec")));
/* Set while the call under way is a sampled one. */
static int is_sampling;
/* Set by sample_next, and by the handler when the worker's own code has run something new. */
static volatile sig_atomic_t wants_sample;
static unsigned long call_count;
static int items_to_sample;

/* The breakpoints at which the named callables begin. Every call can hit these, sampled or not, since to miss one
 * would be to say that no call enters the callable. A model of a class has one or two for each method. */
#define MAX_ENTRIES 256
static struct entry {
    struct image *image;
    size_t index;
} entries[MAX_ENTRIES];
static size_t entry_count;

/* A breakpoint kills a process that has blocked SIGTRAP or lost our handler, as a vfork child has. These functions of
 * the C library lead there, so each has a breakpoint too, which removes all the others while that is still safe. */
static struct hazard {
    const char *name;
    uint8_t *address, original;
} hazards[] = {
    {"sigaction", (uint8_t *)sigaction}, {"sigprocmask", (uint8_t *)sigprocmask},
    {"pthread_sigmask", (uint8_t *)pthread_sigmask}, {"vfork", (uint8_t *)vfork},
};
/* The hazard that has ended the watching, or NULL. */
static const char *volatile ended_by;

static uint8_t *code_at(const struct image *image, size_t index) {
    return (uint8_t *)(image->base + image->addresses[index]);
}

static void remove_all(const char *reason) {
    ended_by = reason;
    for (size_t i = 0; i < Py_ARRAY_LENGTH(hazards); i++) {
        *hazards[i].address = hazards[i].original;
    }
    for (struct image *image = images; image < images + image_count; image++) {
        for (size_t i = 0; i < image->count; i++) {
            if (image->states[i] != ABSENT) {
                *code_at(image, i) = image->originals[i];
            }
        }
    }
}

/* Returns the index of the breakpoint at an address, or -1. */
static ptrdiff_t find(const struct image *image, const uint8_t *address) {
    size_t low = 0, high = image->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (code_at(image, middle) < address) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    int is_ours = low < image->count && code_at(image, low) == address && image->states[low] != ABSENT;
    return is_ours ? (ptrdiff_t)low : -1;
}

static void note_hit(struct image *image, uint32_t index) {
    uint8_t *state = &image->states[index];
    int counts = call_depth > 0 && !is_aside;
    uint8_t before = counts ? __atomic_exchange_n(state, CREDITED, __ATOMIC_RELAXED) : CREDITED;
    if (before != CREDITED) {
        int is_by_sample = before == SHARED && call_count > FIRST_SAMPLES;
        image->hits[image->hit_count++] = (struct hit){progress[0], is_by_sample ? index | BY_SAMPLE : index};
    }
    uint8_t unseen = UNSEEN;
    if (!counts && __atomic_compare_exchange_n(state, &unseen, SHARED, 0, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
        image->shared[image->shared_count++] = index;
        wants_sample = 1;
    }
}

/* Removes the breakpoint at an address, and tells whether it was one of ours. */
static int take_breakpoint(uint8_t *address) {
    for (size_t i = 0; i < Py_ARRAY_LENGTH(hazards); i++) {
        if (hazards[i].address == address) {
            remove_all(hazards[i].name);
            return 1;
        }
    }
    for (struct image *image = images; image < images + image_count; image++) {
        ptrdiff_t index = find(image, address);
        if (index >= 0) {
            *address = image->originals[index];
            note_hit(image, index);
            return 1;
        }
    }
    return 0;
}

static void on_trap(int number, siginfo_t *info, void *context) {
    /* The instruction pointer is just past the breakpoint. */
    greg_t *next = &((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP];
    if (info->si_code == SI_KERNEL && take_breakpoint((uint8_t *)*next - 1)) {
        --*next;
        return;
    }
    /* The signal is not ours, so the process must end by it, as it would have without us. */
    remove_all("raise");
    signal(number, SIG_DFL);
    raise(number);
}

static int make_writable(const uint8_t *first, const uint8_t *last) {
    uintptr_t start = (uintptr_t)first & -(uintptr_t)sysconf(_SC_PAGESIZE);
    return mprotect((void *)start, (uintptr_t)last + 1 - start, PROT_READ | PROT_WRITE | PROT_EXEC);
}

/* Tells whether SIGTRAP is ours to take, which it is not if something has blocked it, ignored it or taken it. */
static int is_trap_free(void) {
    struct sigaction action;
    sigset_t blocked;
    sigaction(SIGTRAP, NULL, &action);
    sigprocmask(SIG_BLOCK, NULL, &blocked);
    return action.sa_handler == SIG_DFL && !sigismember(&blocked, SIGTRAP);
}

/* start(marker) installs the handler. It raises OSError, and changes nothing, if breakpoints cannot work. */
static PyObject *start(PyObject *module, PyObject *marker) {
    if (!is_trap_free()) {
        return PyErr_Format(PyExc_OSError, "SIGTRAP is in other use");
    }
    for (size_t i = 0; i < Py_ARRAY_LENGTH(hazards); i++) {
        hazards[i].original = *hazards[i].address;
        if (make_writable(hazards[i].address, hazards[i].address) < 0) {
            return PyErr_Format(PyExc_OSError, "code cannot be made writable: %s", strerror(errno));
        }
    }
    /* The buffer is never released, so the marker stays where it is. */
    static Py_buffer buffer;
    if (PyObject_GetBuffer(marker, &buffer, PyBUF_RECORDS_RO) < 0) {
        return NULL;
    }
    progress = buffer.buf;

    /* On a stack of its own, the handler cannot be what overflows the interpreter's. */
    static char stack[SIGNAL_STACK];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_sigaction = on_trap, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    sigaction(SIGTRAP, &action, NULL);
    for (size_t i = 0; i < Py_ARRAY_LENGTH(hazards); i++) {
        *hazards[i].address = BREAKPOINT;
    }
    Py_RETURN_NONE;
}

/* A search among the loaded files: for the one with an inode, or else for the one that holds an address. */
struct search {
    const struct stat *file;
    uintptr_t address;
    /* These are set for the file that is found. */
    uintptr_t base;
    const char *path;
};

static int matches(struct dl_phdr_info *loaded, size_t size, void *data) {
    struct search *search = data;
    search->base = loaded->dlpi_addr;
    search->path = loaded->dlpi_name[0] ? loaded->dlpi_name : "/proc/self/exe";
    if (search->file) {
        struct stat file;
        return stat(search->path, &file) == 0 && file.st_ino == search->file->st_ino &&
               file.st_dev == search->file->st_dev;
    }
    for (int i = 0; i < loaded->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &loaded->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD && search->address - search->base - segment->p_vaddr < segment->p_memsz) {
            return 1;
        }
    }
    return 0;
}

/* Returns the contents of a file, and sets its size. It returns NULL and sets errno if it cannot. */
static const void *map_file(const char *path, size_t *size) {
    struct stat file;
    int descriptor = stat(path, &file) < 0 ? -1 : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return NULL;
    }
    *size = file.st_size;
    void *contents = mmap(NULL, *size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, descriptor, 0);
    close(descriptor);
    return contents == MAP_FAILED ? NULL : contents;
}

/* Reads an image's addresses and choices, and allocates its other arrays. It returns -1 and sets errno if it cannot. */
static int read_image(struct image *image, const char *addresses, const char *choices) {
    size_t addresses_size, choices_size;
    image->addresses = map_file(addresses, &addresses_size);
    image->choices = map_file(choices, &choices_size);
    if (!image->addresses || !image->choices) {
        return -1;
    }
    image->choices += CHECKSUM_SIZE;
    image->count = addresses_size / sizeof *image->addresses;
    if (choices_size != CHECKSUM_SIZE + image->count) {
        errno = EINVAL;
        return -1;
    }
    image->originals = malloc(image->count);
    image->states = calloc(image->count, sizeof *image->states);
    image->hits = malloc(image->count * sizeof *image->hits);
    image->shared = calloc(image->count, sizeof *image->shared);
    return image->originals && image->states && image->hits && image->shared ? 0 : -1;
}

/* Has the kernel copy the pages that are to get breakpoints, a stretch at a time. That spares each page two faults,
 * for its first reading and its first writing. Before Linux 5.14 the call fails, and the faults do the work. */
static void copy_pages(const struct image *image) {
#ifdef MADV_POPULATE_WRITE
    uintptr_t size = sysconf(_SC_PAGESIZE), start = 0, end = 0;
    for (size_t i = 0; i < image->count; i++) {
        uintptr_t page = (uintptr_t)code_at(image, i) & -size;
        if (page < end || !image->choices[i]) {
            continue;
        }
        if (page > end) {
            madvise((void *)start, end - start, MADV_POPULATE_WRITE);
            start = page;
        }
        end = page + size;
    }
    madvise((void *)start, end - start, MADV_POPULATE_WRITE);
#endif
}

static void plant_image(struct image *image) {
    copy_pages(image);
    for (size_t i = 0; i < image->count; i++) {
        uint8_t *code = code_at(image, i);
        /* A breakpoint that is there already is the program's own, or a debugger's. */
        if (!image->choices[i] || *code == BREAKPOINT) {
            continue;
        }
        image->originals[i] = *code;
        image->states[i] = UNSEEN;
        *code = BREAKPOINT;
    }
}

/* Notes the entries of an image, given a tuple of their addresses. */
static void add_entries(struct image *image, PyObject *addresses) {
    for (Py_ssize_t i = 0; i < PyTuple_GET_SIZE(addresses) && entry_count < MAX_ENTRIES; i++) {
        ptrdiff_t index = find(image, (uint8_t *)(image->base + PyLong_AsSize_t(PyTuple_GET_ITEM(addresses, i))));
        if (index >= 0) {
            entries[entry_count++] = (struct entry){image, index};
        }
    }
}

/* plant(id, file, addresses, choices, entries) puts breakpoints in a file. It returns False if that is not loaded. */
static PyObject *plant(PyObject *module, PyObject *args) {
    if (ended_by) {
        Py_RETURN_TRUE;
    }
    if (image_count == MAX_IMAGES) {
        return PyErr_Format(PyExc_OSError, "more than %d extension modules are loaded", MAX_IMAGES);
    }
    struct image *image = &images[image_count];
    const char *path, *addresses, *choices;
    PyObject *beginnings;
    if (!PyArg_ParseTuple(args, "lyyyO!", &image->id, &path, &addresses, &choices, &PyTuple_Type, &beginnings)) {
        return NULL;
    }
    struct stat file;
    struct search search = {.file = &file};
    if (stat(path, &file) < 0 || !dl_iterate_phdr(matches, &search)) {
        Py_RETURN_FALSE;
    }
    image->base = search.base;
    if (read_image(image, addresses, choices) < 0) {
        return PyErr_Format(PyExc_OSError, "their addresses cannot be read: %s", strerror(errno));
    }
    if (make_writable(code_at(image, 0), code_at(image, image->count - 1)) < 0) {
        return PyErr_Format(PyExc_OSError, "code cannot be made writable: %s", strerror(errno));
    }
    image_count++;
    plant_image(image);
    add_entries(image, beginnings);
    Py_RETURN_TRUE;
}

/* Tells whether the shared breakpoints are worth planting for the next call. They always are after the worker's own
 * code has run something new, since it has then met a new sort of value, which the call is about to meet too. */
static int is_sampled(void) {
    int is_due = call_count < FIRST_SAMPLES || call_count % SAMPLE_PERIOD == 0 || wants_sample;
    call_count++;
    wants_sample = 0;
    return is_due;
}

/* sample_next() has the next call sampled. */
static PyObject *sample_next(PyObject *module, PyObject *unused) {
    wants_sample = 1;
    Py_RETURN_NONE;
}

/* Plants a breakpoint again, or removes it again, if it is shared. */
static void switch_one(struct image *image, size_t index, int is_on) {
    if (image->states[index] == SHARED && !ended_by) {
        *code_at(image, index) = is_on ? BREAKPOINT : image->originals[index];
    }
}

/* Switches the shared breakpoints that the call under way is to see: all if it is sampled, and else the entries. */
static void switch_shared(int is_on) {
    if (!is_sampling) {
        for (struct entry *entry = entries; entry < entries + entry_count; entry++) {
            switch_one(entry->image, entry->index, is_on);
        }
        return;
    }
    for (struct image *image = images; image < images + image_count; image++) {
        for (size_t i = 0, count = image->shared_count; i < count; i++) {
            switch_one(image, image->shared[i], is_on);
        }
    }
}

static void begin_call(int is_sample) {
    if (call_depth++ == 0) {
        is_sampling = is_sample;
        switch_shared(1);
    }
}

static void end_call(void) {
    if (--call_depth == 0) {
        switch_shared(0);
    }
}

/* call(function, *args) makes a call whose hits count. */
static PyObject *call(PyObject *module, PyObject *const *args, Py_ssize_t count, PyObject *keywords) {
    begin_call(is_sampled());
    PyObject *result = PyObject_Vectorcall(args[0], args + 1, count - 1, keywords);
    end_call();
    items_to_sample = is_sampling ? SAMPLED_ITEMS : 0;
    return result;
}

/* next_of(iterator) is as next(iterator), and its hits count. */
static PyObject *next_of(PyObject *module, PyObject *iterator) {
    begin_call(items_to_sample > 0);
    PyObject *item = Py_TYPE(iterator)->tp_iternext(iterator);
    end_call();
    if (items_to_sample > 0) {
        items_to_sample--;
    }
    if (!item && !PyErr_Occurred()) {
        PyErr_SetNone(PyExc_StopIteration);
    }
    return item;
}

/* aside(function, *args) makes a call whose hits do not count, even inside one whose hits do. It uses up none of the
 * breakpoints that were planted for that one. */
static PyObject *aside(PyObject *module, PyObject *const *args, Py_ssize_t count, PyObject *keywords) {
    int was_aside = is_aside;
    if (call_depth > 0 && !was_aside) {
        switch_shared(0);
    }
    is_aside = 1;
    PyObject *result = PyObject_Vectorcall(args[0], args + 1, count - 1, keywords);
    is_aside = was_aside;
    if (call_depth > 0 && !was_aside) {
        switch_shared(1);
    }
    return result;
}

/* take_hits() returns a list of (id, bytes), with the hits in each image since the last time. */
static PyObject *take_hits(PyObject *module, PyObject *unused) {
    PyObject *all = PyList_New(0);
    for (struct image *image = images; all && image < images + image_count; image++) {
        Py_ssize_t size = image->hit_count * sizeof *image->hits;
        if (size == 0) {
            continue;
        }
        PyObject *pair = Py_BuildValue("lN", image->id, PyBytes_FromStringAndSize((char *)image->hits, size));
        image->hit_count = 0;
        if (!pair || PyList_Append(all, pair) < 0) {
            Py_CLEAR(all);
        }
        Py_XDECREF(pair);
    }
    return all;
}

/* ended() returns the name of the hazard that has removed the breakpoints, or None. */
static PyObject *ended(PyObject *module, PyObject *unused) { return Py_BuildValue("z", ended_by); }

/* Returns (file, address in that file) for a function, or None for no function. */
static PyObject *locate(void *function) {
    struct search search = {.address = (uintptr_t)function};
    if (!function || !dl_iterate_phdr(matches, &search)) {
        Py_RETURN_NONE;
    }
    return Py_BuildValue("yk", search.path, (unsigned long)(search.address - search.base));
}

/* code_of(callable) locates the C function of a built-in function, a method, a slot's wrapper or a getter. */
static PyObject *code_of(PyObject *module, PyObject *callable) {
    if (PyCFunction_Check(callable)) {
        return locate(PyCFunction_GET_FUNCTION(callable));
    }
    if (Py_IS_TYPE(callable, &PyMethodDescr_Type) || Py_IS_TYPE(callable, &PyClassMethodDescr_Type)) {
        return locate(((PyMethodDescrObject *)callable)->d_method->ml_meth);
    }
    if (Py_IS_TYPE(callable, &PyWrapperDescr_Type)) {
        return locate(((PyWrapperDescrObject *)callable)->d_wrapped);
    }
    if (Py_IS_TYPE(callable, &PyGetSetDescr_Type)) {
        return locate(((PyGetSetDescrObject *)callable)->d_getset->get);
    }
    Py_RETURN_NONE;
}

/* slots_of(type) locates the slots that can be entered with no method's help, by the name of the method. */
static PyObject *slots_of(PyObject *module, PyObject *args) {
    PyTypeObject *type;
    if (!PyArg_ParseTuple(args, "O!", &PyType_Type, &type)) {
        return NULL;
    }
    return Py_BuildValue("{sNsNsNsNsN}", "__new__", locate(type->tp_new), "__init__", locate(type->tp_init),
                         "vectorcall", locate(type->tp_vectorcall),
                         "__contains__", locate(PyType_GetSlot(type, Py_sq_contains)),
                         "__getitem__", locate(PyType_GetSlot(type, Py_mp_subscript)));
}

static PyMethodDef functions[] = {
    {"start", start, METH_O},
    {"plant", plant, METH_VARARGS},
    {"call", (PyCFunction)(void (*)(void))call, METH_FASTCALL | METH_KEYWORDS},
    {"aside", (PyCFunction)(void (*)(void))aside, METH_FASTCALL | METH_KEYWORDS},
    {"next_of", next_of, METH_O},
    {"sample_next", sample_next, METH_NOARGS},
    {"take_hits", take_hits, METH_NOARGS},
    {"ended", ended, METH_NOARGS},
    {"code_of", code_of, METH_O},
    {"slots_of", slots_of, METH_VARARGS},
    {NULL},
};

static PyModuleDef_Slot slots[] = {
#ifdef Py_GIL_DISABLED
    {Py_mod_gil, Py_MOD_GIL_NOT_USED},
#endif
    {0},
};

static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "trap", .m_methods = functions, .m_slots = slots};

PyMODINIT_FUNC PyInit_trap(void) { return PyModuleDef_Init(&definition); }
