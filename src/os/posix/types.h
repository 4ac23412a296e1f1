#pragma once

#include <limits.h>
#include <pthread.h>

typedef pthread_t ThreadHandle;
typedef pthread_mutex_t Lock;
typedef pthread_cond_t Condition;
#define NEW_LOCK PTHREAD_MUTEX_INITIALIZER
#define NEW_CONDITION PTHREAD_COND_INITIALIZER

typedef int Descriptor;

enum { LONGEST_PATH = PATH_MAX }; // Including the terminating zero.
enum { PATHS_HAVE_DRIVES = 0 };
#define PATH_SEPARATORS "/"
#define FOLDER_LIST_SEPARATOR ":" // As in PATH.
