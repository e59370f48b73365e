// The host's end of the frames that package process describes. Only host.c includes this.
#pragma once
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "codec.h"

enum {
  REQUESTS_FD = 3,
  REPLIES_FD = 4,
  COUNTER_FD = 5,
  MAX_OUTCOME = 1 << 20,
  // A frame is sent early once it is this large.
  MAX_FRAME = 16 << 20,
  // A tag and a number of 32 bits.
  HEADER_SIZE = 5,
  // The tags of the two kinds of frame that the host sends.
  REPLIES = '[',
  QUESTIONS = '(',
};

// The number of the case, and then its stage: 1 while the copy runs.
static volatile uint32_t *counter;

// Bytes that lie in a buffer.
typedef struct {
  const uint8_t *data;
  uint32_t size;
} Part;

static _Noreturn void fail(const char *reason) {
  fprintf(stderr, "%s\n", reason);
  _exit(2);
}

static void put_bytes(Buffer *out, const void *data, size_t size) { memcpy(extend(out, size), data, size); }

// Appends the whole of a buffer to a frame, as one part.
static void put_part(Buffer *frame, const Buffer *part) {
  put_header(frame, 's', part->size);
  put_bytes(frame, part->data, part->size);
}

// Reads one part of a frame, and moves the cursor past it.
static Part take_part(const uint8_t **cursor) {
  ++*cursor;
  uint32_t size = take_number(cursor);
  Part part = {*cursor, size};
  *cursor += size;
  return part;
}

static void receive(void *data, size_t size) {
  for (ssize_t n; size > 0; data = (char *)data + n, size -= n)
    if ((n = read(REQUESTS_FD, data, size)) <= 0) _exit(0);
}

// Reads a frame into a buffer. Returns how many parts follow its header, and puts the cursor at that header.
static uint32_t receive_frame(Buffer *in, const uint8_t **cursor) {
  uint32_t size;
  receive(&size, 4);
  in->size = 0;
  receive(extend(in, size), size);
  *cursor = in->data + 1;
  return take_number(cursor) - 1;
}

static void begin_frame(Buffer *out, uint8_t tag) {
  out->size = 0;
  extend(out, 4);
  put_header(out, tag, 0);
}

static void send_frame(Buffer *out, uint32_t parts) {
  uint32_t size = out->size - 4;
  memcpy(out->data, &size, 4);
  patch_header(out, 4, parts);
  for (ssize_t n, sent = 0; (size_t)sent < out->size; sent += n)
    if ((n = write(REPLIES_FD, out->data + sent, out->size - sent)) <= 0) _exit(0);
}
