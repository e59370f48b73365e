// The model host: loads one compiled model and answers batches of inputs with it.
// Package process has the protocol, and package value the replies.
//
// Usage: host MODEL.so MEMORY_BYTES init|lean
//
// A request's header is empty for the model alone, "t" to trace its copy too, a mutant's number, "a" for the
// states that it allows after a failed allocation, or "s" and a mutant's number or 0 for a statement about it.
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "probe.h"

enum {
  REQUESTS_FD = 3,
  REPLIES_FD = 4,
  COUNTER_FD = 5,
  MAX_OUTCOME = 1 << 20,
  // A reply is sent early once it is this large.
  MAX_REPLY = 16 << 20,
  // A mutant may take this many steps, and this many for each of the model's.
  SPARE_STEPS = 100000,
  STEPS_PER_STEP = 20,
  // Enough for a recursion 100,000 deep, and small enough to overflow quickly.
  STACK_SIZE = 64 << 20,
};

void lean_internal_set_thread_stack_size(size_t bytes);
void lean_initialize(void);
void lean_initialize_runtime_module(void);
lean_obj_res initialize_LeanDiff_Quantifier(uint8_t builtin);
lean_obj_res leandiff_catch_panics(lean_obj_arg report);

// Takes the place of the library's own, which would start Lean's whole elaborator.
LEAN_EXPORT lean_obj_res initialize_LeanDiff(uint8_t builtin) { return initialize_LeanDiff_Quantifier(builtin); }

// The model, and its instrumented copy, its allowed states and its statements if it has them.
static Entry model, copy, states, statements;
// The number of the case, and then its stage: 1 while the copy runs.
static volatile uint32_t *counter;

// The first panic message since this was last cleared, as a Lean `String`.
static lean_object *panic_message;
// The first from a constant, which is computed once and so spoils every answer.
static lean_object *constant_panic;

static lean_obj_res note_panic(lean_obj_arg message, lean_obj_arg world) {
  (void)world;
  if (panic_message) lean_dec(message);
  else panic_message = message;
  return lean_io_result_mk_ok(lean_box(0));
}

static _Noreturn void fail(const char *reason) {
  fprintf(stderr, "%s\n", reason);
  _exit(2);
}

// Lowers or raises a limit, as far as is allowed.
static void set_limit(int resource, rlim_t most) {
  struct rlimit limit;
  getrlimit(resource, &limit);
  limit.rlim_cur = most < limit.rlim_max ? most : limit.rlim_max;
  setrlimit(resource, &limit);
}

static void receive(void *data, size_t size) {
  for (ssize_t n; size > 0; data = (char *)data + n, size -= n)
    if ((n = read(REQUESTS_FD, data, size)) <= 0) _exit(0);
}

static void begin_message(Buffer *out) {
  out->size = 0;
  extend(out, 4);
  put_header(out, '[', 0);
}

static void send_message(Buffer *out, uint32_t count) {
  uint32_t size = out->size - 4;
  memcpy(out->data, &size, 4);
  memcpy(out->data + 5, &count, 4);
  for (ssize_t n, sent = 0; (size_t)sent < out->size; sent += n)
    if ((n = write(REPLIES_FD, out->data + sent, out->size - sent)) <= 0) _exit(0);
}

// Appends a `PyErr` after a mark.
static void put_error(Buffer *out, uint8_t mark, b_lean_obj_arg error) {
  lean_object *message = lean_ctor_get(error, 1);
  put_byte(out, mark);
  put_header(out, '(', 2);
  put_string(out, lean_ctor_get(error, 0));
  if (lean_is_scalar(message)) put_byte(out, 'N');
  else put_string(out, lean_ctor_get(message, 0));
}

// Appends a `PyOutcome`, unless it is too large. In the place of all the arguments afterwards, it
// puts the first alone.
static bool put_outcome(Buffer *out, b_lean_obj_arg outcome) {
  size_t limit = out->size + MAX_OUTCOME;
  lean_object *result = lean_ctor_get(outcome, 0), *state = lean_ctor_get(outcome, 1);
  if (lean_obj_tag(result) == 0) put_error(out, '!', lean_ctor_get(result, 0));
  else if (!put_value(out, lean_ctor_get(result, 0), limit, 0)) return false;
  if (!lean_is_scalar(state)) {
    put_byte(out, '@');
    if (!put_value(out, lean_ctor_get(state, 0), limit, 0)) return false;
  }
  for (lean_object *rest = lean_ctor_get(outcome, 2); !lean_is_scalar(rest); rest = lean_ctor_get(rest, 1))
    put_error(out, '#', lean_ctor_get(rest, 0));
  return out->size <= limit;
}

static lean_obj_res arguments_of(const uint8_t *input) {
  input++;  // It is a tuple.
  uint32_t count = take_number(&input);
  return take_values(&input, count);
}

// Appends an entry's answer, or the panic that came with it.
static void put_answer(Buffer *out, lean_obj_arg answer) {
  size_t start = out->size;
  if (panic_message || constant_panic) {
    // A Lean panic returns a default and carries on, so the outcome may look right by accident.
    put_byte(out, '%');
    put_string(out, panic_message ? panic_message : constant_panic);
    if (panic_message) lean_dec(panic_message);
    panic_message = NULL;
  } else if (!answer) {
    memcpy(extend(out, 2), &"%N?N+N"[2 * stop_reason], 2);
  } else if (lean_is_scalar(answer)) {
    memcpy(extend(out, 2), "?N", 2);
  } else if (!put_outcome(out, lean_ctor_get(answer, 0))) {
    out->size = start;
    memcpy(extend(out, 2), "+N", 2);
  }
  if (answer) lean_dec(answer);
}

// Appends the model's answer, and then the probes of its copy, or None if the copy answers otherwise.
static void put_traced(Buffer *out, const uint8_t *input) {
  size_t start = out->size;
  lean_object *arguments = arguments_of(input);
  lean_inc(arguments);
  put_answer(out, model(arguments));
  size_t end = out->size;
  if (out->data[start] == '?') {
    lean_dec(arguments);
    return;
  }
  counter[1] = 1;
  put_answer(out, run_copy(copy, arguments, 0, UINT64_MAX));
  counter[1] = 0;
  bool agrees = out->size - end == end - start && memcmp(out->data + start, out->data + end, end - start) == 0;
  out->size = end;
  put_byte(out, '&');
  if (agrees || out->data[start] == '%') put_probes(out);
  else put_byte(out, 'N');
}

static void put_mutant(Buffer *out, Entry entry, const uint8_t *input, uint32_t mutant) {
  lean_object *answer = run_copy(entry, arguments_of(input), mutant, SPARE_STEPS);
  if (steps_taken() > SPARE_STEPS) {
    // No mutant has this number, so the copy runs with no mistake.
    lean_object *right = run_copy(entry, arguments_of(input), UINT32_MAX, UINT64_MAX);
    if (right) lean_dec(right);
    answer = run_copy(entry, arguments_of(input), mutant, SPARE_STEPS + STEPS_PER_STEP * steps_taken());
  }
  put_answer(out, answer);
}

static _Noreturn void serve(void) {
  Buffer in = {0}, out = {0};
  begin_message(&out);
  send_message(&out, 0);
  for (;;) {
    uint32_t size;
    receive(&size, 4);
    in.size = 0;
    receive(extend(&in, size), size);
    const uint8_t *cursor = in.data + 1;
    uint32_t cases = take_number(&cursor) - 1, answered = 0;
    cursor++;
    size = take_number(&cursor);
    // The tag of the first case ends the header's digits.
    bool is_traced = copy && size && *cursor == 't';
    Entry entry = states && size && *cursor == 'a' ? states : model;
    bool is_statement = statements && size && *cursor == 's';
    uint32_t mutant = copy && size ? atoi((const char *)cursor + is_statement) : 0;
    cursor += size;
    for (begin_message(&out); answered < cases && out.size < MAX_REPLY; cursor += size) {
      counter[0] = ++answered;
      cursor++;
      size = take_number(&cursor);
      size_t start = out.size;
      put_header(&out, 's', 0);
      if (mutant || is_statement) put_mutant(&out, is_statement ? statements : copy, cursor, mutant);
      else if (is_traced) put_traced(&out, cursor);
      else put_answer(&out, entry(arguments_of(cursor)));
      patch_header(&out, start, out.size - start - 5);
      // A mutant that runs away takes long and leaks, so the rest of its batch is not run.
      if (mutant && out.data[start + 5] == '%')
        for (; answered < cases; answered++) put_header(&out, 's', 0);
    }
    send_message(&out, answered);
  }
}

static void *find(void *library, const char *symbol) {
  void *address = library ? dlsym(library, symbol) : NULL;
  if (!address) fail(dlerror());
  return address;
}

int main(int argc, char **argv) {
  if (argc != 4) fail("usage: host MODEL.so MEMORY_BYTES init|lean");
  // Lean's libraries take address space that is never used, so the limit is on data.
  set_limit(RLIMIT_DATA, strtoull(argv[2], NULL, 10));
  set_limit(RLIMIT_STACK, STACK_SIZE);
  set_limit(RLIMIT_CORE, 0);
  counter = mmap(NULL, 8, PROT_READ | PROT_WRITE, MAP_SHARED, COUNTER_FD, 0);
  if (counter == MAP_FAILED) fail("cannot map the case counter");

  // The runtime starts a thread, whose usual stack of 1 GB would count against the limit.
  lean_internal_set_thread_stack_size(8 << 20);
  if (strcmp(argv[3], "lean") == 0) lean_initialize();
  else lean_initialize_runtime_module();
  lean_dec(initialize_LeanDiff(1));
  lean_dec(leandiff_catch_panics(lean_alloc_closure(note_panic, 2, 0)));

  void *library = dlopen(argv[1], RTLD_NOW);
  lean_obj_res (*initialize)(uint8_t) = find(library, "initialize_LeanDiffModel");
  lean_object *loaded = initialize(1);
  if (lean_io_result_is_error(loaded)) fail("an initializer failed");
  if (panic_message) constant_panic = lean_string_append(panic_message, lean_mk_string(" (in a constant of this file or its imports)"));
  panic_message = NULL;
  lean_io_mark_end_initialization();
  model = find(library, "l_leandiffEntry");
  copy = dlsym(library, "l_leandiffCopyEntry");
  states = dlsym(library, "l_leandiffStatesEntry");
  statements = dlsym(library, "l_leandiffClauseEntry");
  serve();
}
