#include "steps/tone/formula/value.h"

static bool is_normal(const Value *value) {
  return value->meaning.usage == USAGE_NORMAL;
}

static int usage_rank(const Value *value) {
  if (!usage_is_light(value->meaning.usage))
    return value->is_converted ? 2 : 0;
  return value->is_literal ? 1 : 3;
}

// Whether `other` is computed from the alpha of `value`, as in s * s.a or mix(back, s, s.a). The
// formula is then compositing by hand, and that alpha must not be applied again.
static bool is_alpha_applied(const Value *value, const Value *other) {
  return value->alpha.node && value->alpha_source < ALPHA_OF_RGBA &&
         other->alpha_it_reads == value->alpha.node;
}

static void take_alpha(Value *result, const Value *from) {
  if (from->alpha_source <= result->alpha_source)
    return;
  result->alpha_source = from->alpha_source;
  result->alpha = from->alpha;
  result->meaning.independent_alpha = from->meaning.independent_alpha;
}

Value value_of_operation(const Value *arguments, int count) {
  Value result = {0};
  bool has_normals = false;
  for (int i = 0; i < count; i++) {
    has_normals |= is_normal(&arguments[i]);
    if (usage_rank(&arguments[i]) > usage_rank(&result)) {
      result.meaning = arguments[i].meaning;
      result.is_literal = arguments[i].is_literal;
      result.is_converted = arguments[i].is_converted;
    }
  }
  if (has_normals)
    result.meaning = (Meaning){USAGE_DATA};
  for (int i = 0; i < count; i++) {
    Value argument = arguments[i];
    for (int k = 0; k < count; k++)
      if (argument.alpha_source == ALPHA_OF_NAMED && is_alpha_applied(&argument, &arguments[k]))
        argument.alpha_source = ALPHA_OF_OPAQUE;
    take_alpha(&result, &argument);
    if (!result.alpha_it_reads)
      result.alpha_it_reads = argument.alpha_it_reads;
  }
  return result;
}

static void set_usage(Value *value, Meaning meaning) {
  meaning.independent_alpha = value->meaning.independent_alpha;
  value->meaning = meaning;
}

Value value_of_channels(const Value arguments[3]) {
  Value result = value_of_operation(arguments, 3);
  const Meaning red = arguments[0].meaning;
  bool are_alike = true;
  for (int i = 1; i < 3; i++)
    are_alike &= arguments[i].meaning.usage == red.usage &&
                 arguments[i].meaning.green_down == red.green_down;
  set_usage(&result, are_alike ? red : (Meaning){USAGE_DATA});
  for (int i = 0, images = 0; i < 3; i++)
    if (arguments[i].term.node)
      result.units =
          images++ ? units_of_channels(result.units, arguments[i].units) : arguments[i].units;
  return result;
}

Value value_of_choice(Graph *graph, Value sides[2], const Value *selector, int channel,
                      Term plain_alpha) {
  enum { GREEN = 1 };
  // The current image keeps its alpha if the other side is a plain colour: v.a > 0.5 ? v : #f00.
  for (int i = 0; i < 2 && sides[0].alpha.node != sides[1].alpha.node; i++)
    if (is_alpha_applied(&sides[i], selector) &&
        (sides[i].alpha_source == ALPHA_OF_NAMED || sides[1 - i].alpha_source != ALPHA_OF_NOTHING))
      sides[i].alpha_source = ALPHA_OF_OPAQUE;
  Value result = value_of_operation(sides, 2);
  if (!result.alpha_it_reads)
    result.alpha_it_reads = selector->alpha_it_reads;
  if (is_normal(&sides[0]) && is_normal(&sides[1])) {
    set_usage(&result, sides[0].meaning);
    if (channel == GREEN && sides[0].meaning.green_down != sides[1].meaning.green_down)
      sides[1].term = operator_apply(graph, operator_named("subtract"),
                                     (const Term[3]){{.number = 1}, sides[1].term});
  }
  for (int i = 0; i < 2; i++)
    if (sides[i].alpha_source == ALPHA_OF_OPAQUE)
      sides[i].alpha = (Term){.number = 1};
    else if (sides[i].alpha_source == ALPHA_OF_NOTHING)
      sides[i].alpha = result.alpha_source == ALPHA_OF_RGBA ? plain_alpha : result.alpha;
  return result;
}
