// The functions of stdlib.h that are written in C. They are linked to a program that declares one.
#include <stdlib.h>
#include <string.h>

typedef int (*comparison)(const void *, const void *);

// The sort is stable, so that ties fall as they usually do on GNU/Linux.
static void merge_sort(char *base, size_t count, size_t size, comparison compare, char *scratch) {
  if (count < 2)
    return;
  size_t half = count / 2;
  char *middle = base + half * size, *end = base + count * size;
  merge_sort(base, half, size, compare, scratch);
  merge_sort(middle, count - half, size, compare, scratch);
  char *left = base, *right = middle;
  size_t merged = 0;
  for (; left < middle; merged += size) {
    if (right < end && compare(left, right) > 0) {
      memcpy(scratch + merged, right, size);
      right += size;
    } else {
      memcpy(scratch + merged, left, size);
      left += size;
    }
  }
  memcpy(base, scratch, merged); // the rest of the right half is in place
}

__OCLSIM_REPLACEABLE void qsort(void *base, size_t count, size_t size, comparison compare) {
  if (count < 2)
    return;
  char *scratch = calloc(count, size);
  if (!scratch)
    __oclsim_refuse("a qsort of more bytes than the heap has left");
  merge_sort(base, count, size, compare, scratch);
  free(scratch);
}

__OCLSIM_REPLACEABLE void *bsearch(const void *key, const void *base, size_t count, size_t size, comparison compare) {
  size_t low = 0, high = count;
  while (low < high) {
    size_t middle = low + (high - low) / 2;
    char *element = (char *)base + middle * size;
    int order = compare(key, element);
    if (order == 0)
      return element;
    if (order < 0)
      high = middle;
    else
      low = middle + 1;
  }
  return NULL;
}

__OCLSIM_REPLACEABLE div_t div(int x, int y) { return (div_t){x / y, x % y}; }
__OCLSIM_REPLACEABLE ldiv_t ldiv(long x, long y) { return (ldiv_t){x / y, x % y}; }
__OCLSIM_REPLACEABLE lldiv_t lldiv(long long x, long long y) { return (lldiv_t){x / y, x % y}; }
