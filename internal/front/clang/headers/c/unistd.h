#pragma once
#include <sys/types.h>

#define _POSIX_VERSION 200809L
