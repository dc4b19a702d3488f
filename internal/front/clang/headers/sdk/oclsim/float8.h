// The 8-bit floating-point types, included once for each. The including file defines:
//   __T, __T2, __T4            the type and its vectors
//   __WIDEN(x), __NARROW(f)    a byte to float, and a float or double to a byte
#pragma GCC system_header

#define __INTEGER(I)                                                                               \
    __host__ __device__ explicit __T(I i) : __T(__oclsim::to_odd(i)) {}                            \
    __host__ __device__ explicit operator I() const { return __oclsim::saturated<I>(__WIDEN(__x)); }

struct __T {
    __nv_fp8_storage_t __x;
    __T() = default;
    __host__ __device__ explicit __T(float f) : __x(__NARROW(f)) {}
    __host__ __device__ explicit __T(double d) : __x(__NARROW(d)) {}
    __host__ __device__ explicit __T(__half h) : __T(float(h)) {}
    __host__ __device__ explicit __T(__nv_bfloat16 b) : __T(float(b)) {}
    __host__ __device__ explicit operator float() const { return __WIDEN(__x); }
    __host__ __device__ explicit operator double() const { return __WIDEN(__x); }
    __host__ __device__ explicit operator __half() const { return __WIDEN(__x); }
    __host__ __device__ explicit operator __nv_bfloat16() const { return __WIDEN(__x); }
    __host__ __device__ explicit operator bool() const { return __WIDEN(__x) != 0; }
    __OCLSIM_EACH_INTEGER(__INTEGER)
};

#define __PAIR(Pair) __host__ __device__ explicit __T2(Pair v) : __x(__T(v.x).__x | __T(v.y).__x << 8) {}
struct __T2 {
    __nv_fp8x2_storage_t __x;
    __T2() = default;
    __PAIR(float2) __PAIR(double2) __PAIR(__half2) __PAIR(__nv_bfloat162)
    __host__ __device__ explicit operator float2() const { return {__WIDEN(__x), __WIDEN(__x >> 8)}; }
    __host__ __device__ explicit operator __half2() const { return {__WIDEN(__x), __WIDEN(__x >> 8)}; }
    __host__ __device__ explicit operator __nv_bfloat162() const { return {__WIDEN(__x), __WIDEN(__x >> 8)}; }
};

#define __JOINED(low, high) __x(__T2(low).__x | (unsigned)__T2(high).__x << 16)
struct __T4 {
    __nv_fp8x4_storage_t __x;
    __T4() = default;
    __host__ __device__ explicit __T4(float4 v) : __JOINED(make_float2(v.x, v.y), make_float2(v.z, v.w)) {}
    __host__ __device__ explicit __T4(double4 v) : __JOINED(make_double2(v.x, v.y), make_double2(v.z, v.w)) {}
    __host__ __device__ explicit __T4(__half2 low, __half2 high) : __JOINED(low, high) {}
    __host__ __device__ explicit __T4(__nv_bfloat162 low, __nv_bfloat162 high) : __JOINED(low, high) {}
    __host__ __device__ explicit operator float4() const { return {__WIDEN(__x), __WIDEN(__x >> 8), __WIDEN(__x >> 16), __WIDEN(__x >> 24)}; }
};

#undef __INTEGER
#undef __PAIR
#undef __JOINED
#undef __T
#undef __T2
#undef __T4
#undef __NARROW
#undef __WIDEN
