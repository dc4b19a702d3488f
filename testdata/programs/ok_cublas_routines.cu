// Prints what each routine of cuBLAS leaves in its operands, and the statuses of wrong calls.
// options: -lcublas -lcublasLt
// only: cuda
// tolerances: * 2e-5
#include <cstdio>
#include <cublasLt.h>
#include <cublas_v2.h>

constexpr int SIZE = 64;
const auto N = CUBLAS_OP_N, T = CUBLAS_OP_T;
cublasHandle_t h;

// An Array holds multiples of a quarter from 1/2 to 4, of either sign, in managed memory.
template <class E> struct Array {
    E *data;
    int seed;
    explicit Array(int seed) : seed(seed)
    {
        cudaMallocManaged(&data, SIZE * sizeof(E));
        reset();
    }
    void reset()
    {
        for (int i = 0; i < SIZE; i++) data[i] = E(((i * seed + i / 7) % 15 + 2) * ((i + seed) % 3 ? 0.25f : -0.25f));
    }
    operator E *() const { return data; }
    // show prints the first element and two weighted sums of all.
    void show(const char *name, cublasStatus_t status)
    {
        cudaDeviceSynchronize();
        double plain = 0, weighted = 0;
        for (int i = 0; i < SIZE; i++) {
            plain += float(data[i]);
            weighted += float(data[i]) * (i * 37 % 64 + 1) / 64;
        }
        printf("%s %d %.7g %.7g %.7g\n", name, status, float(data[0]), plain, weighted);
        reset();
    }
};

template <class E> E **table(E *first, E *second)
{
    E **pointers;
    cudaMallocManaged(&pointers, 2 * sizeof first);
    pointers[0] = first;
    pointers[1] = second;
    return pointers;
}

#define SHOW(result, routine, ...) result.show(#routine, cublas##routine(h, __VA_ARGS__))
const float alpha = 1.5f, beta = -0.5f;

void vectors(Array<float> &a, Array<float> &b, Array<float> &c)
{
    int index;
    cublasIsamax(h, 20, a, 3, &index);
    printf("Isamax %d\n", index);
    cublasIsamin(h, 20, a.data + 1, 2, &index);
    printf("Isamin %d\n", index);
    cublasIsamax(h, 20, a, -1, &index);
    printf("Isamax %d\n", index);
    SHOW(c, Sasum, 9, a, 2, c);
    SHOW(c, Snrm2, 9, a, 2, c);
    SHOW(c, Sdot, 9, a, -2, b, 3, c);
    SHOW(c, Sdot, 9, a, 0, b, 1, c);
    SHOW(c, Sdot, 0, a, 1, b, 1, c);
    SHOW(c, Saxpy, 9, &alpha, a, 2, c, -3);
    SHOW(c, Scopy, 9, a, -2, c, 1);
    SHOW(c, Sscal, 9, &alpha, c, 2);
    SHOW(c, Sswap, 9, b, 1, c, 2);
    SHOW(b, Srot, 9, b, 1, c, 2, &alpha, &beta);
    c.show("Srot", CUBLAS_STATUS_SUCCESS);
    SHOW(c, Sger, 3, 4, &alpha, a, 2, b, -1, c, 5);
    cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
    SHOW(c, Sdot, 9, a, 1, b, 1, c.data + 5);
    SHOW(c, Saxpy, 9, b.data + 1, a, 1, c, 1);
    cublasSetPointerMode(h, CUBLAS_POINTER_MODE_HOST);
    float host[8] = {1, 2, 3, 4, 5, 6, 7, 8};
    c.show("SetVector", cublasSetVector(4, sizeof(float), host, 2, c, 3));
    cublasGetMatrix(2, 2, sizeof(float), a, 5, host, 3);
    c.show("SetMatrix", cublasSetMatrix(3, 2, sizeof(float), host, 4, c, 6));
}

void matrices(Array<float> &a, Array<float> &b, Array<float> &c, cublasOperation_t op)
{
    SHOW(c, Sgemv, op, 3, 4, &alpha, a, 5, b, 2, &beta, c, -1);
    SHOW(c, SgemvStridedBatched, op, 3, 4, &alpha, a, 5, 20, b, 1, 7, &beta, c, 1, 9, 2);
    SHOW(c, Sgemm, op, N, 3, 4, 5, &alpha, a, 6, b, 7, &beta, c, 4);
    SHOW(c, Sgemm, op, T, 3, 4, 5, &alpha, a, 6, b, 7, &beta, c, 4);
    SHOW(c, Sgemm, op, T, 3, 4, 0, &alpha, a, 6, b, 7, &beta, c, 4);
    SHOW(c, SgemmStridedBatched, op, N, 3, 2, 4, &alpha, a, 4, 0, b, 4, 9, &beta, c, 3, 8, 3);
    SHOW(c, SgemmBatched, N, op, 3, 2, 4, &alpha, table(a.data, a + 3), 4, table(b + 9, b.data), 4, &beta, table(c + 20, c.data), 3, 2);
    SHOW(c, Sgeam, op, T, 3, 4, &alpha, a, 5, &beta, b, 4, c, 6);
    for (auto fill : {CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER}) {
        SHOW(c, Ssymv, fill, 4, &alpha, a, 5, b, 1, &beta, c, 2);
        SHOW(c, Ssyr, fill, 4, &alpha, a, 2, c, 5);
        SHOW(c, Ssyrk, fill, op, 4, 3, &alpha, a, 5, &beta, c, 6);
        SHOW(c, Strmv, fill, op, CUBLAS_DIAG_UNIT, 4, a, 5, c, 2);
        SHOW(c, Strsv, fill, op, CUBLAS_DIAG_NON_UNIT, 4, a, 5, c, -2);
        for (auto side : {CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT}) {
            SHOW(c, Sdgmm, side, 3, 4, a, 5, b, 2, c, 4);
            SHOW(c, Ssymm, side, fill, 3, 4, &alpha, a, 5, b, 4, &beta, c, 6);
            SHOW(c, Strmm, side, fill, op, CUBLAS_DIAG_NON_UNIT, 3, 4, &alpha, a, 5, b, 4, c, 6);
            SHOW(c, Strsm, side, fill, op, CUBLAS_DIAG_UNIT, 3, 4, &alpha, a, 5, c, 6);
            SHOW(c, StrsmBatched, side, fill, op, CUBLAS_DIAG_NON_UNIT, 3, 2, &alpha, table(a.data, a + 9), 3, table(c.data, c + 9), 3, 2);
        }
    }
}

void otherTypes(Array<float> &c)
{
    Array<double> da(2), dc(7);
    const double two = 2;
    SHOW(dc, Dgemm, N, T, 3, 4, 5, &two, da, 6, da, 7, &two, dc, 4);
    Array<__half> ha(2), hc(7);
    const __half one = 1.0f;
    SHOW(hc, Hgemm, N, T, 3, 4, 2, &one, ha, 6, ha, 7, &one, hc, 4);
    SHOW(c, SgemmEx, T, N, 3, 4, 5, &alpha, ha, CUDA_R_16F, 6, hc, CUDA_R_16F, 7, &beta, c, CUDA_R_32F, 4);
    Array<__nv_bfloat16> ba(2), bc(7);
    SHOW(bc, GemmEx, T, N, 3, 4, 5, &alpha, ba, CUDA_R_16BF, 6, ba, CUDA_R_16BF, 7, &beta, bc, CUDA_R_16BF, 4, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
    Array<signed char> bytes(2);
    Array<int> sums(7);
    const int three = 3;
    SHOW(sums, GemmEx, T, N, 4, 4, 8, &three, bytes, CUDA_R_8I, 8, bytes + 16, CUDA_R_8I, 8, &three, sums, CUDA_R_32I, 4, CUBLAS_COMPUTE_32I, CUBLAS_GEMM_DEFAULT);
    SHOW(c, GemmEx, N, N, 3, 4, 5, &alpha, ha, CUDA_R_16F, 6, c, CUDA_R_32F, 7, &beta, c, CUDA_R_32F, 4, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
    SHOW(dc, DgetrfBatched, 4, table(dc.data, dc + 30), 5, sums, sums + 20, 2);
    sums.show("pivots", CUBLAS_STATUS_SUCCESS);
}

void matmul(Array<float> &a, Array<float> &b, Array<float> &c, cublasLtEpilogue_t epilogue, cublasOperation_t opB)
{
    Array<float> bias(8), aux(11), d(13);
    const int64_t leading = 8;
    cublasLtHandle_t lt;
    cublasLtCreate(&lt);
    cublasLtMatmulDesc_t how;
    cublasLtMatmulDescCreate(&how, CUBLAS_COMPUTE_32F, CUDA_R_32F);
    cublasLtMatmulDescSetAttribute(how, CUBLASLT_MATMUL_DESC_TRANSB, &opB, sizeof opB);
    cublasLtMatmulDescSetAttribute(how, CUBLASLT_MATMUL_DESC_EPILOGUE, &epilogue, sizeof epilogue);
    cublasLtMatmulDescSetAttribute(how, CUBLASLT_MATMUL_DESC_BIAS_POINTER, &bias.data, sizeof bias.data);
    cublasLtMatmulDescSetAttribute(how, CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, &aux.data, sizeof aux.data);
    cublasLtMatmulDescSetAttribute(how, CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, &leading, sizeof leading);
    auto layout = [&](int rows, int columns) {
        cublasLtMatrixLayout_t made;
        cublasLtMatrixLayoutCreate(&made, CUDA_R_32F, rows, columns, leading);
        return made;
    };
    const float small = 0.125f;
    cublasStatus_t status = cublasLtMatmul(lt, how, &small, a, layout(8, 4), b, layout(4, 4), &beta, c, layout(8, 4), d, layout(8, 4), nullptr, nullptr, 0, 0);
    printf("epilogue %d\n", epilogue);
    d.show("D", status);
    bias.show("bias", status);
    aux.show("aux", status);
    cublasLtMatmulDescDestroy(how);
    cublasLtDestroy(lt);
}

int main()
{
    cublasCreate(&h);
    Array<float> a(2), b(4), c(7);
    vectors(a, b, c);
    matrices(a, b, c, N);
    matrices(a, b, c, T);
    otherTypes(c);
    matmul(a, b, c, CUBLASLT_EPILOGUE_GELU_AUX_BIAS, N);
    matmul(a, b, c, CUBLASLT_EPILOGUE_BGRADA, N);
    matmul(a, b, c, CUBLASLT_EPILOGUE_BGRADB, T);
    SHOW(c, Sgemm, N, N, 3, 4, 5, &alpha, a, 2, b, 7, &beta, c, 4);
    SHOW(c, Sgemm, N, N, -1, 4, 5, &alpha, a, 6, b, 7, &beta, c, 4);
    SHOW(c, Sgemv, N, 3, 4, &alpha, a, 5, b, 0, &beta, c, 1);
    c.show("no handle", cublasSscal(nullptr, 1, &alpha, c, 1));
    return cublasDestroy(h) || cudaGetLastError();
}
