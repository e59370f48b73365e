// Gets CPython's answers for assumed callees. LeanDiff/Callee.lean calls this, and only host.c includes it.
//
// A trip to CPython costs as much as some fifty questions on it. So a case that asks something new is paused, the other
// cases of its request run, and all their questions then travel together. Say that a model asks about each character:
//
//   case       first turn     second turn    third turn
//   1  "ab"    asks a         asks b         returns
//   2  "c"     asks c         returns
//   3  "aa"    asks a         returns
//
// That takes two trips: one with a, c and a, and one with b. No case is run twice, and nothing is guessed.
#pragma once
#include <stdlib.h>

#include "coroutine.h"
#include "known.h"
#include "probe.h"

lean_obj_res lean_io_get_num_heartbeats(void);
lean_obj_res lean_io_set_heartbeats(lean_obj_arg count);
lean_obj_res leandiff_swap_trial(lean_obj_arg trial);

enum {
  // The most cases that take turns. The rest of a request is left for the next.
  MAX_TURN_TAKERS = 2048,
  // Each turn restarts a case's clock. So after this many it keeps its turn, and an endless loop times out.
  MAX_TURNS = 1000,
  // A case that has more than this on the stack keeps its turn too, which bounds the memory of the paused ones.
  MAX_PAUSED_STACK = 64 << 10,
  // A reply that starts with this has the question whose answer a callee's type cannot hold.
  MARK_REJECTED = 'x',
  // These stand for no answer. After the second, the later cases of the request are not run.
  NO_ANSWER = 'N',
  NO_MORE_ANSWERS = 'F',
};

// One input of a request.
typedef struct {
  const uint8_t *input;
  Buffer reply;
  // What it asked last: the callable's name, and the tuple of arguments. The answer is empty until it has come.
  Buffer question, answer;
  unsigned turns;
  Coroutine coroutine;
} Case;

// It asks for the model's constants, which are computed as the model is loaded.
static Case loading;
// The case that has the turn.
static Case *running = &loading;
// The first panic message of that case, as a Lean `String`. note_panic sets it.
static lean_object *panic_message;

static bool is_paused(const Case *c) { return c->coroutine.low != NULL; }

// Sends the questions of some cases, and gives one or more of the first of them their answers.
static void fetch_answers(Case **askers, uint32_t count) {
  static Buffer frame;
  uint32_t asked = 0;
  for (begin_frame(&frame, QUESTIONS); asked < count && frame.size < MAX_FRAME; asked++)
    put_part(&frame, &askers[asked]->question);
  send_frame(&frame, asked);

  const uint8_t *cursor;
  uint32_t answered = receive_frame(&frame, &cursor);
  take_part(&cursor);
  for (uint32_t i = 0; i < answered; i++) {
    Part answer = take_part(&cursor);
    put_bytes(&askers[i]->answer, answer.data, answer.size);
  }
}

// Takes and returns an `Option Trial`, the record of a statement's run.
static lean_obj_res swap_trial(lean_obj_arg trial) {
  lean_object *result = leandiff_swap_trial(trial), *old = lean_io_result_get_value(result);
  lean_inc(old);
  lean_dec(result);
  return old;
}

// Lets the other cases run, until the running one has its answer. All that they would change is put aside meanwhile.
static void await_turn(void) {
  lean_object *heartbeats = lean_io_get_num_heartbeats();
  lean_object *trial = swap_trial(lean_box(0));
  uint32_t stage = counter[1];
  lean_object *panicked = panic_message;
  ProbeState *probes = save_probes();
  panic_message = NULL;
  pause_coroutine(&running->coroutine);
  restore_probes(probes);
  panic_message = panicked;
  counter[1] = stage;
  lean_dec(swap_trial(trial));
  lean_io_set_heartbeats(heartbeats);
}

// Returns the answer to the running case's question.
static const uint8_t *find_answer(void) {
  Case *asker = running;
  const uint8_t *answer = recall(&asker->question);
  if (answer) return answer;
  bool may_pause = asker != &loading && asker->turns < MAX_TURNS && stack_top - stack_low() < MAX_PAUSED_STACK;
  if (may_pause) await_turn();
  else fetch_answers(&asker, 1);
  answer = asker->answer.data;
  if (*answer != NO_ANSWER && *answer != NO_MORE_ANSWERS) remember(&asker->question, &asker->answer);
  return answer;
}

// `Host.reject`. It ends the running case, whose reply becomes its question.
static _Noreturn lean_obj_res reject_answer(lean_obj_arg world) {
  (void)world;
  Buffer *reply = &running->reply;
  reply->size = 0;
  put_byte(reply, MARK_REJECTED);
  put_bytes(reply, running->question.data, running->question.size);
  panic_message = NULL;
  if (running != &loading) abandon_coroutine();
  // The model cannot be loaded, and the greeting says why.
  Buffer greeting = {0};
  begin_frame(&greeting, REPLIES);
  put_part(&greeting, reply);
  send_frame(&greeting, 1);
  _exit(2);
}

// `Host.ask`.
static lean_obj_res ask_cpython(lean_obj_arg callable, lean_obj_arg arguments, lean_obj_arg world) {
  Buffer *question = &running->question;
  question->size = 0;
  running->answer.size = 0;
  put_string(question, callable);
  size_t name_size = question->size;
  bool fits = put_value(question, arguments, MAX_OUTCOME, 0);
  lean_dec(callable);
  lean_dec(arguments);
  if (!fits) {
    question->size = name_size;
    reject_answer(world);
  }
  const uint8_t *answer = find_answer();
  return lean_io_result_mk_ok(take_value(&answer));
}

// Appends the reply to one input.
typedef void (*PutReply)(Buffer *out, const uint8_t *input);
// Says whether the cases after a reply are not to be run.
typedef bool (*IsLast)(const uint8_t *reply);

// The state of one call of put_replies_in_turns.
static struct {
  PutReply put_reply;
  IsLast is_last;
  Case *cases;
  // The cases from this index on have no more turns. The last one before it may have ended the request.
  uint32_t end;
  bool is_ended;
  size_t reply_bytes;
} turns;

static void run_case(void) { turns.put_reply(&running->reply, running->input); }

static void give_turn(uint32_t index) {
  Case *c = &turns.cases[index];
  running = c;
  counter[0] = index + 1;
  if (c->turns++ == 0) start_coroutine(&c->coroutine, run_case);
  else resume_coroutine(&c->coroutine);
  counter[1] = 0;
  if (is_paused(c)) return;

  bool is_refused = c->answer.size && c->answer.data[0] == NO_MORE_ANSWERS;
  bool ends_request = is_refused || turns.is_last(c->reply.data);
  turns.reply_bytes += c->reply.size;
  if (ends_request || turns.reply_bytes > MAX_FRAME) {
    turns.end = index + 1;
    turns.is_ended = ends_request;
  }
}

// Fetches answers for the paused cases, and gives those their turns. Returns false if none was paused.
static bool run_paused(void) {
  static Case *paused[MAX_TURN_TAKERS];
  uint32_t count = 0;
  for (Case *c = turns.cases; c < turns.cases + turns.end; c++)
    if (is_paused(c)) paused[count++] = c;
  if (count == 0) return false;
  counter[0] = 0;
  fetch_answers(paused, count);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t index = paused[i] - turns.cases;
    if (index < turns.end && paused[i]->answer.size) give_turn(index);
  }
  return true;
}

static void free_case(Case *c) {
  free(c->reply.data);
  free(c->question.data);
  free(c->answer.data);
  free(c->coroutine.stack.data);
}

// Appends the replies to one or more of the first cases at a cursor, and returns their number.
static uint32_t put_replies_in_turns(
    Buffer *out, const uint8_t *cursor, uint32_t count, PutReply put_reply, IsLast is_last) {
  uint32_t taken = count < MAX_TURN_TAKERS ? count : MAX_TURN_TAKERS;
  turns = (__typeof__(turns)){put_reply, is_last, calloc(taken, sizeof(Case)), .end = taken};
  if (!turns.cases) lean_internal_panic_out_of_memory();
  for (uint32_t index = 0; index < turns.end; index++) {
    turns.cases[index].input = take_part(&cursor).data;
    give_turn(index);
  }
  while (run_paused()) continue;

  uint32_t answered = 0;
  for (; answered < turns.end && out->size < MAX_FRAME; answered++) put_part(out, &turns.cases[answered].reply);
  if (turns.is_ended && answered == turns.end)
    for (; answered < count; answered++) put_header(out, 's', 0);
  for (uint32_t index = 0; index < taken; index++) free_case(&turns.cases[index]);
  free(turns.cases);
  return answered;
}
