// NumPy's array format, versions 1 to 3, in either byte order and either axis order.
#include <ctype.h>
#include <stdlib.h>

#include "io/bytes.h"
#include "io/decoder.h"

enum { MAX_HEADER = 65535, AXES = 4 };

typedef struct {
  NumberType type;
  bool is_bool, fortran;
  int64_t shape[AXES]; // Slices, height, width, channels.
} Array;

// Returns the text after a key in the header's dictionary, or "" if the key is missing.
static const char *value_of(const char *header, const char *key) {
  const char *found = strstr(header, key);
  return found ? found + strlen(key) + strspn(found + strlen(key), "'\": ") : "";
}

static bool read_type(const char *header, Array *array, Error *error) {
  static const char *const known[] = {"f2", "f4", "f8", "u1", "u2", "u4",
                                      "i1", "i2", "i4", "i8", "b1"};
  const char *type = value_of(header, "descr");
  const int length = (int)strspn(type, "<>|=abcdefghijklmnopqrstuvwxyzMOSUV0123456789");
  for (int i = 0; i < COUNT(known); i++)
    if (length == 3 && strncmp(type + 1, known[i], 2) == 0) {
      const NumberKind kind = type[1] == 'f'   ? NUMBER_FLOAT
                              : type[1] == 'i' ? NUMBER_SIGNED
                                               : NUMBER_UNSIGNED;
      *array = (Array){{kind, type[2] - '0', type[0] == '>'}, .is_bool = type[1] == 'b'};
      return true;
    }
  if (!*type)
    return fail(error, "the .npy header is corrupt");
  return fail(error, "its dtype is '%.*s'; save it as floats, integers or bool",
              (int)smaller(length, 16), type);
}

static bool read_shape(const char *header, Array *array, Error *error) {
  const char *next = value_of(header, "shape"), *order = value_of(header, "fortran_order");
  array->fortran = strncmp(order, "True", 4) == 0;
  if (*next++ != '(' || (!array->fortran && strncmp(order, "False", 5) != 0))
    return fail(error, "the .npy header is corrupt");
  int64_t sides[AXES + 1] = {0};
  int count = 0;
  for (next += strspn(next, " "); isdigit((unsigned char)*next) && count <= AXES;
       next += strspn(next, "L, ")) {
    char *end = NULL;
    sides[count++] = strtoll(next, &end, 10);
    next = end;
  }
  if (*next != ')' && count <= AXES)
    return fail(error, "the .npy header is corrupt");
  const bool channels = count >= 3 && sides[count - 1] <= 4;
  if (count == 0 || count - channels > 3)
    return fail(error,
                "its shape must be ([slices,] height, width[, channels]), with 1 to 4 channels");
  for (int axis = AXES - 1; axis >= 0; axis--)
    array->shape[axis] = count > 0 && (axis < AXES - 1 || channels) ? sides[--count] : 1;
  if (array->shape[AXES - 1] == 0)
    return fail(error, "the image has no pixels");
  return true;
}

// Advances `content` to the array's data.
static bool read_header(Content *content, Array *array, Error *error) {
  if (content->size < 12)
    return fail_truncated(error);
  const uint8_t *data = content->data;
  if (data[6] < 1 || data[6] > 3)
    return fail(error, "it has .npy version %d, and gpunoise reads 1 to 3", data[6]);
  const size_t start = data[6] == 1 ? 10 : 12;
  uint32_t length = 0;
  memcpy(&length, data + 8, start - 8);
  if (length > MAX_HEADER)
    return fail(error, "the .npy header is corrupt");
  if (length > content->size - start)
    return fail_truncated(error);
  char header[MAX_HEADER + 1];
  memcpy(header, data + start, length);
  header[length] = 0;
  skip_content(content, start + length);
  return read_type(header, array, error) && read_shape(header, array, error);
}

static void convert_sample(const Array *array, const uint8_t *from, void *samples, int64_t index) {
  if (array->is_bool)
    ((uint8_t *)samples)[index] = *from ? 255 : 0;
  else
    convert_number(from, array->type, samples, index);
}

static void convert(const Array *array, const uint8_t *data, void *samples) {
  const int64_t *shape = array->shape;
  int64_t strides[AXES], stride = array->type.size, index = 0;
  for (int i = 0; i < AXES; i++) {
    const int axis = array->fortran ? i : AXES - 1 - i;
    strides[axis] = stride;
    stride *= shape[axis];
  }
  for (int64_t z = 0; z < shape[0]; z++)
    for (int64_t y = 0; y < shape[1]; y++)
      for (int64_t x = 0; x < shape[2]; x++)
        for (int64_t c = 0; c < shape[3]; c++)
          convert_sample(array,
                         data + z * strides[0] + y * strides[1] + x * strides[2] + c * strides[3],
                         samples, index++);
}

bool decode_npy(Content content, ReadHint hint, Raster *raster, Error *error) {
  (void)hint;
  Array array;
  if (!read_header(&content, &array, error))
    return false;
  raster_describe(raster, (Raster){.slices = array.shape[0],
                                   .height = array.shape[1],
                                   .width = array.shape[2],
                                   .channels = (int)array.shape[3],
                                   .depth = number_depth(array.type),
                                   .bits = array.type.size == 2 ? 16 : 8});
  if (!raster_check(raster, error))
    return false;
  if (content.size < raster_bytes(raster) / (size_t)(raster->depth / 8) * (size_t)array.type.size)
    return fail_truncated(error);
  if (!raster_allocate(raster, error))
    return false;
  if (number_is_native(array.type) && !array.fortran && !array.is_bool)
    memcpy(raster->samples, content.data, raster_bytes(raster));
  else
    convert(&array, content.data, raster->samples);
  return true;
}
