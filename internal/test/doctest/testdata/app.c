#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

int main(void) {
  const char *source = "kernel void blur(global int *data) { data[get_global_id(0) + 1] = 0; }";
  size_t items = 16;
  cl_device_id device;
  if (clGetDeviceIDs(NULL, CL_DEVICE_TYPE_ALL, 1, &device, NULL)) return 2;
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  if (clBuildProgram(program, 0, NULL, NULL, NULL, NULL)) return 2;
  cl_kernel kernel = clCreateKernel(program, "blur", NULL);
  cl_mem data = clCreateBuffer(context, 0, items * sizeof(cl_int), NULL, NULL);
  clSetKernelArg(kernel, 0, sizeof data, &data);
  return clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL) || clFinish(queue) ? 2 : 0;
}
