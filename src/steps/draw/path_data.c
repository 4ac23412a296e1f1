#include "steps/draw/path_data.h"

#include <ctype.h>
#include <string.h>

#include "base/scan.h"
#include "base/text.h"

#define LARGEST_NUMBER 1e9

enum { MOST_NUMBERS = 7 };

// Each letter says what a number is: a coordinate x or y, a flag, or another number.
static const struct {
  char letter;
  const char *numbers;
} commands[] = {{'M', "xy"},   {'L', "xy"},   {'H', "x"},  {'V', "y"},       {'C', "xyxyxy"},
                {'S', "xyxy"}, {'Q', "xyxy"}, {'T', "xy"}, {'A', "nnnffxy"}, {'Z', ""}};

typedef struct {
  const char *next;
  Outline *outline;
  char last_command;
  Point control; // The last control point of that command.
  Error *error;
} Reader;

static void skip_separators(Reader *reader) {
  reader->next += strspn(reader->next, " \t\r\n\f,");
}

// A flag is one digit, and needs no separator after it.
static bool read_number(Reader *reader, char kind, char letter, size_t count, double *number) {
  skip_separators(reader);
  if (kind == 'f') {
    *number = read_mark(&reader->next, '1');
    return *number != 0 || read_mark(&reader->next, '0') ||
           refuse(reader->error, "an arc's flag must be 0 or 1");
  }
  const char *end = reader->next;
  if (read_real(&end, -LARGEST_NUMBER, LARGEST_NUMBER, number)) {
    reader->next = end;
    return true;
  }
  return end > reader->next
             ? refuse(reader->error, "a number must be from -1e9 to 1e9")
             : refuse(reader->error, "%c needs %zu number%s", letter, count, count > 1 ? "s" : "");
}

// S and T mirror the last control point, if the last command was of their own kind.
static Point mirrored_control(const Reader *reader, const char *kind) {
  const Point pen = reader->outline->pen;
  return strchr(kind, reader->last_command)
             ? (Point){2 * pen.x - reader->control.x, 2 * pen.y - reader->control.y}
             : pen;
}

static void draw(Reader *reader, char command, const double *numbers) {
  Outline *outline = reader->outline;
  const Point points[] = {
      {numbers[0], numbers[1]}, {numbers[2], numbers[3]}, {numbers[4], numbers[5]}};
  switch (command) {
  case 'M':
    outline_move(outline, points[0]);
    break;
  case 'L':
    outline_line(outline, points[0]);
    break;
  case 'H':
    outline_line(outline, (Point){numbers[0], outline->pen.y});
    break;
  case 'V':
    outline_line(outline, (Point){outline->pen.x, numbers[0]});
    break;
  case 'C':
    outline_cubic(outline, points[0], reader->control = points[1], points[2]);
    break;
  case 'S':
    outline_cubic(outline, mirrored_control(reader, "CS"), points[0], points[1]);
    reader->control = points[0];
    break;
  case 'Q':
    outline_quadratic(outline, reader->control = points[0], points[1]);
    break;
  case 'T':
    outline_quadratic(outline, reader->control = mirrored_control(reader, "QT"), points[0]);
    break;
  case 'A':
    outline_arc(outline, (Arc){points[0], numbers[2], numbers[3] != 0, numbers[4] != 0},
                (Point){numbers[5], numbers[6]});
    break;
  default:
    outline_line(outline, outline->start);
  }
  reader->last_command = command;
}

// A small letter makes the coordinates relative to the pen.
static bool read_and_draw(Reader *reader, char letter, char command, const char *kinds) {
  const Point origin = islower((unsigned char)letter) ? reader->outline->pen : (Point){0};
  double numbers[MOST_NUMBERS] = {0};
  for (size_t i = 0; kinds[i]; i++) {
    if (!read_number(reader, kinds[i], letter, strlen(kinds), &numbers[i]))
      return false;
    numbers[i] += kinds[i] == 'x' ? origin.x : kinds[i] == 'y' ? origin.y : 0;
  }
  draw(reader, command, numbers);
  skip_separators(reader);
  return true;
}

// Further numbers repeat a command, and after a move they draw lines.
static bool read_command(Reader *reader) {
  const char letter = *reader->next;
  int index = 0;
  while (index < COUNT(commands) && commands[index].letter != toupper((unsigned char)letter))
    index++;
  if (!reader->last_command && index != 0)
    return refuse(reader->error, "a path starts with M, as in \"M 0.2,0.8 L 0.5,0.2 0.8,0.8 Z\"");
  if (index == COUNT(commands))
    return refuse(reader->error, "expected one of the commands M L H V C S Q T A Z");
  reader->next++;
  const char *kinds = commands[index].numbers;
  for (int repeats = 0;
       repeats == 0 || (*kinds && *reader->next && strchr("+-.0123456789", *reader->next));
       repeats++)
    if (!read_and_draw(reader, letter, commands[index == 0 && repeats > 0 ? 1 : index].letter,
                       kinds))
      return false;
  return true;
}

bool read_path_data(const char *text, const double view[2], Size picture, Outline *outline,
                    Error *error) {
  outline->basis = (Basis){.x = {(double)picture.width / view[0], 0},
                           .y = {0, (double)picture.height / view[1]}};
  Reader reader = {text, outline, .error = error};
  skip_separators(&reader);
  do
    if (!read_command(&reader))
      return show_fault(text, reader.next, error);
  while (*reader.next);
  return outline_finish(outline, error);
}
