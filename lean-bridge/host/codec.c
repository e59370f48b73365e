#include "codec.h"

#include <stdlib.h>
#include <string.h>

// The constructors of LeanDiff.PyVal, in order. `PyStr` is represented as its `List Nat`.
enum { NONE, BOOL, INT, FLOAT, STR, BYTES, TUPLE, LIST, DICT, SET, FROZENSET, OBJECT };

enum { MAX_DEPTH = 100, DIGIT_BITS = 15, DIGIT_MASK = 0x7FFF, DIGITS_PER_WORD = 4 };

uint8_t *extend(Buffer *out, size_t size) {
  if (out->size + size > out->capacity) {
    out->capacity = 2 * (out->size + size);
    out->data = realloc(out->data, out->capacity);
    if (!out->data) lean_internal_panic_out_of_memory();
  }
  out->size += size;
  return out->data + out->size - size;
}

void put_byte(Buffer *out, uint8_t byte) { *extend(out, 1) = byte; }

void put_header(Buffer *out, uint8_t tag, uint32_t number) {
  uint8_t *at = extend(out, 5);
  at[0] = tag;
  memcpy(at + 1, &number, 4);
}

void patch_header(Buffer *out, size_t start, uint32_t number) {
  memcpy(out->data + start + 1, &number, 4);
}

static void put_text(Buffer *out, uint8_t tag, const void *text, size_t size) {
  put_header(out, tag, size);
  memcpy(extend(out, size), text, size);
}

void put_string(Buffer *out, b_lean_obj_arg string) {
  put_text(out, 'u', lean_string_cstr(string), lean_string_size(string) - 1);
}

// Writes exactly `count` digits. Halving keeps a long number from taking quadratic time.
static void write_digits(uint8_t *at, lean_obj_arg n, size_t count) {
  if (count <= DIGITS_PER_WORD) {
    for (size_t i = 0, word = lean_unbox(n); i < count; i++, word >>= DIGIT_BITS) {
      uint16_t digit = word & DIGIT_MASK;
      memcpy(at + 2 * i, &digit, 2);
    }
    return;
  }
  size_t half = count / 2;
  lean_object *shift = lean_box(half * DIGIT_BITS);
  lean_object *high = lean_nat_shiftr(n, shift), *rounded = lean_nat_shiftl(high, shift);
  write_digits(at, lean_nat_sub(n, rounded), half);
  write_digits(at + 2 * half, high, count - half);
  lean_dec(rounded);
  lean_dec(n);
}

static bool put_int(Buffer *out, b_lean_obj_arg n, size_t limit) {
  if (lean_is_scalar(n)) {  // Exactly the ints of 32 bits.
    put_header(out, 'i', lean_scalar_to_int(n));
    return true;
  }
  lean_object *magnitude = lean_nat_abs(n);
  size_t count = lean_unbox(lean_nat_log2(magnitude)) / DIGIT_BITS + 1;
  if (2 * count > limit) {
    lean_dec(magnitude);
    return false;
  }
  put_header(out, 'l', lean_int_dec_nonneg(n) ? count : -count);
  write_digits(extend(out, 2 * count), magnitude, count);
  return true;
}

static bool put_items(Buffer *out, uint8_t tag, b_lean_obj_arg list, size_t limit, unsigned depth) {
  size_t start = out->size;
  uint32_t count = 0;
  put_header(out, tag, 0);
  for (; !lean_is_scalar(list); list = lean_ctor_get(list, 1), count++)
    if (!put_value(out, lean_ctor_get(list, 0), limit, depth + 1)) return false;
  patch_header(out, start, count);
  return true;
}

static void put_code_points(Buffer *out, b_lean_obj_arg list) {
  static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
  size_t start = out->size;
  put_header(out, 'u', 0);
  for (lean_object *rest = list; !lean_is_scalar(rest); rest = lean_ctor_get(rest, 1)) {
    lean_object *item = lean_ctor_get(rest, 0);
    if (!lean_is_scalar(item) || lean_unbox(item) > 0x10FFFF) {
      // No str is like this, so it must equal none.
      out->size = start;
      put_header(out, '(', 3);
      put_byte(out, '.');
      put_text(out, 'u', "str beyond U+10FFFF", 19);
      put_byte(out, 'N');
      return;
    }
    size_t c = lean_unbox(item), more = (c > 0x7F) + (c > 0x7FF) + (c > 0xFFFF);
    uint8_t *at = extend(out, 1 + more);
    for (size_t i = more; i > 0; i--, c >>= 6) at[i] = 0x80 | (c & 0x3F);
    at[0] = leads[more] | c;
  }
  patch_header(out, start, out->size - start - 5);
}

bool put_value(Buffer *out, b_lean_obj_arg value, size_t limit, unsigned depth) {
  if (depth > MAX_DEPTH || out->size > limit) return false;
  switch (lean_obj_tag(value)) {
    case NONE:
      put_byte(out, 'N');
      return true;
    case BOOL:
      put_byte(out, lean_ctor_get_uint8(value, 0) ? 'T' : 'F');
      return true;
    case INT:
      return put_int(out, lean_ctor_get(value, 0), limit);
    case FLOAT:
      put_byte(out, 'g');
      memcpy(extend(out, 8), lean_ctor_scalar_cptr(value), 8);
      return true;
    case STR:
      put_code_points(out, lean_ctor_get(value, 0));
      return out->size <= limit;
    case BYTES: {
      lean_object *bytes = lean_ctor_get(value, 0);
      if (out->size + lean_sarray_size(bytes) > limit) return false;
      put_text(out, 's', lean_sarray_cptr(bytes), lean_sarray_size(bytes));
      return true;
    }
    case TUPLE:
      return put_items(out, '(', lean_ctor_get(value, 0), limit, depth);
    case LIST:
      return put_items(out, '[', lean_ctor_get(value, 0), limit, depth);
    case SET:
      return put_items(out, '<', lean_ctor_get(value, 0), limit, depth);
    case FROZENSET:
      return put_items(out, '>', lean_ctor_get(value, 0), limit, depth);
    case DICT:
      put_byte(out, '{');
      for (lean_object *rest = lean_ctor_get(value, 0); !lean_is_scalar(rest); rest = lean_ctor_get(rest, 1))
        for (unsigned i = 0; i < 2; i++)
          if (!put_value(out, lean_ctor_get(lean_ctor_get(rest, 0), i), limit, depth + 1)) return false;
      put_byte(out, '0');
      return true;
    default:
      if (strcmp(lean_string_cstr(lean_ctor_get(value, 0)), "<utf8>") == 0 && lean_obj_tag(lean_ctor_get(value, 1)) == BYTES) {
        size_t start = out->size;
        if (!put_value(out, lean_ctor_get(value, 1), limit, depth)) return false;
        out->data[start] = 'u';
        return true;
      }
      put_header(out, '(', 3);
      put_byte(out, '.');
      put_string(out, lean_ctor_get(value, 0));
      return put_value(out, lean_ctor_get(value, 1), limit, depth + 1);
  }
}

uint32_t take_number(const uint8_t **cursor) {
  uint32_t number;
  memcpy(&number, *cursor, 4);
  *cursor += 4;
  return number;
}

static lean_obj_res wrap(unsigned constructor, lean_obj_arg field) {
  lean_object *value = lean_alloc_ctor(constructor, 1, 0);
  lean_ctor_set(value, 0, field);
  return value;
}

static lean_obj_res pair(unsigned constructor, lean_obj_arg first, lean_obj_arg second) {
  lean_object *value = lean_alloc_ctor(constructor, 2, 0);
  lean_ctor_set(value, 0, first);
  lean_ctor_set(value, 1, second);
  return value;
}

// Appends to the list that ends at `end`, and returns its new end.
static lean_object **append(lean_object **end, lean_obj_arg item) {
  *end = pair(1, item, lean_box(0));
  return lean_ctor_obj_cptr(*end) + 1;
}

static lean_obj_res read_digits(const uint8_t *at, size_t count) {
  if (count <= DIGITS_PER_WORD) {
    size_t word = 0;
    while (count--) word = word << DIGIT_BITS | at[2 * count] | at[2 * count + 1] << 8;
    return lean_box(word);
  }
  size_t half = count / 2;
  lean_object *low = read_digits(at, half), *high = read_digits(at + 2 * half, count - half);
  lean_object *shifted = lean_nat_shiftl(high, lean_box(half * DIGIT_BITS));
  lean_object *n = lean_nat_add(shifted, low);
  lean_dec(low);
  lean_dec(high);
  lean_dec(shifted);
  return n;
}

static lean_obj_res take_long(const uint8_t **cursor) {
  int32_t count = take_number(cursor);
  lean_object *n = lean_nat_to_int(read_digits(*cursor, abs(count)));
  *cursor += 2 * (size_t)abs(count);
  if (count > 0) return n;
  lean_object *negated = lean_int_neg(n);
  lean_dec(n);
  return negated;
}

static lean_obj_res take_code_points(const uint8_t **cursor) {
  uint32_t size = take_number(cursor);
  const uint8_t *at = *cursor;
  lean_object *list = lean_box(0), **end = &list;
  for (*cursor += size; at < *cursor;) {
    size_t c = *at++, more = (c >= 0xC0) + (c >= 0xE0) + (c >= 0xF0);
    if (more) c &= 0x3F >> more;
    while (more--) c = c << 6 | (*at++ & 0x3F);
    end = append(end, lean_box(c));
  }
  return list;
}

lean_obj_res take_value(const uint8_t **cursor) {
  uint8_t tag = *(*cursor)++;
  lean_object *value;
  switch (tag) {
    case 'N':
      return lean_box(NONE);
    case 'T':
    case 'F':
      value = lean_alloc_ctor(BOOL, 0, 1);
      lean_ctor_set_uint8(value, 0, tag == 'T');
      return value;
    case 'i':
      return wrap(INT, lean_int64_to_int((int32_t)take_number(cursor)));
    case 'l':
      return wrap(INT, take_long(cursor));
    case 'g':
      value = lean_alloc_ctor(FLOAT, 0, 8);
      memcpy(lean_ctor_scalar_cptr(value), *cursor, 8);
      *cursor += 8;
      return value;
    case 'u':
      return wrap(STR, take_code_points(cursor));
    case '{': {
      lean_object *items = lean_box(0), **end = &items;
      while (**cursor != '0') {
        lean_object *key = take_value(cursor);
        end = append(end, pair(0, key, take_value(cursor)));
      }
      ++*cursor;
      return wrap(DICT, items);
    }
  }
  uint32_t count = take_number(cursor);
  if (tag == 's') {
    value = lean_alloc_sarray(1, count, count);
    memcpy(lean_sarray_cptr(value), *cursor, count);
    *cursor += count;
    return wrap(BYTES, value);
  }
  if (tag == '(' && count == 3 && **cursor == '.') {
    *cursor += 2;
    uint32_t size = take_number(cursor);
    value = lean_mk_string_from_bytes((const char *)*cursor, size);
    *cursor += size;
    return pair(OBJECT, value, take_value(cursor));
  }
  return wrap(tag == '(' ? TUPLE : tag == '[' ? LIST : tag == '<' ? SET : FROZENSET, take_values(cursor, count));
}

lean_obj_res take_values(const uint8_t **cursor, uint32_t count) {
  lean_object *list = lean_box(0), **end = &list;
  while (count--) end = append(end, take_value(cursor));
  return list;
}
