#pragma once

#include <limits.h>
#include <pthread.h>

typedef pthread_t Thread;
typedef pthread_mutex_t Lock;
typedef pthread_cond_t Condition;
#define NEW_LOCK PTHREAD_MUTEX_INITIALIZER
#define NEW_CONDITION PTHREAD_COND_INITIALIZER

typedef int Descriptor;

enum { LONGEST_PATH = PATH_MAX }; // With its zero byte.
enum { PATHS_HAVE_DRIVES = 0 };
#define PATH_SEPARATORS "/"
