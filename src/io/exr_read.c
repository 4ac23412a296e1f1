// OpenEXR, through OpenEXRCore: one part, at full resolution, in scan lines or tiles.
#include <string.h>

#include "io/bytes.h"
#include "io/decoder.h"
#include "io/exr_channels.h"

typedef struct {
  Content content;
  exr_context_t context;
  exr_decode_pipeline_t pipeline;
  int part;
  const char *layer; // A layer or a channel that the user has named; may be NULL.
  int stored[4];     // The file's index for each channel of the raster.
  Raster *raster;
} Reader;

static int64_t read_bytes(exr_const_context_t context, void *data, void *to, uint64_t size,
                          uint64_t offset, exr_stream_error_func_ptr_t report) {
  (void)context;
  (void)report;
  const Content *content = &((const Reader *)data)->content;
  if (offset >= content->size)
    return 0;
  size = size < content->size - offset ? size : content->size - offset;
  memcpy(to, content->data + offset, size);
  return (int64_t)size;
}

static int64_t file_size(exr_const_context_t context, void *data) {
  (void)context;
  return (int64_t)((const Reader *)data)->content.size;
}

// OpenEXR's default handler prints the message. We report the result code instead.
static void ignore_message(exr_const_context_t context, exr_result_t code, const char *message) {
  (void)context;
  (void)code;
  (void)message;
}

static bool check(exr_result_t code, Error *error) {
  if (code == EXR_ERR_SUCCESS)
    return true;
  return fail(error, "the EXR is truncated, corrupt or not supported (%s)",
              exr_get_default_error_message(code));
}

static NumberType number_type(const exr_coding_channel_info_t *channel) {
  return (NumberType){channel->data_type == EXR_PIXEL_UINT ? NUMBER_UNSIGNED : NUMBER_FLOAT,
                      channel->bytes_per_element};
}

// After decompression, each row of a chunk is its channels one after another.
static bool copy_chunk(const Reader *reader, const uint8_t *from, size_t size, int64_t left,
                       int64_t top, Error *error) {
  const exr_decode_pipeline_t *pipeline = &reader->pipeline;
  const Raster *raster = reader->raster;
  const int64_t width = pipeline->chunk.width, height = pipeline->chunk.height;
  size_t needed = 0;
  for (int i = 0; i < pipeline->channel_count; i++)
    needed += (size_t)(width * height * pipeline->channels[i].bytes_per_element);
  if (!from || size < needed || left + width > raster->width || top + height > raster->height)
    return check(EXR_ERR_CORRUPT_CHUNK, error);
  for (int64_t y = 0; y < height; y++)
    for (int i = 0; i < pipeline->channel_count;
         from += width * pipeline->channels[i++].bytes_per_element)
      for (int channel = 0; channel < raster->channels; channel++) {
        float *to = (float *)raster_pixel(raster, left, top + y) + channel;
        for (int64_t x = 0; reader->stored[channel] == i && x < width; x++, to += raster->channels)
          *to = read_as_float(from + x * pipeline->channels[i].bytes_per_element,
                              number_type(&pipeline->channels[i]));
      }
  return true;
}

static bool read_chunk(Reader *reader, const exr_chunk_info_t *chunk, int64_t left, int64_t top,
                       Error *error) {
  exr_decode_pipeline_t *pipeline = &reader->pipeline;
  if (!check(pipeline->channels
                 ? exr_decoding_update(reader->context, reader->part, chunk, pipeline)
                 : exr_decoding_initialize(reader->context, reader->part, chunk, pipeline),
             error))
    return false;
  // A chunk that compression did not shrink is stored raw, which OpenEXRCore 3.1 overlooks for B44.
  const Content file = reader->content;
  if (chunk->packed_size == chunk->unpacked_size)
    return chunk->data_offset <= file.size
               ? copy_chunk(reader, file.data + chunk->data_offset, file.size - chunk->data_offset,
                            left, top, error)
               : fail_truncated(error);
  if (!check(exr_decoding_choose_default_routines(reader->context, reader->part, pipeline), error))
    return false;
  pipeline->unpack_and_convert_fn = NULL;
  return check(exr_decoding_run(reader->context, reader->part, pipeline), error) &&
         copy_chunk(reader, pipeline->unpacked_buffer, chunk->unpacked_size, left, top, error);
}

static bool read_chunks(Reader *reader, bool tiled, int first_row, Error *error) {
  const Raster *raster = reader->raster;
  int32_t width = (int32_t)raster->width, height = 0;
  if (!check(tiled ? exr_get_tile_sizes(reader->context, reader->part, 0, 0, &width, &height)
                   : exr_get_scanlines_per_chunk(reader->context, reader->part, &height),
             error))
    return false;
  if (width < 1 || height < 1)
    return check(EXR_ERR_INVALID_ATTR, error);
  for (int64_t y = 0; y < raster->height; y += height)
    for (int64_t x = 0; x < raster->width; x += width) {
      exr_chunk_info_t chunk;
      const exr_result_t found =
          tiled ? exr_read_tile_chunk_info(reader->context, reader->part, (int)(x / width),
                                           (int)(y / height), 0, 0, &chunk)
                : exr_read_scanline_chunk_info(reader->context, reader->part, (int)(first_row + y),
                                               &chunk);
      if (!check(found, error) || !read_chunk(reader, &chunk, x, y, error))
        return false;
    }
  return true;
}

static Rect window_rect(exr_attr_box2i_t window) {
  return (Rect){window.min.x, window.min.y, (int64_t)window.max.x - window.min.x + 1,
                (int64_t)window.max.y - window.min.y + 1};
}

static bool check_dwa(const Reader *reader, const exr_attr_chlist_t *list, Error *error) {
  int version[3];
  exr_get_library_version(&version[0], &version[1], &version[2], NULL);
  for (int i = 0; i < reader->raster->channels; i++)
    if (!exr_check_dwa(version, &list->entries[reader->stored[i]], error))
      return false;
  return true;
}

// Returns the part's attribute with this name and type, or NULL.
static const exr_attribute_t *find_attribute(const Reader *reader, const char *name,
                                             exr_attribute_type_t type) {
  const exr_attribute_t *attribute = NULL;
  exr_get_attribute_by_name(reader->context, reader->part, name, &attribute);
  return attribute && attribute->type == type ? attribute : NULL;
}

static void read_metadata(const Reader *reader) {
  Raster *raster = reader->raster;
  raster->premultiplies = true;
  raster->space.gamma = 1;
  const exr_attribute_t *comments = find_attribute(reader, "comments", EXR_ATTR_STRING);
  if (comments)
    usage_read_tag(
        (Content){(const uint8_t *)comments->string->str, (size_t)comments->string->length},
        &raster->tag);
  const exr_attribute_t *primaries =
      find_attribute(reader, "chromaticities", EXR_ATTR_CHROMATICITIES);
  if (!primaries)
    return;
  const exr_attr_chromaticities_t *xy = primaries->chromaticities;
  memcpy(raster->space.primaries,
         (const double[]){xy->white_x, xy->white_y, xy->red_x, xy->red_y, xy->green_x, xy->green_y,
                          xy->blue_x, xy->blue_y},
         sizeof raster->space.primaries);
}

static bool warn_of_skipped_data(const Reader *reader, const exr_attr_chlist_t *list,
                                 Error *error) {
  Raster *raster = reader->raster;
  Line channels = {0}, parts = {0}, text = {0};
  for (int i = 0; i < list->num_channels; i++) {
    bool is_read = false;
    for (int k = 0; k < raster->channels; k++)
      is_read |= reader->stored[k] == i;
    if (!is_read)
      line_add_item(&channels, ", ", list->entries[i].name.str);
  }
  int count = 1;
  exr_get_count(reader->context, &count);
  for (int part = 1; part < count; part++) {
    const char *name = "one without a name";
    exr_get_name(reader->context, part, &name);
    line_add_item(&parts, ", ", name);
  }
  if (parts.text[0])
    line_add(&text, "only the file's first part is read, and not %s", parts.text);
  if (channels.text[0])
    line_add(&text, "%sthese channels are not read: %s", text.text[0] ? "; " : "", channels.text);
  if (text.text[0])
    line_add(&text, "; part= chooses a part or a layer");
  return text.text[0] ? buffer_append(&raster->unread, text.text, strlen(text.text), error) : true;
}

// A part of that name comes before a layer or a channel.
static bool find_part(Reader *reader, const char *wanted, Error *error) {
  int count = 1;
  Line names = {0};
  exr_get_count(reader->context, &count);
  for (reader->part = 0; reader->part < count; reader->part++) {
    const exr_attribute_t *name = find_attribute(reader, "name", EXR_ATTR_STRING);
    if (name && strcmp(name->string->str, wanted) == 0)
      return true;
    if (name)
      line_add_item(&names, ", ", name->string->str);
  }
  reader->layer = wanted;
  for (reader->part = 0; reader->part < count; reader->part++) {
    const exr_attr_chlist_t *list = NULL;
    if (!check(exr_get_channels(reader->context, reader->part, &list), error))
      return false;
    if (exr_find_named(list, wanted) >= 0)
      return true;
    exr_list_layers(list, &names);
  }
  return fail(error, "part=%s: its parts, layers and channels are %s", wanted, names.text);
}

static bool read_part(Reader *reader, bool is_named, Error *error) {
  exr_storage_t storage;
  exr_compression_t compression;
  exr_attr_box2i_t window;
  const exr_attr_chlist_t *list = NULL;
  if (!check(exr_get_storage(reader->context, reader->part, &storage), error) ||
      !check(exr_get_compression(reader->context, reader->part, &compression), error) ||
      !check(exr_get_data_window(reader->context, reader->part, &window), error) ||
      !check(exr_get_channels(reader->context, reader->part, &list), error))
    return false;
  if (storage != EXR_STORAGE_SCANLINE && storage != EXR_STORAGE_TILED)
    return fail(error, "it is a deep EXR, which gpunoise does not read");
  for (int i = 0; i < list->num_channels; i++)
    if (list->entries[i].x_sampling != 1 || list->entries[i].y_sampling != 1)
      return fail(error, "it has subsampled channels, which gpunoise does not read");
  Raster *raster = reader->raster;
  raster->width = window_rect(window).width;
  raster->height = window_rect(window).height;
  raster->depth = 32;
  read_metadata(reader);
  const bool has_dwa = compression == EXR_COMPRESSION_DWAA || compression == EXR_COMPRESSION_DWAB;
  if (!exr_choose_channels(list, reader->layer, raster, reader->stored, error))
    return false;
  raster->stored_depth = list->entries[reader->stored[0]].pixel_type == EXR_PIXEL_HALF ? 16 : 32;
  return (!has_dwa || check_dwa(reader, list, error)) &&
         (is_named || warn_of_skipped_data(reader, list, error)) &&
         raster_allocate(raster, error) &&
         read_chunks(reader, storage == EXR_STORAGE_TILED, window.min.y, error);
}

// Crops or pads the data window to the display window. Padding is 0.
static bool fit_to_display_window(const Reader *reader, Error *error) {
  exr_attr_box2i_t data_window, display_window;
  if (!check(exr_get_data_window(reader->context, reader->part, &data_window), error) ||
      !check(exr_get_display_window(reader->context, reader->part, &display_window), error))
    return false;
  const Rect data = window_rect(data_window), frame = window_rect(display_window);
  if (rect_equals(data, frame))
    return true;
  Raster framed = *reader->raster;
  framed.width = frame.width;
  framed.height = frame.height;
  if (!raster_allocate(&framed, error))
    return false;
  const Rect shared = rect_intersection(data, frame);
  for (int64_t y = shared.y; !rect_is_empty(shared) && y < shared.y + shared.height; y++)
    memcpy(raster_pixel(&framed, shared.x - frame.x, y - frame.y),
           raster_pixel(reader->raster, shared.x - data.x, y - data.y),
           (size_t)shared.width * raster_pixel_bytes(&framed));
  raster_replace(reader->raster, &framed);
  return true;
}

bool decode_exr(Content content, ReadHint hint, Raster *raster, Error *error) {
  Reader reader = {
      .content = content, .raster = raster, .pipeline = EXR_DECODE_PIPELINE_INITIALIZER};
  exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
  setup.user_data = &reader;
  setup.read_fn = read_bytes;
  setup.size_fn = file_size;
  setup.error_handler_fn = ignore_message;
  const bool good = check(exr_start_read(&reader.context, "input", &setup), error) &&
                    (!hint.part || find_part(&reader, hint.part, error)) &&
                    read_part(&reader, hint.part != NULL, error) &&
                    (hint.as_stored || fit_to_display_window(&reader, error));
  if (reader.context) {
    exr_decoding_destroy(reader.context, &reader.pipeline);
    exr_finish(&reader.context);
  }
  return good;
}
