// Prints what surfaces of every shape give and keep, in and past their edges, and which descriptions are refused.
#include <cstdio>
#include <cstring>
#include <vector>

enum Shape { S1D, S2D, S3D, Layered1D, Layered2D, Cube, LayeredCube };
constexpr int PLACES = 12;
struct Places {
    int3 at[PLACES]; // x counts values, not bytes
};

template <class T, cudaSurfaceBoundaryMode mode> __global__ void load(cudaSurfaceObject_t s, Shape shape, Places places, T *out)
{
    int3 p = places.at[threadIdx.x];
    int x = p.x * int(sizeof(T));
    T &value = out[threadIdx.x];
    switch (shape) {
    case S1D: value = surf1Dread<T>(s, x, mode); break;
    case S2D: surf2Dread(&value, s, x, p.y, mode); break;
    case S3D: value = surf3Dread<T>(s, x, p.y, p.z, mode); break;
    case Layered1D: value = surf1DLayeredread<T>(s, x, p.z, mode); break;
    case Layered2D: value = surf2DLayeredread<T>(s, x, p.y, p.z, mode); break;
    case Cube: value = surfCubemapread<T>(s, x, p.y, p.z, mode); break;
    case LayeredCube: value = surfCubemapLayeredread<T>(s, x, p.y, p.z, mode); break;
    }
}

template <class T, cudaSurfaceBoundaryMode mode> __global__ void store(cudaSurfaceObject_t s, Shape shape, Places places)
{
    for (int i = 0; i < PLACES; i++) {
        int3 p = places.at[i];
        int x = p.x * int(sizeof(T));
        T value;
        memset(&value, 0xf0 + i, sizeof value);
        switch (shape) {
        case S1D: surf1Dwrite(value, s, x, mode); break;
        case S2D: surf2Dwrite(value, s, x, p.y, mode); break;
        case S3D: surf3Dwrite(value, s, x, p.y, p.z, mode); break;
        case Layered1D: surf1DLayeredwrite(value, s, x, p.z, mode); break;
        case Layered2D: surf2DLayeredwrite(value, s, x, p.y, p.z, mode); break;
        case Cube: surfCubemapwrite(value, s, x, p.y, p.z, mode); break;
        case LayeredCube: surfCubemapLayeredwrite(value, s, x, p.y, p.z, mode); break;
        }
    }
}

void show(const std::vector<unsigned char> &bytes)
{
    printf(" ");
    for (unsigned char byte : bytes) printf("%02x", byte);
}

// The array's elements have four bytes, whatever T has.
template <class T, cudaSurfaceBoundaryMode mode> void run(Shape shape, cudaExtent extent, unsigned flags)
{
    cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
    cudaResourceDesc what = {};
    cudaMalloc3DArray(&what.res.array.array, &format, extent, flags | cudaArraySurfaceLoadStore);
    cudaSurfaceObject_t surface;
    cudaCreateSurfaceObject(&surface, &what);

    cudaMemcpy3DParms in = {}, out = {};
    in.extent = out.extent = {extent.width, extent.height ? extent.height : 1, extent.depth ? extent.depth : 1};
    std::vector<unsigned char> bytes(4 * in.extent.width * in.extent.height * in.extent.depth), values(PLACES * sizeof(T));
    for (size_t i = 0; i < bytes.size(); i++) bytes[i] = i + 1;
    in.srcPtr = out.dstPtr = make_cudaPitchedPtr(bytes.data(), 4 * extent.width, extent.width, in.extent.height);
    in.dstArray = out.srcArray = what.res.array.array;
    in.kind = cudaMemcpyHostToDevice;
    out.kind = cudaMemcpyDeviceToHost;
    cudaMemcpy3D(&in);

    int w = 4 * extent.width / sizeof(T), h = in.extent.height, d = in.extent.depth;
    Places places = {{{0, 0, 0}, {w - 1, h - 1, d - 1}, {w, 0, 0}, {-1, h - 1, 0}, {0, h, 0}, {w - 1, -1, d - 1}, {0, 0, d},
        {w - 1, 0, -1}, {w + 1000, 1, 1}, {w / 2, h / 2, d / 2}, {-1000, -1000, 0}, {w - 1, 1000, 1000}}};
    T *got;
    cudaMalloc(&got, values.size());
    load<T, mode><<<1, PLACES>>>(surface, shape, places, got);
    store<T, mode><<<1, 1>>>(surface, shape, places);
    cudaMemcpy(values.data(), got, values.size(), cudaMemcpyDeviceToHost);
    cudaMemcpy3D(&out);
    printf("shape %d, mode %d, %zu bytes:", shape, mode, sizeof(T));
    show(values);
    show(bytes);
    printf("\n");
    cudaDestroySurfaceObject(surface);
    cudaFreeArray(what.res.array.array);
}

template <cudaSurfaceBoundaryMode mode> void shapes()
{
    run<int, mode>(S1D, {5, 0, 0}, 0);
    run<unsigned char, mode>(S2D, {5, 3, 0}, 0);
    run<short, mode>(S2D, {5, 3, 0}, 0);
    run<uchar4, mode>(S2D, {5, 3, 0}, 0);
    run<float2, mode>(S2D, {5, 3, 0}, 0);
    run<int4, mode>(S2D, {9, 3, 0}, 0);
    run<int, mode>(S3D, {3, 2, 3}, 0);
    run<int, mode>(Layered1D, {3, 0, 3}, cudaArrayLayered);
    run<int, mode>(Layered2D, {3, 2, 3}, cudaArrayLayered);
    run<int, mode>(Cube, {2, 2, 6}, cudaArrayCubemap);
    run<int, mode>(LayeredCube, {2, 2, 12}, cudaArrayCubemap | cudaArrayLayered);
}

void refusals()
{
    auto report = [](const char *what, cudaError_t error) {
        printf("%s: %d\n", what, error);
        cudaGetLastError();
    };
    char *memory;
    cudaMalloc(&memory, 4096);
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaTextureDesc how = {};
    cudaTextureObject_t texture;
    cudaSurfaceObject_t surface;
    auto linear = [&](const char *what, void *start, cudaChannelFormatDesc format, size_t size) {
        cudaResourceDesc r = {cudaResourceTypeLinear};
        r.res.linear = {start, format, size};
        report(what, cudaCreateTextureObject(&texture, &r, &how, nullptr));
    };
    auto pitched = [&](const char *what, size_t offset, size_t width, size_t pitch) {
        cudaResourceDesc r = {cudaResourceTypePitch2D};
        r.res.pitch2D = {memory + offset, format, width, 4, pitch};
        report(what, cudaCreateTextureObject(&texture, &r, &how, nullptr));
    };
    linear("linear at 4", memory + 4, format, 64);
    linear("linear at 256", memory + 256, format, 64);
    linear("linear at 512", memory + 512, format, 64);
    linear("linear at null", nullptr, format, 64);
    linear("linear of no bytes", memory, format, 0);
    linear("linear of 6 bytes", memory, format, 6);
    linear("linear past its allocation", memory, format, 8192);
    linear("three channels", memory, {32, 32, 32, 0, cudaChannelFormatKindFloat}, 96);
    pitched("pitched at 32", 32, 8, 32);
    pitched("pitch of 32", 0, 8, 32);
    pitched("pitch of 48", 0, 8, 48);
    pitched("pitch under the width", 0, 16, 32);
    pitched("no width", 0, 0, 32);
    cudaResourceDesc array = {}, flat = {cudaResourceTypeLinear};
    report("null array", cudaCreateTextureObject(&texture, &array, &how, nullptr));
    cudaMallocArray(&array.res.array.array, &format, 4, 4);
    report("surface without its flag", cudaCreateSurfaceObject(&surface, &array));
    flat.res.linear = {memory, format, 64};
    report("surface of linear memory", cudaCreateSurfaceObject(&surface, &flat));
    report("no sampling", cudaCreateTextureObject(&texture, &array, nullptr, nullptr));
    report("texture", cudaCreateTextureObject(&texture, &array, &how, nullptr));
    cudaResourceViewDesc view;
    report("no view", cudaGetTextureObjectResourceViewDesc(&view, texture));
    report("destroy", cudaDestroyTextureObject(texture));
    report("destroy texture 0", cudaDestroyTextureObject(0));
    report("destroy surface 0", cudaDestroySurfaceObject(0));
    cudaMipmappedArray_t mipmap;
    cudaArray_t level;
    report("too many levels", cudaMallocMipmappedArray(&mipmap, &format, {4, 4, 0}, 9));
    report("level 2", cudaGetMipmappedArrayLevel(&level, mipmap, 2));
    report("level 3", cudaGetMipmappedArrayLevel(&level, mipmap, 3));
}

int main()
{
    shapes<cudaBoundaryModeZero>();
    shapes<cudaBoundaryModeClamp>();
    printf("status %d\n", cudaGetLastError());
    refusals();
}
