// The model host: loads one compiled model and answers batches of inputs with it.
// Package process has the protocol, and package value the replies.
//
// Usage: host MODEL.so MEMORY_BYTES init|lean [callees]
//
// A request's header is empty for the model alone, "t" to trace its copy too, a mutant's number, "a" for the
// states that it allows after a failed allocation, or "s" and a mutant's number or 0 for a statement about it.
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "callees.h"
#include "channel.h"
#include "probe.h"

enum {
  // A mutant may take this many steps, and this many for each of the model's.
  SPARE_STEPS = 100000,
  STEPS_PER_STEP = 20,
};

void lean_internal_set_thread_stack_size(size_t bytes);
void lean_initialize(void);
void lean_initialize_runtime_module(void);
lean_obj_res initialize_LeanDiff_Quantifier(uint8_t builtin);
lean_obj_res initialize_LeanDiff_Assumed(uint8_t builtin);
lean_obj_res leandiff_catch_panics(lean_obj_arg report);
lean_obj_res leandiff_connect_host(lean_obj_arg ask, lean_obj_arg reject);

// Takes the place of the library's own, which would start Lean's whole elaborator.
LEAN_EXPORT lean_obj_res initialize_LeanDiff(uint8_t builtin) {
  lean_dec(initialize_LeanDiff_Assumed(builtin));
  return initialize_LeanDiff_Quantifier(builtin);
}

// The model, and its instrumented copy, its allowed states and its statements if it has them.
static Entry model, copy, states, statements;
// What the request under way asks for.
static struct {
  Entry entry;
  uint32_t mutant;
  bool is_traced, is_statement;
} request;

// The first panic message from a constant, which is computed once and so spoils every answer.
static lean_object *constant_panic;

static lean_obj_res note_panic(lean_obj_arg message, lean_obj_arg world) {
  (void)world;
  if (panic_message) lean_dec(message);
  else panic_message = message;
  return lean_io_result_mk_ok(lean_box(0));
}

// Lowers or raises a limit, as far as is allowed.
static void set_limit(int resource, rlim_t most) {
  struct rlimit limit;
  getrlimit(resource, &limit);
  limit.rlim_cur = most < limit.rlim_max ? most : limit.rlim_max;
  setrlimit(resource, &limit);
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

static void read_header(Part header) {
  char kind = header.size ? *header.data : 0;
  request.is_traced = copy && kind == 't';
  request.is_statement = statements && kind == 's';
  // The tag of the first case ends the header's digits.
  request.mutant = copy && kind ? atoi((const char *)header.data + request.is_statement) : 0;
  if (request.is_statement) request.entry = statements;
  else if (request.mutant) request.entry = copy;
  else request.entry = states && kind == 'a' ? states : model;
}

static void put_reply(Buffer *out, const uint8_t *input) {
  if (request.mutant || request.is_statement) put_mutant(out, request.entry, input, request.mutant);
  else if (request.is_traced) put_traced(out, input);
  else put_answer(out, request.entry(arguments_of(input)));
}

// A mutant that runs away takes long and leaks, so the rest of its batch is not run.
static bool is_last(const uint8_t *reply) { return request.mutant && (*reply == '%' || *reply == MARK_REJECTED); }

// Appends the replies to one or more of the first cases at a cursor, and returns their number.
static uint32_t put_replies(Buffer *out, const uint8_t *cursor, uint32_t count) {
  uint32_t answered = 0;
  while (answered < count && out->size < MAX_FRAME) {
    counter[0] = ++answered;
    size_t start = out->size;
    put_header(out, 's', 0);
    put_reply(out, take_part(&cursor).data);
    patch_header(out, start, out->size - start - HEADER_SIZE);
    if (is_last(out->data + start + HEADER_SIZE))
      for (; answered < count; answered++) put_header(out, 's', 0);
  }
  return answered;
}

static _Noreturn void serve(bool has_callees) {
  Buffer in = {0}, out = {0};
  begin_frame(&out, REPLIES);
  send_frame(&out, 0);
  for (;;) {
    const uint8_t *cursor;
    uint32_t count = receive_frame(&in, &cursor);
    read_header(take_part(&cursor));
    begin_frame(&out, REPLIES);
    uint32_t answered = has_callees ? put_replies_in_turns(&out, cursor, count, put_reply, is_last)
                                    : put_replies(&out, cursor, count);
    send_frame(&out, answered);
  }
}

static void *find(void *library, const char *symbol) {
  void *address = library ? dlsym(library, symbol) : NULL;
  if (!address) fail(dlerror());
  return address;
}

int main(int argc, char **argv) {
  if (argc != 4 && argc != 5) fail("usage: host MODEL.so MEMORY_BYTES init|lean [callees]");
  bool has_callees = argc == 5;
  if (has_callees) make_shared_stack();
  // Lean's libraries take address space that is never used, so the limit is on data. The shared stack is data too.
  set_limit(RLIMIT_DATA, strtoull(argv[2], NULL, 10) + (has_callees ? STACK_SIZE : 0));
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
  lean_dec(leandiff_connect_host(lean_alloc_closure(ask_cpython, 3, 0), lean_alloc_closure(reject_answer, 1, 0)));

  void *library = dlopen(argv[1], RTLD_NOW);
  lean_obj_res (*initialize)(uint8_t) = find(library, "initialize_LeanDiffModel");
  lean_object *loaded = initialize(1);
  if (lean_io_result_is_error(loaded)) fail("an initializer failed");
  if (panic_message)
    constant_panic = lean_string_append(panic_message, lean_mk_string(" (in a constant of this file or its imports)"));
  panic_message = NULL;
  lean_io_mark_end_initialization();
  model = find(library, "l_leandiffEntry");
  copy = dlsym(library, "l_leandiffCopyEntry");
  states = dlsym(library, "l_leandiffStatesEntry");
  statements = dlsym(library, "l_leandiffClauseEntry");
  serve(has_callees);
}
