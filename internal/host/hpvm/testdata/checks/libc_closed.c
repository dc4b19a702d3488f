// A stream is used after fclose.
#include "../kit.h"

int main(void) {
  EITHER(fclose(stdout), );
  fputs("a\n", stdout); // want: invalid-pointer
}
