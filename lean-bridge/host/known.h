// The answers of CPython's that the host remembers, in a hash table with linear probing. Only host.c includes this.
//
// The table is emptied when it is full. That changes no outcome, since leandiff gives the same answers again.
#pragma once
#include "channel.h"

enum {
  // Half of these hold an answer for every character that a run draws, for several callees.
  KNOWN_SLOTS = 1 << 19,
  MAX_KNOWN_BYTES = 16 << 20,
};

// Each question and then its answer, as two parts.
static Buffer known;
// Each is 0, or 1 more than an offset into `known`.
static uint32_t known_slots[KNOWN_SLOTS];
static uint32_t known_count;

static uint64_t hash_of(const Buffer *question) {
  uint64_t hash = question->size;
  for (size_t at = 0; at < question->size; at += 8) {
    uint64_t word = 0;
    memcpy(&word, question->data + at, question->size - at < 8 ? question->size - at : 8);
    hash = (hash ^ word) * 0x9E3779B97F4A7C15;
    hash ^= hash >> 32;
  }
  return hash;
}

// Returns the slot that has a question, or the empty one where it belongs.
static uint32_t *slot_of(const Buffer *question) {
  for (uint64_t index = hash_of(question);; index++) {
    uint32_t *slot = &known_slots[index % KNOWN_SLOTS];
    if (!*slot) return slot;
    const uint8_t *cursor = known.data + *slot - 1;
    Part asked = take_part(&cursor);
    if (asked.size == question->size && memcmp(asked.data, question->data, asked.size) == 0) return slot;
  }
}

// Returns the answer to a question, or NULL. It lasts until the next call of remember.
static const uint8_t *recall(const Buffer *question) {
  uint32_t slot = *slot_of(question);
  if (!slot) return NULL;
  const uint8_t *cursor = known.data + slot - 1;
  take_part(&cursor);
  return take_part(&cursor).data;
}

static void remember(const Buffer *question, const Buffer *answer) {
  if (known_count >= KNOWN_SLOTS / 2 || known.size > MAX_KNOWN_BYTES) {
    memset(known_slots, 0, sizeof known_slots);
    known.size = 0;
    known_count = 0;
  }
  uint32_t *slot = slot_of(question);
  if (*slot) return;
  *slot = known.size + 1;
  known_count++;
  put_part(&known, question);
  put_part(&known, answer);
}
