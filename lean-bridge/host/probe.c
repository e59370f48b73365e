#include "probe.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

enum {
  // Probes with higher numbers share these slots.
  SITES = 1 << 16,
  // The bit for equal operands. The classes of distance lie on both sides of it.
  EQUAL_BIT = 39,
  FARTHEST = 23,
  OPERANDS_BIT = 63,
  // Under a mutant, a constant may take this many more steps for each that all constants took at the start.
  STEPS_PER_FIRST_STEP = 20,
};

// What one probe has seen in this run.
typedef struct {
  uint32_t counts[2];
  uint64_t marks;
  // The unequal operands that were nearest, and their distance.
  int64_t left, right;
  uint64_t nearest;
} Site;

static Site sites[SITES];
static uint32_t touched[SITES], touched_count, active_mutant;
// There is no limit until the first run, while the copy's constants are computed.
static uint64_t steps, most_steps = UINT64_MAX;
// The steps that those constants took, or -1 until the first run.
static int64_t first_steps = -1;
static jmp_buf escape;
unsigned stop_reason;

// Lean passes no type to an external function.
LEAN_EXPORT lean_obj_res leandiff_stop(lean_obj_arg reason) {
  stop_reason = lean_unbox(reason);
  _longjmp(escape, 1);
}

static Site *pass(lean_obj_arg number, uint8_t outcome) {
  if (++steps > most_steps) _longjmp(escape, 1);
  Site *site = &sites[lean_unbox(number) % SITES];
  if (!(site->counts[0] | site->counts[1])) touched[touched_count++] = site - sites;
  if (site->counts[outcome] < UINT32_MAX) site->counts[outcome]++;
  return site;
}

LEAN_EXPORT uint8_t leandiff_branch(lean_obj_arg number, uint8_t outcome) {
  pass(number, outcome);
  return outcome;
}

LEAN_EXPORT uint8_t leandiff_mutant(lean_obj_arg number) { return lean_unbox(number) == active_mutant; }

// The value that a constant has under a mutant.
typedef struct Constant {
  size_t number;
  uint32_t mutant;
  lean_object *value;
  struct Constant *next;
} Constant;

// The constants that mutants have used, each with its latest value.
static Constant *constants;

static Constant *constant_at(size_t number) {
  for (Constant *known = constants; known; known = known->next)
    if (known->number == number) return known;
  Constant *added = malloc(sizeof *added);
  if (!added) lean_internal_panic_out_of_memory();
  *added = (Constant){.number = number, .value = lean_box(0), .next = constants};
  return constants = added;
}

// Calls the function that computes a constant. Its steps are not the input's, so it has a budget of its own.
static lean_obj_res compute_apart(lean_obj_arg compute) {
  uint64_t steps_before = steps, most_before = most_steps;
  most_steps += steps + STEPS_PER_FIRST_STEP * first_steps;
  lean_object *value = lean_apply_1(compute, lean_box(0));
  steps = steps_before, most_steps = most_before;
  return value;
}

// Returns `plain`, unless a mutant is switched on. Then the constant is computed again, once for each mutant.
LEAN_EXPORT lean_obj_res leandiff_constant(lean_obj_arg number, lean_obj_arg plain, lean_obj_arg compute) {
  if (active_mutant == 0 || active_mutant == UINT32_MAX) {
    lean_dec(compute);
    return plain;
  }
  lean_dec(plain);
  Constant *constant = constant_at(lean_unbox(number));
  if (constant->mutant == active_mutant) {
    lean_dec(compute);
  } else {
    lean_object *value = compute_apart(compute);
    lean_dec(constant->value);
    constant->value = value, constant->mutant = active_mutant;
  }
  lean_inc(constant->value);
  return constant->value;
}

// Marks a distance of this many bits: each up to 16, and then ever more coarsely.
static void mark_distance(Site *site, size_t bits, bool is_below) {
  int class = bits <= 16 ? bits : bits <= 64 ? 17 + (bits - 17) / 12 : bits <= 128 ? 21 : bits <= 1024 ? 22 : FARTHEST;
  site->marks |= 1ULL << (is_below ? EQUAL_BIT - class : EQUAL_BIT + class);
}

static uint64_t mark_words(Site *site, int64_t left, int64_t right) {
  uint64_t distance = left < right ? (uint64_t)right - left : (uint64_t)left - right;
  mark_distance(site, distance ? 64 - __builtin_clzll(distance) : 0, left < right);
  return distance;
}

static void note_words(Site *site, int64_t left, int64_t right) {
  uint64_t distance = mark_words(site, left, right);
  if (distance && (!site->nearest || distance < site->nearest)) site->left = left, site->right = right, site->nearest = distance;
}

LEAN_EXPORT uint8_t leandiff_near_int(lean_obj_arg number, lean_obj_arg left, lean_obj_arg right, uint8_t outcome) {
  Site *site = pass(number, outcome);
  if (lean_is_scalar(left) && lean_is_scalar(right)) {
    note_words(site, lean_scalar_to_int(left), lean_scalar_to_int(right));
    return outcome;
  }
  lean_object *difference = lean_int_sub(left, right);
  if (lean_is_scalar(difference)) {
    // The operands are large, but how far apart they are is still of use.
    note_words(site, lean_scalar_to_int(difference), 0);
  } else {
    lean_object *distance = lean_nat_abs(difference);
    mark_distance(site, lean_unbox(lean_nat_log2(distance)) + 1, !lean_int_dec_nonneg(difference));
    lean_dec(distance);
  }
  lean_dec(difference), lean_dec(left), lean_dec(right);
  return outcome;
}

LEAN_EXPORT uint8_t leandiff_near_nat(lean_obj_arg number, lean_obj_arg left, lean_obj_arg right, uint8_t outcome) {
  if (!lean_is_scalar(left) || !lean_is_scalar(right)) return leandiff_near_int(number, lean_nat_to_int(left), lean_nat_to_int(right), outcome);
  note_words(pass(number, outcome), lean_unbox(left), lean_unbox(right));
  return outcome;
}

// Numbers the floats in order, so that neighbours are 1 apart.
static int64_t rank(double x) {
  int64_t bits;
  memcpy(&bits, &x, 8);
  return bits < 0 ? -(bits & INT64_MAX) : bits;
}

LEAN_EXPORT uint8_t leandiff_near_float(lean_obj_arg number, double left, double right, uint8_t outcome) {
  Site *site = pass(number, outcome);
  if (left == left && right == right) mark_words(site, rank(left), rank(right));
  return outcome;
}

static void clear_sites(void) {
  while (touched_count) sites[touched[--touched_count]] = (Site){0};
}

lean_obj_res run_copy(Entry copy, lean_obj_arg arguments, uint32_t mutant, uint64_t budget) {
  if (first_steps < 0) first_steps = steps;
  clear_sites();
  active_mutant = mutant, stop_reason = 0, steps = 0, most_steps = budget;
  if (_setjmp(escape)) return NULL;
  return copy(arguments);
}

uint64_t steps_taken(void) { return steps; }

struct ProbeState {
  uint64_t steps, most_steps;
  uint32_t active_mutant, touched_count;
  jmp_buf escape;
  struct {
    uint32_t index;
    Site site;
  } touched[];
};

ProbeState *save_probes(void) {
  ProbeState *saved = malloc(sizeof *saved + touched_count * sizeof *saved->touched);
  if (!saved) lean_internal_panic_out_of_memory();
  saved->steps = steps, saved->most_steps = most_steps;
  saved->active_mutant = active_mutant, saved->touched_count = touched_count;
  memcpy(saved->escape, escape, sizeof escape);
  for (uint32_t i = 0; i < touched_count; i++) {
    saved->touched[i].index = touched[i];
    saved->touched[i].site = sites[touched[i]];
  }
  clear_sites();
  return saved;
}

void restore_probes(ProbeState *saved) {
  clear_sites();
  steps = saved->steps, most_steps = saved->most_steps;
  active_mutant = saved->active_mutant, touched_count = saved->touched_count;
  stop_reason = 0;
  memcpy(escape, saved->escape, sizeof escape);
  for (uint32_t i = 0; i < touched_count; i++) {
    touched[i] = saved->touched[i].index;
    sites[touched[i]] = saved->touched[i].site;
  }
  free(saved);
}

// One bit of eight, for a count of 1, 2, 3, or up to 7, 15, 63, 255 or more.
static uint64_t count_mark(uint32_t n) {
  return n == 0 ? 0 : 1u << (n < 4 ? n - 1 : 3 + (n > 7) + (n > 15) + (n > 63) + (n > 255));
}

void put_probes(Buffer *out) {
  size_t start = out->size;
  put_header(out, 's', 0);
  for (uint32_t i = 0; i < touched_count; i++) {
    Site *site = &sites[touched[i]];
    uint64_t marks = site->marks | count_mark(site->counts[0]) | count_mark(site->counts[1]) << 8;
    uint64_t record[] = {marks | (uint64_t)(site->nearest != 0) << OPERANDS_BIT, site->left, site->right};
    size_t size = site->nearest ? sizeof record : 8;
    uint8_t *at = extend(out, 4 + size);
    memcpy(at, &touched[i], 4);
    memcpy(at + 4, record, size);
  }
  patch_header(out, start, out->size - start - 5);
}
