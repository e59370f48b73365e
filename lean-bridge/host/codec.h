// PyVal to and from the bytes that package value describes.
#pragma once
#include <lean/lean.h>
#include <stdbool.h>

// A growing byte string.
typedef struct {
  uint8_t *data;
  size_t size, capacity;
} Buffer;

// Appends `size` bytes to a buffer, and returns where they start.
uint8_t *extend(Buffer *out, size_t size);
void put_byte(Buffer *out, uint8_t byte);
// Appends a tag and a 32-bit number.
void put_header(Buffer *out, uint8_t tag, uint32_t number);
// Sets the number in the header at `start`, once it is known.
void patch_header(Buffer *out, size_t start, uint32_t number);
// Appends a Lean `String` as a str.
void put_string(Buffer *out, b_lean_obj_arg string);
// Appends a `PyVal`. Returns false if it is too deep, or if `out` grows beyond `limit`.
bool put_value(Buffer *out, b_lean_obj_arg value, size_t limit, unsigned depth);

// These read at `*cursor`, and move it on. The bytes are our own, so they are well formed.
uint32_t take_number(const uint8_t **cursor);
// Returns a `PyVal`.
lean_obj_res take_value(const uint8_t **cursor);
// Returns a `List PyVal` of the next `count` values.
lean_obj_res take_values(const uint8_t **cursor, uint32_t count);
