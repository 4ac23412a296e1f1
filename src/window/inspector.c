#include "window/inspector.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define NOTCH_ZOOM 1.25 // For each notch of the wheel.
#define MIN_ZOOM 0.125
#define MIN_CAMERA_ZOOM 0.5
#define MAX_CAMERA_ZOOM 32.0
#define LARGEST_PIXEL 256.0 // The zoom limit, in screen pixels for each picture pixel.

const char inspector_keys[] =
    "drag pans, or turns a material; wheel, + and - zoom; f fits; 1 is actual size; t repeats 3x3; "
    "s steps through a material's scenes, c channels, left/right outputs, up/down slices, page "
    "up/down jobs; q closes";

Inspector inspector_start(const Mailbox *mailbox, LitView *lit) {
  return (Inspector){mailbox,
                     .output = NONE,
                     .channel = ALL_CHANNELS,
                     .copies = 1,
                     .zoom = 1,
                     .centre = {0.5, 0.5},
                     .lit = lit,
                     .camera = USUAL_CAMERA(SPHERES)};
}

// ---- The choice ----

// The inspector's choices, limited to what the mailbox holds.
typedef struct {
  const FrameSet *set; // NULL if the mailbox is empty.
  bool is_lit;
  const Frame *frame; // For the lit view, the albedo.
  int job, output, channel;
  int64_t slice;
} Choice;

// Returns the first job that has frames, searching from `job` by `step` and wrapping round; or
// NONE.
static int find_job(const Mailbox *mailbox, int job, int step) {
  const int jobs = mailbox_jobs(mailbox);
  for (int tried = 0; tried < jobs; tried++, job += step)
    if (mailbox_frame_set(mailbox, (int)modulo(job, jobs)))
      return (int)modulo(job, jobs);
  return NONE;
}

static int find_output(const Inspector *inspector, const FrameSet *set) {
  if (inspector->output == NONE)
    return set->final;
  for (int i = 0; i < set->count; i++)
    if (set->names[i] && strcmp(set->names[i], inspector->output_name.text) == 0)
      return i;
  return inspector->output < set->count && set->names[inspector->output] ? inspector->output
                                                                         : set->final;
}

static Choice choose(const Inspector *inspector) {
  const Mailbox *mailbox = inspector->mailbox;
  Choice choice = {
      .job = find_job(mailbox, (int)smaller(inspector->job, mailbox_jobs(mailbox) - 1), -1)};
  if (choice.job == NONE)
    return choice;
  choice.set = mailbox_frame_set(mailbox, choice.job);
  choice.output = find_output(inspector, choice.set);
  choice.is_lit = choice.output == choice.set->final && choice.set->lit[LIT_ALBEDO];
  choice.frame = choice.is_lit ? choice.set->lit[LIT_ALBEDO] : &choice.set->frames[choice.output];
  choice.slice = smaller(inspector->slice, choice.frame->slices - 1);
  const int channels = choice.frame->channels;
  choice.channel = !choice.is_lit && channels > 1 && inspector->channel < channels
                       ? inspector->channel
                       : ALL_CHANNELS;
  return choice;
}

static void change_output(Inspector *inspector, Choice choice, int step) {
  const FrameSet *set = choice.set;
  int output = choice.output;
  do
    output = (int)modulo(output + step, set->count);
  while (!set->names[output]);
  inspector->output = output == set->final ? NONE : output;
  inspector->output_name = (Line){0};
  line_add(&inspector->output_name, "%s", set->names[output]);
}

// ---- Where the picture lies ----

// Screen pixels for each picture pixel, at a zoom of 1.
static double fitting_scale(const Inspector *inspector, const Frame *frame) {
  const Size window = window_size(inspector->mailbox->window);
  return fmin((double)window.width / (double)frame->region.width,
              (double)window.height / (double)frame->region.height) /
         inspector->copies;
}

// The picture starts on a whole pixel, so that it is drawn exactly at its actual size.
static WindowView lay_out(const Inspector *inspector, Choice choice) {
  const Frame *frame = choice.frame;
  const Size window = window_size(inspector->mailbox->window);
  const double width = (double)frame->region.width, height = (double)frame->region.height;
  const double scale = inspector->zoom * fitting_scale(inspector, frame);
  return (WindowView){
      .left = round((double)window.width / 2 - inspector->centre[0] * width * scale),
      .top = round((double)window.height / 2 - inspector->centre[1] * height * scale),
      .width = width * scale,
      .height = height * scale,
      .texels = {width / (double)frame->spacing, height / (double)frame->spacing},
      .copies = inspector->copies,
      .channel = choice.channel,
      .premultiplied = frame->premultiplied};
}

// Moves the picture by x and y screen pixels, but never out of sight.
static void pan(Inspector *inspector, Choice choice, double x, double y) {
  const WindowView view = lay_out(inspector, choice);
  const double moves[2] = {x / view.width, y / view.height}, reach = inspector->copies / 2.0;
  for (int i = 0; i < 2; i++)
    inspector->centre[i] = fmax(0.5 - reach, fmin(inspector->centre[i] - moves[i], 0.5 + reach));
}

// Returns the factor that was applied, within the limits. The limits always allow the actual size.
static double zoom_by(Inspector *inspector, const Frame *frame, double factor) {
  const double before = inspector->zoom, actual = 1 / fitting_scale(inspector, frame);
  inspector->zoom =
      fmax(fmin(MIN_ZOOM, actual), fmin(before * factor, fmax(LARGEST_PIXEL * actual, 1)));
  return inspector->zoom / before;
}

// Zooms so that the point under the pointer does not move.
static void zoom_at_pointer(Inspector *inspector, Choice choice, double notches) {
  const Size window = window_size(inspector->mailbox->window);
  const double factor = zoom_by(inspector, choice.frame, pow(NOTCH_ZOOM, notches));
  if (inspector->has_pointer)
    pan(inspector, choice, (inspector->pointer[0] - (double)window.width / 2) * (1 - factor),
        (inspector->pointer[1] - (double)window.height / 2) * (1 - factor));
}

// ---- Events ----

static void zoom_camera(LitCamera *camera, double factor) {
  camera->zoom = fmin(fmax(camera->zoom * factor, MIN_CAMERA_ZOOM), MAX_CAMERA_ZOOM);
}

// Returns false for a key that means the same as it does for a picture.
static bool press_in_lit_view(LitCamera *camera, int key) {
  if (key == '+' || key == '=' || key == '-')
    zoom_camera(camera, key == '-' ? 0.5 : 2);
  else if (key == 'f' || key == '0' || key == 's')
    *camera = USUAL_CAMERA((camera->scene + (key == 's' ? SCENE_KINDS - 1 : 0)) % SCENE_KINDS);
  return key > 0;
}

static void drag(Inspector *inspector, Choice choice, double x, double y) {
  const Size window = window_size(inspector->mailbox->window);
  const double side = (double)smaller(window.width, window.height);
  if (choice.is_lit)
    lit_camera_drag(&inspector->camera, x / side, y / side);
  else
    pan(inspector, choice, x, y);
}

static void press(Inspector *inspector, Choice choice, int key) {
  if (choice.is_lit && press_in_lit_view(&inspector->camera, key))
    return;
  const Frame *frame = choice.frame;
  switch (key) {
  case '+':
  case '=':
  case '-':
    zoom_by(inspector, frame, key == '-' ? 0.5 : 2);
    break;
  case '1':
    inspector->zoom = 1 / fitting_scale(inspector, frame);
    break;
  case 'f':
  case '0':
    inspector->zoom = 1;
    inspector->centre[0] = inspector->centre[1] = 0.5;
    break;
  case 't':
    inspector->copies = inspector->copies == 1 ? 3 : 1;
    pan(inspector, choice, 0, 0);
    break;
  case 'c':
    inspector->channel = frame->channels > 1 && choice.channel + 1 < frame->channels
                             ? choice.channel + 1
                             : ALL_CHANNELS;
    break;
  case KEY_LEFT:
  case KEY_RIGHT:
    change_output(inspector, choice, key == KEY_LEFT ? -1 : 1);
    break;
  case KEY_UP:
  case KEY_DOWN:
    inspector->slice = modulo(choice.slice + (key == KEY_UP ? -1 : 1), frame->slices);
    break;
  case KEY_PAGE_UP:
    inspector->job = find_job(inspector->mailbox, choice.job - 1, -1);
    break;
  case KEY_PAGE_DOWN:
    inspector->job = find_job(inspector->mailbox, choice.job + 1, 1);
    break;
  default:
    break;
  }
}

void inspector_handle(Inspector *inspector, WindowEvent event) {
  const Choice choice = choose(inspector);
  switch (event.kind) {
  case EVENT_KEY:
    inspector->wants_to_close |= event.key == 'q' || event.key == KEY_ESCAPE;
    if (choice.set)
      press(inspector, choice, event.key);
    break;
  case EVENT_POINT:
  case EVENT_DRAG:
    if (event.kind == EVENT_DRAG && choice.set && inspector->has_pointer)
      drag(inspector, choice, event.x - inspector->pointer[0], event.y - inspector->pointer[1]);
    inspector->has_pointer = true;
    inspector->pointer[0] = event.x;
    inspector->pointer[1] = event.y;
    break;
  case EVENT_LEAVE:
    inspector->has_pointer = false;
    break;
  case EVENT_SCROLL:
    if (choice.is_lit)
      zoom_camera(&inspector->camera, pow(NOTCH_ZOOM, event.y));
    else if (choice.set)
      zoom_at_pointer(inspector, choice, event.y);
    break;
  case EVENT_CLOSE:
    inspector->wants_to_close = true;
    break;
  }
}

// ---- The view and the title ----

static void load(const Inspector *inspector, Choice choice) {
  if (choice.is_lit) {
    lit_view_load(inspector->lit, choice.set->lit, choice.slice, choice.set->relief);
    return;
  }
  window_load(inspector->mailbox->window, frame_pixel(choice.frame, 0, 0, choice.slice),
              choice.frame->size, choice.frame->channels);
  lit_view_free(inspector->lit);
}

WindowView inspector_prepare(Inspector *inspector) {
  const Choice choice = choose(inspector);
  inspector->shows_lit = choice.is_lit;
  if (!choice.set)
    return (WindowView){0};
  const SliceKey key = {choice.set->serial, choice.output, choice.slice}, old = inspector->loaded;
  if (key.set != old.set || key.output != old.output || key.slice != old.slice)
    load(inspector, choice);
  inspector->loaded = key;
  if (!choice.is_lit)
    return lay_out(inspector, choice);
  const Size size = window_size(inspector->mailbox->window);
  const double width = (double)size.width, height = (double)size.height;
  return (WindowView){0, 0, width, height, {width, height}, .copies = 1, .channel = ALL_CHANNELS};
}

static void describe_choice(const Inspector *inspector, Choice choice, Line *title) {
  static const char *const channel_names[] = {"red", "green", "blue", "alpha"};
  const Frame *frame = choice.frame;
  const int jobs = mailbox_jobs(inspector->mailbox);
  line_add(title, "%s %" PRId64 "x%" PRId64, choice.set->names[choice.output], frame->region.width,
           frame->region.height);
  if (frame->spacing > 1)
    line_add(title, ", 1 pixel in %" PRId64 "x%" PRId64, frame->spacing, frame->spacing);
  if (choice.channel != ALL_CHANNELS)
    line_add(title, ", %s", channel_names[choice.channel]);
  if (frame->slices > 1)
    line_add(title, ", slice %" PRId64 " of %" PRId64, choice.slice, frame->slices);
  if (*choice.set->label)
    line_add(title, " | job %d of %d: %s", choice.job + 1, jobs, choice.set->label);
}

// Returns the frame's pixel at `place` along one axis. Each copy of the picture is one unit long.
static int64_t texel_at(double place, double texels, int64_t count) {
  return smaller((int64_t)((place - floor(place)) * texels), count - 1);
}

static void describe_pixel(const Inspector *inspector, Choice choice, WindowView view,
                           Line *title) {
  const Frame *frame = choice.frame;
  const double across = (floor(inspector->pointer[0]) + 0.5 - view.left) / view.width;
  const double down = (floor(inspector->pointer[1]) + 0.5 - view.top) / view.height;
  if (fmax(fabs(across - 0.5), fabs(down - 0.5)) >= view.copies / 2.0)
    return;
  const int64_t x = texel_at(across, view.texels[0], frame->size.width);
  const int64_t y = texel_at(down, view.texels[1], frame->size.height);
  line_add(title, " | %" PRId64 ",%" PRId64 ":", frame->region.x + x * frame->spacing,
           frame->region.y + y * frame->spacing);
  const float *pixel = frame_pixel(frame, x, y, choice.slice);
  for (int i = 0; i < frame->channels; i++)
    line_add(title, " %s", float_text(isnan(pixel[i]) ? NAN : pixel[i]).text);
}

// The status comes first, so that an error stays visible when a long title is truncated.
Line inspector_title(const Inspector *inspector) {
  const Choice choice = choose(inspector);
  const char *status = inspector->mailbox->status.text;
  Line title = {0};
  if (*status)
    line_add(&title, "%s | ", status);
  if (choice.is_lit) {
    static const char *const scenes[] = {SCENE_NAMES};
    describe_choice(inspector, choice, &title);
    line_add(&title, " | %s | ", scenes[inspector->camera.scene]);
  } else if (choice.set) {
    const WindowView view = lay_out(inspector, choice);
    const double percent = 100 * view.width / (double)choice.frame->region.width;
    describe_choice(inspector, choice, &title);
    line_add(&title, percent < 10 ? " | %.2g%%" : " | %.0f%%", percent);
    if (inspector->copies > 1)
      line_add(&title, ", 3x3");
    if (inspector->has_pointer)
      describe_pixel(inspector, choice, view, &title);
    line_add(&title, " | ");
  }
  line_add(&title, "gpunoise");
  return title;
}
