// cuDNN, whose calls are refused.
#pragma once
#pragma GCC system_header

#include <cuda_runtime.h>
#include <oclsim/refusals.h>

#define CUDNN_MAJOR 9
#define CUDNN_MINOR 0
#define CUDNN_PATCHLEVEL 0
#define CUDNN_VERSION 90000
#define CUDNN_BN_MIN_EPSILON 0.0

__OCLSIM_HANDLE(cudnnHandle_t) __OCLSIM_HANDLE(cudnnTensorDescriptor_t) __OCLSIM_HANDLE(cudnnFilterDescriptor_t)
__OCLSIM_HANDLE(cudnnConvolutionDescriptor_t) __OCLSIM_HANDLE(cudnnPoolingDescriptor_t) __OCLSIM_HANDLE(cudnnActivationDescriptor_t)
__OCLSIM_HANDLE(cudnnDropoutDescriptor_t) __OCLSIM_HANDLE(cudnnLRNDescriptor_t) __OCLSIM_HANDLE(cudnnOpTensorDescriptor_t)
__OCLSIM_HANDLE(cudnnReduceTensorDescriptor_t) __OCLSIM_HANDLE(cudnnRNNDescriptor_t) __OCLSIM_HANDLE(cudnnBackendDescriptor_t)
typedef enum {
    CUDNN_STATUS_SUCCESS, CUDNN_STATUS_NOT_INITIALIZED = 1001, CUDNN_STATUS_BAD_PARAM = 2000, CUDNN_STATUS_NOT_SUPPORTED = 3000,
    CUDNN_STATUS_ARCH_MISMATCH = 3007, CUDNN_STATUS_INTERNAL_ERROR = 4000, CUDNN_STATUS_ALLOC_FAILED = 4004,
    CUDNN_STATUS_EXECUTION_FAILED = 5000
} cudnnStatus_t;
typedef enum {
    CUDNN_DATA_FLOAT, CUDNN_DATA_DOUBLE, CUDNN_DATA_HALF, CUDNN_DATA_INT8, CUDNN_DATA_INT32, CUDNN_DATA_INT8x4, CUDNN_DATA_UINT8,
    CUDNN_DATA_UINT8x4, CUDNN_DATA_INT8x32, CUDNN_DATA_BFLOAT16, CUDNN_DATA_INT64
} cudnnDataType_t;
typedef enum { CUDNN_TENSOR_NCHW, CUDNN_TENSOR_NHWC, CUDNN_TENSOR_NCHW_VECT_C } cudnnTensorFormat_t;
typedef enum { CUDNN_DEFAULT_MATH, CUDNN_TENSOR_OP_MATH, CUDNN_TENSOR_OP_MATH_ALLOW_CONVERSION, CUDNN_FMA_MATH } cudnnMathType_t;
typedef enum { CUDNN_NOT_PROPAGATE_NAN, CUDNN_PROPAGATE_NAN } cudnnNanPropagation_t;
typedef enum { CUDNN_CONVOLUTION, CUDNN_CROSS_CORRELATION } cudnnConvolutionMode_t;
typedef enum {
    CUDNN_ACTIVATION_SIGMOID, CUDNN_ACTIVATION_RELU, CUDNN_ACTIVATION_TANH, CUDNN_ACTIVATION_CLIPPED_RELU, CUDNN_ACTIVATION_ELU,
    CUDNN_ACTIVATION_IDENTITY, CUDNN_ACTIVATION_SWISH
} cudnnActivationMode_t;
typedef enum {
    CUDNN_POOLING_MAX, CUDNN_POOLING_AVERAGE_COUNT_INCLUDE_PADDING, CUDNN_POOLING_AVERAGE_COUNT_EXCLUDE_PADDING,
    CUDNN_POOLING_MAX_DETERMINISTIC
} cudnnPoolingMode_t;
typedef enum { CUDNN_SOFTMAX_FAST, CUDNN_SOFTMAX_ACCURATE, CUDNN_SOFTMAX_LOG } cudnnSoftmaxAlgorithm_t;
typedef enum { CUDNN_SOFTMAX_MODE_INSTANCE, CUDNN_SOFTMAX_MODE_CHANNEL } cudnnSoftmaxMode_t;
typedef enum { CUDNN_BATCHNORM_PER_ACTIVATION, CUDNN_BATCHNORM_SPATIAL, CUDNN_BATCHNORM_SPATIAL_PERSISTENT } cudnnBatchNormMode_t;
typedef enum {
    CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_GEMM, CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_PRECOMP_GEMM, CUDNN_CONVOLUTION_FWD_ALGO_GEMM,
    CUDNN_CONVOLUTION_FWD_ALGO_DIRECT, CUDNN_CONVOLUTION_FWD_ALGO_FFT, CUDNN_CONVOLUTION_FWD_ALGO_FFT_TILING,
    CUDNN_CONVOLUTION_FWD_ALGO_WINOGRAD, CUDNN_CONVOLUTION_FWD_ALGO_WINOGRAD_NONFUSED, CUDNN_CONVOLUTION_FWD_ALGO_COUNT
} cudnnConvolutionFwdAlgo_t;
typedef enum {
    CUDNN_CONVOLUTION_BWD_DATA_ALGO_0, CUDNN_CONVOLUTION_BWD_DATA_ALGO_1, CUDNN_CONVOLUTION_BWD_DATA_ALGO_FFT,
    CUDNN_CONVOLUTION_BWD_DATA_ALGO_FFT_TILING, CUDNN_CONVOLUTION_BWD_DATA_ALGO_WINOGRAD,
    CUDNN_CONVOLUTION_BWD_DATA_ALGO_WINOGRAD_NONFUSED, CUDNN_CONVOLUTION_BWD_DATA_ALGO_COUNT
} cudnnConvolutionBwdDataAlgo_t;
typedef enum {
    CUDNN_CONVOLUTION_BWD_FILTER_ALGO_0, CUDNN_CONVOLUTION_BWD_FILTER_ALGO_1, CUDNN_CONVOLUTION_BWD_FILTER_ALGO_FFT,
    CUDNN_CONVOLUTION_BWD_FILTER_ALGO_3, CUDNN_CONVOLUTION_BWD_FILTER_ALGO_WINOGRAD,
    CUDNN_CONVOLUTION_BWD_FILTER_ALGO_WINOGRAD_NONFUSED, CUDNN_CONVOLUTION_BWD_FILTER_ALGO_FFT_TILING,
    CUDNN_CONVOLUTION_BWD_FILTER_ALGO_COUNT
} cudnnConvolutionBwdFilterAlgo_t;
#define __PERFORMANCE(kind) typedef struct { kind##_t algo; cudnnStatus_t status; float time; size_t memory; cudnnMathType_t mathType; } kind##Perf_t;
__PERFORMANCE(cudnnConvolutionFwdAlgo) __PERFORMANCE(cudnnConvolutionBwdDataAlgo) __PERFORMANCE(cudnnConvolutionBwdFilterAlgo)
#undef __PERFORMANCE

static __inline__ size_t cudnnGetVersion(void) { return CUDNN_VERSION; }
static __inline__ const char *cudnnGetErrorString(cudnnStatus_t status) { return status == CUDNN_STATUS_SUCCESS ? "no error" : "oclsim does not have cuDNN"; }

#define __CALL(name) __OCLSIM_LACKS(cudnnStatus_t, CUDNN_STATUS_NOT_SUPPORTED, cudnn##name)
__CALL(Create) __CALL(Destroy) __CALL(SetStream) __CALL(CreateTensorDescriptor) __CALL(DestroyTensorDescriptor)
__CALL(CreateFilterDescriptor) __CALL(DestroyFilterDescriptor) __CALL(CreateConvolutionDescriptor)
__CALL(DestroyConvolutionDescriptor) __CALL(CreatePoolingDescriptor) __CALL(DestroyPoolingDescriptor)
__CALL(CreateActivationDescriptor) __CALL(DestroyActivationDescriptor) __CALL(CreateDropoutDescriptor)
__CALL(DestroyDropoutDescriptor) __CALL(SetTensor4dDescriptor) __CALL(SetTensor4dDescriptorEx) __CALL(SetTensorNdDescriptor)
__CALL(SetFilter4dDescriptor) __CALL(SetFilterNdDescriptor) __CALL(SetConvolution2dDescriptor) __CALL(SetConvolutionNdDescriptor)
__CALL(SetConvolutionMathType) __CALL(SetConvolutionGroupCount) __CALL(SetPooling2dDescriptor) __CALL(SetActivationDescriptor)
__CALL(SetDropoutDescriptor) __CALL(GetConvolution2dForwardOutputDim) __CALL(GetPooling2dForwardOutputDim)
__CALL(GetConvolutionForwardAlgorithm_v7) __CALL(GetConvolutionBackwardDataAlgorithm_v7)
__CALL(GetConvolutionBackwardFilterAlgorithm_v7) __CALL(FindConvolutionForwardAlgorithm) __CALL(GetConvolutionForwardWorkspaceSize)
__CALL(GetConvolutionBackwardDataWorkspaceSize) __CALL(GetConvolutionBackwardFilterWorkspaceSize) __CALL(ConvolutionForward)
__CALL(ConvolutionBiasActivationForward) __CALL(ConvolutionBackwardData) __CALL(ConvolutionBackwardFilter)
__CALL(ConvolutionBackwardBias) __CALL(AddTensor) __CALL(TransformTensor) __CALL(ActivationForward) __CALL(ActivationBackward)
__CALL(PoolingForward) __CALL(PoolingBackward) __CALL(SoftmaxForward) __CALL(SoftmaxBackward) __CALL(DropoutForward)
__CALL(DropoutBackward) __CALL(DeriveBNTensorDescriptor) __CALL(BatchNormalizationForwardInference)
__CALL(BatchNormalizationForwardTraining) __CALL(BatchNormalizationBackward)
#undef __CALL
