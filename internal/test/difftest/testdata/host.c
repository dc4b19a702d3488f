// Runs generated kernels on the first OpenCL device.
// Usage: host FILE.cl "NAME GLOBAL_X GLOBAL_Y LOCAL_X LOCAL_Y"... <input >results
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

enum { INPUT_SIZE = 2048, CELL_SIZE = 1024, COUNTERS_SIZE = 80 };

static void check(cl_int status, const char *what) {
  if (status != CL_SUCCESS) {
    fprintf(stderr, "%s: error %d\n", what, status);
    exit(1);
  }
}

int main(int argc, char **argv) {
  static char source[1 << 24], input[INPUT_SIZE];
  FILE *file = fopen(argv[1], "r");
  check(!file || !fread(source, 1, sizeof source - 1, file), argv[1]);
  check(!fread(input, sizeof input, 1, stdin), "input");

  cl_platform_id platform;
  cl_device_id device;
  check(clGetPlatformIDs(1, &platform, NULL), "platform");
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), "device");
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_program program = clCreateProgramWithSource(context, 1, &(const char *){source}, NULL, NULL);
  check(clBuildProgram(program, 1, &device, "-w -cl-std=CL1.2", NULL, NULL), "build");

  for (int i = 2; i < argc; i++) {
    char name[64];
    size_t global[2], local[2];
    check(sscanf(argv[i], "%63s %zu %zu %zu %zu", name, global, global + 1, local, local + 1) != 5, argv[i]);
    size_t items = global[0] * global[1], sizes[] = {INPUT_SIZE, items * CELL_SIZE, items * 8, COUNTERS_SIZE};
    cl_kernel kernel = clCreateKernel(program, name, NULL);
    char *zeros = calloc(items, CELL_SIZE);
    cl_mem buffers[4];
    for (int b = 0; b < 4; b++) {
      buffers[b] = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizes[b], b ? zeros : input, NULL);
      check(clSetKernelArg(kernel, b, sizeof(cl_mem), &buffers[b]), name);
    }
    check(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, global, local, 0, NULL, NULL), name);
    for (int b = 2; b < 4; b++) {
      check(clEnqueueReadBuffer(queue, buffers[b], CL_TRUE, 0, sizes[b], zeros, 0, NULL, NULL), name);
      fwrite(zeros, 1, sizes[b], stdout);
    }
    fflush(stdout);
  }
}
