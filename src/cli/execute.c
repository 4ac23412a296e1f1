#include "cli/execute.h"

#include <inttypes.h>
#include <unistd.h>

#include "base/clock.h"
#include "cli/bench.h"
#include "cli/help.h"
#include "cli/info.h"
#include "cli/report.h"

static bool write_job(Engine *engine, const Command *command, Graph *graph, Error *error) {
  const Settings *settings = &command->settings;
  const bool verbose = settings->verbose && !settings->quiet;
  Run run = {.graph = graph};
  const double start = clock_ms();
  if (!engine_choose(engine, &command->job.machine, &run.device, error))
    return false;
  const double ready = clock_ms();
  if (verbose)
    fprintf(stderr, "gpunoise: %s; ready in %.1f ms\n", describe_device(&run.device).text,
            ready - start);
  if (!engine_run(engine, &run, error))
    return false;
  for (const Output *output = graph->outputs; verbose && output; output = output->next)
    fprintf(stderr, "gpunoise: wrote %s: %" PRId64 "x%" PRId64 ", %d bits\n", output->path,
            graph->picture.region.width, graph->picture.region.height, output->encoding.depth);
  for (const Output *output = graph->outputs; !settings->quiet && output; output = output->next)
    if (output->non_finite)
      fprintf(stderr,
              "gpunoise: warning: %s: %" PRId64
              " pixel%s with NaN or infinity, written as 0 or clamped\n",
              output->path, output->non_finite, output->non_finite > 1 ? "s" : "");
  if (verbose)
    fprintf(stderr, "gpunoise: done in %.1f ms\n", clock_ms() - ready);
  return print_stats(graph, settings->json, error);
}

static bool run_graph(Engine *engine, const Command *command, Graph *graph, Error *error) {
  FILE *reports = report_stream(graph);
  if (reports == stderr && isatty(STDOUT_FILENO))
    return refuse(error, "-o -: stdout is a terminal; redirect it, or name a file");
  if (!command->settings.bench)
    return write_job(engine, command, graph, error);
  return run_bench(engine, command, reports, error) &&
         (command->pretend || !graph->outputs || write_job(engine, command, graph, error));
}

bool execute(Engine *engine, const Command *command, Error *error) {
  const Settings *settings = &command->settings;
  if (settings->help)
    return print_help(stdout, command->topic, error);
  if (settings->version) {
    puts("gpunoise " VERSION);
    return true;
  }
  if (settings->info)
    return print_info(engine, settings, error);
  Graph graph;
  const bool good =
      plan_job(&command->job, &graph, error) && run_graph(engine, command, &graph, error);
  graph_free(&graph);
  return good;
}
