// Runs a model's instrumented copy, and gathers what its probes say.
#pragma once
#include "codec.h"

// A model as the host calls it: from a `List PyVal` to an `Option PyOutcome`.
typedef lean_obj_res (*Entry)(lean_obj_arg arguments);

// Runs a copy with one mutant switched on, or none for 0. Returns NULL if it takes more steps than
// `budget`, or breaks what a proof had shown. What it had allocated is then lost.
lean_obj_res run_copy(Entry copy, lean_obj_arg arguments, uint32_t mutant, uint64_t budget);
// How many steps the last run took.
uint64_t steps_taken(void);
// Why the last run ended early: 0 if it ran away, 1 outside a domain, and 2 where a statement could not be sure.
extern unsigned stop_reason;
// Appends, as bytes, the probes that the last run passed. Package value has the format.
void put_probes(Buffer *out);

// The state of a run that is paused while others go on. Restoring it frees it.
typedef struct ProbeState ProbeState;
ProbeState *save_probes(void);
void restore_probes(ProbeState *saved);
