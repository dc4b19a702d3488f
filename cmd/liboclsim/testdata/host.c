// A host program that plays the scene named by its argument.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#define EXPECT(condition) ((condition) ? (void)0 : (printf("line %d: not %s\n", __LINE__, #condition), exit(90)))
#define OK(call) EXPECT((call) == CL_SUCCESS)

enum { COUNT = 64 };

static const char *source =
    "kernel void add(global int *data, int amount) {\n"
    "  data[get_global_id(0)] += amount;\n"
    "}\n"
    "kernel void greet(int n) { printf(\"kernel %d\\n\", n); }\n"
    "kernel void sample(read_only image2d_t image, sampler_t sampler, global float *out) {\n"
    "  *out = read_imagef(image, sampler, (float2)(1.5f, 0.5f)).x;\n"
    "}\n";

// The loop is no hang, which would end the launch: its state takes 2^64 - 1 steps to reach 0.
static const char *endless_source =
    "kernel void endless(global int *data) {\n"
    "  data[0] = get_global_id(0);\n"
    "  data[-1] = 0;\n"
    "  ulong state = 1;\n"
    "  while (state != data[1]) state = state * 5 + 1;\n"
    "  data[2] = state;\n"
    "}\n";

static cl_device_id device;
static cl_context context;
static cl_program program;

static cl_command_queue new_queue(void) { return clCreateCommandQueueWithProperties(context, device, NULL, NULL); }

static cl_mem new_buffer(void) {
  int zeros[COUNT] = {0};
  return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof zeros, zeros, NULL);
}

static void add(cl_command_queue queue, cl_mem buffer, size_t items, int amount, int times) {
  cl_kernel kernel = clCreateKernel(program, "add", NULL);
  OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  OK(clSetKernelArg(kernel, 1, sizeof amount, &amount));
  for (int i = 0; i < times; i++) OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL));
  OK(clReleaseKernel(kernel));
}

static int last_of(cl_command_queue queue, cl_mem buffer) {
  int last;
  OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, (COUNT - 1) * sizeof last, sizeof last, &last, 0, NULL, NULL));
  return last;
}

static void *count_up(void *unused) {
  cl_command_queue queue = new_queue();
  cl_mem buffer = new_buffer();
  add(queue, buffer, COUNT, 2, 100);
  EXPECT(last_of(queue, buffer) == 200);
  return unused;
}

static void CL_CALLBACK completed(cl_event event, cl_int status, void *data) {
  OK(clReleaseEvent(event));
  printf("callback %d %ld\n", status, (long)data);
}

static void clean(void) {
  pthread_t threads[4];
  for (int i = 0; i < 4; i++) pthread_create(&threads[i], NULL, count_up, NULL);
  for (int i = 0; i < 4; i++) pthread_join(threads[i], NULL);

  cl_command_queue queue = new_queue();
  cl_kernel greet = clCreateKernel(program, "greet", NULL);
  cl_event gate = clCreateUserEvent(context, NULL), greeted;
  size_t one = 1;
  OK(clSetKernelArg(greet, 0, sizeof(int), &(int){2}));
  OK(clEnqueueNDRangeKernel(queue, greet, 1, NULL, &one, NULL, 1, &gate, &greeted));
  OK(clSetEventCallback(greeted, CL_COMPLETE, completed, (void *)3));
  printf("host 1\n");
  OK(clSetUserEventStatus(gate, CL_COMPLETE));

  cl_image_format format = {CL_R, CL_FLOAT};
  cl_image_desc desc = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 2, .image_height = 1};
  cl_mem image = clCreateImage(context, CL_MEM_USE_HOST_PTR, &format, &desc, (float[]){2, 6}, NULL);
  cl_sampler_properties modes[] = {CL_SAMPLER_ADDRESSING_MODE, CL_ADDRESS_REPEAT, CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, 0};
  cl_sampler sampler = clCreateSamplerWithProperties(context, modes, NULL);
  float *out = clSVMAlloc(context, 0, sizeof *out, 0);
  cl_kernel sample = clCreateKernel(program, "sample", NULL);
  OK(clSetKernelArg(sample, 0, sizeof image, &image));
  OK(clSetKernelArg(sample, 1, sizeof sampler, &sampler));
  OK(clSetKernelArgSVMPointer(sample, 2, out));
  OK(clEnqueueNDRangeKernel(queue, sample, 1, NULL, &one, NULL, 0, NULL, NULL));
  OK(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ, out, sizeof *out, 0, NULL, NULL));
  printf("texel %g\n", *out);
}

static void overrun(void) {
  cl_command_queue queue = new_queue();
  add(queue, new_buffer(), COUNT + 1, 1, 2);
  OK(clFinish(queue));
}

static void unordered(void) {
  cl_mem buffer = new_buffer();
  add(new_queue(), buffer, COUNT, 1, 1);
  last_of(new_queue(), buffer);
}

static void endless(void) {
  cl_program looping = clCreateProgramWithSource(context, 1, &endless_source, NULL, NULL);
  OK(clBuildProgram(looping, 0, NULL, NULL, NULL, NULL));
  cl_kernel kernel = clCreateKernel(looping, "endless", NULL);
  cl_command_queue queue = new_queue();
  cl_mem buffer = new_buffer();
  OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){COUNT}, &(size_t){COUNT}, 0, NULL, NULL));
  clFinish(queue);
}

static void say_handled(int number) { write(STDOUT_FILENO, "handled\n", 8); }

static void endless_with_handler(void) {
  signal(SIGTERM, say_handled);
  endless();
  usleep(100000);
}

static void fall_back(void) {
  const char *text = "kernel void fast(global int *v) { v[0] = vendor_only; }";
  cl_program broken = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
  EXPECT(clBuildProgram(broken, 0, NULL, NULL, NULL, NULL) == CL_BUILD_PROGRAM_FAILURE);
  count_up(NULL);
}

static void misuse(void) {
  cl_mem buffer = new_buffer();
  OK(clReleaseMemObject(buffer));
  EXPECT(clReleaseMemObject(buffer) == CL_INVALID_MEM_OBJECT);
  EXPECT(clSetKernelArg(clCreateKernel(program, "add", NULL), 0, sizeof buffer, &(long){1}) == CL_INVALID_MEM_OBJECT);
  count_up(NULL);
}

static void crash(void) {
  overrun();
  raise(SIGSEGV);
}

static void wait_for_signal(void) {
  overrun();
  kill(getppid(), SIGTERM);
  pause();
}

static void forks(void) {
  if (fork() == 0) {
    cl_int status;
    EXPECT(clCreateBuffer(context, 0, 4, NULL, &status) == NULL && status == CL_OUT_OF_RESOURCES);
    exit(0);
  }
  wait(NULL);
  count_up(NULL);
}

static volatile sig_atomic_t ticks;

static void tick(int number) {
  char large[16 << 10];
  for (size_t i = 0; i < sizeof large; i++) ((volatile char *)large)[i] = number;
  ticks++;
}

static void interrupted(void) {
  signal(SIGALRM, tick);
  usleep(30000);
  setitimer(ITIMER_REAL, &(struct itimerval){{0, 500}, {0, 500}}, NULL);
  while (ticks < 200) count_up(NULL);
}

int main(int argc, char **argv) {
  cl_platform_id platform;
  cl_uint platforms;
  OK(clGetPlatformIDs(1, &platform, &platforms));
  EXPECT(platforms == 1);
  OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &device, NULL));
  context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));

  static const struct {
    const char *name;
    void (*play)(void);
  } scenes[] = {{"clean", clean}, {"overrun", overrun}, {"unordered", unordered}, {"misuse", misuse}, {"crash", crash},
                {"wait", wait_for_signal}, {"fork", forks}, {"interrupted", interrupted}, {"endless", endless},
                {"handler", endless_with_handler}, {"fallback", fall_back}};
  for (size_t i = 0; argc > 1 && i < sizeof scenes / sizeof *scenes; i++) {
    if (strcmp(argv[1], scenes[i].name) == 0) scenes[i].play();
  }
  return 0;
}
