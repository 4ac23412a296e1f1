#include "cli/viewer.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define NOTCH_ZOOM 1.25 // For each notch of the wheel.
#define LEAST_ZOOM 0.125
#define LARGEST_PIXEL 256.0 // In the screen's pixels.

const char viewer_keys[] =
    "drag pans; wheel, + and - zoom; f fits; 1 is actual size; t repeats 3x3; c steps through "
    "channels, left/right outputs, up/down slices, page up/down jobs; q closes";

Viewer viewer_start(const Gallery *gallery) {
  return (Viewer){gallery,     .output = NONE, .channel = ALL_CHANNELS,
                  .copies = 1, .zoom = 1,      .centre = {0.5, 0.5}};
}

// ---- The choice ----

// The viewer's choices, as far as the gallery has them.
typedef struct {
  const Album *album; // NULL if it has nothing.
  const Frame *frame;
  int job, output, channel;
  int64_t slice;
} Choice;

// The first job from `job` on that has an album, going round by `step`. NONE if none has.
static int find_job(const Gallery *gallery, int job, int step) {
  const int jobs = gallery_jobs(gallery);
  for (int tried = 0; tried < jobs; tried++, job += step)
    if (gallery_album(gallery, (int)modulo(job, jobs)))
      return (int)modulo(job, jobs);
  return NONE;
}

static int find_output(const Viewer *viewer, const Album *album) {
  if (viewer->output == NONE)
    return album->final;
  for (int i = 0; i < album->count; i++)
    if (album->names[i] && strcmp(album->names[i], viewer->output_name.text) == 0)
      return i;
  return viewer->output < album->count && album->names[viewer->output] ? viewer->output
                                                                       : album->final;
}

static Choice choose(const Viewer *viewer) {
  const Gallery *gallery = viewer->gallery;
  Choice choice = {.job =
                       find_job(gallery, (int)smaller(viewer->job, gallery_jobs(gallery) - 1), -1)};
  if (choice.job == NONE)
    return choice;
  choice.album = gallery_album(gallery, choice.job);
  choice.output = find_output(viewer, choice.album);
  choice.frame = &choice.album->frames[choice.output];
  choice.slice = smaller(viewer->slice, choice.frame->slices - 1);
  const int channels = choice.frame->channels;
  choice.channel = channels > 1 && viewer->channel < channels ? viewer->channel : ALL_CHANNELS;
  return choice;
}

static void change_output(Viewer *viewer, Choice choice, int step) {
  const Album *album = choice.album;
  int output = choice.output;
  do
    output = (int)modulo(output + step, album->count);
  while (!album->names[output]);
  viewer->output = output == album->final ? NONE : output;
  viewer->output_name = (Line){0};
  line_add(&viewer->output_name, "%s", album->names[output]);
}

// ---- Where the picture lies ----

// The screen's pixels for one of the picture's, at a zoom of 1.
static double fitting_scale(const Viewer *viewer, const Frame *frame) {
  const Size window = window_size(viewer->gallery->window);
  return fmin((double)window.width / (double)frame->region.width,
              (double)window.height / (double)frame->region.height) /
         viewer->copies;
}

// It starts on a whole pixel, so that at its actual size it is drawn exactly.
static Scene lay_out(const Viewer *viewer, Choice choice) {
  const Frame *frame = choice.frame;
  const Size window = window_size(viewer->gallery->window);
  const double width = (double)frame->region.width, height = (double)frame->region.height;
  const double scale = viewer->zoom * fitting_scale(viewer, frame);
  return (Scene){.left = round((double)window.width / 2 - viewer->centre[0] * width * scale),
                 .top = round((double)window.height / 2 - viewer->centre[1] * height * scale),
                 .width = width * scale,
                 .height = height * scale,
                 .texels = {width / (double)frame->spacing, height / (double)frame->spacing},
                 .copies = viewer->copies,
                 .channel = choice.channel,
                 .premultiplied = frame->premultiplied};
}

// Moves the picture by that many of the screen's pixels, but never out of sight.
static void pan(Viewer *viewer, Choice choice, double x, double y) {
  const Scene scene = lay_out(viewer, choice);
  const double moves[2] = {x / scene.width, y / scene.height}, reach = viewer->copies / 2.0;
  for (int i = 0; i < 2; i++)
    viewer->centre[i] = fmax(0.5 - reach, fmin(viewer->centre[i] - moves[i], 0.5 + reach));
}

// Returns the factor that the limits allow. Those take in the actual size, whatever that is.
static double zoom_by(Viewer *viewer, const Frame *frame, double factor) {
  const double before = viewer->zoom, actual = 1 / fitting_scale(viewer, frame);
  viewer->zoom =
      fmax(fmin(LEAST_ZOOM, actual), fmin(before * factor, fmax(LARGEST_PIXEL * actual, 1)));
  return viewer->zoom / before;
}

// What is under the pointer stays there.
static void zoom_at_pointer(Viewer *viewer, Choice choice, double notches) {
  const Size window = window_size(viewer->gallery->window);
  const double factor = zoom_by(viewer, choice.frame, pow(NOTCH_ZOOM, notches));
  if (viewer->has_pointer)
    pan(viewer, choice, (viewer->pointer[0] - (double)window.width / 2) * (1 - factor),
        (viewer->pointer[1] - (double)window.height / 2) * (1 - factor));
}

// ---- Events ----

static void press(Viewer *viewer, Choice choice, int key) {
  const Frame *frame = choice.frame;
  switch (key) {
  case '+':
  case '=':
  case '-':
    zoom_by(viewer, frame, key == '-' ? 0.5 : 2);
    break;
  case '1':
    viewer->zoom = 1 / fitting_scale(viewer, frame);
    break;
  case 'f':
  case '0':
    viewer->zoom = 1;
    viewer->centre[0] = viewer->centre[1] = 0.5;
    break;
  case 't':
    viewer->copies = viewer->copies == 1 ? 3 : 1;
    pan(viewer, choice, 0, 0);
    break;
  case 'c':
    viewer->channel = frame->channels > 1 && choice.channel + 1 < frame->channels
                          ? choice.channel + 1
                          : ALL_CHANNELS;
    break;
  case KEY_LEFT:
  case KEY_RIGHT:
    change_output(viewer, choice, key == KEY_LEFT ? -1 : 1);
    break;
  case KEY_UP:
  case KEY_DOWN:
    viewer->slice = modulo(choice.slice + (key == KEY_UP ? -1 : 1), frame->slices);
    break;
  case KEY_PAGE_UP:
    viewer->job = find_job(viewer->gallery, choice.job - 1, -1);
    break;
  case KEY_PAGE_DOWN:
    viewer->job = find_job(viewer->gallery, choice.job + 1, 1);
    break;
  default:
    break;
  }
}

void viewer_handle(Viewer *viewer, WindowEvent event) {
  const Choice choice = choose(viewer);
  switch (event.kind) {
  case EVENT_KEY:
    viewer->wants_to_close |= event.key == 'q' || event.key == KEY_ESCAPE;
    if (choice.album)
      press(viewer, choice, event.key);
    break;
  case EVENT_POINT:
  case EVENT_DRAG:
    if (event.kind == EVENT_DRAG && choice.album && viewer->has_pointer)
      pan(viewer, choice, event.x - viewer->pointer[0], event.y - viewer->pointer[1]);
    viewer->has_pointer = true;
    viewer->pointer[0] = event.x;
    viewer->pointer[1] = event.y;
    break;
  case EVENT_LEAVE:
    viewer->has_pointer = false;
    break;
  case EVENT_SCROLL:
    if (choice.album)
      zoom_at_pointer(viewer, choice, event.y);
    break;
  case EVENT_CLOSE:
    viewer->wants_to_close = true;
    break;
  }
}

// ---- What the window gets ----

Scene viewer_prepare(Viewer *viewer) {
  const Choice choice = choose(viewer);
  if (!choice.album)
    return (Scene){0};
  const SliceKey key = {choice.album->serial, choice.output, choice.slice}, old = viewer->loaded;
  if (key.album != old.album || key.output != old.output || key.slice != old.slice)
    window_load(viewer->gallery->window, frame_pixel(choice.frame, 0, 0, choice.slice),
                choice.frame->size, choice.frame->channels);
  viewer->loaded = key;
  return lay_out(viewer, choice);
}

static void describe_choice(const Viewer *viewer, Choice choice, Line *title) {
  static const char *const channel_names[] = {"red", "green", "blue", "alpha"};
  const Frame *frame = choice.frame;
  const int jobs = gallery_jobs(viewer->gallery);
  line_add(title, "%s %" PRId64 "x%" PRId64, choice.album->names[choice.output],
           frame->region.width, frame->region.height);
  if (frame->spacing > 1)
    line_add(title, ", 1 pixel in %" PRId64 "x%" PRId64, frame->spacing, frame->spacing);
  if (choice.channel != ALL_CHANNELS)
    line_add(title, ", %s", channel_names[choice.channel]);
  if (frame->slices > 1)
    line_add(title, ", slice %" PRId64 " of %" PRId64, choice.slice, frame->slices);
  if (*choice.album->label)
    line_add(title, " | job %d of %d: %s", choice.job + 1, jobs, choice.album->label);
}

// Of the frame's own pixels, the one that the middle of the screen's pixel lies in.
static int64_t texel_at(double place, double texels, int64_t count) {
  return smaller((int64_t)((place - floor(place)) * texels), count - 1);
}

static void describe_pixel(const Viewer *viewer, Choice choice, Scene scene, Line *title) {
  const Frame *frame = choice.frame;
  const double across = (floor(viewer->pointer[0]) + 0.5 - scene.left) / scene.width;
  const double down = (floor(viewer->pointer[1]) + 0.5 - scene.top) / scene.height;
  if (fmax(fabs(across - 0.5), fabs(down - 0.5)) >= scene.copies / 2.0)
    return;
  const int64_t x = texel_at(across, scene.texels[0], frame->size.width);
  const int64_t y = texel_at(down, scene.texels[1], frame->size.height);
  line_add(title, " | %" PRId64 ",%" PRId64 ":", frame->region.x + x * frame->spacing,
           frame->region.y + y * frame->spacing);
  const float *pixel = frame_pixel(frame, x, y, choice.slice);
  for (int i = 0; i < frame->channels; i++)
    line_add(title, " %s", float_text(isnan(pixel[i]) ? NAN : pixel[i]).text);
}

// A long title is cut short at its end, so an error comes first.
Line viewer_title(const Viewer *viewer) {
  const Choice choice = choose(viewer);
  const char *status = viewer->gallery->status.text;
  Line title = {0};
  if (*status)
    line_add(&title, "%s | ", status);
  if (choice.album) {
    const Scene scene = lay_out(viewer, choice);
    const double percent = 100 * scene.width / (double)choice.frame->region.width;
    describe_choice(viewer, choice, &title);
    line_add(&title, percent < 10 ? " | %.2g%%" : " | %.0f%%", percent);
    if (viewer->copies > 1)
      line_add(&title, ", 3x3");
    if (viewer->has_pointer)
      describe_pixel(viewer, choice, scene, &title);
    line_add(&title, " | ");
  }
  line_add(&title, "gpunoise");
  return title;
}
