// Coroutines that take turns on one stack. Only host.c includes this.
//
// A case needs a deep stack, and hundreds of cases may be paused at once. So the few hundred bytes that a paused one
// has on the stack are copied out, and copied back to the same addresses before it goes on.
#pragma once
#include <sys/mman.h>
#include <ucontext.h>

#include "channel.h"

enum {
  // Enough for a recursion 100,000 deep, and small enough to overflow quickly.
  STACK_SIZE = 64 << 20,
  // Larger than any one frame, so that an overflow cannot step over it.
  GUARD_SIZE = 1 << 20,
  // More than a call of swapcontext puts on the stack.
  STACK_MARGIN = 256,
};

// It must not be moved while it is paused, since a context may point into itself.
typedef struct {
  ucontext_t context;
  // Where its part of the stack begins while it is paused, and else NULL.
  uint8_t *low;
  Buffer stack;
} Coroutine;

static uint8_t *stack_top;
// The context that starts and resumes coroutines, and that from which each starts.
static ucontext_t scheduler, beginning;

static void make_shared_stack(void) {
  int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK;
  uint8_t *guard = mmap(NULL, GUARD_SIZE + STACK_SIZE, PROT_NONE, flags, -1, 0);
  if (guard == MAP_FAILED || mprotect(guard + GUARD_SIZE, STACK_SIZE, PROT_READ | PROT_WRITE) != 0)
    fail("cannot map a stack");
  stack_top = guard + GUARD_SIZE + STACK_SIZE;
  getcontext(&beginning);
  beginning.uc_stack = (stack_t){.ss_sp = guard + GUARD_SIZE, .ss_size = STACK_SIZE};
  beginning.uc_link = &scheduler;
}

// Returns an address below all that the caller has on the stack.
static __attribute__((noinline)) uint8_t *stack_low(void) {
  return (uint8_t *)__builtin_frame_address(0) - STACK_MARGIN;
}

// Runs a coroutine from a context, until it returns, pauses or is abandoned.
static void switch_to(Coroutine *coroutine, ucontext_t *context) {
  coroutine->low = NULL;
  swapcontext(&scheduler, context);
  coroutine->stack.size = 0;
  if (coroutine->low) put_bytes(&coroutine->stack, coroutine->low, stack_top - coroutine->low);
}

static void start_coroutine(Coroutine *coroutine, void (*body)(void)) {
  makecontext(&beginning, body, 0);
  switch_to(coroutine, &beginning);
}

static void resume_coroutine(Coroutine *coroutine) {
  memcpy(coroutine->low, coroutine->stack.data, coroutine->stack.size);
  switch_to(coroutine, &coroutine->context);
}

// Only the running coroutine calls these two.
static void pause_coroutine(Coroutine *running) {
  running->low = stack_low();
  swapcontext(&running->context, &scheduler);
}

// What it had allocated is lost.
static _Noreturn void abandon_coroutine(void) {
  setcontext(&scheduler);
  fail("cannot leave a case");
}
