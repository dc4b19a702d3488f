// The host writes out parts of a pinned page while a copy to other bytes of it has not been waited for.
#include <sys/uio.h>
#include <unistd.h>

#include "expect.h"

int main() {
  int *v = onDevice<int>(1), *host = pinned<int>(4), last = 3, ends[2], written[3];
  EXPECT(pipe(ends) == 0);
  host[0] = 1;
  host[1] = 2;
  CHECK(cudaMemcpyAsync(host + 3, v, sizeof(int), cudaMemcpyDeviceToHost, newStream()));
  iovec parts[] = {{host, 2 * sizeof(int)}, {&last, sizeof last}};
  EXPECT(writev(ends[1], parts, 2) == sizeof written);
  EXPECT(read(ends[0], written, sizeof written) == sizeof written);
  EXPECT(written[0] == 1 && written[1] == 2 && written[2] == 3);
  CHECK(cudaDeviceSynchronize());
}
