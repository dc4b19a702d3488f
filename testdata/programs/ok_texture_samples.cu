// Prints what textures of every shape, format and mode give at edges and at seeded random places.
// With a number, it takes that many samples of each, and prints the texels and the places too.
// tolerances: srgb* 0.004 s8/fractions/linear* 4e-5 grad* 0.004 * 2e-7
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

enum Call { Fetch, Tex1D, Tex2D, Tex3D, Layered1D, Layered2D, Cube, LayeredCube, Gather, Lod1D, Lod2D, Lod3D,
    LayeredLod1D, LayeredLod2D, CubeLod, LayeredCubeLod, Grad1D, Grad2D, Grad3D, LayeredGrad2D, CubeGrad };
struct Place {
    float x, y, z, level;
    float4 dx, dy;
    int index; // of a layer, an element or a component
};

template <class T> __device__ T lookUp(cudaTextureObject_t t, Call call, Place p)
{
    float2 dx = {p.dx.x, p.dx.y}, dy = {p.dy.x, p.dy.y};
    switch (call) {
    case Fetch: return tex1Dfetch<T>(t, p.index);
    case Tex1D: return tex1D<T>(t, p.x);
    case Tex2D: return tex2D<T>(t, p.x, p.y);
    case Tex3D: return tex3D<T>(t, p.x, p.y, p.z);
    case Layered1D: return tex1DLayered<T>(t, p.x, p.index);
    case Layered2D: return tex2DLayered<T>(t, p.x, p.y, p.index);
    case Cube: return texCubemap<T>(t, p.x, p.y, p.z);
    case LayeredCube: return texCubemapLayered<T>(t, p.x, p.y, p.z, p.index);
    case Gather: return tex2Dgather<T>(t, p.x, p.y, p.index & 3);
    case Lod1D: return tex1DLod<T>(t, p.x, p.level);
    case Lod2D: return tex2DLod<T>(t, p.x, p.y, p.level);
    case Lod3D: return tex3DLod<T>(t, p.x, p.y, p.z, p.level);
    case LayeredLod1D: return tex1DLayeredLod<T>(t, p.x, p.index, p.level);
    case LayeredLod2D: return tex2DLayeredLod<T>(t, p.x, p.y, p.index, p.level);
    case CubeLod: return texCubemapLod<T>(t, p.x, p.y, p.z, p.level);
    case LayeredCubeLod: return texCubemapLayeredLod<T>(t, p.x, p.y, p.z, p.index, p.level);
    case Grad1D: return tex1DGrad<T>(t, p.x, dx.x, dy.x);
    case Grad2D: return tex2DGrad<T>(t, p.x, p.y, dx, dy);
    case Grad3D: return tex3DGrad<T>(t, p.x, p.y, p.z, p.dx, p.dy);
    case LayeredGrad2D: return tex2DLayeredGrad<T>(t, p.x, p.y, p.index, dx, dy);
    default: return texCubemapGrad<T>(t, p.x, p.y, p.z, p.dx, p.dy);
    }
}

template <class T> __global__ void sample(cudaTextureObject_t texture, Call call, const Place *places, T *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = lookUp<T>(texture, call, places[i]);
}

int samples = 16;
bool verbose;

struct Random {
    unsigned long long state;
    unsigned next() { return (state = state * 6364136223846793005 + 1442695040888963407) >> 32; }
    float between(double low, double high) { return low + (high - low) * ldexp(next(), -32); }
};

enum Content { Noise, OneHot, LevelNumber };
enum Storage { Array, Linear, Pitched };
const auto Wrap = cudaAddressModeWrap, Clamp = cudaAddressModeClamp, Mirror = cudaAddressModeMirror, Border = cudaAddressModeBorder;
const auto Signed = cudaChannelFormatKindSigned, Unsigned = cudaChannelFormatKindUnsigned, Float = cudaChannelFormatKindFloat;

struct Case {
    std::string name;
    Call call;
    cudaExtent extent;
    unsigned flags = 0;
    int levels = 0, channels = 1, bits = 32;
    cudaChannelFormatKind kind = Float;
    Content content = Noise;
    Storage storage = Array;
    cudaTextureDesc how = {};
    cudaResourceViewDesc view = {};

    Case(std::string name, Call call, cudaExtent extent, unsigned flags = 0) : name(name), call(call), extent(extent), flags(flags)
    {
        addressed(Clamp, false);
    }
    Case &format(cudaChannelFormatKind k, int b, int n) { kind = k; bits = b; channels = n; return *this; }
    Case &holding(Content c) { content = c; return *this; }
    Case &in(Storage s) { storage = s; return *this; }
    Case &filtered(bool linear = true) { how.filterMode = linear ? cudaFilterModeLinear : cudaFilterModePoint; return *this; }
    Case &fractions() { how.readMode = cudaReadModeNormalizedFloat; return *this; }
    Case &addressed(cudaTextureAddressMode mode, bool normalized)
    {
        for (auto &axis : how.addressMode) axis = mode;
        how.normalizedCoords = normalized;
        return *this;
    }
    Case &mipmapped(int count, bool linear)
    {
        levels = count;
        how.normalizedCoords = 1;
        how.maxMipmapLevelClamp = count - 1;
        how.mipmapFilterMode = linear ? cudaFilterModeLinear : cudaFilterModePoint;
        return *this;
    }
    template <class Change> Case &with(Change change) { change(*this); return *this; }

    int texelSize() const { return channels * bits / 8; }
    cudaChannelFormatDesc channelFormat() const
    {
        return {bits, channels > 1 ? bits : 0, channels > 2 ? bits : 0, channels > 2 ? bits : 0, kind};
    }
    cudaExtent extentAt(int level) const
    {
        auto halved = [&](size_t n) { return n >> level ? n >> level : 1; };
        return {halved(extent.width), halved(extent.height), flags ? (extent.depth ? extent.depth : 1) : halved(extent.depth)};
    }
    std::vector<char> texels(int level, Random &random) const;
    cudaResourceDesc resource(Random &random) const;
    Place place(int i, Random &random) const;
    void run() const;
};

std::vector<char> Case::texels(int level, Random &random) const
{
    cudaExtent e = extentAt(level);
    std::vector<char> bytes(e.width * e.height * e.depth * texelSize());
    for (size_t i = 0; i < bytes.size() * 8 / bits; i++) {
        unsigned channel = random.next();
        float real = random.between(-100, 100);
        if (content == OneHot) real = i / channels == i % channels + 4 * (how.borderColor[0] != 0);
        if (content == LevelNumber) real = level;
        if (kind == Float && bits == 32) memcpy(&channel, &real, 4);
        if (kind == Float && bits == 16) channel = (channel & 0x8fff) | 0x4000;
        memcpy(&bytes[i * bits / 8], &channel, bits / 8);
    }
    if (verbose) {
        printf("texels %d ", level);
        for (unsigned char byte : bytes) printf("%02x", byte);
        printf("\n");
    }
    return bytes;
}

cudaResourceDesc Case::resource(Random &random) const
{
    cudaResourceDesc r = {};
    cudaChannelFormatDesc format = channelFormat();
    size_t row = extent.width * texelSize();
    auto fill = [&](cudaArray_t array, int level) {
        std::vector<char> bytes = texels(level, random);
        cudaMemcpy3DParms copy = {};
        copy.extent = extentAt(level);
        copy.srcPtr = make_cudaPitchedPtr(bytes.data(), copy.extent.width * texelSize(), copy.extent.width, copy.extent.height);
        copy.dstArray = array;
        copy.kind = cudaMemcpyHostToDevice;
        cudaMemcpy3D(&copy);
    };
    if (storage == Linear) {
        r.resType = cudaResourceTypeLinear;
        r.res.linear = {nullptr, format, row};
        cudaMalloc(&r.res.linear.devPtr, row);
        cudaMemcpy(r.res.linear.devPtr, texels(0, random).data(), row, cudaMemcpyHostToDevice);
    } else if (storage == Pitched) {
        r.resType = cudaResourceTypePitch2D;
        auto &p = r.res.pitch2D = {nullptr, format, extent.width, extent.height, 0};
        cudaMallocPitch(&p.devPtr, &p.pitchInBytes, row, extent.height);
        cudaMemcpy2D(p.devPtr, p.pitchInBytes, texels(0, random).data(), row, row, extent.height, cudaMemcpyHostToDevice);
    } else if (levels) {
        r.resType = cudaResourceTypeMipmappedArray;
        cudaMallocMipmappedArray(&r.res.mipmap.mipmap, &format, extent, levels, flags);
        for (int level = 0; level < levels; level++) {
            cudaArray_t array;
            cudaGetMipmappedArrayLevel(&array, r.res.mipmap.mipmap, level);
            fill(array, level);
        }
    } else {
        cudaMalloc3DArray(&r.res.array.array, &format, extent, flags);
        fill(r.res.array.array, 0);
    }
    return r;
}

// Of each sixteen places, the first four are on a lattice of half texels, and the fifth has an odd x.
Place Case::place(int i, Random &random) const
{
    auto coordinate = [&](size_t size) -> float {
        if (flags & cudaArrayCubemap) return i % 16 < 4 ? int(random.next() % 5) * 0.5f - 1 : random.between(-1, 1);
        if (content == OneHot) return random.between(0.5, 1.5);
        double reach = i % 2 ? 0.1 : 1.2;
        float texels = random.between(-reach * size, (1 + reach) * size);
        if (i % 16 < 4) texels = roundf(2 * texels) / 2;
        return how.normalizedCoords && size ? texels / size : texels;
    };
    Place p = {coordinate(extent.width), coordinate(extent.height), coordinate(extent.depth), random.between(-1, levels + 1)};
    const float odd[] = {NAN, INFINITY, -INFINITY, 1e9f, -1e9f, -0.0f, -1e-9f, 0.99999994f, 1e-42f, 40000.3f, -70000.7f};
    if (i % 16 == 4 && content == Noise && !(flags & cudaArrayCubemap)) p.x = odd[random.next() % 11];
    if (i % 16 < 4) p.level = roundf(2 * p.level) / 2;
    float slope = ldexpf(1, -int(random.next() % 6));
    auto gradient = [&] { return float4{random.between(-slope, slope), random.between(-slope, slope), random.between(-slope, slope), 0}; };
    p.dx = gradient();
    p.dy = gradient();
    if (i % 16 < 2) p.dy = {};
    if (i % 16 < 1) p.dx = {p.dx.x, 0, 0, 0};
    p.index = int(random.next() % (call == Fetch ? extent.width + 4 : 6)) - 2;
    return p;
}

void Case::run() const
{
    Random random = {name.size()};
    if (verbose) printf("case %s\n", name.c_str());
    cudaResourceDesc what = resource(random);
    cudaTextureObject_t texture;
    if (cudaCreateTextureObject(&texture, &what, &how, view.width ? &view : nullptr)) {
        printf("%s error %d\n", name.c_str(), cudaGetLastError());
        return;
    }
    Place *places;
    float4 *out;
    cudaMallocManaged(&places, samples * sizeof *places);
    cudaMallocManaged(&out, samples * sizeof *out);
    for (int i = 0; i < samples; i++) places[i] = place(i, random);
    bool integers = kind != Float && how.readMode == cudaReadModeElementType;
    if (!integers) sample<<<samples / 16, 16>>>(texture, call, places, out);
    else if (kind == Signed) sample<<<samples / 16, 16>>>(texture, call, places, (int4 *)out);
    else sample<<<samples / 16, 16>>>(texture, call, places, (uint4 *)out);
    if (cudaDeviceSynchronize()) exit(1);
    printf("%s", name.c_str());
    for (int i = 0; i < samples; i++) {
        Place p = places[i];
        if (verbose) printf("\nat %a %a %a %a %d %a %a %a %a %a %a :", p.x, p.y, p.z, p.level, p.index, p.dx.x, p.dx.y, p.dx.z, p.dy.x, p.dy.y, p.dy.z);
        for (int c = 0; c < (verbose || call == Gather ? 4 : channels); c++) {
            if (integers) printf(" %d", ((int *)&out[i])[c]);
            else printf(" %.9g", ((float *)&out[i])[c]);
        }
    }
    printf("\n");
    cudaDestroyTextureObject(texture);
}

void colouredBorder(Case &c)
{
    const float colour[] = {0.3f, -0.6f, 7.5f, 1};
    c.addressed(Border, false);
    memcpy(c.how.borderColor, colour, sizeof colour);
}

void modes()
{
    const char *names[] = {"wrap", "clamp", "mirror", "border"};
    for (auto mode : {Wrap, Clamp, Mirror, Border})
        for (bool normalized : {false, true})
            for (bool linear : {false, true}) {
                std::string name = std::string(names[mode]) + (normalized ? "/normalized" : "") + (linear ? "/linear" : "/point");
                Case("1d/" + name, Tex1D, {7, 0, 0}).addressed(mode, normalized).filtered(linear).run();
                Case("2d/" + name, Tex2D, {5, 6, 0}).addressed(mode, normalized).filtered(linear).run();
                Case("3d/" + name, Tex3D, {3, 4, 5}).addressed(mode, normalized).filtered(linear).run();
            }
    Case("wide/point", Tex1D, {3001, 0, 0}).addressed(Wrap, true).run();
    Case("wide/linear", Tex1D, {3001, 0, 0}).addressed(Wrap, true).filtered().run();
    Case("mixed", Tex2D, {5, 6, 0}).addressed(Wrap, true).filtered().with([](Case &c) { c.how.addressMode[1] = Border; }).run();
    Case("weights/2d", Tex2D, {2, 2, 0}).format(Float, 32, 4).holding(OneHot).filtered().run();
    Case("weights/3d/near", Tex3D, {2, 2, 2}).format(Float, 32, 4).holding(OneHot).filtered().run();
    Case("weights/3d/far", Tex3D, {2, 2, 2}).format(Float, 32, 4).holding(OneHot).filtered().with([](Case &c) { c.how.borderColor[0] = 1; }).run();
}

void formats()
{
    const char *kinds[] = {"s", "u", "f"};
    for (auto kind : {Signed, Unsigned, Float})
        for (int bits : {8, 16, 32}) {
            if (kind == Float && bits == 8) continue;
            std::string name = kinds[kind] + std::to_string(bits);
            for (int channels : {1, 2, 4}) Case(name + "x" + std::to_string(channels), Tex2D, {5, 6, 0}).format(kind, bits, channels).run();
            auto of = [&](const char *suffix) { return Case(name + suffix, Tex2D, {5, 6, 0}).format(kind, bits, 2); };
            of("/linear").filtered().run();
            of("/border").with(colouredBorder).run();
            of("/fractions").fractions().run();
            of("/fractions/linear").fractions().filtered().run();
            of("/fractions/border").fractions().with(colouredBorder).run();
        }
    Case("srgb", Tex2D, {5, 6, 0}).format(Unsigned, 8, 4).fractions().with([](Case &c) { c.how.sRGB = 1; }).run();
    Case("view/format", Tex2D, {5, 6, 0}).format(Unsigned, 16, 2).with([](Case &c) { c.view = {cudaResViewFormatUnsignedChar4, 5, 6}; }).run();
}

void shapes()
{
    const unsigned layered = cudaArrayLayered, cube = cudaArrayCubemap;
    Case("fetch", Fetch, {9, 0, 0}).in(Linear).format(Float, 32, 4).run();
    Case("fetch/border", Fetch, {9, 0, 0}).in(Linear).with(colouredBorder).filtered().run();
    Case("fetch/fractions", Fetch, {9, 0, 0}).in(Linear).format(Unsigned, 8, 2).fractions().run();
    Case("1d/of-2d", Tex1D, {5, 6, 0}).filtered().run();
    Case("2d/of-1d", Tex2D, {5, 0, 0}).filtered().run();
    Case("gather", Gather, {5, 6, 0}, cudaArrayTextureGather).format(Float, 32, 4).run();
    Case("gather/bytes", Gather, {5, 6, 0}, cudaArrayTextureGather).format(Unsigned, 8, 4).addressed(Wrap, true).run();
    for (bool linear : {false, true}) {
        std::string filter = linear ? "/linear" : "/point";
        Case("pitched" + filter, Tex2D, {5, 6, 0}).in(Pitched).addressed(Wrap, true).filtered(linear).run();
        Case("1d-layered" + filter, Layered1D, {5, 0, 3}, layered).filtered(linear).run();
        Case("2d-layered" + filter, Layered2D, {5, 6, 3}, layered).addressed(Border, false).filtered(linear).run();
        Case("cube" + filter, Cube, {4, 4, 6}, cube).addressed(Clamp, true).filtered(linear).run();
        Case("cube/wrap" + filter, Cube, {4, 4, 6}, cube).addressed(Wrap, true).filtered(linear).run();
        Case("cube/unnormalized" + filter, Cube, {4, 4, 6}, cube).addressed(Border, false).filtered(linear).run();
        Case("cube/seamless" + filter, Cube, {4, 4, 6}, cube).addressed(Clamp, true).filtered(linear).with([](Case &c) { c.how.seamlessCubemap = 1; }).run();
        Case("cube-layered" + filter, LayeredCube, {4, 4, 12}, cube | layered).addressed(Clamp, true).filtered(linear).run();
    }
}

void mipmaps()
{
    const unsigned layered = cudaArrayLayered, cube = cudaArrayCubemap;
    for (bool linear : {false, true}) {
        std::string filter = linear ? "/linear" : "/point";
        auto of = [&](const char *name, Call call, cudaExtent extent, unsigned flags = 0) {
            return Case(name + filter, call, extent, flags).mipmapped(4, linear).filtered(linear);
        };
        of("level", Lod2D, {16, 8, 0}).holding(LevelNumber).run();
        of("level/exact", Lod2D, {16, 8, 0}).holding(LevelNumber).with([](Case &c) { c.how.disableTrilinearOptimization = 1; }).run();
        auto limits = [](Case &c) {
            c.how.mipmapLevelBias = 0.3f;
            c.how.minMipmapLevelClamp = 0.7f;
            c.how.maxMipmapLevelClamp = 2.4f;
        };
        of("level/limits", Lod2D, {16, 8, 0}).holding(LevelNumber).with(limits).run();
        of("level/none", Tex2D, {16, 8, 0}).holding(LevelNumber).with(limits).run();
        of("level/view", Lod2D, {16, 8, 0}).holding(LevelNumber).with([](Case &c) { c.view = {cudaResViewFormatFloat1, 16, 8, 0, 1, 2}; }).run();
        of("lod/1d", Lod1D, {13, 0, 0}).run();
        of("lod/2d", Lod2D, {13, 6, 0}).run();
        of("lod/2d/unnormalized", Lod2D, {13, 6, 0}).addressed(Clamp, false).run();
        of("lod/3d", Lod3D, {8, 5, 4}).run();
        of("lod/1d-layered", LayeredLod1D, {13, 0, 3}, layered).run();
        of("lod/2d-layered", LayeredLod2D, {8, 5, 3}, layered).run();
        of("lod/cube", CubeLod, {8, 8, 6}, cube).run();
        of("lod/cube-layered", LayeredCubeLod, {8, 8, 12}, cube | layered).run();
        of("grad/1d", Grad1D, {16, 0, 0}).holding(LevelNumber).run();
        of("grad/2d", Grad2D, {16, 8, 0}).holding(LevelNumber).run();
        of("grad/2d/exact", Grad2D, {16, 8, 0}).holding(LevelNumber).with([](Case &c) { c.how.disableTrilinearOptimization = 1; }).run();
        of("grad/3d", Grad3D, {16, 8, 8}).holding(LevelNumber).run();
        of("grad/2d-layered", LayeredGrad2D, {16, 8, 3}, layered).holding(LevelNumber).run();
        of("grad/cube", CubeGrad, {16, 16, 6}, cube).holding(LevelNumber).run();
    }
    Case("view/layers", Layered2D, {5, 6, 4}, layered).with([](Case &c) { c.view = {cudaResViewFormatFloat1, 5, 6, 4, 0, 0, 1, 2}; }).run();
}

int main(int count, char **words)
{
    verbose = count > 1;
    if (verbose) samples = atoi(words[1]);
    modes();
    formats();
    shapes();
    mipmaps();
    return cudaGetLastError();
}
